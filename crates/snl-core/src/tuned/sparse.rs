//! For many blocks: steps only those where the player may stand.
//!
//! It is O(n²) because a block is visited only when a fresh landing ends there, and each square is
//! fresh once in each of the one or two blocks that hold it.

use alloc::vec;
use core::mem;

use super::queue::{self, Credit, Searched};
use super::{Goal, OWN, land, mark_walked, place};
use crate::blocks::STRIDE;
use crate::walk::Walk;

/// The six bits after bit 0.
const ROLLS: u64 = 0b111_1110;

/// The squares where the player may stand after some number of moves.
struct Frontier<'a> {
    standing: &'a mut [u64],
    /// The first `count` entries are the blocks with a bit set.
    live: &'a mut [u64],
    count: usize,
}

impl Frontier<'_> {
    /// Always writes to the list, and counts the entry only if it is new: a branch here would be
    /// unpredictable.
    #[inline]
    fn add(&mut self, block: usize, bits: u64) {
        self.live[self.count] = block as u64;
        self.count += usize::from((self.standing[block] == 0) & (bits != 0));
        self.standing[block] |= bits;
    }

    /// Makes the list anew, after the bits have been changed without it.
    #[inline]
    fn list_again(&mut self) {
        self.count = 0;
        for block in 0..self.standing.len() {
            let bits = mem::take(&mut self.standing[block]);
            self.add(block, bits);
        }
    }
}

#[inline(never)]
pub(super) fn search(walk: Walk, goal: Goal, portal_bits: &[u64], cells: &[i32]) -> Option<u32> {
    // With a spare block, for rolls past the end of the last.
    let blocks = portal_bits.len() + 1;
    let mut words = vec![0; 5 * blocks];
    let (landed, rest) = words.split_at_mut(blocks);
    let (standing, lists) = rest.split_at_mut(2 * blocks);
    let (standing_now, standing_next) = standing.split_at_mut(blocks);
    let (live_now, live_next) = lists.split_at_mut(blocks);
    let mut now = Frontier { standing: standing_now, live: live_now, count: 0 };
    let mut next = Frontier { standing: standing_next, live: live_next, count: 0 };
    mark_walked(walk, landed);
    let (block, bit) = place(walk.square);
    now.add(block, 1 << bit);

    let mut moves = walk.moves;
    let mut credit = Credit::new(blocks);
    while now.count > 0 {
        if goal.is_within_a_roll(now.standing) {
            return Some(moves + 1);
        }
        let mut any_standing = 0;
        for &block in &now.live[..now.count] {
            let block = block as usize;
            let standing = mem::take(&mut now.standing[block]);
            any_standing |= standing;
            let fresh = land(standing, &mut landed[block]);
            let walkers = fresh & !portal_bits[block];
            next.add(block, walkers & OWN);
            if (walkers >> STRIDE) != 0 {
                next.add(block + 1, walkers >> STRIDE);
            }

            let mut riders = fresh & portal_bits[block];
            let ends: &[i32; 64] =
                cells[block * STRIDE..].first_chunk().expect("the cells are padded");
            while riders != 0 {
                let end = ends[riders.trailing_zeros() as usize];
                if let Some(more) = goal.moves_by_ride(end as usize) {
                    return Some(moves + more);
                }
                let (end_block, bit) = place(end as usize);
                // Most snakes lead to old ground, and are not worth a visit to their block.
                let unlanded = !landed[end_block] >> bit;
                next.add(end_block, u64::from((unlanded & ROLLS) != 0) << bit);
                riders &= riders - 1;
            }
        }
        now.count = 0;
        mem::swap(&mut now, &mut next);
        moves += 1;
        if credit.runs_out(any_standing) {
            match queue::search(walk, moves, now.standing, goal, cells) {
                Searched::Answer(answer) => return answer,
                Searched::TooWide { moves: so_far } => moves = so_far,
            }
            now.list_again();
        }
    }
    None
}
