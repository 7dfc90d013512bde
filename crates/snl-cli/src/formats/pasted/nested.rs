//! Rows in brackets, inside a board's outer bracket.

use super::lexer::{Lexer, Token};
use super::row::Row;
use crate::error::{Error, Result};
use crate::formats::matrix::Matrix;

/// Reads what follows an opening bracket into `row`, and returns the token that stops it: a
/// bracket, the input's end or, if it `may_be_prose`, the end of a line with anything but cells.
pub fn read_row(lexer: &mut Lexer, row: &mut Row, may_be_prose: bool) -> Result<Token> {
    row.reset(lexer.line);
    loop {
        row.skim(lexer);
        match lexer.next()? {
            token @ (Token::Open(_) | Token::Close(_) | Token::End) => {
                row.end_gap(lexer);
                return Ok(token);
            }
            Token::LineEnd if may_be_prose && row.damage.is_some() => return Ok(Token::LineEnd),
            Token::LineEnd | Token::Tab => {}
            Token::Comma => row.push(Token::Comma, lexer)?,
            Token::Quote => row.push_quote(lexer),
            token => row.push_cell(token, lexer)?,
        }
    }
}

/// Whether the brackets just closed belong to a name, as in `int[]{`, `[6]int` or `.to_vec()`.
pub fn is_part_of_name(
    lexer: &mut Lexer,
    row: &Row,
    closer: u8,
    outer: Option<u8>,
) -> Result<bool> {
    Ok(match closer {
        b']' if row.cells.len() <= 1 && !row.has_plain_cell() => match lexer.peek()? {
            // Inside square brackets, this is a short row and the next.
            Token::Open(b']') => outer != Some(b']'),
            next => matches!(next, Token::Word | Token::Open(_)),
        },
        b')' => row.cells.is_empty(),
        _ => false,
    })
}

/// Adds a row that `stop` ended, which must be its `closer`.
pub fn push_row(
    lexer: &Lexer,
    matrix: &mut Matrix,
    row: &Row,
    closer: u8,
    stop: Token,
) -> Result<()> {
    let index = matrix.height();
    // Any damage came first, so it is the better thing to report.
    if stop == Token::Close(closer) || row.damage.is_some() {
        return matrix.push(row);
    }
    Err(unclosed(lexer, &format!("row board[{index}]"), closer, stop))
}

/// Reads the rows after the first, up to the board's outer `closer`.
pub fn read_rest(lexer: &mut Lexer, matrix: &mut Matrix, row: &mut Row, closer: u8) -> Result<()> {
    // Between two commas there must be a row, whatever type names stand round it.
    let (mut has_row, mut name): (bool, Option<String>) = (true, None);
    loop {
        let token = lexer.next()?;
        let not_a_row = |found: &str| {
            lexer.error(format!(
                "board[{}] is {found}, but must be a row in brackets",
                matrix.height()
            ))
        };
        match token {
            Token::Open(row_closer) => {
                let stop = read_row(lexer, row, false)?;
                let is_cast = has_row && name.is_some() && row.numbers == 0;
                let is_name = stop == Token::Close(row_closer)
                    && (is_cast || is_part_of_name(lexer, row, row_closer, Some(closer))?);
                if !is_name {
                    push_row(lexer, matrix, row, row_closer, stop)?;
                    has_row = true;
                }
            }
            Token::Comma if has_row => (has_row, name) = (false, None),
            Token::Close(found) if found == closer && (has_row || name.is_none()) => return Ok(()),
            Token::Close(found) if found != closer => {
                return Err(unclosed(lexer, "the board", closer, token));
            }
            Token::Comma | Token::Close(_) => {
                return Err(not_a_row(name.as_deref().unwrap_or("empty")));
            }
            Token::Number => return Err(not_a_row(&lexer.quoted())),
            Token::End => return Err(unclosed(lexer, "the board", closer, token)),
            Token::Word | Token::Quote => name = name.or_else(|| Some(lexer.quoted())),
            Token::Semicolon | Token::Tab | Token::LineEnd => {}
        }
    }
}

pub fn unclosed(lexer: &Lexer, what: &str, closer: u8, stop: Token) -> Error {
    let closer = char::from(closer);
    lexer.error(match stop {
        Token::End => format!("the input ends before the \"{closer}\" that closes {what}"),
        _ => format!("{} comes before the \"{closer}\" that closes {what}", lexer.quoted()),
    })
}
