//! Boards that cannot be won.

use super::planted;
use crate::dice::Dice;
use crate::draft::{Draft, Style};

pub(super) fn draw(dice: &mut Dice, side: u32) -> Draft {
    let mut draft = Draft::new(side);
    let wall = dice.within(2..=draft.goal - 6);
    match dice.within(0..=3) {
        0 => {
            let moves = dice.within(1..=draft.goal - 7);
            return planted::draw(dice, side, moves, false);
        }
        1 if wall >= 10 => trap(dice, &mut draft, wall),
        2 if wall >= 4 => cycle(dice, &mut draft, wall),
        _ => {}
    }
    // Nothing that starts before the wall's far side ends on or past it.
    draft.wall(dice, wall..=wall + 5);
    let style = Style::any(dice);
    draft.scatter(dice, style, 2..wall, wall - 1);
    draft.scatter(dice, style, wall + 6..draft.goal, draft.goal);
    draft
}

/// An earlier wall, and a ladder over it into the pen between the two.
fn trap(dice: &mut Dice, draft: &mut Draft, wall: u32) {
    let first = dice.within(3..=wall - 7);
    draft.wall(dice, first..=first + 5);
    draft.set(dice.within(2..=first - 1), dice.within(first + 6..=wall - 1));
}

/// One cycle of portals through squares before the wall.
fn cycle(dice: &mut Dice, draft: &mut Draft, wall: u32) {
    let length = dice.within(2..=wall - 2);
    let mut links = dice.sample(2..=wall - 1, length);
    links.push(links[0]);
    links.windows(2).for_each(|link| draft.set(link[0], link[1]));
}
