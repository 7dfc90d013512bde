//! The first rule: a group of rows is a board if it holds a -1 or is square.

use snl_core::MAX_SIDE;

use super::{Group, Kind, Row, Token};
use crate::error::{Error, Result};

/// The group as one row, unless it has brackets or lines of text inside.
pub fn row(group: &Group, stop: &Token, outer: Option<&Group>) -> Result<Option<Row>> {
    if group.tokens.iter().any(|token| token.row().is_some()) {
        return Ok(None);
    }
    let mut row = Row::new(group.line, &group.tokens, Some(group.closer))?;
    if row.damage.is_some() && has_lines_of_text(&group.tokens)? {
        return Ok(None);
    }
    if !group.is_closed_by(stop) {
        let before = outer.map_or(&[][..], |outer| &outer.tokens);
        let places = places_of_rows(before);
        if outer.is_some() && (row.looks_like_board_row() || is_board(b']', before, &places)) {
            return Err(unclosed(group, stop, &format!("row board[{}]", places.len())));
        } else if row.looks_like_board_row() {
            return Err(unclosed(group, stop, "this row"));
        }
        row.note_damage(stop.line, &stop.quoted());
    }
    Ok(Some(row))
}

/// Whether a line ends among the tokens with no comma, as no line of a list does.
fn has_lines_of_text(tokens: &[Token]) -> Result<bool> {
    let items: Vec<&Token> = tokens.iter().filter(|token| !token.is("\t\n")).collect();
    match items.windows(2).find(|pair| pair[0].line != pair[1].line && !pair[0].is(",")) {
        Some([last, next]) if last.word() == Some("-") && next.numbers() > 0 => {
            Err(Error::at(last.line, "a line break splits a number here: join the wrapped lines"))
        }
        found => Ok(found.is_some()),
    }
}

/// Takes the group's rows, if it is a board. Between two commas there must be a row, whatever
/// names stand round it.
pub fn board(group: &mut Group, stop: &Token) -> Result<Option<Vec<Row>>> {
    let places = places_of_rows(&group.tokens);
    if !is_board(group.closer, &group.tokens, &places) {
        return Ok(None);
    }
    let mut rows: Vec<Row> = Vec::new();
    let mut has_row = false;
    let mut name: Option<Token> = None;
    for (index, token) in group.tokens.drain(..).enumerate() {
        match token.kind {
            Kind::Row(row) if places.get(rows.len()) == Some(&index) => {
                rows.push(*row);
                has_row = true;
            }
            Kind::Punctuation(b',') if has_row => {
                has_row = false;
                name = None;
            }
            Kind::Punctuation(b',') => return Err(not_a_row(&name.unwrap_or(token), rows.len())),
            Kind::Number(_) | Kind::Cells(_) => return Err(not_a_row(&token, rows.len())),
            Kind::Word(_) => name = name.or(Some(token)),
            _ => {}
        }
    }
    if let Some(name) = name.filter(|_| !has_row) {
        return Err(not_a_row(&name, rows.len()));
    } else if rows.len() <= MAX_SIDE && !group.is_closed_by(stop) {
        return Err(unclosed(group, stop, "the board"));
    }
    Ok(Some(rows))
}

fn is_board(closer: u8, tokens: &[Token], places: &[usize]) -> bool {
    let rows: Vec<&Row> = places.iter().filter_map(|&index| tokens[index].row()).collect();
    let Some(first) = rows.first() else { return false };
    let is_bare = tokens[..places[0]].iter().all(|token| token.is("\t\n"));
    // Calls are rows only under one name and with numbers, as in `vec![0, 0], vec![0, 0]`.
    let name = |index: usize| tokens[..index].last().and_then(Token::word);
    let are_alike = places.iter().all(|&index| name(index) == name(places[0]))
        && rows.iter().any(|row| row.numbers > 0)
        && !tokens.iter().any(|token| token.is(";"));
    let is_tiny = [Some(closer), first.closer] == [Some(b']'); 2]
        && rows.len() == 1
        && first.cells.len() <= first.numbers.min(1);
    let is_code = tokens.iter().any(|token| token.word().is_some() && token.has_name());
    let is_call = |row: &Row| row.closer == Some(b')') && row.has_name;
    let has_cells = rows.iter().any(|row| row.looks_like_board_row() && !is_call(row))
        || (rows.iter().all(|row| row.fits_square(rows.len())) && (is_bare || are_alike))
        || (is_bare && !is_code && !first.has_label && (first.plain_cells > 0 || is_tiny));
    has_cells && !tokens.iter().any(Token::is_label)
}

fn places_of_rows(tokens: &[Token]) -> Vec<usize> {
    (0..tokens.len()).filter(|&index| is_row(tokens, index)).collect()
}

/// And not part of a name, as in `int[]{`, `[6]int`, `.to_vec()` and `as &[_]`.
fn is_row(tokens: &[Token], index: usize) -> bool {
    let Some(row) = tokens[index].row() else { return false };
    let after = tokens.get(index + 1);
    let touches_name = tokens[..index].last().and_then(Token::word).is_some()
        || after.and_then(Token::word).is_some()
        || after.and_then(Token::row).is_some_and(|next| next.closer != row.closer);
    let is_short = row.cells.len() <= 1 || (row.numbers == 0 && row.closer == Some(b')'));
    !touches_name || !is_short || row.plain_cells > 0
}

/// The rows of a group such as `[-1 -1; -1 3]`, or `None` if it does not begin so.
pub fn cut_at_semicolons(tokens: &[Token]) -> Result<Option<Vec<Token>>> {
    let first = &tokens[..tokens.iter().position(|token| token.is(";")).unwrap_or(0)];
    if !Row::new(0, first, None)?.is_numbers() {
        return Ok(None);
    }
    let mut rows = Vec::new();
    for piece in tokens.split(|token| token.is(";")) {
        if let Some(&Token { line, .. }) = piece.iter().find(|token| !token.is("\t\n")) {
            let row = Row::new(line, piece, Some(b']'))?;
            rows.push(Token { kind: Kind::Row(Box::new(row)), line });
        }
    }
    Ok(Some(rows))
}

fn not_a_row(token: &Token, index: usize) -> Error {
    let what = if token.is(",") { "empty".to_owned() } else { token.quoted() };
    Error::at(token.line, format!("board[{index}] is {what}, but must be a row in brackets"))
}

fn unclosed(group: &Group, stop: &Token, what: &str) -> Error {
    let instead = match stop.kind {
        Kind::End => "the input ends".to_owned(),
        _ => format!("{} comes", stop.quoted()),
    };
    let closer = char::from(group.closer);
    Error::at(stop.line, format!("{instead} before the \"{closer}\" that closes {what}"))
}
