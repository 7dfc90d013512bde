//! Finds boards among prose and source code.
//!
//! Tokens gather in their bracket group until it closes. A group with no brackets inside becomes a
//! row. Two rules then find boards: a group of rows (`nest`), and a run of lines (`lines`). What
//! neither takes goes to `prose`, which refuses anything that looks like cells.

mod lexer;
mod lines;
mod nest;
mod number;
mod prose;
mod row;

use std::io::Read;
use std::mem;

use snl_core::MAX_SIDE;

use super::{Matrix, Sink, skim};
use crate::error::{Error, Result};
pub use lexer::{Kind, Lexer, Token};
use lines::Lines;
pub use row::Row;

const DEEPEST: usize = 32;
/// More tokens and cells than any board needs in one group or on one line. Past it, they are
/// judged at once, which bounds memory.
const MOST_ITEMS: usize = 32 * MAX_SIDE;

/// An open bracket that may yet be a row or a board.
struct Group {
    closer: u8,
    line: u64,
    tokens: Vec<Token>,
    items: usize,
}

struct Finder<'a> {
    file: &'a str,
    /// The brackets that are open and known to be prose. For each: whether it may list boards.
    prose: Vec<bool>,
    /// Those inside them, outermost first.
    open: Vec<Group>,
    lines: Lines<'a>,
}

pub fn read(file: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
    let mut lexer = Lexer::new(file, text);
    let mut finder =
        Finder { file, prose: Vec::new(), open: Vec::new(), lines: Lines::new(file, sink) };
    let mut compact = Matrix::default();
    loop {
        let depth = finder.prose.len() + finder.open.len();
        let line = lexer.line;
        if depth + 2 <= DEEPEST
            && let Some(side) = lexer.skim(|text| skim::board(text, &mut compact.cells))
        {
            compact.reuse(file, line, side);
            finder.board(&compact)?;
            continue;
        }
        let token = match lexer.skim(skim::row) {
            Some(cells) => Token { kind: Kind::Cells(cells), line },
            None => lexer.next()?,
        };
        match token.kind {
            Kind::Open(_) if depth == DEEPEST => {
                return Err(Error::at(
                    file,
                    token.line,
                    format!("brackets are nested more than {DEEPEST} deep"),
                ));
            }
            Kind::Open(closer) => {
                finder.open.push(Group { closer, line: token.line, tokens: Vec::new(), items: 0 })
            }
            Kind::Close(_) => finder.close(token)?,
            Kind::End => return finder.end(token.line, lexer.cells_in_comment),
            _ => finder.add(token)?,
        }
    }
}

impl Finder<'_> {
    fn add(&mut self, token: Token) -> Result<()> {
        let Some(group) = self.open.last_mut() else {
            if let (Some(_), Some(is_list)) = (token.word(), self.prose.last_mut()) {
                *is_list = false;
            }
            return self.lines.add(token);
        };
        let line = token.line;
        group.items +=
            token.row().map_or(token.numbers().max(1), |row| 1 + row.cells.len().min(15));
        group.tokens.push(token);
        if group.items > MOST_ITEMS { self.close(Token { kind: Kind::End, line }) } else { Ok(()) }
    }

    /// Judges the innermost group, which `stop` ends.
    fn close(&mut self, stop: Token) -> Result<()> {
        let Some(mut group) = self.open.pop() else {
            self.prose.pop();
            return self.lines.add(stop);
        };
        let unclosed = unclosed(group.closer, &stop);
        if let Some(inner) = self.unwrapped(&mut group) {
            return self.add(inner);
        }
        if let Some(rows) = nest::cut_at_semicolons(self.file, &group.tokens)? {
            group.tokens = rows;
        } else if group.tokens.iter().all(|token| token.row().is_none()) {
            let row = Row::new(self.file, group.line, &group.tokens, Some(group.closer))?;
            if row.damage.is_none() || !self.has_lines_of_text(&group.tokens)? {
                let kind = Kind::Row(Box::new(Row { unclosed, ..row }));
                return self.add(Token { kind, line: group.line });
            }
        }
        if let Some(places) = nest::board_rows(&group.tokens) {
            let matrix = nest::matrix(self.file, group.tokens, &places)?;
            return match unclosed {
                Some((line, problem)) => Err(Error::at(self.file, line, problem + " the board")),
                None => self.board(&matrix),
            };
        }
        self.lines.keep_in_reserve(group.tokens.iter().filter_map(Token::row));
        self.open.push(group);
        self.give_up_groups()?;
        if matches!(stop.kind, Kind::End) { Ok(()) } else { self.close(stop) }
    }

    /// The row in `array([-1, 3])` or `ArrayList(of(-1, 3))`, or the cell in `np.int64(-1)`.
    fn unwrapped(&mut self, group: &mut Group) -> Option<Token> {
        let (last, names) = group.tokens.split_last().filter(|_| group.closer == b')')?;
        if last.row().is_some()
            && names.iter().all(|name| name.word().is_some() && number::plain_cells_in(name) == 0)
        {
            return group.tokens.pop();
        }
        let outer = &mut self.open.last_mut()?.tokens;
        let name = outer.last()?.word()?.rsplit('.').next()?.trim_end_matches(char::is_numeric);
        if matches!(name, "int" | "float") && names.is_empty() && last.numbers() == 1 {
            outer.pop();
            return group.tokens.pop();
        }
        None
    }

    /// Whether a line ends inside the group with no comma, as no line of a list does.
    fn has_lines_of_text(&self, tokens: &[Token]) -> Result<bool> {
        let items: Vec<&Token> = tokens.iter().filter(|token| !token.is("\t\n")).collect();
        match items.windows(2).find(|pair| pair[0].line != pair[1].line && !pair[0].is(",")) {
            Some([last, next]) if last.word() == Some("-") && next.numbers() > 0 => Err(Error::at(
                self.file,
                last.line,
                "a line break splits a number here: join the wrapped lines",
            )),
            found => Ok(found.is_some()),
        }
    }

    /// No row holds a board or a group of prose, so every group round one of those is prose.
    fn give_up_groups(&mut self) -> Result<()> {
        for group in mem::take(&mut self.open) {
            self.prose.push(group.closer == b']');
            self.lines.add(Token { kind: Kind::Open(group.closer), line: group.line })?;
            group.tokens.into_iter().try_for_each(|token| self.add(token))?;
        }
        Ok(())
    }

    fn board(&mut self, matrix: &Matrix) -> Result<()> {
        self.give_up_groups()?;
        self.lines.board_in_brackets(matrix)
    }

    fn end(mut self, line: u64, cells_in_comment: Option<u64>) -> Result<()> {
        while !self.open.is_empty() {
            self.close(Token { kind: Kind::End, line })?;
        }
        self.lines.end(cells_in_comment)?;
        // Prose may leave a bracket open, but a list that was cut off may have lost boards.
        if self.prose.contains(&true) {
            return Err(Error::at(
                self.file,
                line,
                r#"the input ends before the "]" that closes a list"#,
            ));
        }
        Ok(())
    }
}

/// A line and the start of a message, unless `stop` is the right bracket.
fn unclosed(closer: u8, stop: &Token) -> Option<(u64, String)> {
    let instead = match stop.kind {
        Kind::Close(found) if found == closer => return None,
        Kind::End => "the input ends".to_owned(),
        _ => format!("{} comes", stop.quoted()),
    };
    Some((stop.line, format!("{instead} before the \"{}\" that closes", char::from(closer))))
}
