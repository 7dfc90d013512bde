//! Boards of any side on which no square is used twice, and the mix of them for GeeksforGeeks.

use std::ops::RangeInclusive;

use super::{listed, mixed};
use crate::dice::Dice;
use crate::draft::Draft;

/// A draft that turns down any portal on a square that is in use.
pub(super) struct List {
    pub(super) draft: Draft,
    used: Vec<bool>,
}

impl List {
    pub(super) fn new(side: u32) -> Self {
        Self { draft: Draft::new(side), used: vec![false; (side * side) as usize + 1] }
    }

    /// Adds the portal, unless it is off the board or one of its squares is taken.
    pub(super) fn add(&mut self, from: u32, to: u32) {
        let goal = self.draft.goal;
        let fits = (2..goal).contains(&from) && (1..=goal).contains(&to) && from != to;
        if fits && !self.used[from as usize] && !self.used[to as usize] {
            self.used[from as usize] = true;
            self.used[to as usize] = true;
            self.draft.set(from, to);
        }
    }

    /// Portals on `starts`, each with a different end among `ends`.
    pub(super) fn add_row(
        &mut self,
        dice: &mut Dice,
        starts: RangeInclusive<u32>,
        ends: RangeInclusive<u32>,
    ) {
        let ends = dice.sample(ends, starts.clone().count() as u32);
        starts.zip(ends).for_each(|(from, to)| self.add(from, to));
    }
}

/// What fits of a board from one of the other mixes, with a ladder and a snake if there is room.
/// The caller draws again if a board breaks a promise of its judge.
pub(crate) fn draw(dice: &mut Dice, side: u32) -> Draft {
    let goal = side * side;
    let mut list = List::new(side);
    list.used[1] = true;
    list.used[goal as usize] = true;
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
