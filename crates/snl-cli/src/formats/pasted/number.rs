//! Numbers as people and spreadsheets write them.

use snl_core::MAX_SIDE;

use super::{Kind, Token};

/// Reads a whole number such as `7`, `+7`, `7.0` or `0.7e1` exactly, which a float would not.
pub fn parse(text: &[u8]) -> Option<i64> {
    let text = std::str::from_utf8(text).ok()?;
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: i32 = exponent.parse().ok()?;
    if whole.is_empty() || !whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit()) {
        return None;
    }
    let digits = [whole, fraction].concat();
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(0);
    }
    let zeros = i64::from(exponent) + whole.len() as i64 - significant.len() as i64;
    let scale = 10i64.checked_pow(u32::try_from(zeros).ok()?)?;
    let value = significant.parse::<i64>().ok()?.checked_mul(scale)?;
    Some(if text.starts_with('-') { -value } else { value })
}

/// How many -1s the token holds. `-1/-1` and `<td>-1</td>` have some, and `n-1` and `-12` none.
pub fn plain_cells_in(token: &Token) -> usize {
    let is_cell = |word: &str, at: usize| {
        let is_sign = word[..at].ends_with("-1") || !word[..at].ends_with(char::is_alphanumeric);
        is_sign && !word[at + 2..].starts_with(char::is_numeric)
    };
    match &token.kind {
        Kind::Number(value) => usize::from(*value == -1),
        Kind::Cells(cells) => cells.iter().filter(|&&cell| cell == -1).count(),
        Kind::Word(word) => word.match_indices("-1").filter(|&(at, _)| is_cell(word, at)).count(),
        Kind::Row(row) => row.plain_cells,
        _ => 0,
    }
}

/// The length and the values of the cells that [`skim`] finds, if there are any.
pub fn skim_cells(bytes: &[u8]) -> Option<(usize, Vec<i32>)> {
    let mut cells = Vec::new();
    let length = skim(bytes, &mut cells);
    (length > 0).then_some((length, cells))
}

/// Reads a square JSON matrix on one line into `cells`, if all of it is at the start of `bytes`.
/// Returns its length and its side.
pub fn skim_board(bytes: &[u8], cells: &mut Vec<i32>) -> Option<(usize, usize)> {
    let mut rest = bytes.strip_prefix(b"[[")?;
    cells.clear();
    rest = &rest[skim(rest, cells)..];
    let side = cells.len();
    for rows in 2..=side {
        rest = rest.strip_prefix(b"],[").or_else(|| rest.strip_prefix(b"], ["))?;
        rest = &rest[skim(rest, cells)..];
        if cells.len() != rows * side {
            return None;
        }
    }
    rest = rest.strip_prefix(b"]]")?;
    (side >= 2).then_some((bytes.len() - rest.len(), side))
}

/// Reads the cells at the start of `bytes` that are -1 or a few digits, with a comma, a tab or
/// spaces between them. Returns where the last one ends, and leaves anything unusual.
fn skim(bytes: &[u8], cells: &mut Vec<i32>) -> usize {
    let mut rest = bytes;
    let mut after_cell = bytes;
    let most = cells.len() + MAX_SIDE;
    while let Some(next) = rest.first_chunk::<9>()
        && cells.len() < most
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
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let values = u64::from_le_bytes(bytes) ^ (0x30 * ONES);
    // A byte above 9 has its top bit set now, or after adding 128 - 10.
    let length = ((values | values.wrapping_add(118 * ONES)) & (128 * ONES)).trailing_zeros() / 8;
    // Pad with zeros in front, then join neighbours into twos, fours and the eight.
    let ones = values.unbounded_shl(64 - 8 * length);
    let twos = (ones.wrapping_mul(10) + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100) + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(10_000) + (fours >> 32)) as i32, length as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skimming_reads_up_to_eight_digits_and_stops_at_anything_else() {
        let mut cells = Vec::new();
        let text = b"0,7, 42,-1,399,16777216,99999999,123456789,1]        ";
        assert_eq!(skim(text, &mut cells), 32);
        assert_eq!(cells, [0, 7, 42, -1, 399, 16_777_216, 99_999_999]);
        for other in
            (0..=255).filter(|byte: &u8| !byte.is_ascii_digit() && !b", \t]};\n".contains(byte))
        {
            assert_eq!(skim(&[b'1', other, b',', 0, 0, 0, 0, 0, 0], &mut cells), 0);
            assert_eq!(skim(&[b'-', b'1', other, b',', 0, 0, 0, 0, 0], &mut cells), 0);
        }
    }
}
