//! Runs the tuned search on a huge matrix without copying it.
//!
//! At such sizes, getting fresh memory for a `Board` takes longer than all the rest. So the rows
//! pass through a small window on their way to portal bits, and rides look in the matrix itself.

use alloc::vec;
use core::ops::RangeInclusive;

use crate::blocks::{STRIDE, padded_length, scan, unroll};
use crate::walk::Walk;
use crate::{Invalid, MAX_SIDE, cell_of, tuned};

/// Below these, the copy costs less than finding a cell at each ride.
pub(crate) const SIDES: RangeInclusive<usize> = 1024..=MAX_SIDE;

/// The side must be one of [`SIDES`].
#[cold]
pub(crate) fn min_moves(rows: &[&[i32]]) -> Result<Option<u32>, Invalid> {
    let side = rows.len();
    let goal = (side * side) as u32;
    let mut portal_bits = vec![0; goal as usize / STRIDE + 1];
    let mut walk = Walk::from(1);
    // The cells from the first block that has not been scanned.
    let mut window = vec![-1];
    let mut scanned = 0;
    for (up, row) in rows.iter().rev().enumerate() {
        if row.len() != side {
            return Err(Invalid);
        }
        unroll(row, up, &mut window);
        let first = scanned * STRIDE;
        walk.advance(&window[..window.len().min(goal as usize - first)], first);
        if up == side - 1 {
            window.resize(padded_length(goal) - first, -1);
        }
        let blocks = (window.len() - 6) / STRIDE;
        if !scan(&window, goal, &mut portal_bits[scanned..scanned + blocks]) {
            return Err(Invalid);
        }
        window.drain(..blocks * STRIDE);
        scanned += blocks;
    }
    let cell = |square: u32| cell_of(side, square).map(|(row, column)| rows[row][column]);
    if cell(1) != Some(-1) || cell(goal) != Some(-1) {
        return Err(Invalid);
    }
    Ok(tuned::min_moves(walk, goal, &portal_bits, |square| {
        cell(square as u32).unwrap_or_default() as u32
    }))
}
