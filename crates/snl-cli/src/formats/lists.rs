//! The inputs of Baekjoon and HackerRank, which list the portals of a 10 × 10 board.

use std::collections::VecDeque;
use std::io::Read;

use snl_core::{Board, BoardError, cell_of};

use super::pasted::{Kind, Lexer, Row, Token};
use super::{Format, Matrix, Sink};
use crate::error::{Error, Result};

/// In one input of HackerRank's.
pub const MOST_CASES: usize = 10;
const SIDE: usize = 10;

pub fn baekjoon(board: &Board) -> String {
    let [ladders, snakes] = lines(board);
    format!("{} {}\n{}{}", ladders.len(), snakes.len(), ladders.concat(), snakes.concat())
}

pub fn hackerrank(boards: &[Board]) -> String {
    let mut text = format!("{}\n", boards.len());
    for list in boards.iter().flat_map(lines) {
        text += &format!("{}\n{}", list.len(), list.concat());
    }
    text
}

/// A line for each ladder, and one for each snake.
fn lines(board: &Board) -> [Vec<String>; 2] {
    [true, false].map(|upwards| {
        let portals = board.portals().filter(|(from, to)| (to > from) == upwards);
        portals.map(|(from, to)| format!("{from} {to}\n")).collect()
    })
}

/// Reads one input, or several with blank lines between them.
pub fn read(format: Format, file: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
    let mut list = List { lexer: Lexer::new(text), unread: VecDeque::new(), line: 1 };
    loop {
        let cases =
            if format == Format::HackerRank { list.number("the number of cases")? } else { 1 };
        let first_line = list.line;
        if cases == 0 {
            return Err(Error::at(first_line, "no board found: the number of cases is 0"));
        }
        for case in 0..cases {
            let mut listing = list.case(format)?;
            if case == 0 && cases as usize > MOST_CASES {
                let message = format!(
                    "the number of cases is {cases}, but the judge has at most {MOST_CASES}"
                );
                listing.remarks.push(Error::at(first_line, message));
            }
            listing.give(file, case + 1 == cases, sink)?;
        }
        let next = list.item()?;
        if matches!(next.kind, Kind::End) {
            return Ok(());
        } else if next.line <= list.line + 1 {
            return Err(Error::at(
                next.line,
                format!("{} is more than the counts call for", next.quoted()),
            ));
        }
        list.unread.push_front(next);
    }
}

struct List<'a> {
    lexer: Lexer<'a>,
    /// Tokens that have been looked at, but not taken.
    unread: VecDeque<Token>,
    /// Of the last number.
    line: u64,
}

impl List<'_> {
    /// The next token that is not a separator.
    fn item(&mut self) -> Result<Token> {
        loop {
            let token = self.unread.pop_front().map_or_else(|| self.lexer.next(), Ok)?;
            if !token.is(",\t\n") {
                return Ok(token);
            }
        }
    }

    fn number(&mut self, what: &str) -> Result<u32> {
        let token = self.item()?;
        self.line = token.line;
        let problem = match token.kind {
            Kind::Number(value @ 0..=0xffff_ffff) => return Ok(value as u32),
            Kind::End => format!("the input ends before {what}"),
            _ => format!(
                "{what} is {}, but must be a small whole number, not negative",
                token.quoted()
            ),
        };
        Err(Error::at(token.line, problem))
    }

    /// Whether a comma and one more number end the line. HackerRank's older form begins a case so,
    /// with both counts.
    fn is_at_second_count(&mut self) -> Result<bool> {
        while self.unread.len() < 3 {
            self.unread.push_back(self.lexer.next()?);
        }
        Ok(self.unread[0].is(",") && self.unread[1].numbers() == 1 && self.unread[2].is("\n"))
    }

    fn case(&mut self, format: Format) -> Result<Listing> {
        let ladders = self.number("the number of ladders")?;
        let mut listing = Listing::new(SIDE, self.line);
        let mut snakes = None;
        if format == Format::Baekjoon || self.is_at_second_count()? {
            snakes = Some(self.number("the number of snakes")?);
        }
        for _ in 0..ladders {
            self.portal(true, &mut listing)?;
        }
        for _ in 0..snakes.map_or_else(|| self.number("the number of snakes"), Ok)? {
            self.portal(false, &mut listing)?;
        }
        Ok(listing)
    }

    fn portal(&mut self, is_ladder: bool, listing: &mut Listing) -> Result<()> {
        let square = self.number("a portal's start")?;
        let end = self.number("a portal's end")?;
        listing.add(square, end, is_ladder, self.line)
    }
}

/// A matrix that is filled from lists of ladders and snakes.
pub(super) struct Listing {
    rows: Vec<Row>,
    remarks: Vec<Error>,
}

impl Listing {
    pub(super) fn new(side: usize, line: u64) -> Self {
        let row = Row { line, cells: vec![-1; side], ..Row::default() };
        Self { rows: vec![row; side], remarks: Vec::new() }
    }

    /// A portal that stands in the wrong list gets a remark.
    pub(super) fn add(&mut self, square: u32, end: u32, is_ladder: bool, line: u64) -> Result<()> {
        let side = self.rows.len();
        let Some((row, column)) = cell_of(side, square) else {
            let goal = (side * side) as u32;
            return Err(Error::at(line, BoardError::NoSuchSquare { square, goal }));
        };
        if self.rows[row].cells[column] != -1 {
            let value = end.into();
            return Err(Error::at(line, BoardError::SecondPortal { row, column, square, value }));
        }
        self.rows[row].cells[column] = i32::try_from(end).unwrap_or(i32::MAX);
        self.rows[row].details.push((column, line, end.into()));
        let (list, direction, is_misplaced) = if is_ladder {
            ("ladders", "down", end < square)
        } else {
            ("snakes", "up", end > square)
        };
        if is_misplaced {
            let remark = format!("{square}→{end} is listed with the {list}, but leads {direction}");
            self.remarks.push(Error::at(line, remark));
        }
        Ok(())
    }

    pub(super) fn give(self, file: &str, ends_input: bool, sink: Sink) -> Result<()> {
        let mut matrix = Matrix::new(file, self.rows[0].line, &self.rows)?;
        matrix.remarks = self.remarks.into_iter().map(|remark| remark.in_file(file)).collect();
        matrix.ends_input = ends_input;
        sink(&matrix)
    }
}
