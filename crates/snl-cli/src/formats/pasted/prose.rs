//! What no board took. Cells here would be a board dropped in silence, so they are an error.

use super::{Kind, Row, Token, number};
use crate::error::{Error, Result};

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
    pub fn add_line(&mut self, file: &str, tokens: &[Token]) -> Result<()> {
        let is_bare = |token: &&Token| token.numbers() > 0;
        let bare_numbers: usize = tokens.iter().filter(is_bare).map(Token::numbers).sum();
        let has_bare_row = bare_numbers >= 3
            && tokens.iter().filter(is_bare).any(|token| number::plain_cells_in(token) > 0);
        for (index, token) in tokens.iter().enumerate() {
            let row = token.row().filter(|row| row.looks_like_board_row());
            if let Some(Row { unclosed: Some((line, problem)), .. }) = row {
                return Err(Error::at(file, *line, format!("{problem} this row")));
            }
            let is_cells = self.repeats_plain_cell(token)
                || row.is_some_and(|row| self.repeats_row(row.cells.len()))
                || (index == 0 && has_bare_row && self.repeats_row(bare_numbers));
            if is_cells {
                let hint = "put all of a board's rows in one outer bracket, or each alone on a line. \
                    If it is code or a print, delete it";
                return Err(Error::at(
                    file,
                    token.line,
                    format!("this row of cells is in no board: {hint}"),
                ));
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
        let count = number::plain_cells_in(token);
        let is_word = match &token.kind {
            Kind::Word(_) => is_name(token),
            Kind::Row(row) => row.has_name,
            _ => false,
        };
        // Answers on lines of their own, such as -1, 3 and -1, are not cells.
        let is_other_answer =
            count == 0 && token.numbers() > 0 && self.last_plain_cell != Some(token.line);
        if is_word {
            self.last_word = Some(token.line);
        }
        if is_word || is_other_answer {
            self.last_plain_cell = None;
            return token
                .row()
                .is_some_and(|row| row.cells.windows(2).any(|pair| pair == [-1, -1]));
        }
        let earlier = self.last_plain_cell;
        if count > 0 {
            self.last_plain_cell = Some(token.line);
        }
        count > 1 || (count == 1 && earlier.is_some())
    }
}

/// Whether it is a word of letters, and not a cell in some wrapping such as `-1L` or `<td>-1</td>`.
pub fn is_name(token: &Token) -> bool {
    let has_letters = token.word().is_some_and(|word| word.contains(char::is_alphabetic));
    has_letters && (number::plain_cells_in(token) == 0 || token.is_label())
}
