//! The mix for GeeksforGeeks: boards of any side on which no square is used twice.

use super::list::List;
use super::{listed, mixed};
use crate::dice::Dice;
use crate::draft::Draft;

/// What fits of a board from one of the other mixes, with a ladder and a snake if there is room.
/// The caller draws again if a board breaks a promise of its judge.
pub(crate) fn draw(dice: &mut Dice, side: u32) -> Draft {
    let goal = side * side;
    let mut list = List::new(side);
    list.keep_clear(1);
    list.keep_clear(goal);
    // The other mixes' walls share their ends, so they would not fit.
    if side >= 4 && dice.chance(0.2) {
        let first = dice.within(8..=goal - 6);
        list.add_row(dice, first..=first + 5, 2..=first - 1);
    }
    let other =
        if side >= 10 && dice.chance(0.5) { listed::draw(dice) } else { mixed::draw(dice, side) };
    let shift = dice.pick(&[0, goal - other.goal]);
    for (from, to) in other.to_board().portals() {
        list.add(from + shift, to + shift);
    }
    let mut four = dice.sample(2..=goal - 1, 4);
    four[..2].sort_unstable();
    four[2..].sort_unstable();
    list.add(four[0], four[1]);
    list.add(four[3], four[2]);
    list.draft
}
