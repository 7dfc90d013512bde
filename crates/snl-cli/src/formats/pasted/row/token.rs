//! The pieces of the input, and what the rules ask of them.

use super::Row;
use crate::text::{digit_runs, quoted};

pub struct Token {
    pub kind: Kind,
    pub line: u64,
}

pub enum Kind {
    /// An opening bracket, as the one that would close it.
    Open(u8),
    Close(u8),
    Number(i64),
    /// Several numbers with single separators between them, read at once.
    Cells(Vec<i32>),
    /// A comma, a semicolon, a tab, a quote or a line feed.
    Punctuation(u8),
    /// Any other run of characters.
    Word(String),
    /// A closed group with no brackets inside, which the lexer itself never gives.
    Row(Box<Row>),
    End,
}

impl Token {
    pub fn is(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Punctuation(mark) if marks.as_bytes().contains(&mark))
    }

    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub fn row(&self) -> Option<&Row> {
        if let Kind::Row(row) = &self.kind { Some(row) } else { None }
    }

    pub fn numbers(&self) -> usize {
        match &self.kind {
            Kind::Cells(cells) => cells.len(),
            other => usize::from(matches!(other, Kind::Number(_))),
        }
    }

    /// Those inside words and rows too.
    pub fn written_numbers(&self) -> usize {
        match &self.kind {
            Kind::Word(word) => digit_runs(word),
            Kind::Row(row) => row.written_numbers,
            _ => self.numbers(),
        }
    }

    /// How many -1s it holds. `-1/-1` and `<td>-1</td>` have some, and `n-1` and `-12` none.
    pub fn plain_cells(&self) -> usize {
        let is_cell = |word: &str, at: usize| {
            let is_sign =
                word[..at].ends_with("-1") || !word[..at].ends_with(char::is_alphanumeric);
            is_sign && !word[at + 2..].starts_with(char::is_numeric)
        };
        match &self.kind {
            Kind::Number(-1) => 1,
            Kind::Cells(cells) => cells.iter().filter(|&&cell| cell == -1).count(),
            Kind::Word(word) => word.match_indices("-1").filter(|m| is_cell(word, m.0)).count(),
            Kind::Row(row) => row.plain_cells,
            _ => 0,
        }
    }

    /// Whether it is a key or an assignment, and so no part of a type's name.
    pub fn is_label(&self) -> bool {
        self.word().is_some_and(|word| word.matches(':').count() % 2 == 1 || word.contains('='))
    }

    /// Whether it has a word of letters that is not a wrapped cell such as `-1L` or `<td>-1</td>`.
    pub fn has_name(&self) -> bool {
        let has_letters = self.word().is_some_and(|word| word.contains(char::is_alphabetic));
        (has_letters && (self.plain_cells() == 0 || self.is_label()))
            || self.row().is_some_and(|row| row.has_name)
    }

    /// For a message.
    pub fn quoted(&self) -> String {
        match &self.kind {
            Kind::Number(value) => quoted(&value.to_string()),
            Kind::Cells(cells) => quoted(&cells[0].to_string()),
            Kind::Word(word) => quoted(word),
            Kind::Close(mark) | Kind::Punctuation(mark) => quoted(&char::from(*mark).to_string()),
            Kind::Open(_) | Kind::Row(_) => "a bracket".to_owned(),
            Kind::End => "cut off".to_owned(),
        }
    }
}
