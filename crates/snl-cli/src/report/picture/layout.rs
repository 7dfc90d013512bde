//! Where each square is drawn: in a zigzag from the bottom left, as on a board.

use snl_core::Track;

#[derive(Clone, Copy)]
pub struct Layout {
    pub columns: u32,
    pub rows: u32,
    goal: u32,
}

impl Layout {
    /// As near to square as it can be, with a full top row if a few more columns give one.
    pub fn new(track: &Track) -> Self {
        let goal = track.goal();
        let fewest = (goal - 1).isqrt() + 1;
        let columns =
            (fewest..=fewest + 2).find(|&columns| goal.is_multiple_of(columns)).unwrap_or(fewest);
        Self { columns, rows: goal.div_ceil(columns), goal }
    }

    /// The `(row, column)` of a square, from the top left.
    pub fn place(self, square: u32) -> (u32, u32) {
        let up = (square - 1) / self.columns;
        (self.rows - 1 - up, self.zigzag(up, (square - 1) % self.columns))
    }

    /// `None` where the top row is not full.
    pub fn square(self, row: u32, column: u32) -> Option<u32> {
        let up = self.rows - 1 - row;
        let square = up * self.columns + self.zigzag(up, column) + 1;
        (square <= self.goal).then_some(square)
    }

    fn zigzag(self, up: u32, position: u32) -> u32 {
        if up.is_multiple_of(2) { position } else { self.columns - 1 - position }
    }
}
