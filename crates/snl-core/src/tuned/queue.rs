//! For thin boards, where a move reaches only a square or two: a plain search with a short queue.
//!
//! A word pays for itself only if several squares share its work. So each move earns a credit if it
//! begins on three squares or more, and loses one if not. When the credit is gone, the search goes
//! on here. If the board then outgrows the queue, the words take it back for good.

use alloc::vec;

use super::{Goal, place};
use crate::blocks::STRIDE;
use crate::walk::Walk;

const MOST_CREDIT: i32 = 32;
/// Credit that has run out. No search has enough moves to bring it back up to -1.
const SPENT: i32 = i32::MIN / 2;
/// The queue is a ring of this length, which holds the squares of two moves.
const RING: usize = 64;
/// For a goal below this, an allocation would take a good part of the search's time.
const SQUARES_ON_STACK: usize = 1024;

pub(super) struct Credit(i32);

impl Credit {
    /// Rides scatter the squares of the first moves, and take longer to fill a larger board.
    #[inline(always)]
    pub(super) fn new(blocks: usize) -> Self {
        Self(blocks.ilog2() as i32 + 1)
    }

    /// Counts a move, given the OR of the blocks that it began on. This is true at most once.
    #[inline(always)]
    pub(super) fn runs_out(&mut self, standing: u64) -> bool {
        let has_three = without_lowest(without_lowest(standing)) != 0;
        self.0 = MOST_CREDIT.min(self.0 + if has_three { 1 } else { -1 });
        let is_gone = self.0 == -1;
        if is_gone {
            self.0 = SPENT;
        }
        is_gone
    }
}

#[inline(always)]
fn without_lowest(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

pub(super) enum Searched {
    Answer(Option<u32>),
    /// The queue is too short. The standing squares are now those after this many moves.
    TooWide {
        moves: u32,
    },
}

/// Goes on from the `standing` squares, which took `moves`.
///
/// It knows only the walk of all that came before, and the words will know nothing of it. Standing
/// on a square again can only give a longer route, so the answer is still exact.
#[inline(never)]
pub(super) fn search(
    walk: Walk,
    moves: u32,
    standing: &mut [u64],
    goal: Goal,
    cells: &[i32],
) -> Searched {
    // A ride below could otherwise decide the search one move later than this does.
    if goal.is_within_a_roll(standing) {
        return Searched::Answer(Some(moves + 1));
    }
    let seen: &mut [bool] = if goal.square < SQUARES_ON_STACK {
        &mut [false; SQUARES_ON_STACK]
    } else {
        &mut vec![false; goal.square + 1]
    };
    seen[..=walk.square].fill(true);
    let mut ring = [0; RING];
    let mut queued = 0;
    for (block, mut bits) in standing.iter().copied().enumerate() {
        while bits != 0 {
            if queued == RING {
                return Searched::TooWide { moves };
            }
            ring[queued] = block * STRIDE + bits.trailing_zeros() as usize;
            seen[ring[queued]] = true;
            queued += 1;
            bits = without_lowest(bits);
        }
    }

    let mut moves = moves;
    let mut this_move = 0..queued;
    while !this_move.is_empty() {
        for index in this_move.clone() {
            let square = ring[index % RING];
            if square + 6 >= goal.square {
                return Searched::Answer(Some(moves + 1));
            } else if queued + 6 > this_move.start + RING {
                stand_on(this_move.map(|index| ring[index % RING]), standing);
                return Searched::TooWide { moves };
            }
            let six: &[i32; 6] = cells[square + 1..].first_chunk().expect("the cells are padded");
            for (landed, &cell) in (square + 1..).zip(six) {
                let end = if cell == -1 { landed } else { cell as usize };
                if !seen[end] {
                    if let Some(more) = goal.moves_by_ride(end) {
                        return Searched::Answer(Some(moves + more));
                    }
                    seen[end] = true;
                    ring[queued % RING] = end;
                    queued += 1;
                }
            }
        }
        this_move = this_move.end..queued;
        moves += 1;
    }
    Searched::Answer(None)
}

fn stand_on(squares: impl Iterator<Item = usize>, standing: &mut [u64]) {
    standing.fill(0);
    for (block, bit) in squares.map(place) {
        standing[block] |= 1 << bit;
    }
}
