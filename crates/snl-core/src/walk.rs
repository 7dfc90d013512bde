//! The opening of a search, for as long as no ladder leaves squares behind.
//!
//! Until a move ends beyond the reach of its roll, every square up to the furthest one has been
//! landed on. Rolls from any other square then land only on those, or where rolls from the furthest
//! do. So the furthest square is all the state that the search needs.

/// The furthest square that the player can stand on, and the moves that it takes.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) square: usize,
    pub(crate) moves: u32,
}

impl Walk {
    pub(crate) fn from(start: u32) -> Self {
        Self { square: start as usize, moves: 0 }
    }

    /// Goes on until a ladder, a wall or the end of `cells`, which begin at square `first`.
    #[inline(always)]
    pub(crate) fn advance(&mut self, cells: &[i32], first: usize) {
        let Some(offset) = (self.square + 1).checked_sub(first) else { return };
        let mut ahead = &cells[offset..];
        while let Some(six) = ahead.first_chunk::<6>() {
            let square = self.square as i32;
            let highest_ride = six.iter().fold(-1, |highest, &cell| cell.max(highest));
            if highest_ride > square + 6 {
                return;
            }
            // Where this is guessed right, the next move need not wait for this one's cells.
            let furthest = if six[5] == -1 {
                square + 6
            } else {
                let end =
                    |(roll, &cell): (i32, &i32)| if cell == -1 { square + roll } else { cell };
                (1..).zip(six).map(end).fold(square, i32::max)
            };
            if furthest == square {
                return;
            }
            ahead = &ahead[(furthest - square) as usize..];
            *self = Self { square: furthest as usize, moves: self.moves + 1 };
        }
    }
}
