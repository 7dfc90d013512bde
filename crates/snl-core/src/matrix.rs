//! From a matrix to its answer. This is the one place where a path is chosen.
//!
//! 1. Up to side 24 the cells are put in label order on the stack, since two allocations would take
//!    as long as the search. Larger boards use the heap.
//! 2. The `walk` goes first. It answers a board without ladders alone, and then the cells need only
//!    a check of their range. It takes a large board a row at a time, so that none is copied whole.
//! 3. At the first ladder `tuned` takes over. It walks back from the goal as far as it can, and
//!    then searches: `dense` up to side 24, and `sparse` above that. On a thin board either
//!    hands over to `queue`.
//!
//! To measure what a path gains, a copy of the crate without it takes turns with the whole crate
//! on the benchmark's workloads.
//!
//! | Path | In its absence | Gain |
//! |---|---|---|
//! | The stack | The heap | 3.2× at side 6, 1.8× at 10, 1.2 to 1.9× at 20, and 1.2× up to 24 |
//! | The walk | A search from square 1 | 4.4 to 6.6× with few snakes, and 2.2 to 2.5× with 60% snakes |
//! | Its step past snakes | Its usual step | 1.6 to 1.9× at side 1000 with no ladders |
//! | The walk back | A search to the goal | 1.1 to 1.2× from side 20 to 40, with up to 10% portals |
//! | Creeping | The walk's usual step | 1.3 to 1.5× on `long` boards |
//! | `queue` | Words to the end | About 2.5× on `winding` boards |
//! | `dense` | `sparse` | 1.4× at side 6, 1.3× at 10, and 1.0 to 1.3× from 20 to 24 |
//!
//! `sparse` is measured against a search with a queue, in the benchmark's column "vs flat".

use alloc::vec;
use alloc::vec::Vec;
use core::array;

use crate::blocks::{
    STRIDE, are_in_range, padded_length, scan, scan_apart, unroll_all, unroll_and_check,
};
use crate::walk::Walk;
use crate::{Invalid, MAX_SIDE, MIN_SIDE, tuned};

pub(crate) fn min_moves(rows: &[impl AsRef<[i32]>]) -> Result<Option<u32>, Invalid> {
    // The smallest buffers that fit, because they must be filled first.
    match rows.len() {
        MIN_SIDE..=3 => on_stack::<2, { padded_length(3 * 3) }, 1>(rows),
        4..=7 => on_stack::<4, { padded_length(7 * 7) }, 1>(rows),
        8..=10 => on_stack::<6, { padded_length(10 * 10) }, 2>(rows),
        11..=15 => on_stack::<8, { padded_length(15 * 15) }, 4>(rows),
        16..=17 => on_stack::<10, { padded_length(17 * 17) }, 5>(rows),
        18..=20 => on_stack::<10, { padded_length(20 * 20) }, 7>(rows),
        21..=24 => on_stack::<12, { padded_length(24 * 24) }, 10>(rows),
        25..=MAX_SIDE => on_heap(rows),
        _ => Err(Invalid),
    }
}

/// The side must be from `PIECE` to twice that, and its squares must fit `CELLS` and `BLOCKS`.
#[inline(never)]
fn on_stack<const PIECE: usize, const CELLS: usize, const BLOCKS: usize>(
    rows: &[impl AsRef<[i32]>],
) -> Result<Option<u32>, Invalid> {
    let cells = &mut [-1; CELLS];
    let side = rows.len();
    let goal = side * side;
    for (up, row) in rows.iter().rev().enumerate() {
        let row = row.as_ref();
        if row.len() != side {
            return Err(Invalid);
        }
        copy_row::<PIECE>(row, up, &mut cells[1 + up * side..][..side]);
    }
    if cells[1] != -1 || cells[goal] != -1 {
        return Err(Invalid);
    }
    let mut walk = Walk::from(1);
    walk.advance(&cells[..goal], 0);
    if walk.is_over(goal) {
        return if are_in_range(cells, goal as u32) { Ok(walk.answer()) } else { Err(Invalid) };
    }
    let mut portal_bits = [0; BLOCKS];
    let highest_end = if BLOCKS <= 2 {
        scan(cells, goal as u32, &mut portal_bits)
    } else {
        scan_apart(cells, goal as u32, &mut portal_bits)
    };
    Ok(tuned::min_moves(walk, goal, highest_end.ok_or(Invalid)?, &portal_bits, cells))
}

/// The first and the last `PIECE` cells cover the row between them, and agree where they overlap.
/// With their size known, each is a few vector moves, with no loop and no call.
#[inline(always)]
fn copy_row<const PIECE: usize>(row: &[i32], up: usize, slots: &mut [i32]) {
    let last = row.len() - PIECE;
    if up.is_multiple_of(2) {
        slots[..PIECE].copy_from_slice(&row[..PIECE]);
        slots[last..][..PIECE].copy_from_slice(&row[last..][..PIECE]);
    } else {
        let reversed =
            |piece: &[i32]| array::from_fn::<i32, PIECE, _>(|index| piece[PIECE - 1 - index]);
        slots[..PIECE].copy_from_slice(&reversed(&row[last..][..PIECE]));
        slots[last..][..PIECE].copy_from_slice(&reversed(&row[..PIECE]));
    }
}

#[inline(never)]
fn on_heap(rows: &[impl AsRef<[i32]>]) -> Result<Option<u32>, Invalid> {
    let side = rows.len();
    let goal = side * side;
    let goals_column = if side.is_multiple_of(2) { 0 } else { side - 1 };
    let is_square = rows.iter().all(|row| row.as_ref().len() == side);
    if !is_square || rows[side - 1].as_ref()[0] != -1 || rows[0].as_ref()[goals_column] != -1 {
        return Err(Invalid);
    }

    // The cells from square `first` to the end of the latest row.
    let mut cells = Vec::with_capacity(side + 6);
    let mut first = 1;
    let mut walk = Walk::from(1);
    let mut upwards = rows.iter().rev().map(AsRef::as_ref).enumerate();
    let mut is_valid = true;
    while walk.square + 6 >= first + cells.len()
        && let Some((up, row)) = upwards.next()
    {
        cells.drain(..walk.square - first);
        first = walk.square;
        // If no portal ends after the walk's square, the cells are in range and no ride gains.
        let mut has_only_snakes = are_in_range(&cells, first as u32);
        has_only_snakes &= unroll_and_check(row, up, first as u32, &mut cells);
        let ahead = &cells[..cells.len().min(goal - first)];
        if has_only_snakes {
            walk.advance_past_snakes(ahead);
        } else {
            is_valid &= are_in_range(row, goal as u32);
            walk.advance(ahead, first);
        }
    }
    if walk.is_over(goal) {
        for (_, row) in upwards {
            is_valid &= are_in_range(row, goal as u32);
        }
        return if is_valid { Ok(walk.answer()) } else { Err(Invalid) };
    }
    let cells = unroll_all(rows);
    let mut portal_bits = vec![0; goal / STRIDE + 1];
    let highest_end = scan_apart(&cells, goal as u32, &mut portal_bits).ok_or(Invalid)?;
    Ok(tuned::min_moves(walk, goal, highest_end, &portal_bits, &cells))
}
