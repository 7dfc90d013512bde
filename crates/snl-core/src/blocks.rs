//! The cells in label order, cut into blocks that each fit one word.

use alloc::vec::Vec;

/// Block k holds the 64 squares from `k * STRIDE` up. Blocks overlap by six squares, so that every
/// roll from a block's own `STRIDE` squares lands inside it.
pub(crate) const STRIDE: usize = 58;

/// The squares from 0 to the end of the last block.
pub(crate) fn padded_length(goal: u32) -> usize {
    goal as usize / STRIDE * STRIDE + 64
}

/// Appends, in label order, the row that is `up` from the bottom.
#[inline(always)]
pub(crate) fn unroll(row: &[i32], up: usize, cells: &mut Vec<i32>) {
    if up.is_multiple_of(2) {
        cells.extend_from_slice(row);
    } else {
        cells.extend(row.iter().rev());
    }
}

/// Each whole block's portal bits, and whether every other cell is -1. It has no branch on a cell,
/// and so compiles to vector instructions.
#[inline(always)]
pub(crate) fn scan(cells: &[i32], goal: u32) -> (Vec<u64>, bool) {
    // Offsetting both sides by `i32::MAX` tests `1..=n²` in one signed comparison.
    let limit = (goal as i32).wrapping_add(i32::MAX);
    let mut others = -1;
    let mut scan_half = |half: &[i32]| {
        let mut bits = 0;
        for (&cell, bit) in half.iter().zip(BITS) {
            let is_portal = -i32::from(cell.wrapping_add(i32::MAX) <= limit);
            bits |= is_portal & bit;
            others &= is_portal | cell;
        }
        u64::from(bits as u32)
    };
    let mut portal_bits = Vec::with_capacity(cells.len() / STRIDE);
    for block in cells.windows(64).step_by(STRIDE) {
        portal_bits.push(scan_half(&block[..32]) | scan_half(&block[32..]) << 32);
    }
    (portal_bits, others == -1)
}

/// A table, because the vector instructions of baseline x86-64 cannot shift each lane differently.
const BITS: [i32; 32] = {
    let (mut bits, mut index) = ([0; 32], 0);
    while index < 32 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};
