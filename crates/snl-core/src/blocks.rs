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

/// The cells of a square matrix in label order, padded with -1 at both ends.
#[inline(always)]
pub(crate) fn unroll_all(rows: &[impl AsRef<[i32]>]) -> Vec<i32> {
    let length = padded_length((rows.len() * rows.len()) as u32);
    let mut cells = Vec::with_capacity(length);
    cells.push(-1);
    for (up, row) in rows.iter().rev().enumerate() {
        if up.is_multiple_of(2) {
            cells.extend_from_slice(row.as_ref());
        } else {
            cells.extend(row.as_ref().iter().rev());
        }
    }
    cells.resize(length, -1);
    cells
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

/// Fills in the portal bits of the first blocks. If every cell is -1 or a square, it gives a square
/// that no portal ends above.
///
/// Neither pass has a branch on a cell, so both compile to vector instructions. Those take more
/// cells at a time when the cells are narrow, and a `clamp` narrows them in one instruction.
#[inline(always)]
pub(crate) fn scan(cells: &[i32], goal: u32, portal_bits: &mut [u64]) -> Option<usize> {
    // The clamp raises only cells that are far below the goal. One that wraps round is invalid.
    let past_goal = |&cell: &i32| cell.wrapping_sub(goal as i32).clamp(-0x8000, 0x7fff) as i16;
    let highest_end = goal as i32 + i32::from(cells.iter().map(past_goal).fold(i16::MIN, i16::max));

    // The AND of the cells that are not positive, which stays -1 only if they all are. A clamp to a
    // byte keeps a cell positive, 0, -1 or lower, as it was.
    let mut others = -1;
    for (block, bits) in cells.windows(64).step_by(STRIDE).zip(portal_bits) {
        let mut bytes = [0; 64];
        for (byte, &cell) in bytes.iter_mut().zip(block) {
            *byte = cell.clamp(-0x80, 0x7f) as u8;
        }
        for &byte in &bytes {
            others &= byte as i8 | -i8::from(byte as i8 > 0);
        }
        *bits = !sign_bits(&bytes);
    }
    (others == -1 && highest_end <= goal as i32).then_some(highest_end.max(0) as usize)
}

/// For more than a few blocks. Inlined into a large function, the scan loses its vector instructions.
#[inline(never)]
pub(crate) fn scan_apart(cells: &[i32], goal: u32, portal_bits: &mut [u64]) -> Option<usize> {
    scan(cells, goal, portal_bits)
}

/// One bit for each byte. The multiplier has a bit in every seventh place, so it moves the sign of
/// byte k to bit 56 + k, and no two of the products meet to make a carry.
#[inline(always)]
fn sign_bits(bytes: &[u8; 64]) -> u64 {
    let mut bits = 0;
    for (index, &eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        let signs = u64::from_le_bytes(eight) & 0x8080_8080_8080_8080;
        bits |= (signs.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    bits
}
