//! Numbers as people and spreadsheets write them.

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
