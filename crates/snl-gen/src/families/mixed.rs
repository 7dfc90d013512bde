//! Every family, and the edge cases that none of them aims for.

use super::{fits, most_moves};
use crate::Family;
use crate::dice::Dice;
use crate::draft::{Draft, Reach, Style};

pub(super) fn draw(dice: &mut Dice, side: u32) -> Draft {
    let family = match dice.within(0..=19) {
        0 => Family::Uniform { density: None },
        1 => Family::Classic { snakes: None, ladders: None },
        2..=3 => Family::Hops,
        4..=6 => Family::Chains,
        7..=8 => Family::NeedsSnake,
        9..=10 => Family::Impossible,
        11..=13 => Family::Long,
        14..=15 => Family::Moves(dice.within(1..=most_moves(side).min(2 * side))),
        _ => return edge_case(dice, side),
    };
    if fits(family, side) { super::draw(family, dice, side) } else { edge_case(dice, side) }
}

fn edge_case(dice: &mut Dice, side: u32) -> Draft {
    let mut draft = Draft::new(side);
    let (goal, mut style) = (draft.goal, Style::any(dice));
    let count = dice.within(1..=side);
    let few = dice.sample(draft.inner(), count);
    match dice.within(0..=7) {
        0 => style.density = 0.0,
        1 => style = Style { density: 1.0, reach: Reach::Anywhere },
        2 => few.into_iter().for_each(|from| draft.set(from, from)),
        3 => few.into_iter().for_each(|from| draft.set(from, 1)),
        4 => few.into_iter().for_each(|from| draft.set(from, goal)),
        5 if side >= 3 => {
            let first = dice.within(2..=goal - 5);
            draft.wall(dice, first..=first + 4);
        }
        6 if side >= 4 => {
            let first = dice.within(3..=goal - 6);
            draft.wall(dice, first..=first + 5);
            draft.set(dice.within(2..=first - 1), dice.within(first + 6..=goal));
        }
        // The ends of rows, where a wrong numbering shows first.
        _ => {
            let ends = draft.inner().filter(|square| square % side <= 1);
            draft.scatter(dice, Style { density: 0.7, reach: Reach::Anywhere }, ends, goal);
        }
    }
    draft.filled(dice, style)
}
