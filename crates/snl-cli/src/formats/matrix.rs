//! Rows of numbers as they were read, which know where they came from.

use std::collections::HashMap;

use snl_core::{Board, BoardError, MAX_SIDE, square_of};
use snl_gen::Violation;

use super::pasted::{Row, too_many};
use crate::error::{Error, Result};

pub struct Matrix<'a> {
    file: &'a str,
    /// Where it starts.
    line: u64,
    pub rows: &'a [Row],
    /// The likely cause, if it turns out to be invalid.
    hint: &'static str,
    /// What is against a judge's format, but does not change the board.
    pub remarks: Vec<Error>,
    /// Whether it is known to be the last case of one input of a judge's.
    pub ends_input: bool,
}

impl<'a> Matrix<'a> {
    /// Fails at the first damaged row.
    pub(super) fn new(file: &'a str, line: u64, rows: &'a [Row]) -> Result<Self> {
        let hint = hint(rows);
        for (index, row) in rows.iter().enumerate() {
            if let Some((column, line, what)) = &row.damage {
                let side = rows.len();
                let square = square_of(side, index, *column).filter(|_| is_square(rows));
                let (square, goal) = match square {
                    Some(square) => (format!(" (square {square})"), (side * side).to_string()),
                    None => (String::new(), "n²".to_owned()),
                };
                let cell = format!("board[{index}][{column}]{square} is {what}");
                let rule = format!("must be -1 or a whole number from 1 to {goal}");
                return Err(Error::at(*line, format!("{cell}, but {rule}{hint}")));
            } else if index == MAX_SIDE {
                return Err(too_many(row.line, "the board", "rows"));
            }
        }
        Ok(Self { file, line, rows, hint, remarks: Vec::new(), ends_input: false })
    }

    pub fn board(&self) -> Result<Board> {
        Board::from_rows(self.rows).map_err(|violation| self.locate(violation))
    }

    /// A message about the whole matrix, at its first line.
    pub fn error(&self, message: impl ToString) -> Error {
        Error::at(self.line, message).in_file(self.file)
    }

    /// Broken promises of a judge, each at the line of the last portal that has a part in it.
    pub fn broken(&self, violations: Vec<Violation>) -> impl Iterator<Item = Error> {
        let lines = self.last_lines(violations.iter().filter_map(Violation::square));
        violations.into_iter().map(move |violation| {
            let line = violation.square().map_or(self.line, |square| lines[&square]);
            Error::at(line, violation).in_file(self.file)
        })
    }

    /// For each of `squares`, the line of the last portal that starts or ends on it.
    fn last_lines(&self, squares: impl Iterator<Item = u32>) -> HashMap<u32, u64> {
        let mut lines: HashMap<u32, u64> = squares.map(|square| (square, self.line)).collect();
        if lines.is_empty() {
            return lines;
        }
        for (index, row) in self.rows.iter().enumerate() {
            for (column, &cell) in row.cells.iter().enumerate().filter(|&(_, &cell)| cell != -1) {
                let ends = [square_of(self.rows.len(), index, column), u32::try_from(cell).ok()];
                for square in ends.into_iter().flatten() {
                    lines.entry(square).and_modify(|line| *line = row.line_of(column).max(*line));
                }
            }
        }
        lines
    }

    /// A violation, at its line and with its value as written.
    pub fn locate(&self, mut violation: BoardError) -> Error {
        let mut line = self.line;
        match &mut violation {
            BoardError::OutOfRange { row, column, value, .. }
            | BoardError::PortalOnStart { row, column, value, .. }
            | BoardError::PortalOnGoal { row, column, value, .. } => {
                let row = &self.rows[*row];
                line = row.line_of(*column);
                *value = row.detail(*column).map_or(*value, |&(.., as_written)| as_written);
            }
            // The number of columns is also the index of the first row too many.
            BoardError::Ragged { row, .. } | BoardError::NotSquare { columns: row, .. } => {
                line = self.rows.get(*row).map_or(line, |row| row.line);
            }
            _ => {}
        }
        let message = match violation {
            // The library's own words go on to name one of its functions.
            BoardError::PortalOnStart { row, column, value, .. } => format!(
                "board[{row}][{column}] (square 1) is {value}, but must be -1: no portal starts on the first square"
            ),
            other => other.to_string(),
        };
        Error::at(line, format!("{message}{}", self.hint)).in_file(self.file)
    }
}

fn is_square(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.cells.len() == rows.len())
}

/// Knows the usual ways in which something else is taken for a board. A real one has a -1 in its
/// first row and in its first column.
fn hint(rows: &[Row]) -> &'static str {
    let Some(first) = rows.first() else { return "" };
    let width = first.cells.len();
    let has_plain_cell = rows.iter().any(|row| row.cells.contains(&-1));
    if !has_plain_cell {
        " (a square with no portal holds -1)"
    } else if is_square(rows) && rows.iter().all(|row| row.damage.is_none()) {
        ""
    } else if rows.len() == 1 && width >= 4 && width.isqrt().pow(2) == width {
        " (a flat list must be cut into rows)"
    } else if !first.cells.contains(&-1) {
        " (if the first line is a header, delete it, and any index column)"
    } else if width > rows.len() && rows.iter().all(|row| row.cells.first() != Some(&-1)) {
        " (if the first column is an index, delete it)"
    } else if rows.iter().any(|row| row.cells.len() != width) {
        " (is a cell missing, or was a long line wrapped?)"
    } else {
        ""
    }
}
