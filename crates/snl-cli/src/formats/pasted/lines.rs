//! The second rule: a run of lines, a row on each, is a board if it holds a -1 or is square.

use std::mem;

use snl_core::MAX_SIDE;

use super::prose::Prose;
use super::{Kind, MOST_ITEMS, Row, Token};
use crate::error::{Error, Result};
use crate::formats::{Matrix, Sink};
use crate::output::note;

const NO_BOARD: &str = "no board found: give rows in brackets, such as [[-1,-1],[-1,3]], or lines \
    of numbers, with -1 for no portal";
const IN_COMMENT: &str = "no board found: these cells are inside a comment, which is skipped";
const LABELLED_ROW: &str =
    "this line has words before the first row of the board below: put them on a line of their own";
const LONE_NUMBER: &str = "this number stands alone below a board: put a blank line between them";

pub struct Lines<'a> {
    file: &'a str,
    sink: Sink<'a>,
    line: Vec<Token>,
    items: usize,
    line_has_board: bool,
    run: Vec<Row>,
    /// The value and line of a number that stood alone, which may be the next board's side.
    side: Option<(i32, u64)>,
    last_board_had_side: bool,
    /// The line above the run, if that ends in enough cells for a row.
    labelled_row: Option<u64>,
    prose: Prose,
    /// Until a board is found: the first rows that passed for prose, which may be meant as one.
    reserve: Option<Vec<Row>>,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a str, sink: Sink<'a>) -> Self {
        Self {
            file,
            sink,
            line: Vec::new(),
            items: 0,
            line_has_board: false,
            run: Vec::new(),
            side: None,
            last_board_had_side: false,
            labelled_row: None,
            prose: Prose::default(),
            reserve: Some(Vec::new()),
        }
    }

    pub fn add(&mut self, token: Token) -> Result<()> {
        if token.is("\n") || self.items > MOST_ITEMS {
            self.end_line()?;
        }
        if !token.is("\n") {
            self.items += token.numbers().max(1);
            self.line.push(token);
        }
        Ok(())
    }

    /// What stands before and after it on its line is prose.
    pub fn board_in_brackets(&mut self, rows: &[Row]) -> Result<()> {
        self.line_has_board = true;
        self.end_line()?;
        self.line_has_board = true;
        self.side = None;
        self.emit(rows[0].line, rows)
    }

    /// Whether nothing is pending that a side and its rows could be part of.
    pub fn is_idle(&self) -> bool {
        self.line.is_empty()
            && self.run.is_empty()
            && self.side.is_none()
            && !self.line_has_board
            && !self.prose.has_plain_cell()
    }

    /// For the fast path: rows that had their side on the line above.
    pub fn board_with_side(&mut self, rows: &[Row]) -> Result<()> {
        self.side = Some((rows.len() as i32, rows[0].line - 1));
        self.emit(rows[0].line, rows)
    }

    pub fn keep_in_reserve<'r>(&mut self, rows: impl Iterator<Item = &'r Row>) {
        if let Some(reserve) = self.reserve.as_mut().filter(|reserve| reserve.is_empty()) {
            reserve.extend(rows.filter(|row| row.is_numbers()).cloned());
        }
    }

    pub fn end(&mut self, cells_in_comment: Option<u64>) -> Result<()> {
        self.end_line()?;
        self.end_run()?;
        self.no_board_is_missing()?;
        match (self.reserve.take(), cells_in_comment) {
            (None, line) => {
                if let Some(line) = line {
                    note(format_args!(
                        "Note: {}:{line}: cells inside a comment were skipped.",
                        self.file
                    ));
                }
                Ok(())
            }
            (Some(_), Some(line)) => Err(Error::at(line, IN_COMMENT)),
            (Some(rows), None) if !rows.is_empty() => self.emit(rows[0].line, &rows),
            (Some(_), None) => Err(Error::new(format!("{}: {NO_BOARD}", self.file))),
        }
    }

    fn end_line(&mut self) -> Result<()> {
        let tokens = mem::take(&mut self.line);
        self.items = 0;
        if mem::take(&mut self.line_has_board) {
            return self.prose(&tokens);
        }
        // Separators, quotes and bullets may stand round a row in brackets.
        let mut contents = tokens.iter().filter(|token| !is_decoration(token, 1));
        if let (Some(row), None) = (contents.next().and_then(Token::row), contents.next()) {
            let is_empty_list = row.cells.is_empty() && row.closer == Some(b']');
            if row.is_numbers() || row.looks_like_board_row() {
                return self.row(row.clone());
            } else if is_empty_list && self.prose.last_word.is_none() {
                self.end_run()?;
                return self.emit(row.line, &[]);
            }
        }
        if tokens.iter().any(|t| matches!(t.kind, Kind::Open(_) | Kind::Close(_) | Kind::Row(_))) {
            self.prose(&tokens)
        } else if !tokens.iter().all(|token| is_decoration(token, 2)) {
            self.bare_line(&tokens)
        } else if self.is_complete() || !self.run_has_plain_cell() {
            // A blank line or a table's rule ends a board, but may also stand between its rows.
            self.end_run()
        } else {
            Ok(())
        }
    }

    fn bare_line(&mut self, tokens: &[Token]) -> Result<()> {
        let row = Row::new(tokens[0].line, tokens, None)?;
        // A damaged row must not pass for prose, or the other rows might be read without it.
        let fits = self.run.first().is_some_and(|first| first.cells.len() == row.cells.len());
        let is_due =
            self.run_has_plain_cell() && (!self.is_complete() || (fits && row.numbers > row.words));
        let is_damaged_row = row.looks_like_board_row()
            || (tokens[0].numbers() > 0 && row.numbers >= 3 * row.words.max(1))
            || (is_due && row.numbers > 0 && !row.has_label);
        if row.is_numbers() || is_damaged_row {
            return self.row(row);
        } else if row.damage.is_some() {
            return self.prose(tokens);
        } else if self.run_has_plain_cell() {
            return Err(Error::at(row.line, LONE_NUMBER));
        }
        self.prose(tokens)?;
        self.no_board_is_missing()?;
        self.last_board_had_side &= self.prose.last_word.is_none();
        self.side = Some((row.cells[0], row.line));
        Ok(())
    }

    /// Cells in it are refused before the run above is given out as a board.
    fn prose(&mut self, tokens: &[Token]) -> Result<()> {
        let earlier = mem::take(&mut self.prose);
        let mut prose = if self.run_has_plain_cell() { Prose::default() } else { earlier };
        prose.add_line(tokens)?;
        self.end_run()?;
        self.prose = prose;
        Ok(())
    }

    fn row(&mut self, row: Row) -> Result<()> {
        let width = row.cells.len();
        if let Some((side, line)) = self.side.filter(|_| self.run.is_empty())
            && side as usize != width
        {
            if side >= 2 && row.plain_cells > 0 && self.prose.last_word < Some(line) {
                return Err(wrong_side(side, line, &format!("row board[0] has {width} cells")));
            }
            self.side = None;
        }
        if self.run.is_empty() {
            let has_cells = self.prose.has_plain_cell() && self.prose.numbers >= width;
            self.labelled_row = self.prose.last_word.filter(|_| has_cells);
            if let Some(line) =
                self.labelled_row.filter(|line| line + 1 == row.line && self.prose.numbers == width)
            {
                return Err(Error::at(line, LABELLED_ROW));
            }
        }
        self.run.push(row);
        let is_over = (self.side.is_some() && self.is_complete()) || self.run.len() > MAX_SIDE;
        if is_over { self.end_run() } else { Ok(()) }
    }

    fn is_complete(&self) -> bool {
        self.run.first().is_some_and(|first| self.run.len() >= first.cells.len())
    }

    fn run_has_plain_cell(&self) -> bool {
        self.run.iter().any(|row| row.plain_cells > 0)
    }

    fn end_run(&mut self) -> Result<()> {
        let is_square = self.run.iter().all(|row| row.fits_square(self.run.len()));
        let is_board = self.run_has_plain_cell() || (is_square && !self.run.is_empty());
        let mut rows = mem::take(&mut self.run);
        if !is_board {
            self.keep_in_reserve(rows.iter());
            return Ok(());
        }
        if let Some(line) = self.labelled_row.filter(|_| rows.len() + 1 == rows[0].cells.len()) {
            return Err(Error::at(line, LABELLED_ROW));
        }
        // A margin that all rows share is an empty column. Any more is an empty cell.
        let margin = rows.iter().map(|row| row.margin).min().unwrap_or(0);
        for row in rows.iter_mut().filter(|row| row.margin > margin) {
            row.cells.insert(0, 0);
            row.damage = Some((0, row.line, "empty".to_owned()));
        }
        self.emit(rows[0].line, &rows)
    }

    fn emit(&mut self, line: u64, rows: &[Row]) -> Result<()> {
        self.last_board_had_side = self.side.take().is_some();
        self.prose = Prose::default();
        self.reserve = None;
        (self.sink)(&Matrix::new(self.file, line, rows)?)
    }

    /// Where each board has its side above it, a side with no board means that one was lost.
    fn no_board_is_missing(&self) -> Result<()> {
        match self.side.filter(|_| self.last_board_had_side) {
            Some((side, line)) => Err(wrong_side(side, line, "no board follows")),
            None => Ok(()),
        }
    }
}

fn wrong_side(side: i32, line: u64, instead: &str) -> Error {
    Error::at(line, format!("the side is given as {side}, but {instead}"))
}

/// A separator, a quote, or at least `fewest` marks in a row, such as a bullet or `---`.
fn is_decoration(token: &Token, fewest: usize) -> bool {
    let is_marks = |word: &str| word.len() >= fewest && !word.contains(char::is_alphanumeric);
    matches!(token.kind, Kind::Punctuation(_)) || token.word().is_some_and(is_marks)
}
