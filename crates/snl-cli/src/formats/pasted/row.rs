//! What one line or one pair of brackets holds. It may be a row, a damaged row or prose.

use snl_core::MAX_SIDE;

use super::lexer::{Lexer, Token};
use crate::error::Result;

/// The first thing in a row that is not a cell.
#[derive(Clone)]
pub struct Damage {
    pub column: usize,
    pub line: u64,
    pub found: String,
}

/// What has come since the last cell.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gap {
    Nothing,
    Tab,
    /// A comma or a semicolon, or the row's start.
    #[default]
    Separator,
    EmptyCell,
}

#[derive(Clone, Default)]
pub struct Row {
    pub line: u64,
    /// With a stand-in for each word and empty cell, and clamped where a value does not fit.
    pub cells: Vec<i32>,
    /// `(column, line, value)` of each cell that is on a later line, or was clamped.
    pub details: Vec<(usize, u64, i64)>,
    pub damage: Option<Damage>,
    pub numbers: usize,
    pub words: usize,
    pub opens_with_number: bool,
    pub has_label: bool,
    /// Whether it has had a separator or a quote, which no type's name has.
    pub has_punctuation: bool,
    gap: Gap,
}

impl Row {
    /// Empties it, keeping its memory.
    pub fn reset(&mut self, line: u64) {
        let (mut cells, mut details) =
            (std::mem::take(&mut self.cells), std::mem::take(&mut self.details));
        cells.clear();
        details.clear();
        *self = Self { line, cells, details, ..Self::default() };
    }

    pub fn is_blank(&self) -> bool {
        self.numbers + self.words == 0
    }

    /// Whether it holds a -1, as the top and bottom rows of every board do.
    pub fn has_plain_cell(&self) -> bool {
        self.cells.contains(&-1)
    }

    /// Whether it is two or more numbers and no words.
    pub fn is_numbers(&self) -> bool {
        self.numbers >= 2 && self.words == 0
    }

    /// Whether it was surely meant as a board's row, even if damaged: it holds a -1, and is mostly
    /// numbers or begins with two.
    pub fn is_telltale(&self) -> bool {
        let begins_well = self.damage.as_ref().is_none_or(|damage| damage.column >= 2);
        let numeric = self.numbers >= 2 && (self.numbers > self.words || begins_well);
        numeric && !self.has_label && self.has_plain_cell()
    }

    /// Adds a number, a word or a separator.
    pub fn push(&mut self, token: Token, lexer: &Lexer) -> Result<()> {
        self.has_punctuation |= token == Token::Comma;
        match (token, self.gap) {
            (Token::Comma | Token::Semicolon, Gap::Nothing | Gap::Tab) => self.gap = Gap::Separator,
            (Token::Comma | Token::Semicolon, _) | (Token::Tab, Gap::Tab) => {
                self.gap = Gap::EmptyCell
            }
            (Token::Tab, Gap::Nothing) => self.gap = Gap::Tab,
            (Token::Tab, _) => {}
            _ => return self.push_cell(token, lexer),
        }
        Ok(())
    }

    /// Adds any token as a cell. Unless it is a whole number, that damages the row.
    pub fn push_cell(&mut self, token: Token, lexer: &Lexer) -> Result<()> {
        self.end_gap(lexer);
        if token == Token::Number {
            self.opens_with_number |= self.is_blank();
            self.numbers += 1;
        } else {
            self.has_label |= lexer.is_label();
            self.has_punctuation |= token != Token::Word;
            self.words += 1;
        }
        match (token, lexer.whole) {
            (Token::Number, Some(value)) if self.cells.len() < MAX_SIDE => {
                let cell = value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
                if lexer.line != self.line || i64::from(cell) != value {
                    self.details.push((self.cells.len(), lexer.line, value));
                }
                self.cells.push(cell);
            }
            _ => self.push_damage(lexer, || lexer.quoted()),
        }
        if self.numbers > MAX_SIDE && self.numbers > self.words {
            let limit = format!("but the side must be at most {MAX_SIDE}");
            return Err(lexer.error(format!("this row has over {MAX_SIDE} cells, {limit}")));
        }
        Ok(())
    }

    /// Inside brackets, quotes make a cell text.
    pub fn push_quote(&mut self, lexer: &Lexer) {
        self.has_punctuation = true;
        self.note_damage(lexer, || "in quotes".to_owned());
    }

    /// Notes an empty cell, if the separators since the last one leave any.
    pub fn end_gap(&mut self, lexer: &Lexer) {
        if std::mem::replace(&mut self.gap, Gap::Nothing) == Gap::EmptyCell {
            self.push_damage(lexer, || "empty".to_owned());
        }
    }

    fn push_damage(&mut self, lexer: &Lexer, found: impl FnOnce() -> String) {
        self.note_damage(lexer, found);
        if self.cells.len() < MAX_SIDE {
            self.cells.push(0);
        }
    }

    fn note_damage(&mut self, lexer: &Lexer, found: impl FnOnce() -> String) {
        let column = self.cells.len();
        self.damage.get_or_insert_with(|| Damage { column, line: lexer.line, found: found() });
    }

    /// Takes a run of ordinary cells at once, if the row is at one.
    pub fn skim(&mut self, lexer: &mut Lexer) {
        let before = self.cells.len();
        if self.gap != Gap::EmptyCell && self.damage.is_none() && lexer.line == self.line {
            lexer.skim(&mut self.cells);
        }
        if self.cells.len() > before {
            self.opens_with_number |= self.is_blank();
            self.numbers += self.cells.len() - before;
            self.gap = Gap::Nothing;
        }
    }
}
