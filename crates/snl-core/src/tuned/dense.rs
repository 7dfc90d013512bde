//! For a few blocks: steps all of them on every move, which costs less than keeping track.

use super::queue::{self, Credit, Searched};
use super::{Goal, OWN, land, mark_walked, place};
use crate::blocks::STRIDE;
use crate::walk::Walk;

pub(super) const MOST_BLOCKS: usize = 10;
/// Up to side 10, counting credit would cost a classic board more than a thin one could gain.
const FEWEST_BLOCKS_WITH_CREDIT: usize = 3;

/// With `BLOCKS` known at compile time, the loops over them unroll into registers.
#[inline(always)]
pub(super) fn search<const BLOCKS: usize>(
    walk: Walk,
    goal: Goal,
    portal_bits: &[u64],
    cells: &[i32],
) -> Option<u32> {
    let mut portals = [0; BLOCKS];
    portals[..portal_bits.len()].copy_from_slice(portal_bits);
    let mut landed = [0; BLOCKS];
    mark_walked(walk, &mut landed);
    let mut standing = [0; MOST_BLOCKS + 1];
    let (block, bit) = place(walk.square);
    standing[block] = 1 << bit;

    let mut moves = walk.moves;
    let mut credit = Credit::new(BLOCKS);
    loop {
        if goal.is_within_a_roll(&standing) {
            return Some(moves + 1);
        }
        let mut riders = [0; BLOCKS];
        let mut any_standing = 0;
        let mut any_fresh = 0;
        let mut from_last_block = 0;
        for block in 0..BLOCKS {
            any_standing |= standing[block];
            let fresh = land(standing[block], &mut landed[block]);
            let walkers = fresh & !portals[block];
            riders[block] = fresh & portals[block];
            standing[block] = (walkers & OWN) | from_last_block;
            from_last_block = walkers >> STRIDE;
            any_fresh |= fresh;
        }
        if any_fresh == 0 {
            return None;
        }
        for (block, mut riders) in riders.into_iter().enumerate() {
            while riders != 0 {
                let end = cells[block * STRIDE + riders.trailing_zeros() as usize];
                if let Some(more) = goal.moves_by_ride(end as usize) {
                    return Some(moves + more);
                }
                let (end_block, bit) = place(end as usize);
                standing[end_block] |= 1 << bit;
                riders &= riders - 1;
            }
        }
        moves += 1;
        if BLOCKS >= FEWEST_BLOCKS_WITH_CREDIT && credit.runs_out(any_standing) {
            match queue::search(walk, moves, &mut standing, goal, cells) {
                Searched::Answer(answer) => return answer,
                Searched::TooWide { moves: so_far } => moves = so_far,
            }
        }
    }
}
