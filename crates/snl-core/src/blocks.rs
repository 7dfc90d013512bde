//! The cells in label order, cut into blocks that each fit one word.

use alloc::vec::Vec;

/// Block k holds the 64 squares from `k * STRIDE` up. Blocks overlap by six squares, so that every
/// roll from a block's own `STRIDE` squares lands inside it.
pub(crate) const STRIDE: usize = 58;

/// The squares from 0 to the end of the last block.
pub(crate) const fn padded_length(goal: u32) -> usize {
    goal as usize / STRIDE * STRIDE + 64
}

/// Appends, in label order, the row that is `up` from the bottom. It says whether every cell is -1
/// or a square up to `highest`, since one pass does both in little more time than either takes.
#[inline(always)]
pub(crate) fn unroll_and_check(row: &[i32], up: usize, highest: u32, cells: &mut Vec<i32>) -> bool {
    let mut others = -1;
    let check = |&cell: &i32| {
        others &= portal_mask(cell, highest) | cell;
        cell
    };
    if up.is_multiple_of(2) {
        cells.extend(row.iter().map(check));
    } else {
        cells.extend(row.iter().rev().map(check));
    }
    others == -1
}

/// Makes `cells` those of a square matrix in label order, padded with -1 at both ends.
#[inline(always)]
pub(crate) fn unroll_all(rows: &[impl AsRef<[i32]>], cells: &mut Vec<i32>) {
    cells.clear();
    cells.push(-1);
    for (up, row) in rows.iter().rev().enumerate() {
        if up.is_multiple_of(2) {
            cells.extend_from_slice(row.as_ref());
        } else {
            cells.extend(row.as_ref().iter().rev());
        }
    }
    cells.resize(padded_length((rows.len() * rows.len()) as u32), -1);
}

/// All ones if the cell is a square, and else 0. Offsetting both sides by `i32::MAX` tests
/// `1..=goal` in one signed comparison.
#[inline(always)]
fn portal_mask(cell: i32, goal: u32) -> i32 {
    -i32::from(cell.wrapping_add(i32::MAX) <= (goal as i32).wrapping_add(i32::MAX))
}

/// Whether every cell is -1 or a square.
#[inline(always)]
pub(crate) fn are_in_range(cells: &[i32], goal: u32) -> bool {
    cells.iter().fold(-1, |others, &cell| others & (portal_mask(cell, goal) | cell)) == -1
}

/// Fills in the portal bits of the first blocks, and says whether each of their other cells is -1.
/// It has no branch on a cell, and so compiles to vector instructions.
#[inline(always)]
pub(crate) fn scan(cells: &[i32], goal: u32, portal_bits: &mut [u64]) -> bool {
    // The AND of the cells that are no portals, which stays -1 only if they all are.
    let mut others = -1;
    let mut scan_half = |half: &[i32]| {
        let mut bits = 0;
        for (&cell, bit) in half.iter().zip(BITS) {
            let portal_mask = portal_mask(cell, goal);
            bits |= portal_mask & bit;
            others &= portal_mask | cell;
        }
        u64::from(bits as u32)
    };
    for (block, bits) in cells.windows(64).step_by(STRIDE).zip(portal_bits) {
        *bits = scan_half(&block[..32]) | (scan_half(&block[32..]) << 32);
    }
    others == -1
}

/// A table, because the vector instructions of baseline x86-64 cannot shift each lane differently.
const BITS: [i32; 32] = {
    let mut bits = [0; 32];
    let mut index = 0;
    while index < 32 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};
