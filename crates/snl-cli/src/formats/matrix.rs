//! Rows of numbers as they were read, which know where they came from.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use snl_core::{Board, BoardError, MAX_SIDE, square_of};

use super::pasted::Row;
use crate::error::{Error, Result};

/// Past this many, a bad cell is reported as clamped and on its row's first line.
const MOST_DETAILS: usize = 100_000;

#[derive(Default)]
pub struct Matrix<'a> {
    file: &'a str,
    /// Where it starts.
    line: u64,
    pub(super) cells: Vec<i32>,
    /// Each row's line, and its range in `cells`.
    rows: Vec<(u64, Range<usize>)>,
    /// The line and value of the cells that may be reported and that `rows` would get wrong.
    details: HashMap<(usize, usize), (u64, i64)>,
    /// The likely cause, if it turns out to be invalid.
    hint: &'static str,
    /// What is against a judge's format, but does not change the board.
    pub remarks: Vec<Error>,
}

impl<'a> Matrix<'a> {
    pub(super) fn empty(file: &'a str, line: u64) -> Self {
        Self { file, line, ..Self::default() }
    }

    /// Fails at the first damaged row.
    pub(super) fn from_rows(file: &'a str, rows: Vec<Row>) -> Result<Self> {
        let side = rows.first().map_or(0, |row| row.cells.len());
        let line = rows.first().map_or(0, |row| row.line);
        let mut matrix = Self { hint: hint(&rows), ..Self::empty(file, line) };
        for (index, row) in rows.into_iter().enumerate() {
            if let Some((column, line, what)) = row.damage {
                let square = square_of(side, index, column);
                let message = format!(
                    "board[{index}][{column}]{} is {what}, but must be -1 or a whole number from 1 to {}{}",
                    square.map_or(String::new(), |square| format!(" (square {square})")),
                    square.map_or("n²".to_owned(), |_| (side * side).to_string()),
                    matrix.hint,
                );
                return Err(Error::at(file, line, message));
            } else if let Some((line, problem)) = row.unclosed {
                return Err(Error::at(file, line, format!("{problem} row board[{index}]")));
            } else if index == MAX_SIDE {
                let message = format!(
                    "the board has over {MAX_SIDE} rows, but the side must be at most {MAX_SIDE}"
                );
                return Err(Error::at(file, row.line, message));
            }
            for (column, line, value) in
                row.details.into_iter().take(MOST_DETAILS - matrix.details.len())
            {
                matrix.details.insert((index, column), (line, value));
            }
            matrix.rows.push((row.line, matrix.cells.len()..matrix.cells.len() + row.cells.len()));
            matrix.cells.extend(row.cells);
        }
        Ok(matrix)
    }

    /// Takes `cells` to be a square on one line. The fast path uses one matrix again and again.
    pub(super) fn reuse(&mut self, file: &'a str, line: u64, side: usize) {
        self.file = file;
        self.line = line;
        self.rows.clear();
        self.rows.extend((0..side).map(|row| (line, row * side..(row + 1) * side)));
    }

    pub fn rows(&self) -> Vec<&[i32]> {
        self.rows.iter().map(|(_, cells)| &self.cells[cells.clone()]).collect()
    }

    pub fn board(&self) -> Result<Board> {
        Board::from_rows(&self.rows()).map_err(|violation| self.locate(violation))
    }

    /// A message about the whole matrix, at its first line.
    pub fn error(&self, message: impl Display) -> Error {
        Error::at(self.file, self.line, message)
    }

    /// A violation, at its line and with its value as written.
    pub fn locate(&self, mut violation: BoardError) -> Error {
        let line = match &mut violation {
            BoardError::OutOfRange { row, column, value, .. }
            | BoardError::PortalOnStart { row, column, value, .. }
            | BoardError::PortalOnGoal { row, column, value, .. } => {
                match self.details.get(&(*row, *column)) {
                    Some(&(line, as_written)) => {
                        *value = as_written;
                        line
                    }
                    None => self.rows[*row].0,
                }
            }
            BoardError::Ragged { row, .. } => self.rows[*row].0,
            // The first row too many, if there is one.
            BoardError::NotSquare { columns, .. } => {
                self.rows.get(*columns).map_or(self.line, |row| row.0)
            }
            _ => self.line,
        };
        Error::at(self.file, line, format_args!("{violation}{}", self.hint))
    }
}

/// Knows the usual ways in which something else is taken for a board. A real one has a -1 in its
/// first row and in its first column.
fn hint(rows: &[Row]) -> &'static str {
    let Some(first) = rows.first() else { return "" };
    let width = first.cells.len();
    let is_square = rows.iter().all(|row| row.cells.len() == rows.len() && row.damage.is_none());
    let has_plain_cell = |row: &Row| row.cells.contains(&-1);
    if !rows.iter().any(has_plain_cell) {
        if width == 2 {
            " (for from-to pairs, use --from pairs)"
        } else {
            " (a square with no portal holds -1)"
        }
    } else if is_square {
        ""
    } else if rows.len() == 1 && width >= 4 && width.isqrt().pow(2) == width {
        " (a flat list must be cut into rows)"
    } else if !has_plain_cell(first) {
        " (if the first line is a header, delete it, and any index column)"
    } else if width > rows.len() && rows.iter().all(|row| row.cells.first() != Some(&-1)) {
        " (if the first column is an index, delete it)"
    } else if rows.iter().any(|row| row.cells.len() != width) {
        " (is a cell missing, or was a long line wrapped?)"
    } else {
        ""
    }
}
