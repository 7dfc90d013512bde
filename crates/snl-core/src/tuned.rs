//! The tuned search: breadth first, with one bit a square and a whole block at a time.
//!
//! One step, for a player who may stand on square 1 or 3 of a block:
//!
//! ```text
//! square       0 1 2 3 4 5 6 7 8 9
//! standing     . x . x . . . . . .
//! rolled       . . x x x x x x x x    standing, shifted by 1 to 6
//! landed       . . x x . . . . . .    in earlier moves
//! fresh        . . . . x x x x x x    rolled, less landed
//! portal       . . x . . . x . . .
//! walkers      . . . . x x . x x x    stand here next, all in one OR
//! riders       . . . . . . x . . .    ride one at a time
//! ```
//!
//! It is exact because where a move ends depends only on where it lands. Landing on a square
//! again, later, can only reach the same end in more moves, so dropping it loses nothing.
//!
//! `dense` and `sparse` differ only in how they find the blocks to step. Both hand a thin
//! board over to `queue`.

mod dense;
mod queue;
mod sparse;

use crate::blocks::STRIDE;
use crate::walk::{Walk, walk_back};

/// The bits of a block's own squares. The rest belong to the next block.
const OWN: u64 = (1 << STRIDE) - 1;

/// The answer for a valid track, going on from `walk`.
#[inline(always)]
pub(crate) fn min_moves(
    walk: Walk,
    goal: usize,
    highest_end: usize,
    portal_bits: &[u64],
    cells: &[i32],
) -> Option<u32> {
    // The two walks must stay more than a roll apart.
    let (square, last_moves) = walk_back(goal, highest_end.max(walk.square + 6), cells)?;
    let goal = Goal { square, decisive: if highest_end < square { square - 6 } else { square } };
    let walk = Walk { moves: walk.moves + last_moves, ..walk };
    // These are sides up to 7, 10, 15, 17, 20 and 24.
    match portal_bits.len() {
        1 => dense::search::<1>(walk, goal, portal_bits, cells),
        2 => dense::search::<2>(walk, goal, portal_bits, cells),
        3..=4 => dense::search::<4>(walk, goal, portal_bits, cells),
        5 => dense::search::<5>(walk, goal, portal_bits, cells),
        6..=7 => dense::search::<7>(walk, goal, portal_bits, cells),
        8..=dense::MOST_BLOCKS => {
            dense::search::<{ dense::MOST_BLOCKS }>(walk, goal, portal_bits, cells)
        }
        _ => sparse::search(walk, goal, portal_bits, cells),
    }
}

/// The block that owns a square, and its bit there.
#[inline(always)]
fn place(square: usize) -> (usize, usize) {
    let square = square as u32;
    ((square / STRIDE as u32) as usize, (square % STRIDE as u32) as usize)
}

/// Marks all that the walk has passed as landed on.
#[inline(always)]
fn mark_walked(walk: Walk, landed: &mut [u64]) {
    let (block, bit) = place(walk.square);
    landed[..block].fill(u64::MAX);
    landed[block] = (2 << bit) - 1;
}

/// The squares of a block that a roll from `standing` lands on for the first time.
#[inline(always)]
fn land(standing: u64, landed: &mut u64) -> u64 {
    let one_or_two = (standing << 1) | (standing << 2);
    let rolled = one_or_two | (one_or_two << 2) | (one_or_two << 4);
    let fresh = rolled & !*landed;
    *landed |= fresh;
    fresh
}

#[derive(Clone, Copy)]
struct Goal {
    square: usize,
    /// The lowest end of a ride that no other ride of the same move can better. That is the goal if
    /// a ladder leads there, and otherwise any square within a roll of it.
    decisive: usize,
}

impl Goal {
    /// The moves still to make, a ride that ends on `end` included, if that decides the search.
    /// It saves the rest of the widest step.
    #[inline(always)]
    fn moves_by_ride(self, end: usize) -> Option<u32> {
        (end >= self.decisive).then_some(if end == self.square { 1 } else { 2 })
    }

    /// Whether the player can stand within one roll of it.
    ///
    /// Stopping there saves a whole step, and means that no other roll can pass the goal.
    #[inline(always)]
    fn is_within_a_roll(self, standing: &[u64]) -> bool {
        let (block, bit) = place(self.square - 6);
        ((standing[block] >> bit) | (standing[block + 1] << (STRIDE - bit))) != 0
    }
}
