//! One game as `from to` pairs, the way people copy them from a real board.
//!
//! Numbers pair up within a line. The text between two partners must say "to", and the text
//! between two pairs must not, so a missing number cannot shift the rest.

use std::io::Read;

use snl_core::{Track, TrackError};

use super::pasted::{Kind, Lexer};
use crate::error::{Error, Result};
use crate::text::quoted;

/// What may stand between partners, once spaces, commas, quotes and brackets are gone.
const JOINERS: [&str; 14] =
    ["", ":", "=", "-", "->", "-->", "=>", ">", "→", "⟶", "➜", "—", "to", "end"];
const LONGEST_LINE: usize = 1 << 24;

struct Pair {
    from: u32,
    to: u32,
    line: u64,
}

#[derive(Clone, Copy)]
pub struct Pairs {
    pub squares: u32,
    pub off_board: bool,
}

impl Pairs {
    pub fn read(self, file: &str, text: &mut dyn Read) -> Result<Track> {
        read(file, text, self.squares, self.off_board)
    }
}

fn read(file: &str, text: &mut dyn Read, squares: u32, off_board: bool) -> Result<Track> {
    let mut lexer = Lexer::new(text);
    let mut pairs: Vec<Pair> = Vec::new();
    // Any more must have an error among them.
    while pairs.len() < squares as usize
        && let Some((line, text)) = next_line(&mut lexer)?
    {
        let found = pairs_in(&text).map_err(|problem| Error::at(line, problem))?;
        pairs.extend(found.into_iter().map(|(from, to)| Pair { from, to, line }));
    }
    if pairs.is_empty() {
        return Err(Error::new(format!("{file}: no pairs found: give portals such as 4->14")));
    }

    let track_of = |pairs: &[Pair]| {
        let ends = pairs.iter().map(|pair| (pair.from, pair.to));
        if off_board { Track::off_board(squares, ends) } else { Track::new(squares, ends) }
    };
    track_of(&pairs).map_err(|error| {
        let hint = match error {
            TrackError::PortalOnStart { .. } => ": if it starts before square 1, use --off-board",
            TrackError::OffTrack { from: 1.., to: 1.., .. } => {
                ": for another length, use --squares"
            }
            _ => "",
        };
        let indices: Vec<usize> = (0..pairs.len()).collect();
        let first_bad = indices.partition_point(|&index| track_of(&pairs[..=index]).is_ok());
        Error::at(pairs[first_bad].line, format!("{error}{hint}"))
    })
}

/// A line's number and its words, without comments, in lower case.
fn next_line(lexer: &mut Lexer) -> Result<Option<(u64, String)>> {
    let mut text = String::new();
    loop {
        let token = lexer.next()?;
        match token.kind {
            Kind::End if text.is_empty() => return Ok(None),
            Kind::End | Kind::Mark(b'\n') => return Ok(Some((token.line, text.to_lowercase()))),
            Kind::Number(value) => text += &value.to_string(),
            Kind::Word(word) => text += &word,
            _ => {}
        }
        text.push(' ');
        if text.len() > LONGEST_LINE {
            return Err(Error::at(token.line, "this line is far too long"));
        }
    }
}

fn pairs_in(line: &str) -> Result<Vec<(u32, u32)>, String> {
    let first_word = line.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    let starts_with_word = line.trim_start().starts_with(char::is_alphabetic);
    if starts_with_word && matches!(first_word, Some("to" | "end" | "ends")) {
        return Err("this line puts the ends first: give each start, and then its end".to_owned());
    }
    let numbers = numbers_in(line)?;
    let mut pairs = Vec::new();
    for partners in numbers.chunks(2) {
        let (before, from) = (&partners[0].0, partners[0].1);
        if !pairs.is_empty() && !before.is_empty() && is_joiner(before) {
            return Err(format!(
                "{} stands between two pairs, before {from}: is a number missing?",
                quoted(before)
            ));
        }
        match partners.get(1) {
            Some((between, to)) if is_joiner(between) => pairs.push((from, *to)),
            Some((between, to)) => {
                return Err(format!(
                    "{from} has no partner: {} stands between it and {to}",
                    quoted(between)
                ));
            }
            None => {
                return Err(format!("{from} has no partner on its line: give pairs such as 4->14"));
            }
        }
    }
    Ok(pairs)
}

/// `to:` and `end=` are keys, as in `{"from": 4, "to": 14}`.
fn is_joiner(text: &str) -> bool {
    JOINERS.contains(&text) || matches!(text.trim_end_matches([':', '=']), "to" | "end")
}

/// Each number, after the text that comes before it. Digits in a name such as `u32` are text.
fn numbers_in(line: &str) -> Result<Vec<(String, u32)>, String> {
    let mut numbers = Vec::new();
    let mut before = String::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let length = match first {
            '0'..='9' => run(|c| c.is_ascii_digit()),
            _ if first.is_alphabetic() && !rest.starts_with("to") => run(char::is_alphanumeric),
            _ if first.is_alphabetic() => run(char::is_alphabetic),
            _ => first.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        if first == '-'
            && after.starts_with(|c: char| c.is_ascii_digit())
            && is_minus(&line[..line.len() - rest.len()])
        {
            return Err(
                "this line has a negative number, which is no square: a matrix needs no --from"
                    .to_owned(),
            );
        } else if first.is_ascii_digit() {
            let square = piece
                .parse()
                .map_err(|_| format!("{} is too large for a square", quoted(piece)))?;
            numbers.push((std::mem::take(&mut before), square));
        } else if !first.is_whitespace() {
            before += piece;
        }
        rest = after;
    }
    Ok(numbers)
}

/// Whether a dash after this text is a sign, and not the one in `4-14`.
fn is_minus(before: &str) -> bool {
    !before.ends_with(|c: char| c.is_ascii_digit())
}
