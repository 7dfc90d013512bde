//! Finds boards among prose and source code.
//!
//! Every bracket is read as a row first, and then given a [`Role`]. Brackets that are no part of a
//! board are prose, unless dropping them could lose a row: then they are an error.

pub mod lexer;
mod lines;
mod nested;
mod number;
pub mod row;

use std::mem;

use super::matrix::Matrix;
use super::reader::Sink;
use crate::error::{Error, Result};
use lexer::{Lexer, Token};
use lines::Lines;
use nested::{is_part_of_name, push_row, read_rest, read_row, unclosed};
use row::Row;

const DEEPEST: usize = 32;

/// What an open bracket holds so far. Each kind rules out more than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Nothing,
    /// A name, as in `vec![vec!`.
    Name,
    /// Closed brackets and commas.
    Items,
    Prose,
}

#[derive(Clone, Copy)]
struct Bracket {
    closer: u8,
    holds: Holds,
}

impl Bracket {
    /// Whether it can still be a board's outer bracket.
    fn awaits_row(self) -> bool {
        self.holds <= Holds::Name
    }
}

/// What a bracket turns out to be.
#[derive(Clone, Copy)]
enum Role {
    FirstRow,
    /// A row that shows the bracket before it to be a first row, perhaps a damaged one.
    SecondRow,
    LineRow,
    /// A row in no board.
    Stray,
    /// A row that is never closed.
    CutOff,
    /// It stays open, round other brackets or more lines.
    Outer(Holds),
    Prose,
}

/// What the current line holds so far.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    NoBrackets,
    OneRow,
    /// It began as one row, but more has come.
    RowAndMore,
    Prose,
}

/// The brackets that closed last, while only a comma and names have followed them.
#[derive(Clone, Copy, PartialEq)]
enum Neighbour {
    /// They were first in their outer bracket, so they may be a board's first row.
    First,
    Board,
    LineRow,
    Other,
}

struct Finder<'a, 'b> {
    lexer: &'b mut Lexer<'a>,
    sink: Sink<'b>,
    open: Vec<Bracket>,
    lines: Lines<'a>,
    line: Line,
    line_row: Row,
    matrix: Matrix<'a>,
    row: Row,
    neighbour: Option<Neighbour>,
    neighbour_row: Row,
    after_comma: bool,
}

pub fn read(lexer: &mut Lexer, sink: Sink) -> Result<()> {
    let mut finder = Finder {
        lines: Lines::new(lexer.file),
        matrix: Matrix::new(lexer.file, 0),
        lexer,
        sink,
        open: Vec::new(),
        line: Line::NoBrackets,
        line_row: Row::default(),
        row: Row::default(),
        neighbour: None,
        neighbour_row: Row::default(),
        after_comma: false,
    };
    let mut token = finder.lexer.next()?;
    while token != Token::End {
        token = match finder.take(token)? {
            Some(left_over) => left_over,
            None => finder.lexer.next()?,
        };
    }
    finder.end_input()
}

impl Finder<'_, '_> {
    /// Handles a token, and gives back a later one that it read but did not handle.
    fn take(&mut self, token: Token) -> Result<Option<Token>> {
        match token {
            Token::Open(closer) => return self.bracket(closer),
            Token::Close(closer) if self.closes_lost_board(closer) => {
                return Err(self.stray(self.lexer.line));
            }
            Token::Close(_) => self.close(),
            Token::LineEnd | Token::End => self.end_line()?,
            _ => self.text(token)?,
        }
        Ok(None)
    }

    fn text(&mut self, token: Token) -> Result<()> {
        let is_name = token == Token::Word && !self.lexer.is_label();
        match token {
            Token::Tab => {}
            Token::Comma => self.add(Holds::Items),
            _ => self.add(if is_name { Holds::Name } else { Holds::Prose }),
        }
        if token == Token::Comma && !self.after_comma {
            self.after_comma = true;
        } else if token != Token::Tab && !(is_name && self.after_comma) {
            self.neighbour = None;
        }
        match (self.line, token) {
            (_, Token::Quote) => {}
            (Line::NoBrackets, _) => {
                self.line_row.line = self.lexer.line;
                self.line_row.push(token, self.lexer)?;
                if self.line_row.numbers > 0 {
                    self.line_row.skim(self.lexer);
                }
            }
            (_, Token::Word | Token::Number) => self.more_on_line(),
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, holds: Holds) {
        if let Some(bracket) = self.open.last_mut() {
            bracket.holds = bracket.holds.max(holds);
        }
    }

    fn more_on_line(&mut self) {
        self.line = match self.line {
            Line::OneRow | Line::RowAndMore => Line::RowAndMore,
            Line::NoBrackets if self.line_row.is_telltale() => Line::RowAndMore,
            Line::NoBrackets | Line::Prose => Line::Prose,
        };
    }

    /// Whether a bracket that was never opened closes just after a row.
    fn closes_lost_board(&self, closer: u8) -> bool {
        self.open.last().is_none_or(|bracket| bracket.closer != closer)
            && self.neighbour.is_some_and(|neighbour| neighbour != Neighbour::Board)
            && self.neighbour_row.is_telltale()
    }

    fn close(&mut self) {
        self.open.pop();
        self.add(Holds::Items);
        self.more_on_line();
        self.neighbour = None;
    }

    fn bracket(&mut self, closer: u8) -> Result<Option<Token>> {
        if self.open.len() == DEEPEST {
            return Err(self.lexer.error(format!("brackets are nested more than {DEEPEST} deep")));
        }
        let outer = self.open.last().copied();
        let starts_line = self.line == Line::NoBrackets && self.line_row.is_blank();
        self.more_on_line();

        let may_be_prose = outer.is_none_or(|outer| outer.holds != Holds::Nothing);
        let stop = read_row(self.lexer, &mut self.row, may_be_prose)?;
        let closed = matches!(stop, Token::Close(_));
        if closed
            && is_part_of_name(self.lexer, &self.row, closer, outer.map(|outer| outer.closer))?
        {
            self.add(Holds::Name);
            return Ok(None);
        }

        let role = self.role(closer, stop, starts_line);
        self.neighbour = match role {
            Role::FirstRow | Role::SecondRow => return self.board(role, closer, stop),
            Role::Stray => return Err(self.stray(self.row.line)),
            Role::CutOff => {
                self.matrix.reset(self.row.line);
                return push_row(self.lexer, &mut self.matrix, &self.row, closer, stop)
                    .map(|()| None);
            }
            Role::Outer(holds) => {
                self.open.push(Bracket { closer, holds });
                self.neighbour = None;
                return Ok(Some(stop));
            }
            Role::LineRow => {
                (self.line, self.line_row) = (Line::OneRow, self.row.clone());
                Some(Neighbour::LineRow)
            }
            Role::Prose if outer.is_some_and(Bracket::awaits_row) => Some(Neighbour::First),
            Role::Prose => Some(Neighbour::Other),
        };
        self.add(Holds::Items);
        self.after_comma = false;
        mem::swap(&mut self.row, &mut self.neighbour_row);
        Ok(None)
    }

    /// Judges the bracket just read, by what it holds and by what stands before it.
    fn role(&self, closer: u8, stop: Token, starts_line: bool) -> Role {
        let (row, before, outer) = (&self.row, &self.neighbour_row, self.open.last().copied());
        let closed = matches!(stop, Token::Close(_));
        let is_empty = closed && closer == b']' && row.cells.is_empty();
        let is_row = row.is_numbers() || row.is_telltale();
        let is_pair = is_row && (row.has_plain_cell() || before.has_plain_cell());
        let opens_board = outer.is_some_and(|outer| match outer.holds {
            Holds::Nothing if row.opens_with_number || (is_empty && outer.closer == b']') => true,
            // Behind a name, numbers are too often a call's arguments, unless they hold a -1.
            _ => outer.awaits_row() && row.is_telltale(),
        });
        match self.neighbour {
            Some(Neighbour::First) if is_pair => Role::SecondRow,
            _ if opens_board => Role::FirstRow,
            Some(Neighbour::Board) if !starts_line && row.is_telltale() => Role::Stray,
            Some(Neighbour::LineRow) if !starts_line && is_pair => Role::Stray,
            Some(Neighbour::Other) if is_row && before.is_telltale() => Role::Stray,
            Some(Neighbour::Other) if !starts_line && is_pair && before.is_numbers() => Role::Stray,
            _ if closed && starts_line && (is_row || (is_empty && outer.is_none())) => {
                Role::LineRow
            }
            _ if closed => Role::Prose,
            _ if row.is_telltale() || (is_row && stop == Token::End) => Role::CutOff,
            _ if row.numbers > 0 || row.has_label || row.has_punctuation => {
                Role::Outer(Holds::Prose)
            }
            _ => Role::Outer(if row.words > 0 { Holds::Name } else { Holds::Nothing }),
        }
    }

    /// Reads a nested board, from the row that `stop` ended.
    fn board(&mut self, role: Role, closer: u8, stop: Token) -> Result<Option<Token>> {
        self.lines.nested(self.sink)?;
        self.matrix.reset(self.row.line);
        if let Role::SecondRow = role {
            self.matrix.push(&self.neighbour_row)?;
        }
        push_row(self.lexer, &mut self.matrix, &self.row, closer, stop)?;
        let outer = self.open.last().map_or(closer, |bracket| bracket.closer);
        read_rest(self.lexer, &mut self.matrix, &mut self.row, outer)?;
        (self.sink)(&self.matrix)?;
        self.close();
        (self.neighbour, self.after_comma) = (Some(Neighbour::Board), false);
        Ok(None)
    }

    fn end_line(&mut self) -> Result<()> {
        let row = &self.line_row;
        match mem::replace(&mut self.line, Line::NoBrackets) {
            Line::NoBrackets => self.lines.plain(row, !self.open.is_empty(), self.sink)?,
            Line::OneRow if row.cells.is_empty() => {
                self.lines.nested(self.sink)?;
                self.matrix.reset(row.line);
                (self.sink)(&self.matrix)?;
            }
            Line::OneRow => self.lines.row(row, self.sink)?,
            // Two numbers are too often a range, such as [-1, 36].
            Line::RowAndMore if row.is_telltale() && row.numbers > 2 => {
                return Err(self.stray(row.line));
            }
            Line::RowAndMore | Line::Prose => self.lines.prose(self.sink)?,
        }
        self.line_row.reset(0);
        Ok(())
    }

    fn end_input(&mut self) -> Result<()> {
        self.end_line()?;
        self.lines.end_input(self.sink)?;
        // Prose may leave a bracket open, but a list that was cut off may have lost boards.
        let is_list = |open: &Bracket| {
            open.closer == b']' && matches!(open.holds, Holds::Nothing | Holds::Items)
        };
        if self.open.iter().any(is_list) {
            return Err(unclosed(self.lexer, "a list", b']', Token::End));
        }
        Ok(())
    }

    fn stray(&self, line: u64) -> Error {
        let hint = "put all of a board's rows in one outer bracket, or each alone on a line";
        Error::at(self.lexer.file, line, format!("this row of cells is in no board: {hint}"))
    }
}
