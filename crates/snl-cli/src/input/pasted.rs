//! Finds boards among prose and source code.
//!
//! Every innermost bracket is read as a row first, and judged by what it holds and where it stands.
//! It begins a nested board, or is a line's only row, or is a stray row, or is prose.

use std::mem;

use super::Sink;
use super::lexer::{Lexer, Token};
use super::lines::Lines;
use super::matrix::Matrix;
use super::nested::{is_part_of_name, push_row, read_rest, read_row, unclosed};
use super::row::Row;
use crate::error::{Error, Result};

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

struct Bracket {
    closer: u8,
    holds: Holds,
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
        let outer = self.open.last().map(|bracket| (bracket.closer, bracket.holds));
        let direct = matches!(outer, Some((_, Holds::Nothing)));
        let first = direct || matches!(outer, Some((_, Holds::Name)));
        let starts_line = self.line == Line::NoBrackets && self.line_row.is_blank();
        self.more_on_line();

        let stop = read_row(self.lexer, &mut self.row, !direct)?;
        let closed = matches!(stop, Token::Close(_));
        if closed && is_part_of_name(self.lexer, &self.row, closer)? {
            self.add(Holds::Name);
            return Ok(None);
        }

        let (row, before) = (&self.row, &self.neighbour_row);
        let empty = closed && closer == b']' && row.cells.is_empty();
        let is_row = row.is_numbers() || row.is_telltale();
        // Behind a name, numbers are too often a call's arguments, unless they hold a -1.
        let is_first_row = (direct && row.opens_with_number)
            || (empty && outer == Some((b']', Holds::Nothing)))
            || (first && row.is_telltale());
        let is_pair = is_row && (row.has_plain_cell() || before.has_plain_cell());
        let is_stray = match self.neighbour.take() {
            Some(Neighbour::First) if is_pair => return self.board(true, closer, stop),
            _ if is_first_row => return self.board(false, closer, stop),
            Some(Neighbour::Board) => !starts_line && row.is_telltale(),
            Some(Neighbour::LineRow) => !starts_line && is_pair,
            Some(Neighbour::Other) if before.is_telltale() => is_row,
            Some(Neighbour::Other) => !starts_line && before.is_numbers() && row.is_telltale(),
            _ => false,
        };
        if is_stray {
            return Err(self.stray(self.row.line));
        }
        if !closed {
            if row.is_telltale() || (is_row && stop == Token::End) {
                self.matrix.reset(row.line);
                return push_row(self.lexer, &mut self.matrix, row, closer, stop).map(|()| None);
            }
            let holds = match row.numbers == 0 && !row.has_label && !row.has_punctuation {
                true if row.words == 0 => Holds::Nothing,
                true => Holds::Name,
                false => Holds::Prose,
            };
            self.open.push(Bracket { closer, holds });
            return Ok(Some(stop));
        }

        self.add(Holds::Items);
        self.after_comma = false;
        if starts_line && (is_row || (empty && outer.is_none())) {
            (self.line, self.neighbour) = (Line::OneRow, Some(Neighbour::LineRow));
            self.line_row = self.row.clone();
        } else {
            self.neighbour = Some(if first { Neighbour::First } else { Neighbour::Other });
        }
        mem::swap(&mut self.row, &mut self.neighbour_row);
        Ok(None)
    }

    /// Reads a nested board, whose row that `stop` ended is its first or its `second`.
    fn board(&mut self, second: bool, closer: u8, stop: Token) -> Result<Option<Token>> {
        self.lines.nested(self.sink)?;
        self.matrix.reset(self.row.line);
        if second {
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
        match self
            .open
            .iter()
            .any(|open| open.closer == b']' && matches!(open.holds, Holds::Nothing | Holds::Items))
        {
            true => Err(unclosed(self.lexer, "a list", b']', Token::End)),
            false => Ok(()),
        }
    }

    fn stray(&self, line: u64) -> Error {
        let hint = "put all of a board's rows in one outer bracket, or each alone on a line";
        Error::at(self.lexer.file, line, format!("this row of cells is in no board: {hint}"))
    }
}
