//! What one line or one pair of brackets holds. It may be a row, a damaged row or prose.

mod token;

use snl_core::MAX_SIDE;

use crate::error::{Error, Result};
pub use token::{Kind, Token};

/// In a whole board. Past this many, a bad cell is reported as clamped and on its row's line.
const MOST_DETAILS: usize = 200_000;

#[derive(Clone, Default)]
pub struct Row {
    pub line: u64,
    /// Its closing bracket, if it is not a bare line.
    pub closer: Option<u8>,
    /// With a 0 for each word and empty cell, and clamped where a value does not fit.
    pub cells: Vec<i32>,
    /// `(column, line, value)` of each doubtful cell that is on a later line, or was clamped.
    pub details: Vec<(usize, u64, i64)>,
    /// `(column, line, what)` of the first thing that is not a cell.
    pub damage: Option<(usize, u64, String)>,
    pub numbers: usize,
    /// Those inside words too.
    pub written_numbers: usize,
    pub words: usize,
    /// Its -1s, those inside words included.
    pub plain_cells: usize,
    /// The empty cells before a bare line's first, as a table's margin leaves them.
    pub margin: usize,
    pub has_name: bool,
    pub has_label: bool,
}

impl Row {
    pub fn new(line: u64, tokens: &[Token], closer: Option<u8>) -> Result<Self> {
        let mut row = Self { line, closer, ..Self::default() };
        let in_brackets = closer.is_some();
        // Since the last cell. The row's start counts as a comma.
        let mut commas = 1;
        let mut tabs = 0;
        for token in tokens {
            match token.kind {
                Kind::Punctuation(b',') => commas += 1,
                Kind::Punctuation(b';') if !in_brackets => commas += 1,
                Kind::Punctuation(b'\t') if !in_brackets && commas == 0 => tabs += 1,
                Kind::Punctuation(b'"' | b'\'') if in_brackets => {
                    row.note_damage(token.line, "in quotes")
                }
                Kind::Punctuation(mark) if mark != b';' => {}
                _ => {
                    if row.cells.is_empty() && !in_brackets {
                        row.margin = commas - 1;
                    } else if commas > 1 || tabs > 1 {
                        row.note_damage(token.line, "empty");
                        row.cells.push(0);
                    }
                    row.push(token);
                    commas = 0;
                    tabs = 0;
                }
            }
        }
        if in_brackets && commas > 1 {
            row.note_damage(line, "empty");
        }
        if row.numbers >= 2 && row.words > 0 && !row.has_name {
            refuse_spaced_minus(tokens, in_brackets)?;
        }
        if row.numbers > MAX_SIDE && row.numbers > row.words {
            return Err(too_many(line, "this row", "cells"));
        }
        // Only a cell at either end or out of range can be reported.
        let side = row.cells.len();
        let squares = 1..=(side * side) as i64;
        row.details.retain(|&(column, _, value)| {
            column == 0 || column + 1 == side || !squares.contains(&value)
        });
        row.details.truncate(MOST_DETAILS / side.max(1));
        row.details.shrink_to_fit();
        Ok(row)
    }

    fn push(&mut self, token: &Token) {
        self.numbers += token.numbers();
        self.written_numbers += token.written_numbers();
        self.plain_cells += token.plain_cells();
        match &token.kind {
            Kind::Cells(cells) if token.line == self.line => self.cells.extend(cells),
            Kind::Cells(cells) => {
                cells.iter().for_each(|&cell| self.push_number(token, cell.into()))
            }
            Kind::Number(value) => self.push_number(token, *value),
            _ => {
                self.words += 1;
                self.has_name |= token.has_name();
                self.has_label |= token.is_label();
                self.note_damage(token.line, &token.quoted());
                self.cells.push(0);
            }
        }
    }

    fn push_number(&mut self, token: &Token, value: i64) {
        let cell = value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        if value != -1 && (token.line != self.line || i64::from(cell) != value) {
            self.details.push((self.cells.len(), token.line, value));
        }
        self.cells.push(cell);
    }

    pub fn note_damage(&mut self, line: u64, what: &str) {
        self.damage.get_or_insert_with(|| (self.cells.len(), line, what.to_owned()));
    }

    /// Whether it is two or more numbers and no words.
    pub fn is_numbers(&self) -> bool {
        self.numbers >= 2 && self.words == 0
    }

    /// Even if damaged: it holds a -1, as the top and bottom rows of every board do, and is mostly
    /// numbers or begins with two.
    pub fn looks_like_board_row(&self) -> bool {
        let begins_well = self.damage.as_ref().is_none_or(|&(column, ..)| column >= 2);
        let is_numeric = self.numbers >= 2 && (self.numbers > self.words || begins_well);
        is_numeric && !self.has_label && self.plain_cells > 0
    }

    /// Whether it can be one of `side` rows that make a square.
    pub fn fits_square(&self, side: usize) -> bool {
        side >= 2 && self.cells.len() == side && !self.has_label
    }

    pub fn detail(&self, column: usize) -> Option<&(usize, u64, i64)> {
        self.details.iter().find(|&&(at, ..)| at == column)
    }

    pub fn line_of(&self, column: usize) -> u64 {
        self.detail(column).map_or(self.line, |&(_, line, _)| line)
    }
}

/// A board whose -1s are all written `- 1` would pass for prose. A bare line must have two, since
/// one may be a bullet.
fn refuse_spaced_minus(tokens: &[Token], in_brackets: bool) -> Result<()> {
    let is_one = |token: &Token| match &token.kind {
        Kind::Cells(cells) => cells[0] == 1,
        kind => matches!(kind, Kind::Number(1)),
    };
    let is_spaced =
        |&at: &usize| tokens[at].word() == Some("-") && tokens.get(at + 1).is_some_and(is_one);
    let spaced: Vec<usize> = (0..tokens.len()).filter(is_spaced).collect();
    // Anywhere else in a cell, it is a subtraction.
    let begins_cell = |&&at: &&usize| at == 0 || tokens[at - 1].is(",;\t\n");
    match spaced.iter().find(begins_cell).filter(|_| in_brackets || spaced.len() >= 2) {
        Some(&at) => {
            Err(Error::at(tokens[at].line, "a space splits -1 here: join the sign to its number"))
        }
        None => Ok(()),
    }
}

impl AsRef<[i32]> for Row {
    fn as_ref(&self) -> &[i32] {
        &self.cells
    }
}

pub fn too_many(line: u64, whole: &str, parts: &str) -> Error {
    let limit = format!("the side must be at most {MAX_SIDE}");
    Error::at(line, format!("{whole} has over {MAX_SIDE} {parts}, but {limit}"))
}
