//! The first rule: a group of rows is a board if it holds a -1 or is square.

use super::row::is_square;
use super::{Kind, Row, Token};
use crate::error::{Error, Result};
use crate::formats::Matrix;

/// Where the group's rows are, if it is a board. Other brackets belong to names, as in `int[]{`.
pub fn board_rows(tokens: &[Token]) -> Option<Vec<usize>> {
    let is_row = |&index: &usize| {
        tokens[index].row().is_some_and(|row| !is_part_of_name(row, tokens, index))
    };
    let places: Vec<usize> = (0..tokens.len()).filter(is_row).collect();
    let rows: Vec<&Row> = places.iter().filter_map(|&index| tokens[index].row()).collect();
    let first = rows.first()?;
    let is_bare = tokens[..places[0]].iter().all(|token| token.is("\t\n"));
    // Calls are rows only under one name and with numbers, as in `vec![0, 0], vec![0, 0]`.
    let name = |index: usize| tokens[..index].last().and_then(Token::word);
    let are_alike = places.iter().all(|&index| name(index) == name(places[0]))
        && rows.iter().any(|row| row.numbers > 0)
        && !tokens.iter().any(|token| token.is(";"));
    let is_tiny =
        rows.len() == 1 && first.closer == Some(b']') && first.cells.len() <= first.numbers.min(1);
    let is_board = rows.iter().any(|row| row.looks_like_board_row())
        || (is_square(&rows) && (is_bare || are_alike))
        || (is_bare && !first.has_label && (first.plain_cells > 0 || is_tiny));
    (is_board && !tokens.iter().any(Token::is_label)).then_some(places)
}

/// As in `int[]{`, `[6]int`, `.to_vec()` and `as &[_]`.
fn is_part_of_name(row: &Row, tokens: &[Token], index: usize) -> bool {
    let after = tokens.get(index + 1);
    let touches_name =
        tokens[..index].last().into_iter().chain(after).any(|token| token.word().is_some())
            || after.and_then(Token::row).is_some_and(|next| next.closer != row.closer);
    touches_name
        && row.plain_cells == 0
        && (row.cells.len() <= 1 || row.numbers == 0 && row.closer == Some(b')'))
}

/// Between two commas there must be a row, whatever names stand round it.
pub fn matrix<'a>(file: &'a str, tokens: Vec<Token>, places: &[usize]) -> Result<Matrix<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut has_row = false;
    let mut name: Option<(u64, String)> = None;
    let mut stray: Option<(u64, String)> = None;
    for (index, token) in tokens.into_iter().enumerate() {
        match token.kind {
            Kind::Row(row) if places.get(rows.len()) == Some(&index) => {
                rows.push(*row);
                has_row = true;
            }
            Kind::Mark(b',') if has_row => {
                has_row = false;
                name = None;
            }
            Kind::Mark(b',') => stray = name.take().or(Some((token.line, "empty".to_owned()))),
            Kind::Number(_) | Kind::Cells(_) => stray = Some((token.line, token.quoted())),
            Kind::Word(_) if name.is_none() => name = Some((token.line, token.quoted())),
            _ => {}
        }
        if stray.is_some() {
            break;
        }
    }
    let count = rows.len();
    let matrix = Matrix::from_rows(file, rows)?;
    match stray.or(name.filter(|_| !has_row)) {
        Some((line, what)) => Err(Error::at(
            file,
            line,
            format!("board[{count}] is {what}, but must be a row in brackets"),
        )),
        None => Ok(matrix),
    }
}

/// The rows of a group such as `[-1 -1; -1 3]`, or `None` if it does not begin so.
pub fn cut_at_semicolons(file: &str, tokens: &[Token]) -> Result<Option<Vec<Token>>> {
    let first = &tokens[..tokens.iter().position(|token| token.is(";")).unwrap_or(0)];
    if !Row::new(file, 0, first, None)?.is_numbers() {
        return Ok(None);
    }
    let mut rows = Vec::new();
    for piece in tokens.split(|token| token.is(";")) {
        if let Some(&Token { line, .. }) = piece.iter().find(|token| !token.is("\t\n")) {
            rows.push(Token {
                kind: Kind::Row(Row::new(file, line, piece, Some(b']'))?.into()),
                line,
            });
        }
    }
    Ok(Some(rows))
}
