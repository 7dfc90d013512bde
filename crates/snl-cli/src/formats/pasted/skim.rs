//! The fast path, for rows and matrices of plain integers. It takes only what the general path
//! would read the same way, and leaves anything unusual to that.

use snl_core::MAX_SIDE;

use super::{Kind, Row};

/// One in each byte of a word.
const ONES: u64 = u64::from_le_bytes([1; 8]);

/// The length of the cells that [`skim`] finds, if there are any, and their token.
pub fn row(bytes: &[u8], cells: &mut Vec<i32>) -> Option<(usize, Kind)> {
    bytes.first().filter(|&&byte| byte.is_ascii_digit() || b"- ".contains(&byte))?;
    let length = skim::<b','>(bytes, cells);
    match cells[..] {
        [] => None,
        [cell] => Some((length, Kind::Number(cell.into()))),
        _ => Some((length, Kind::Cells(cells.clone()))),
    }
}

/// Reads a square JSON matrix into the first of `rows`, which are used again and again, if all of it
/// is at the start of `bytes`. Returns its length, its side and its number of line ends.
pub fn json(bytes: &[u8], line: u64, rows: &mut Vec<Row>) -> Option<(usize, (usize, u64))> {
    let mut lines = 0;
    let mut rest = after_spaces(bytes.strip_prefix(b"[")?, &mut lines);
    for count in 1.. {
        let row = next_row(rows, count, line + lines);
        rest = rest.strip_prefix(b"[")?;
        rest = &rest[skim::<b','>(rest, &mut row.cells)..];
        if row.cells.is_empty() {
            rest = indented_cells(rest, &mut row.cells, &mut lines)?;
        }
        let side = row.cells.len();
        rest = after_spaces(rest.strip_prefix(b"]")?, &mut lines);
        if side < 2 || side != rows[0].cells.len() {
            break;
        } else if count == side {
            // Only the general path knows the line of each cell, which an error needs.
            let is_taken = lines == 0 || snl_core::Board::from_rows(&rows[..side]).is_ok();
            return is_taken
                .then_some((bytes.len() - rest.strip_prefix(b"]")?.len(), (side, lines)));
        }
        rest = after_spaces(rest.strip_prefix(b",")?, &mut lines);
    }
    None
}

/// As [`json`], for a side alone on a line and then a line for each row. Returns its length and side.
pub fn grid(bytes: &[u8], line: u64, rows: &mut Vec<Row>) -> Option<(usize, usize)> {
    let (side, length) = digits(*bytes.first_chunk()?);
    let side = Some(side as usize).filter(|side| (2..=MAX_SIDE).contains(side))?;
    let mut rest = bytes[length..].strip_prefix(b"\n")?;
    for count in 1..=side {
        let row = next_row(rows, count, line + count as u64);
        rest = rest[skim::<b' '>(rest, &mut row.cells)..].strip_prefix(b"\n")?;
        if row.cells.len() != side || (count == 1 && !row.cells.contains(&-1)) {
            return None;
        }
    }
    Some((bytes.len() - rest.len(), side))
}

/// The row with this number, counted from 1.
fn next_row(rows: &mut Vec<Row>, count: usize, line: u64) -> &mut Row {
    if rows.len() < count {
        rows.push(Row::default());
    }
    rows[count - 1].line = line;
    &mut rows[count - 1]
}

/// Adds the line ends among them to `lines`.
fn after_spaces<'a>(mut bytes: &'a [u8], lines: &mut u64) -> &'a [u8] {
    while let [space @ (b' ' | b'\t' | b'\n'), rest @ ..] = bytes {
        *lines += u64::from(*space == b'\n');
        bytes = rest;
    }
    bytes
}

/// Reads cells with commas and any spaces or line ends between them, and returns what follows.
fn indented_cells<'a>(
    mut bytes: &'a [u8],
    cells: &mut Vec<i32>,
    lines: &mut u64,
) -> Option<&'a [u8]> {
    loop {
        bytes = after_spaces(bytes, lines);
        let (cell, length) =
            if bytes.starts_with(b"-1") { (-1, 2) } else { digits(*bytes.first_chunk()?) };
        cells.push(cell);
        match &bytes[length..] {
            _ if length == 0 => return None,
            [b',', rest @ ..] => bytes = rest,
            rest => return Some(after_spaces(rest, lines)),
        }
    }
}

/// Fills `cells` with those at the start of `bytes` that are -1 or a few digits, with a comma, a tab
/// or spaces between them. Returns where the last one ends, and leaves anything unusual.
/// It is quickest where only the `USUAL` separator is used.
fn skim<const USUAL: u8>(bytes: &[u8], cells: &mut Vec<i32>) -> usize {
    cells.clear();
    let taken = short_cells::<USUAL>(bytes, cells);
    let mut rest = &bytes[taken..];
    let mut after_cell = &bytes[taken.saturating_sub(1)..];
    while let Some(next) = rest.first_chunk::<9>()
        && cells.len() < MAX_SIDE
    {
        let (cell, length) = match next {
            [b'-', b'1', ..] => (-1, 2),
            [b' ', ..] => {
                rest = &rest[1..];
                continue;
            }
            [eight @ .., _] => digits(*eight),
        };
        let is_last = !matches!(next[length], b',' | b' ' | b'\t');
        if length == 0 || (is_last && !matches!(next[length], b']' | b'}' | b';' | b'\n')) {
            break;
        }
        cells.push(cell);
        after_cell = &rest[length..];
        rest = &rest[length + 1..];
        if is_last {
            break;
        }
    }
    bytes.len() - after_cell.len()
}

/// The value and number of the leading digits, with no branch on how many there are.
fn digits(bytes: [u8; 8]) -> (i32, usize) {
    let values = u64::from_le_bytes(bytes) ^ (0x30 * ONES);
    // A byte above 9 has its top bit set now, or after adding 128 - 10.
    let length = ((values | values.wrapping_add(118 * ONES)) & (128 * ONES)).trailing_zeros() / 8;
    // Pad with zeros in front, then join neighbours into twos, fours and the eight.
    let ones = values.unbounded_shl(64 - 8 * length);
    let twos = (ones.wrapping_mul(10) + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100) + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(10_000) + (fours >> 32)) as i32, length as usize)
}

/// Reads cells of up to four bytes that each have the separator after them, which is most of a compact
/// row, and returns their length. The separators are found first, so that no cell waits for the one
/// before, and none needs a branch on its length or sign.
fn short_cells<const SEPARATOR: u8>(bytes: &[u8], cells: &mut Vec<i32>) -> usize {
    const MINUS_ONE: u32 = u32::from_le_bytes([0, 0, b'-' ^ b'0', 1]);
    let mut taken = 0;
    while let Some(chunk) = bytes[taken..].first_chunk::<68>().filter(|_| cells.len() < MAX_SIDE) {
        let mut separators = separator_bits(chunk, SEPARATOR);
        let mut values = [0; 32];
        let mut count = 0;
        let mut start = 0;
        while separators != 0 {
            let end = separators.trailing_zeros() as usize;
            let length = end - start;
            let word = u32::from_le_bytes(
                *chunk[start % 64..].first_chunk().expect("there are four more"),
            );
            // Each digit's value, with zeros in front.
            let digits = (word ^ 0x3030_3030).wrapping_shl(32u32.wrapping_sub(8 * length as u32));
            let plain_mask = -i32::from((digits == MINUS_ONE) & (length == 2));
            let above_nine = (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080;
            if !(1..=4).contains(&length) || (above_nine & !plain_mask as u32) != 0 {
                break;
            }
            let twos = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff;
            values[count % 32] = (twos.wrapping_mul((100 << 16) + 1) >> 16) as i32 | plain_mask;
            count += 1;
            start = end + 1;
            separators &= separators - 1;
        }
        cells.extend(&values[..count]);
        taken += start;
        if separators != 0 || count == 0 {
            break;
        }
    }
    taken
}

/// A bit for each separator in the first 64 bytes.
#[inline(always)]
fn separator_bits(chunk: &[u8; 68], separator: u8) -> u64 {
    let flags: [u8; 64] = std::array::from_fn(|index| u8::from(chunk[index] == separator));
    let mut bits = 0;
    for (index, eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        // The product gathers the low bit of each byte in its top byte.
        let gathered = u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        bits |= gathered << (8 * index);
    }
    bits
}
