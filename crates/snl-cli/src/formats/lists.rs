//! The inputs of other judges, which list the portals of a 10 × 10 board.

use snl_core::{BoardError, cell_of};

use super::matrix::Matrix;
use super::pasted::lexer::{Lexer, Token};
use super::pasted::row::Row;
use super::reader::Sink;
use crate::error::Result;

const SIDE: usize = 10;
const GOAL: u32 = 100;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Judge {
    /// "The Quickest Way Up": the number of cases, then each one's ladders and snakes
    Hackerrank,
    /// Problem 16928: the numbers of ladders and snakes, then each of them
    Baekjoon,
}

impl Judge {
    pub(super) fn read(self, lexer: &mut Lexer, sink: Sink) -> Result<()> {
        let cases = match self {
            Self::Hackerrank => number(lexer, "the number of cases")?,
            Self::Baekjoon => 1,
        };
        for _ in 0..cases {
            let ladders = number(lexer, "the number of ladders")?;
            let mut rows: [Row; SIDE] = Default::default();
            for row in &mut rows {
                row.reset(lexer.line);
                row.cells.resize(SIDE, -1);
            }
            if let Self::Hackerrank = self {
                portals(lexer, ladders, &mut rows)?;
            }
            let snakes = number(lexer, "the number of snakes")?;
            if let Self::Baekjoon = self {
                portals(lexer, ladders, &mut rows)?;
            }
            portals(lexer, snakes, &mut rows)?;
            let mut matrix = Matrix::new(lexer.file, rows[0].line);
            rows.iter().try_for_each(|row| matrix.push(row))?;
            sink(&matrix)?;
        }
        match next_item(lexer)? {
            Token::End => Ok(()),
            _ => Err(lexer.error(format!("{} is more than the counts call for", lexer.quoted()))),
        }
    }
}

fn portals(lexer: &mut Lexer, count: u32, rows: &mut [Row]) -> Result<()> {
    for _ in 0..count {
        let square = number(lexer, "a portal's start")?;
        let line = lexer.line;
        let value: i64 = number(lexer, "a portal's end")?.into();
        let Some((row, column)) = cell_of(SIDE, square) else {
            return Err(lexer.error(BoardError::NoSuchSquare { square, goal: GOAL }));
        };
        if rows[row].cells[column] != -1 {
            return Err(lexer.error(BoardError::SecondPortal { row, column, square, value }));
        }
        rows[row].cells[column] = i32::try_from(value).unwrap_or(i32::MAX);
        rows[row].details.push((column, line, value));
    }
    Ok(())
}

fn number(lexer: &mut Lexer, what: &str) -> Result<u32> {
    let value = match next_item(lexer)? {
        Token::End => return Err(lexer.error(format!("the input ends before {what}"))),
        Token::Number => lexer.whole.and_then(|value| u32::try_from(value).ok()),
        _ => None,
    };
    value.ok_or_else(|| {
        lexer.error(format!(
            "{what} is {}, but must be a small whole number, not negative",
            lexer.quoted()
        ))
    })
}

fn next_item(lexer: &mut Lexer) -> Result<Token> {
    loop {
        match lexer.next()? {
            Token::Comma | Token::Tab | Token::LineEnd => {}
            token => return Ok(token),
        }
    }
}
