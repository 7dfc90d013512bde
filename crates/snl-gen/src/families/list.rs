use std::ops::RangeInclusive;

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

    /// No portal will start or end on the square.
    pub(super) fn keep_clear(&mut self, square: u32) {
        self.used[square as usize] = true;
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
