//! The numbers on each line of a list of pairs, with the text between them.

use std::io::Read;

use super::words::{self, Words};
use crate::error::{Error, Result};
use crate::formats::pasted::{Kind, Lexer};
use crate::text::{digit_runs, quoted};

const LONGEST_LINE: usize = 1 << 24;
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const NUMBERED_COMMENT: &str = "a # begins a comment, but this line looks like a numbered pair: \
    delete the # and its number, or put a space after the # to skip the line";

#[derive(Clone, Default)]
pub struct Square {
    pub value: u32,
    /// In lower case, without commas, quotes and brackets.
    pub before: String,
    /// Whether the end of that text stands inside brackets.
    pub are_words_in_brackets: bool,
    /// How many brackets open between that text and the number.
    opened: usize,
    /// Whether a bracket closes directly after it.
    is_closed: bool,
}

impl Square {
    fn is_under_key(&self) -> bool {
        self.before.trim_end().ends_with([':', '='])
    }
}

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    pub squares: Vec<Square>,
    /// The text after the last number.
    pub tail: String,
    pub has_brackets: bool,
    /// All of it, with a space for each separator that stands inside quotes.
    pub text: String,
}

/// How a pair is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// As in `"grid": [5, 20]`, where the key has nothing to do with portals.
    AloneUnderOtherKey,
    /// As in `"snake": [20, 5]`, or first in `"slides": [20, 5, 30, 7]`.
    UnderKey,
    Other,
}

pub struct Lines<'a> {
    lexer: Lexer<'a>,
    depth: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a mut dyn Read) -> Self {
        Self { lexer: Lexer::new(text), depth: 0 }
    }

    /// `from: 4` and `to: 14` make one line, even if each has its own.
    pub fn next(&mut self) -> Result<Option<Line>> {
        let Some(mut line) = self.next_written()? else { return Ok(None) };
        if line.is_half_a_pair() {
            let mut next = self.next_written()?;
            while next.as_ref().is_some_and(|line| line.text.trim().is_empty()) {
                next = self.next_written()?;
            }
            if let Some(other) = next.filter(Line::is_half_a_pair) {
                line.squares.extend(other.squares);
                line.text.clear();
            }
        }
        Ok(Some(line))
    }

    /// Brackets round one pair make it one line, however it is indented.
    fn next_written(&mut self) -> Result<Option<Line>> {
        let mut text = String::new();
        let depth = self.depth;
        let mut line_of_number = None;
        let mut is_quoted = false;
        // How many the last bracket holds so far, while it is open.
        let mut numbers: Option<usize> = None;
        loop {
            let token = self.lexer.next()?;
            if let Some(line) = self.lexer.numbered_comment {
                return Err(Error::at(line, NUMBERED_COMMENT));
            }
            // In a header such as `#,from,to`, the sign only names the first column.
            if let Some(comment) = self.lexer.comment_of_cells.take()
                && line_of_number.is_none()
                && digit_runs(&comment) == 0
                && Words::new(&comment.to_lowercase()).names_both_ends()
            {
                text += &comment.replace('|', ",").replace('"', "");
            }
            let length = text.len();
            match token.kind {
                Kind::End if text.is_empty() => return Ok(None),
                Kind::Punctuation(b'\n') if numbers.is_some_and(|numbers| numbers <= 2) => {}
                Kind::End | Kind::Punctuation(b'\n') => {
                    let number = line_of_number.unwrap_or(token.line);
                    let line = Line::new(number, text.to_lowercase(), depth);
                    return line.map(Some).map_err(|why| Error::at(number, why));
                }
                Kind::Punctuation(b'"') => is_quoted = !is_quoted,
                Kind::Punctuation(mark @ (b',' | b';' | b'\t')) if !is_quoted => {
                    text.push(char::from(mark));
                }
                Kind::Number(value) => text += &value.to_string(),
                Kind::Word(word) => text += &word,
                Kind::Open(_) => {
                    text.push('[');
                    self.depth += 1;
                    numbers = Some(0);
                }
                Kind::Close(_) => {
                    text.push(']');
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
    /// In `text` every bracket is a square one. It begins at `depth`.
    fn new(number: u64, text: String, depth: usize) -> Result<Self, String> {
        let (squares, tail) = squares_in(&text, depth)?;
        let has_brackets = depth > 0 || text.contains('[');
        Ok(Self { number, squares, tail, has_brackets, text })
    }

    /// The first one after any indent.
    pub fn separator(&self) -> Option<char> {
        self.text.trim_start().chars().find(|character| SEPARATORS.contains(character))
    }

    /// The line as a row of a table. With no separator, spaces divide the cells.
    pub fn cells(&self, separator: Option<char>) -> Vec<&str> {
        match separator {
            Some(separator) => self.text.split(separator).map(str::trim).collect(),
            None => self.text.split_whitespace().collect(),
        }
    }

    fn is_half_a_pair(&self) -> bool {
        let [only] = &self.squares[..] else { return false };
        only.is_under_key()
            && Words::new(&only.before).role().is_some()
            && self.tail.trim().is_empty()
    }

    /// Of the pair that begins with the square at `index`.
    pub fn form(&self, index: usize) -> Form {
        let (first, second) = (&self.squares[index], &self.squares[index + 1]);
        if !first.is_under_key() || first.opened != 1 || !second.before.trim().is_empty() {
            Form::Other
        } else if second.is_closed && Words::new(&first.before).ends_with_unknown() {
            Form::AloneUnderOtherKey
        } else {
            Form::UnderKey
        }
    }

    /// The square at `index` and its partner, start first.
    pub fn pair(&self, index: usize) -> Result<(u32, u32), String> {
        let Square { value: first, before, .. } = &self.squares[index];
        let Some(Square { value: second, before: between, .. }) = self.squares.get(index + 1)
        else {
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
fn squares_in(line: &str, mut depth: usize) -> Result<(Vec<Square>, String), String> {
    let mut squares: Vec<Square> = Vec::new();
    let mut next = Square::default();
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
            next.value = piece
                .parse()
                .map_err(|_| format!("{} is too large for a square", quoted(piece)))?;
            squares.push(std::mem::take(&mut next));
        } else if first == '[' {
            depth += 1;
            next.opened += 1;
        } else if first == ']' {
            depth = depth.saturating_sub(1);
            if let Some(last) = squares.last_mut() {
                last.is_closed |= next.before.trim().is_empty();
            }
        } else if first == ' ' || SEPARATORS.contains(&first) {
            next.before.push(' ');
        } else {
            next.before += piece;
            next.are_words_in_brackets = depth > 0;
            next.opened = 0;
        }
        rest = after;
    }
    Ok((squares, next.before))
}

/// Whether a dash after this text is a sign, and not the one in `4-14`.
fn is_minus(before: &str) -> bool {
    !before.ends_with(|c: char| c.is_ascii_digit())
}
