//! What no board took. Cells here would be a board dropped in silence, so they are an error.
//!
//! Numbers with no word between them are cells if two are -1. Code has such runs too, as in
//! `range(n - 1, -1, -1)`, so after a word it takes as many numbers as the smallest board has.

use super::Token;
use crate::error::{Error, Result};

const STRAY: &str = "this row of cells is in no board: put all of a board's rows in one outer \
    bracket, or each alone on a line. If it is code or a print, delete it";
const MARKED: &str = "the grid that begins here has marks for its plain cells: write -1 for each";
const SMALLEST_BOARD: usize = 4;

/// The prose since the last board.
#[derive(Default)]
pub struct Prose {
    /// The last line that had a word.
    pub last_word: Option<u64>,
    /// Since the last word.
    pub numbers: usize,
    plain_cells: usize,
    /// Whether the last line ended in a comma.
    goes_on: bool,
    /// The line of the last -1.
    last_plain_cell: u64,
    /// The length of the last row that looked like a board's. One may be a range or some answers.
    last_row: Option<usize>,
    marked: MarkedRows,
}

/// Lines of one length that hold only numbers and lone marks, as `. 16 . .` does.
#[derive(Default)]
struct MarkedRows {
    first_line: u64,
    side: usize,
    rows: usize,
    numbers: usize,
}

impl MarkedRows {
    /// If they make a square that is mostly marks, it is a board with those for its plain cells.
    fn add(&mut self, tokens: &[Token]) -> Result<()> {
        let is_mark =
            |word: &&str| word.chars().count() == 1 && !word.contains(char::is_alphanumeric);
        let words: Vec<&str> = tokens.iter().filter_map(Token::word).collect();
        let numbers: usize = tokens.iter().map(Token::numbers).sum();
        let side = if words.iter().all(is_mark) { words.len() + numbers } else { 0 };
        if side != self.side {
            let first_line = tokens.first().map_or(0, |token| token.line);
            *self = Self { first_line, side, ..Self::default() };
        }
        self.rows += 1;
        self.numbers += numbers;
        if self.rows == side && self.numbers > 0 && 2 * self.numbers < side * side {
            return Err(Error::at(self.first_line, MARKED));
        }
        Ok(())
    }
}

impl Prose {
    pub fn has_plain_cell(&self) -> bool {
        self.plain_cells > 0
    }

    pub fn add_line(&mut self, tokens: &[Token]) -> Result<()> {
        self.marked.add(tokens)?;
        let bare_numbers: usize = tokens.iter().map(Token::numbers).sum();
        let in_rows: usize = tokens.iter().filter_map(Token::row).map(|row| row.numbers).sum();
        let is_numeric =
            bare_numbers + in_rows > tokens.iter().filter(|token| token.has_name()).count();
        let has_plain_cell = tokens.iter().any(|token| token.numbers() * token.plain_cells() > 0);
        if is_numeric && bare_numbers >= 3 && has_plain_cell && self.repeats_row(bare_numbers) {
            return Err(Error::at(tokens[0].line, STRAY));
        }
        let goes_on = tokens.last().is_some_and(|last| last.is(","));
        let is_continued = std::mem::replace(&mut self.goes_on, goes_on);
        let is_long = tokens.iter().map(Token::written_numbers).sum::<usize>() >= SMALLEST_BOARD;
        for token in tokens {
            let is_list =
                token.row().is_some_and(|row| row.is_numbers() && row.closer != Some(b')'));
            let is_like_row = goes_on || (is_continued && is_numeric) || (is_long && is_list);
            let row = token.row().filter(|row| {
                row.looks_like_board_row() && (is_numeric || goes_on || row.closer != Some(b')'))
            });
            if self.makes_cells(token, is_like_row)
                || row.is_some_and(|row| self.repeats_row(row.cells.len()))
            {
                return Err(Error::at(token.line, STRAY));
            }
        }
        Ok(())
    }

    fn repeats_row(&mut self, length: usize) -> bool {
        self.last_row.replace(length) == Some(length)
    }

    /// What `is_like_row` has more numbers beside, above or below it, and is not taken for code.
    fn makes_cells(&mut self, token: &Token, is_like_row: bool) -> bool {
        let plain = token.plain_cells();
        // Answers on lines of their own, such as -1, 3 and -1, are not cells.
        let is_other_answer =
            plain == 0 && token.numbers() > 0 && self.last_plain_cell != token.line;
        if token.has_name() {
            self.last_word = Some(token.line);
        }
        let is_code = self.last_word == Some(token.line) && !is_like_row;
        let least = if is_code { SMALLEST_BOARD } else { 0 };
        if token.has_name() || is_other_answer {
            let earlier = if is_other_answer { self.numbers } else { 0 };
            self.numbers = earlier + token.numbers();
            self.plain_cells = 0;
            // A row holds a 0 for each word.
            let mut runs =
                token.row().into_iter().flat_map(|row| row.cells.split(|&cell| cell == 0));
            return runs.any(|run| {
                run.len() >= least && run.iter().filter(|&&cell| cell == -1).count() >= 2
            });
        }
        let numbers = token.written_numbers();
        self.numbers += numbers;
        self.plain_cells += plain;
        if plain > 0 {
            self.last_plain_cell = token.line;
        }
        numbers > 0 && self.numbers >= least && self.plain_cells >= 2
    }
}
