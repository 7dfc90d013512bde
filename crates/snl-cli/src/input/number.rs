//! Numbers as people and spreadsheets write them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i64),
    /// A fraction, or too large to hold.
    Unusable,
}

/// Reads `7`, `+7`, `7.0` or `0.7e1` exactly, which a float would not.
pub fn parse(text: &[u8]) -> Option<Number> {
    let text = std::str::from_utf8(text).ok()?;
    if let Ok(value) = text.parse() {
        return Some(Number::Whole(value));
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
        return Some(Number::Whole(0));
    }
    let zeros = i64::from(exponent) + whole.len() as i64 - significant.len() as i64;
    let scale = u32::try_from(zeros).ok().and_then(|zeros| 10i64.checked_pow(zeros));
    let value = scale.and_then(|scale| significant.parse::<i64>().ok()?.checked_mul(scale));
    let sign = if text.starts_with('-') { -1 } else { 1 };
    Some(value.map_or(Number::Unusable, |value| Number::Whole(sign * value)))
}
