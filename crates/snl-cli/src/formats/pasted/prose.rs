//! What no board took. Cells here would be a board dropped in silence, so they are an error.

use super::Token;
use crate::error::{Error, Result};

const STRAY: &str = "this row of cells is in no board: put all of a board's rows in one outer \
    bracket, or each alone on a line. If it is code or a print, delete it";

/// The prose since the last board.
#[derive(Default)]
pub struct Prose {
    /// The last line that had a word.
    pub last_word: Option<u64>,
    /// The line of the last -1, unless a word has come since.
    last_plain_cell: Option<u64>,
    /// The length of the last row that looked like a board's. One may be a range or some answers.
    last_row: Option<usize>,
}

impl Prose {
    pub fn add_line(&mut self, tokens: &[Token]) -> Result<()> {
        let numbers: usize = tokens.iter().map(Token::numbers).sum();
        let has_plain_cell = tokens.iter().any(|token| token.numbers() * token.plain_cells() > 0);
        if numbers >= 3 && has_plain_cell && self.repeats_row(numbers) {
            return Err(Error::at(tokens[0].line, STRAY));
        }
        for token in tokens {
            let row = token.row().filter(|row| row.looks_like_board_row());
            if self.repeats_plain_cell(token)
                || row.is_some_and(|row| self.repeats_row(row.cells.len()))
            {
                return Err(Error::at(token.line, STRAY));
            }
        }
        Ok(())
    }

    fn repeats_row(&mut self, length: usize) -> bool {
        let earlier = self.last_row.replace(length);
        earlier == Some(length)
    }

    /// Whether the token makes two -1s with no word between them.
    fn repeats_plain_cell(&mut self, token: &Token) -> bool {
        let count = token.plain_cells();
        let earlier = self.last_plain_cell;
        // Answers on lines of their own, such as -1, 3 and -1, are not cells.
        let is_other_answer = count == 0 && token.numbers() > 0 && earlier != Some(token.line);
        if token.has_name() {
            self.last_word = Some(token.line);
        }
        if token.has_name() || is_other_answer {
            self.last_plain_cell = None;
            return token.row().is_some_and(|row| row.cells.windows(2).any(|two| two == [-1, -1]));
        } else if count > 0 {
            self.last_plain_cell = Some(token.line);
        }
        count > 1 || (count == 1 && earlier.is_some())
    }
}
