//! Numbers as people and spreadsheets write them.

use snl_core::MAX_SIDE;

pub struct Number {
    /// `None` for a fraction, or if it is too large to hold.
    pub whole: Option<i64>,
}

/// Reads `7`, `+7`, `7.0` or `0.7e1` exactly, which a float would not.
pub fn parse(text: &[u8]) -> Option<Number> {
    let text = std::str::from_utf8(text).ok()?;
    if let Ok(value) = text.parse() {
        return Some(Number { whole: Some(value) });
    }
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
        return Some(Number { whole: Some(0) });
    }
    let zeros = i64::from(exponent) + whole.len() as i64 - significant.len() as i64;
    let scale = u32::try_from(zeros).ok().and_then(|zeros| 10i64.checked_pow(zeros));
    let value = scale.and_then(|scale| significant.parse::<i64>().ok()?.checked_mul(scale));
    let sign = if text.starts_with('-') { -1 } else { 1 };
    Some(Number { whole: value.map(|value| sign * value) })
}

/// Reads the cells at the start of `bytes` that are -1 or a few digits, with a comma, a tab or
/// spaces between them. Returns where the last one ends, and leaves anything unusual.
pub fn skim(bytes: &[u8], cells: &mut Vec<i32>) -> usize {
    let (mut rest, mut after_cell) = (bytes, bytes);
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
        (after_cell, rest) = (&rest[length..], &rest[length + 1..]);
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
