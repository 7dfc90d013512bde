//! The two ends of a search, where one square says all.
//!
//! The opening lasts for as long as no ladder leaves squares behind. Until a move ends beyond
//! the reach of its roll, every square up to the furthest one has been landed on. Rolls from any
//! other square then land only on those, or where rolls from the furthest do. So the furthest square
//! is all the state that the search needs.

use core::hint::select_unpredictable;

/// After a move of one square, the walk creeps through this many cells. A move of two is often
/// chance, and creeping after that too costs boards with many snakes more than it gains elsewhere.
const CREEP_CELLS: usize = 32;

/// The furthest square that the player can stand on, and the moves that it takes.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) square: usize,
    pub(crate) moves: u32,
    /// Whether no roll from there gets further, so that the board is impossible.
    pub(crate) is_walled: bool,
}

impl Walk {
    pub(crate) fn from(start: u32) -> Self {
        Self { square: start as usize, moves: 0, is_walled: false }
    }

    /// Whether it has met a wall, or is within a roll of the goal.
    pub(crate) fn is_over(self, goal: usize) -> bool {
        self.is_walled || self.square + 6 >= goal
    }

    /// The answer, once the walk is over.
    pub(crate) fn answer(self) -> Option<u32> {
        (!self.is_walled).then_some(self.moves + 1)
    }

    /// Goes on until a ladder, a wall or the end of `cells`, which begin at square `first`.
    #[inline(always)]
    pub(crate) fn advance(&mut self, cells: &[i32], first: usize) {
        let Some(mut ahead) = cells.get(self.square + 1 - first..) else { return };
        while let Some((six, beyond)) = ahead.split_first_chunk::<6>() {
            let square = self.square as i32;
            if six.iter().any(|&cell| cell > square + 6) {
                return;
            }
            // A branch, so that the processor can predict a plain square and run ahead.
            if six[5] == -1 {
                ahead = beyond;
                self.square += 6;
                self.moves += 1;
                continue;
            }
            let end = |(roll, &cell): (i32, &i32)| if cell == -1 { square + roll } else { cell };
            let furthest = (1..).zip(six).map(end).fold(square, i32::max);
            if furthest == square {
                self.is_walled = true;
                return;
            }
            ahead = &ahead[(furthest - square) as usize..];
            self.square = furthest as usize;
            self.moves += 1;
            if furthest == square + 1 {
                self.creep(&ahead[..ahead.len().min(CREEP_CELLS)]);
                ahead = &ahead[self.square - furthest as usize..];
            }
        }
    }

    /// Makes the moves that land only in `ahead`, which begins just after the walk's square, and stops
    /// at a ladder or a wall. Short moves roll onto the same cells again and again, so this reads each once.
    /// No branch depends on where a move ends, since the processor could not predict it.
    ///
    /// At a wall it stays where it is, and the next usual step finds that wall.
    #[inline(always)]
    fn creep(&mut self, ahead: &[i32]) {
        let start = self.square as i32;
        let mut furthest = start;
        // The last square that this move can land on.
        let mut reach = start + 6;
        for (landed, &cell) in (start + 1..).zip(ahead) {
            if cell.max(landed) > reach {
                break;
            }
            furthest = furthest.max(select_unpredictable(cell == -1, landed, cell));
            let ends_move = landed == reach;
            self.moves += u32::from(ends_move);
            reach = select_unpredictable(ends_move, furthest + 6, reach);
        }
        self.square = (reach - 6) as usize;
    }

    /// The same, for `cells` that begin at the walk's square, and whose portals all end there or
    /// before. Those rides gain nothing, so the furthest move is to the furthest plain square, and
    /// most moves read only one cell.
    #[inline(always)]
    pub(crate) fn advance_past_snakes(&mut self, cells: &[i32]) {
        let mut at = 0;
        loop {
            while cells.get(at + 6) == Some(&-1) {
                at += 6;
                self.moves += 1;
            }
            let Some(six) = cells.get(at + 1..at + 7) else { break };
            let Some(index) = six.iter().rposition(|&cell| cell == -1) else {
                self.is_walled = true;
                break;
            };
            at += index + 1;
            self.moves += 1;
        }
        self.square += at;
    }
}

/// The close of a search: an earlier square that may serve as the goal, and the moves from there to
/// the real one. It is `None` if a wall makes the board impossible.
///
/// Above the highest end of a portal, the player can stand only on plain squares, and only by a
/// roll. A roll that passes such a square could have landed on it, so the lowest of them within a
/// roll of the goal is reached no later than any other.
#[inline(always)]
pub(crate) fn walk_back(
    mut goal: usize,
    highest_end: usize,
    cells: &[i32],
) -> Option<(usize, u32)> {
    let mut moves = 0;
    while goal - 6 > highest_end {
        goal -= 6 - cells[goal - 6..goal].iter().position(|&cell| cell == -1)?;
        moves += 1;
    }
    Some((goal, moves))
}
