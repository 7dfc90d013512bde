//! Runs the tuned search on a huge matrix without copying it.
//!
//! At such sizes, getting fresh memory for a `Board` takes longer than all the rest. So the rows
//! pass through a small window on their way to portal bits, and rides look in the matrix itself.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::blocks::{STRIDE, padded_length, scan, unroll};
use crate::{MAX_SIDE, cell_of, tuned};

/// Below these, the copy costs less than finding a cell at each ride.
pub(crate) const SIDES: RangeInclusive<usize> = 1024..=MAX_SIDE;

/// The answer, unless the matrix is invalid.
#[cold]
pub(crate) fn min_moves(rows: &[&[i32]]) -> Option<Option<u32>> {
    let side = rows.len();
    let goal = (side * side) as u32;
    let (mut window, mut portal_bits) = (vec![-1], Vec::new());
    for (up, row) in rows.iter().rev().enumerate() {
        unroll(Some(row).filter(|row| row.len() == side)?, up, &mut window);
        if up == side - 1 {
            window.resize(padded_length(goal) - portal_bits.len() * STRIDE, -1);
        }
        let (bits, true) = scan(&window, goal) else { return None };
        window.drain(..bits.len() * STRIDE);
        portal_bits.extend(bits);
    }
    let cell = |square: u32| cell_of(side, square).map(|(row, column)| rows[row][column]);
    let end_of = |square: usize| cell(square as u32).unwrap_or_default() as u32;
    (cell(1) == Some(-1) && cell(goal) == Some(-1))
        .then(|| tuned::min_moves(1, goal, &portal_bits, end_of))
}
