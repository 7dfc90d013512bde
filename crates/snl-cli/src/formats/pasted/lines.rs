//! Boards that are written a row to a line, with no outer bracket.

use super::row::Row;
use crate::error::{Error, Result};
use crate::formats::matrix::Matrix;
use crate::formats::reader::Sink;

/// A number alone on its line.
#[derive(Clone, Copy)]
struct Side {
    value: i64,
    line: u64,
}

pub struct Lines<'a> {
    file: &'a str,
    matrix: Matrix<'a>,
    /// The side of the open board, or of the next.
    side: Option<Side>,
    /// The first side that no rows followed.
    unused: Option<Side>,
    /// Beside nested boards, lone numbers are answers or counts, and so prose.
    after_nested: bool,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a str) -> Self {
        Self { file, matrix: Matrix::new(file, 0), side: None, unused: None, after_nested: false }
    }

    fn is_open(&self) -> bool {
        self.matrix.height() > 0
    }

    fn is_complete(&self) -> bool {
        self.matrix.width().is_some_and(|width| self.matrix.height() >= width)
    }

    /// Takes a line that has no brackets. `enclosed` says that brackets of prose are open round it.
    pub fn plain(&mut self, line: &Row, enclosed: bool, sink: Sink) -> Result<()> {
        // A damaged row must not pass for prose, or the other rows might be read without it.
        let inside = self.is_open() && !self.is_complete();
        let fits = self.matrix.width() == Some(line.cells.len()) && line.numbers > line.words;
        let is_damaged_row = line.is_telltale()
            || (line.opens_with_number && line.numbers >= 3 * line.words.max(1))
            || ((inside || fits) && line.numbers > 0 && !line.has_label);
        if line.is_blank() {
            if self.is_complete() { self.end_board(sink) } else { Ok(()) }
        } else if line.is_numbers() || is_damaged_row {
            self.row(line, sink)
        } else if line.words > 0 || line.damage.is_some() {
            self.prose(sink)
        } else if self.is_open() {
            let message = "this number stands alone below a board: put a blank line between them";
            Err(Error::at(self.file, line.line, message))
        } else {
            let value = line.details.first().map_or(line.cells[0].into(), |detail| detail.2);
            let earlier = self.side.replace(Side { value, line: line.line });
            self.unused = self.unused.or(earlier.filter(|_| !enclosed));
            Ok(())
        }
    }

    /// Prose may stand above and below a board. Inside one, it ends it too soon.
    pub fn prose(&mut self, sink: Sink) -> Result<()> {
        if self.is_open() && !self.is_complete() { self.end_board(sink) } else { Ok(()) }
    }

    pub fn row(&mut self, row: &Row, sink: Sink) -> Result<()> {
        if !self.is_open() {
            self.no_side_is_unused(self.unused)?;
            self.matrix.reset(row.line);
            (self.unused, self.after_nested) = (None, false);
        }
        self.matrix.push(row)?;
        let Some(Side { value, line }) = self.side else { return Ok(()) };
        let length = row.cells.len();
        if self.matrix.height() == 1 && length as i64 != value {
            let message =
                format!("the side is given as {value}, but row board[0] has {length} cells");
            return Err(Error::at(self.file, line, message));
        }
        if self.is_complete() { self.end_board(sink) } else { Ok(()) }
    }

    /// Ends any open board, because a nested one begins.
    pub fn nested(&mut self, sink: Sink) -> Result<()> {
        self.end_board(sink)?;
        (self.side, self.unused, self.after_nested) = (None, None, true);
        Ok(())
    }

    pub fn end_input(&mut self, sink: Sink) -> Result<()> {
        self.end_board(sink)?;
        self.no_side_is_unused(self.unused.or(self.side))
    }

    fn end_board(&mut self, sink: Sink) -> Result<()> {
        if self.is_open() {
            sink(&self.matrix)?;
            self.matrix.reset(0);
            self.side = None;
        }
        Ok(())
    }

    fn no_side_is_unused(&self, side: Option<Side>) -> Result<()> {
        let Some(Side { value, line }) = side.filter(|_| !self.after_nested) else { return Ok(()) };
        let hint = "for a list of portals, use --from";
        Err(Error::at(
            self.file,
            line,
            format!("the side is given as {value}, but no board follows ({hint})"),
        ))
    }
}
