//! Turns text into tokens, without comments, and never reads further ahead than it must.

use std::io::Read;
use std::ops::Range;

use super::{Kind, Token};
use crate::error::{Error, Result};
use crate::text::{CHUNK, digit_runs, quoted};

const LONGEST_NUMBER: usize = 1000;
/// Of a word or a comment.
const LONGEST_TOKEN: usize = 1 << 20;
/// They begin with `#`, but are cells and not comments.
const SPREADSHEET_ERRORS: [&[u8]; 7] =
    [b"#N/A", b"#DIV/", b"#REF!", b"#VALUE!", b"#NAME?", b"#NUM!", b"#NULL!"];
/// With the page breaks, and the end-of-file mark of DOS.
const SPACES: &[u8] = b" \x0b\x0c\x1a";
const BINARY: &str =
    "this is binary data, not text: save it as UTF-8, or as UTF-16 with a byte-order mark";

pub struct Lexer<'a> {
    /// Of the next character, counted from 1.
    pub line: u64,
    /// The line of the first comment with two -1s in it.
    pub cells_in_comment: Option<u64>,
    /// The line of a comment such as `#1 4 -> 14`, whose mark may only be numbering it.
    pub numbered_comment: Option<u64>,
    /// The latest comment whose `#` stands before a separator, as it would in a table.
    pub comment_of_cells: Option<String>,
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The part of the buffer that has been filled and not yet taken.
    unread: Range<usize>,
    has_ended: bool,
    follows_word: bool,
    /// The quote that is open on this line. No comment starts inside one.
    quote: Option<u8>,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            line: 1,
            cells_in_comment: None,
            numbered_comment: None,
            comment_of_cells: None,
            source,
            buffer: Vec::new(),
            unread: 0..0,
            has_ended: false,
            follows_word: false,
            quote: None,
        }
    }

    /// For the fast paths: lets `read` take what it can of what has come so far. The caller counts
    /// any lines.
    pub fn skim<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<(usize, T)>) -> Option<T> {
        let (length, value) = read(&self.buffer[self.unread.clone()])?;
        let taken = &self.buffer[self.unread.start..][..length];
        self.quote = self.quote.filter(|_| !taken.contains(&b'\n'));
        self.unread.start += length;
        self.follows_word = false;
        Some(value)
    }

    pub fn next(&mut self) -> Result<Token> {
        loop {
            let line = self.line;
            let rest = &self.buffer[self.unread.clone()];
            let comment = self.comment_length(rest);
            let length = comment.unwrap_or_else(|| self.token_length(rest));
            let may_go_on = length >= rest.len() && !matches!(rest, [b']' | b'}' | b')' | b'\n']);
            if length > LONGEST_TOKEN {
                return Err(too_long(line, rest));
            } else if may_go_on && !self.has_ended {
                self.refill()?;
                continue;
            } else if length > rest.len() {
                return Err(Error::at(line, "this comment is never closed"));
            }
            let text = &rest[..length];
            let count = |wanted: &[u8]| text.windows(wanted.len()).filter(|w| *w == wanted).count();
            if comment.is_some() || matches!(text, [b'\n' | b'\r', ..]) {
                self.line += count(b"\n").max(count(b"\r")) as u64;
            }
            self.unread.start += length;
            self.quote = match (text, self.quote) {
                ([b'\n' | b'\r', ..], _) => None,
                (&[mark @ (b'"' | b'\'')], None) => Some(mark),
                (_, open) => open.filter(|&open| text != [open]),
            };
            if let (Some(_), [b'#', b'1', b' ' | b'.' | b',' | b';' | b'\t', more @ ..]) =
                (comment, text)
                && digit_runs(&String::from_utf8_lossy(more)) == 2
            {
                self.numbered_comment = Some(line);
            }
            if let (Some(_), [b'#', more @ ..]) = (comment, text)
                && more
                    .iter()
                    .find(|&&byte| byte != b' ')
                    .is_some_and(|byte| b",;\t|".contains(byte))
            {
                self.comment_of_cells = Some(String::from_utf8_lossy(text).into_owned());
            }
            if comment.is_some() && count(b"-1") >= 2 {
                self.cells_in_comment.get_or_insert(line);
            } else if comment.is_none() && !matches!(text, [space] if SPACES.contains(space)) {
                let kind = kind_of(line, text)?;
                self.follows_word = matches!(kind, Kind::Word(_));
                return Ok(Token { kind, line });
            }
        }
    }

    /// One more than there is, if a block comment has not ended yet.
    fn comment_length(&self, rest: &[u8]) -> Option<usize> {
        match rest {
            _ if self.quote.is_some() => None,
            [b'/', b'*', inside @ ..] => {
                let end = inside.windows(2).position(|pair| pair == b"*/");
                Some(end.map_or(rest.len() + 1, |at| at + 4))
            }
            // A board's number and a Rust attribute are not comments.
            [b'#', b'0'..=b'9', more @ ..] if self.follows_word || ends_id(more) => None,
            [b'#', b'[', b'a'..=b'z', ..] => None,
            [b'#', ..] if SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error)) => None,
            [b'#', ..] | [b'/', b'/', ..] => {
                Some(rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count())
            }
            _ => None,
        }
    }

    fn token_length(&self, rest: &[u8]) -> usize {
        let is_escaped_space =
            |text: &[u8]| self.quote.is_some() && matches!(text, [b'\\', b'n' | b'r' | b't', ..]);
        let ends_word = |at: usize| match rest[at] {
            b'"' | b'\'' if rest[..at].ends_with(b"\\") && !rest[..at].ends_with(b"\\\\") => false,
            b'\'' => at == 0 || self.quote == Some(b'\''),
            // Only after a number do these start a comment, and not in `C#` or an address.
            b'#' | b'/' if at <= LONGEST_NUMBER => {
                number(&rest[..at]).is_some() && self.comment_length(&rest[at..]).is_some()
            }
            b'\\' => is_escaped_space(&rest[at..]),
            byte => matches!(byte, 0..=6 | 9..=0x1a) || b" ,|;\"[]{}()".contains(&byte),
        };
        match rest {
            _ if rest.starts_with(b"\r\n") || is_escaped_space(rest) => 2,
            _ => (0..rest.len()).find(|&at| ends_word(at)).map_or(rest.len(), |end| end.max(1)),
        }
    }

    /// The source gives whole characters, so each chunk can be made plain on its own, and in place:
    /// no character grows.
    fn refill(&mut self) -> Result<()> {
        let kept = self.unread.len();
        self.buffer.copy_within(self.unread.clone(), 0);
        self.buffer.resize(self.buffer.len().max(kept + CHUNK), 0);
        let mut length = self.source.read(&mut self.buffer[kept..]).map_err(Error::Input)?;
        let chunk = &self.buffer[kept..kept + length];
        if !chunk.is_ascii() {
            let text: String = String::from_utf8_lossy(chunk).chars().map(plain).collect();
            length = text.len();
            self.buffer[kept..kept + length].copy_from_slice(text.as_bytes());
        }
        self.unread = 0..kept + length;
        self.has_ended = length == 0;
        Ok(())
    }
}

/// Whether the text after `#1` makes that an id, as in `#12:`, `(#1)` and `#1,"[[`.
fn ends_id(more: &[u8]) -> bool {
    let digits = more.iter().take_while(|byte| byte.is_ascii_digit()).count();
    matches!(more[digits..], [b':' | b')', ..] | [b',' | b';' | b'\t', b'"' | b'[', ..])
}

fn kind_of(line: u64, text: &[u8]) -> Result<Kind> {
    Ok(match *text {
        [] => Kind::End,
        [b'['] => Kind::Open(b']'),
        [b'{'] => Kind::Open(b'}'),
        [b'('] => Kind::Open(b')'),
        [closer @ (b']' | b'}' | b')')] => Kind::Close(closer),
        [b'|'] => Kind::Punctuation(b','),
        [b'\\', b'n' | b'r' | b't'] => Kind::Punctuation(b'\t'),
        [b'\n' | b'\r', ..] => Kind::Punctuation(b'\n'),
        [mark @ (b',' | b';' | b'\t' | b'"' | b'\'')] => Kind::Punctuation(mark),
        [0x00..=0x06 | 0x0e..=0x19] => return Err(Error::at(line, BINARY)),
        _ => match number(text) {
            Some(_) if text.len() > LONGEST_NUMBER => return Err(too_long(line, text)),
            Some(value) => Kind::Number(value),
            None => {
                Kind::Word(String::from_utf8_lossy(&text[..text.len().min(LONGEST_NUMBER)]).into())
            }
        },
    })
}

/// Reads a whole number such as `7`, `+7`, `7.0` or `0.7e1` exactly, which a float would not.
fn number(text: &[u8]) -> Option<i64> {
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

fn too_long(line: u64, text: &[u8]) -> Error {
    Error::at(line, format!("{} is far too long", quoted(&String::from_utf8_lossy(text))))
}

/// The ASCII character that a typographic one stands for.
fn plain(character: char) -> char {
    match character {
        '\u{2212}' | '\u{2010}'..='\u{2013}' | '－' => '-',
        '，' | '、' | '｜' | '│' | '┃' | '║' => ',',
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        other if other.is_whitespace() && !other.is_ascii() => ' ',
        other => other,
    }
}
