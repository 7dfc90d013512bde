//! Answers a matrix of the judge's sizes on the stack, since two allocations would take as long
//! as a small search.

use crate::blocks::{STRIDE, padded_length, scan};
use crate::walk::Walk;
use crate::{Invalid, MIN_SIDE, tuned};

pub(crate) const LARGEST_SIDE: usize = 20;

/// Uses the smallest buffers that fit, because they must be filled first.
pub(crate) fn min_moves(rows: &[impl AsRef<[i32]>]) -> Result<Option<u32>, Invalid> {
    match rows.len() {
        ..MIN_SIDE => Err(Invalid),
        MIN_SIDE..=7 => solve(rows, &mut [-1; padded_length(7 * 7)], &mut [0; 1]),
        8..=10 => solve(rows, &mut [-1; padded_length(10 * 10)], &mut [0; 2]),
        side => {
            solve(rows, &mut [-1; padded_length(20 * 20)], &mut [0; 7][..=side * side / STRIDE])
        }
    }
}

#[inline(always)]
fn solve(
    rows: &[impl AsRef<[i32]>],
    cells: &mut [i32],
    portal_bits: &mut [u64],
) -> Result<Option<u32>, Invalid> {
    let side = rows.len();
    let goal = side * side;
    for (up, row) in rows.iter().rev().enumerate() {
        let row = row.as_ref();
        if row.len() != side {
            return Err(Invalid);
        }
        let slots = &mut cells[1 + up * side..][..side];
        if up.is_multiple_of(2) {
            slots.copy_from_slice(row);
        } else {
            slots.iter_mut().zip(row.iter().rev()).for_each(|(slot, &cell)| *slot = cell);
        }
    }
    if !scan(cells, goal as u32, portal_bits) || cells[1] != -1 || cells[goal] != -1 {
        return Err(Invalid);
    }
    let mut walk = Walk::from(1);
    walk.advance(&cells[..goal], 0);
    Ok(tuned::min_moves(walk, goal as u32, portal_bits, |square| cells[square] as u32))
}
