//! Rows of numbers as they were read, which know where they came from.

use std::collections::HashMap;

use snl_core::{Board, BoardError, MAX_SIDE, square_of};

use super::pasted::row::Row;
use crate::error::{Error, Result};

/// Past this many, a bad cell is reported as clamped and on its row's first line.
const MOST_DETAILS: usize = 100_000;

pub struct Matrix<'a> {
    file: &'a str,
    /// Where it starts.
    line: u64,
    cells: Vec<i32>,
    /// Each row's line, and its range in `cells`.
    rows: Vec<(u64, std::ops::Range<usize>)>,
    /// The line and value of the cells that may be reported and that `rows` would get wrong.
    details: HashMap<(usize, usize), (u64, i64)>,
}

impl<'a> Matrix<'a> {
    pub(super) fn new(file: &'a str, line: u64) -> Self {
        Self { file, line, cells: Vec::new(), rows: Vec::new(), details: HashMap::new() }
    }

    /// Empties it, keeping its memory.
    pub(super) fn reset(&mut self, line: u64) {
        self.line = line;
        self.cells.clear();
        self.rows.clear();
        self.details.clear();
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The length of the first row.
    pub(super) fn width(&self) -> Option<usize> {
        self.rows.first().map(|(_, cells)| cells.len())
    }

    /// Adds a row, which must not be damaged.
    pub(super) fn push(&mut self, row: &Row) -> Result<()> {
        let (index, side) = (self.height(), self.width().unwrap_or(row.cells.len()));
        let goal = (side * side) as i64;
        if let Some(damage) = &row.damage {
            let square = square_of(side, index, damage.column);
            let message = format!(
                "board[{index}][{}]{} is {}, but must be -1 or a whole number from 1 to {}",
                damage.column,
                square.map_or(String::new(), |square| format!(" (square {square})")),
                damage.found,
                square.map_or("n²".to_owned(), |_| goal.to_string()),
            );
            return Err(Error::at(self.file, damage.line, message));
        }
        if index == MAX_SIDE {
            let message = format!(
                "the board has over {MAX_SIDE} rows, but the side must be at most {MAX_SIDE}"
            );
            return Err(Error::at(self.file, row.line, message));
        }
        for &(column, line, value) in &row.details {
            let suspect = column == 0 || column + 1 == side || !(1..=goal).contains(&value);
            if suspect && value != -1 && self.details.len() < MOST_DETAILS {
                self.details.insert((index, column), (line, value));
            }
        }
        self.rows.push((row.line, self.cells.len()..self.cells.len() + row.cells.len()));
        self.cells.extend_from_slice(&row.cells);
        Ok(())
    }

    pub fn rows(&self) -> Vec<&[i32]> {
        self.rows.iter().map(|(_, cells)| &self.cells[cells.clone()]).collect()
    }

    pub fn board(&self) -> Result<Board> {
        Board::from_rows(&self.rows()).map_err(|violation| self.locate(violation))
    }

    /// A message about the whole matrix, at its first line.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::at(self.file, self.line, message)
    }

    /// A violation, at its line and with its value as written.
    pub fn locate(&self, mut violation: BoardError) -> Error {
        let line = match &mut violation {
            BoardError::OutOfRange { row, column, value, .. }
            | BoardError::PortalOnStart { row, column, value, .. }
            | BoardError::PortalOnGoal { row, column, value, .. } => {
                let line;
                (line, *value) =
                    *self.details.get(&(*row, *column)).unwrap_or(&(self.rows[*row].0, *value));
                line
            }
            BoardError::Ragged { row, .. } => self.rows[*row].0,
            // The first row too many, if there is one.
            BoardError::NotSquare { columns, .. } => {
                self.rows.get(*columns).map_or(self.line, |row| row.0)
            }
            _ => self.line,
        };
        Error::at(self.file, line, violation)
    }
}
