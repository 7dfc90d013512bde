//! The mix for judges that list the portals of a 10 × 10 board, no two on one square.
//!
//! Evenly scattered portals let most mistakes through, so each board is built round one feature.
//! The caller draws again if a board breaks a promise of its judge.

use super::list::List;
use crate::dice::Dice;
use crate::draft::Draft;

const SIDE: u32 = 10;
const GOAL: u32 = SIDE * SIDE;

pub(crate) fn draw(dice: &mut Dice) -> Draft {
    let mut list = List::new(SIDE);
    match dice.within(0..=7) {
        0 | 1 => wall(dice, &mut list),
        2 => blocked_stride(dice, &mut list),
        3 => forced_ladders(dice, &mut list),
        4 => detour(dice, &mut list),
        5 => edges(dice, &mut list),
        _ => {}
    }
    let most = dice.pick(&[1, 2, 5, 15, 22]);
    let longest = dice.pick(&[6, 20, 97]);
    for is_ladder in [true, false] {
        for _ in 0..dice.within(1..=most) {
            let low = dice.within(2..=GOAL - 2);
            let high = dice.within(low + 1..=(low + longest).min(GOAL - 1));
            if is_ladder { list.add(low, high) } else { list.add(high, low) }
        }
    }
    list.draft
}

/// Five or six snakes in a row, and perhaps a ladder over them.
fn wall(dice: &mut Dice, list: &mut List) {
    let anywhere = dice.within(10..=93);
    let first = dice.pick(&[anywhere, anywhere, 94]);
    let last = first + dice.pick(&[4, 5, 5]);
    list.add_row(dice, first..=last, 2..=first - 1);
    if dice.chance(0.5) {
        list.add(dice.within(2..=first - 1), dice.within(last + 1..=GOAL));
    }
}

/// A long ladder that sixes alone would reach, and a portal where one of those sixes lands.
fn blocked_stride(dice: &mut Dice, list: &mut List) {
    let sixes = dice.within(2..=8);
    list.add(1 + 6 * sixes, dice.within(80..=99));
    list.add(1 + 6 * dice.within(1..=sixes - 1), dice.within(2..=60));
}

/// Six ladders in a row, which carry the player past a better one.
fn forced_ladders(dice: &mut Dice, list: &mut List) {
    let first = dice.within(2..=30);
    list.add(first + dice.within(6..=9), dice.within(90..=99));
    list.add_row(dice, first..=first + 5, first + 10..=first + 30);
}

/// Up a ladder, down a snake and up a second ladder.
fn detour(dice: &mut Dice, list: &mut List) {
    let top = dice.within(45..=65);
    let second = dice.within(25..=40);
    list.add(dice.within(2..=10), top);
    list.add(top + dice.within(1..=6), second - dice.within(1..=6));
    list.add(second, dice.within(90..=GOAL));
}

/// Portals on and next to the first and last squares.
fn edges(dice: &mut Dice, list: &mut List) {
    for _ in 0..2 {
        let low = dice.pick(&[1, 2, 2, 7]);
        let high = dice.pick(&[94, 99, 99, GOAL]);
        let middle = dice.within(8..=93);
        let (from, to) = dice.pick(&[
            (low, high),
            (high, low),
            (low, middle),
            (high, middle),
            (middle, low),
            (middle, high),
        ]);
        list.add(from, to);
    }
}
