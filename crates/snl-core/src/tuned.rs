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
//! It is O(n²) because a block is visited only when a fresh landing ends there, and each square is
//! fresh once in each of the one or two blocks that hold it.

use alloc::vec;
use core::mem;

use crate::blocks::STRIDE;

/// The blocks of a board of side 20, and a spare one.
const STACK_BLOCKS: usize = 8;

/// The squares where the player may stand after some number of moves.
struct Frontier<'a> {
    /// For each block, one bit for each of its own `STRIDE` squares.
    bits: &'a mut [u64],
    /// The first `count` entries are the blocks with a bit set.
    live: &'a mut [u32],
    count: usize,
}

impl Frontier<'_> {
    /// Always writes to the list, and counts the entry only if it is new: a branch here would be
    /// unpredictable.
    #[inline]
    fn add(&mut self, block: usize, bits: u64) {
        self.live[self.count] = block as u32;
        self.count += usize::from((self.bits[block] == 0) & (bits != 0));
        self.bits[block] |= bits;
    }

    /// The bits from `square` up, at least `STRIDE` of them.
    #[inline]
    fn bits_from(&self, square: usize) -> u64 {
        let (block, bit) = (square / STRIDE, square % STRIDE);
        self.bits[block] >> bit | self.bits[block + 1] << (STRIDE - bit)
    }
}

/// The answer for a valid board. `end_of` says where the portal on a square leads.
pub(crate) fn min_moves(
    start: u32,
    goal: u32,
    portal_bits: &[u64],
    end_of: impl Fn(usize) -> u32,
) -> Option<u32> {
    let blocks = portal_bits.len() + 1;
    if blocks <= STACK_BLOCKS {
        search(
            start,
            goal,
            portal_bits,
            end_of,
            &mut [0; 3 * STACK_BLOCKS],
            &mut [0; 2 * STACK_BLOCKS],
        )
    } else {
        search(start, goal, portal_bits, end_of, &mut vec![0; 3 * blocks], &mut vec![0; 2 * blocks])
    }
}

// Inlined so that the stack's copy knows the length of every slice.
#[inline(always)]
fn search(
    start: u32,
    goal: u32,
    portal_bits: &[u64],
    end_of: impl Fn(usize) -> u32,
    words: &mut [u64],
    lists: &mut [u32],
) -> Option<u32> {
    let blocks = lists.len() / 2;
    let (landed, words) = words.split_at_mut(blocks);
    let (bits, live) = (words.split_at_mut(blocks), lists.split_at_mut(blocks));
    let mut now = Frontier { bits: bits.0, live: live.0, count: 0 };
    let mut next = Frontier { bits: bits.1, live: live.1, count: 0 };
    now.add(0, 1 << start);

    let goal = goal as usize;
    let home_stretch = goal.saturating_sub(6);
    let mut moves = 0;
    while now.count > 0 {
        // One roll wins from the home stretch. This saves the last and widest step, and means
        // that no roll below can pass the goal.
        let near = now.bits_from(home_stretch);
        if near != 0 {
            return Some(if near >> (goal - home_stretch) == 0 { moves + 1 } else { moves });
        }
        for &block in &now.live[..mem::take(&mut now.count)] {
            let block = block as usize;
            let standing = mem::take(&mut now.bits[block]);
            let one_or_two = standing << 1 | standing << 2;
            let fresh = (one_or_two | one_or_two << 2 | one_or_two << 4) & !landed[block];
            landed[block] |= fresh;

            let walkers = fresh & !portal_bits[block];
            next.add(block, walkers % (1 << STRIDE));
            if walkers >> STRIDE != 0 {
                next.add(block + 1, walkers >> STRIDE);
            }

            let mut riders = fresh & portal_bits[block];
            while riders != 0 {
                let end = end_of(block * STRIDE + riders.trailing_zeros() as usize);
                let (block, bit) = ((end / STRIDE as u32) as usize, end % STRIDE as u32);
                // Most snakes lead to old ground, and are not worth a visit to their block.
                let useful = !landed[block] >> bit & 0b111_1110 != 0;
                next.add(block, u64::from(useful) << bit);
                riders &= riders - 1;
            }
        }
        mem::swap(&mut now, &mut next);
        moves += 1;
    }
    None
}
