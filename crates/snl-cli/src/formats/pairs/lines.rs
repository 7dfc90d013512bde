//! The numbers on each line of a list of pairs, with the text between them.

use std::io::Read;

use super::words::{self, Words};
use crate::error::{Error, Result};
use crate::formats::pasted::{Kind, Lexer};
use crate::text::{digit_runs, quoted};

const LONGEST_LINE: usize = 1 << 24;

pub struct Square {
    pub value: u32,
    /// In lower case, without commas, quotes and brackets.
    pub before: String,
}

pub struct Line {
    pub number: u64,
    pub squares: Vec<Square>,
    /// The text after the last number.
    pub tail: String,
    pub has_brackets: bool,
}

pub struct Lines<'a> {
    lexer: Lexer<'a>,
    depth: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a mut dyn Read) -> Self {
        Self { lexer: Lexer::new(text), depth: 0 }
    }

    /// Brackets round one pair make it one line, however it is indented.
    pub fn next(&mut self) -> Result<Option<Line>> {
        let mut text = String::new();
        let mut has_brackets = self.depth > 0;
        let mut line_of_number = None;
        // How many the last bracket holds so far, while it is open.
        let mut numbers: Option<usize> = None;
        loop {
            let token = self.lexer.next()?;
            let length = text.len();
            match token.kind {
                Kind::End if text.is_empty() => return Ok(None),
                Kind::Punctuation(b'\n') if numbers.is_some_and(|numbers| numbers <= 2) => {}
                Kind::End | Kind::Punctuation(b'\n') => {
                    let number = line_of_number.unwrap_or(token.line);
                    let (squares, tail) =
                        squares_in(&text.to_lowercase()).map_err(|why| Error::at(number, why))?;
                    return Ok(Some(Line { number, squares, tail, has_brackets }));
                }
                Kind::Number(value) => text += &value.to_string(),
                Kind::Word(word) => text += &word,
                Kind::Open(_) => {
                    self.depth += 1;
                    has_brackets = true;
                    numbers = Some(0);
                }
                Kind::Close(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    numbers = None;
                }
                _ => {}
            }
            let added = digit_runs(&text[length..]);
            numbers = numbers.map(|numbers| numbers + added);
            line_of_number = line_of_number.or((added > 0).then_some(token.line));
            text.push(' ');
            if text.len() > LONGEST_LINE {
                return Err(Error::at(token.line, "this line is far too long"));
            }
        }
    }
}

impl Line {
    /// The square at `index` and its partner, start first.
    pub fn pair(&self, index: usize) -> Result<(u32, u32), String> {
        let Square { value: first, before } = &self.squares[index];
        let Some(Square { value: second, before: between }) = self.squares.get(index + 1) else {
            return Err(format!("{first} has no partner on its line: give pairs such as 4->14"));
        };
        if Words::new(between).is_start_key() && Words::new(before).ends_with_end_key() {
            Ok((*second, *first))
        } else if index > 0 && !before.trim().is_empty() && words::is_joiner(before) {
            Err(format!(
                "{} stands between two pairs, before {first}: is a number missing?",
                quoted(before.trim())
            ))
        } else if words::is_joiner(between) {
            Ok((*first, *second))
        } else {
            Err(format!(
                "{first} has no partner: {} stands between it and {second}",
                quoted(between.trim())
            ))
        }
    }
}

/// Each number, after the text that comes before it, and the text that is left. Digits in a name such as `u32` are text.
fn squares_in(line: &str) -> Result<(Vec<Square>, String), String> {
    let mut squares = Vec::new();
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
            let value = piece
                .parse()
                .map_err(|_| format!("{} is too large for a square", quoted(piece)))?;
            squares.push(Square { value, before: std::mem::take(&mut before) });
        } else {
            before += piece;
        }
        rest = after;
    }
    Ok((squares, before))
}

/// Whether a dash after this text is a sign, and not the one in `4-14`.
fn is_minus(before: &str) -> bool {
    !before.ends_with(|c: char| c.is_ascii_digit())
}
