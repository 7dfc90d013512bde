//! The inputs of Baekjoon and HackerRank, which list the portals of a 10 × 10 board.

use std::io::{BufRead, BufReader, Read};

use snl_core::{Board, BoardError, cell_of};

use super::pasted::{Kind, Lexer, Row, Token};
use super::{Format, Matrix, Sink};
use crate::error::{Error, Result};
use crate::text::decoded;

/// In one input of HackerRank's.
pub const MOST_CASES: usize = 10;
const SIDE: usize = 10;
const GOAL: u32 = 100;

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
    let mut start = Vec::new();
    // Only the first two lines, so that answers still come out as their cases go in.
    let mut text = BufReader::new(text);
    for _ in 0..2 {
        text.by_ref()
            .take(100)
            .read_until(b'\n', &mut start)
            .map_err(Error::cannot("read", file))?;
    }
    let second_line = String::from_utf8_lossy(&start).lines().nth(1).unwrap_or_default().to_owned();
    let is_older_form =
        second_line.split(',').map(|count| count.trim().parse::<u32>().is_ok()).eq([true, true]);
    let mut text = decoded(start.chain(text));
    let next = Token { kind: Kind::End, line: 1 };
    let mut list = List { lexer: Lexer::new(file, &mut text), next, last_line: 1, is_older_form };
    list.advance()?;
    loop {
        let first_line = list.next.line;
        let cases =
            if format == Format::HackerRank { list.number("the number of cases")? } else { 1 };
        if cases == 0 {
            return Err(Error::at(file, first_line, "no board found: the number of cases is 0"));
        }
        for case in 0..cases {
            let mut matrix = list.case(format)?;
            if case == 0 && cases as usize > MOST_CASES {
                let message = format!(
                    "the number of cases is {cases}, but the judge has at most {MOST_CASES}"
                );
                matrix.remarks.push(Error::at(file, first_line, message));
            }
            sink(&matrix)?;
        }
        if matches!(list.next.kind, Kind::End) {
            return Ok(());
        } else if list.next.line <= list.last_line + 1 {
            let message = format!("{} is more than the counts call for", list.next.quoted());
            return Err(Error::at(file, list.next.line, message));
        }
    }
}

struct List<'a> {
    lexer: Lexer<'a>,
    /// The first item that has not been taken.
    next: Token,
    /// The line of the last number that has.
    last_line: u64,
    /// Whether it is HackerRank's older form, with "ladders,snakes" alone on a case's first line.
    is_older_form: bool,
}

impl<'a> List<'a> {
    fn advance(&mut self) -> Result<()> {
        self.last_line = self.next.line;
        self.next = self.lexer.next()?;
        while self.next.is(",\t\n") {
            self.next = self.lexer.next()?;
        }
        Ok(())
    }

    fn number(&mut self, what: &str) -> Result<u32> {
        let problem = match &self.next.kind {
            &Kind::Number(value @ 0..=0xffff_ffff) => return self.advance().map(|()| value as u32),
            Kind::End => format!("the input ends before {what}"),
            _ => format!(
                "{what} is {}, but must be a small whole number, not negative",
                self.next.quoted()
            ),
        };
        Err(Error::at(self.lexer.file, self.next.line, problem))
    }

    fn case(&mut self, format: Format) -> Result<Matrix<'a>> {
        let mut rows =
            vec![Row { line: self.next.line, cells: vec![-1; SIDE], ..Row::default() }; SIDE];
        let mut remarks = Vec::new();
        let ladders = self.number("the number of ladders")?;
        let counts_come_first = format == Format::Baekjoon || self.is_older_form;
        let early_snakes =
            if counts_come_first { Some(self.number("the number of snakes")?) } else { None };
        for _ in 0..ladders {
            remarks.extend(self.portal(true, &mut rows)?);
        }
        for _ in 0..early_snakes.map_or_else(|| self.number("the number of snakes"), Ok)? {
            remarks.extend(self.portal(false, &mut rows)?);
        }
        let mut matrix = Matrix::from_rows(self.lexer.file, rows)?;
        matrix.remarks = remarks;
        Ok(matrix)
    }

    /// Reads a portal into `rows`. Gives a remark if it stands in the wrong list.
    fn portal(&mut self, is_ladder: bool, rows: &mut [Row]) -> Result<Option<Error>> {
        let square = self.number("a portal's start")?;
        let end = self.number("a portal's end")?;
        let file = self.lexer.file;
        let line = self.last_line;
        let Some((row, column)) = cell_of(SIDE, square) else {
            return Err(Error::at(file, line, BoardError::NoSuchSquare { square, goal: GOAL }));
        };
        if rows[row].cells[column] != -1 {
            return Err(Error::at(
                file,
                line,
                BoardError::SecondPortal { row, column, square, value: end.into() },
            ));
        }
        rows[row].cells[column] = i32::try_from(end).unwrap_or(i32::MAX);
        rows[row].details.push((column, line, end.into()));
        let (list, direction, is_misplaced) = if is_ladder {
            ("ladders", "down", end < square)
        } else {
            ("snakes", "up", end > square)
        };
        let remark = format!("{square}→{end} is listed with the {list}, but leads {direction}");
        Ok(is_misplaced.then(|| Error::at(file, line, remark)))
    }
}
