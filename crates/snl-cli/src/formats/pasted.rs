//! Finds boards among prose and source code.
//!
//! Tokens gather in their bracket group until it closes. A group with no brackets inside becomes a
//! row. Two rules then find boards: a group of rows (`nest`), and a run of lines (`lines`). What
//! neither takes goes to `prose`, which refuses anything that looks like cells.

mod lexer;
mod lines;
mod nest;
mod prose;
mod row;
pub(super) mod skim;

use std::io::Read;
use std::mem;

use snl_core::MAX_SIDE;

use super::Sink;
use crate::error::{Error, Result};
pub use lexer::Lexer;
use lines::Lines;
pub use row::{Kind, Row, Token, too_many};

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

impl Group {
    fn is_closed_by(&self, stop: &Token) -> bool {
        matches!(stop.kind, Kind::Close(found) if found == self.closer)
    }
}

struct Finder<'a> {
    /// The brackets that are open and known to be prose. For each: whether it may list boards.
    prose: Vec<bool>,
    /// Those inside them, outermost first.
    open: Vec<Group>,
    lines: Lines<'a>,
}

pub fn read(file: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
    let mut lexer = Lexer::new(text);
    let mut finder = Finder { prose: Vec::new(), open: Vec::new(), lines: Lines::new(file, sink) };
    let mut skimmed: Vec<Row> = Vec::new();
    let mut cells: Vec<i32> = Vec::new();
    loop {
        let depth = finder.prose.len() + finder.open.len();
        let line = lexer.line;
        if depth + 2 <= DEEPEST
            && let Some((side, lines)) = lexer.skim(|text| skim::json(text, line, &mut skimmed))
        {
            lexer.line += lines;
            finder.board(&skimmed[..side])?;
            continue;
        } else if depth == 0
            && finder.lines.is_idle()
            && let Some(side) = lexer.skim(|text| skim::grid(text, line, &mut skimmed))
        {
            lexer.line += 1 + side as u64;
            finder.lines.board_with_side(&skimmed[..side])?;
            continue;
        }
        let token = match lexer.skim(|text| skim::row(text, &mut cells)) {
            Some(kind) => Token { kind, line },
            None => lexer.next()?,
        };
        let line = token.line;
        match token.kind {
            Kind::Open(_) if depth == DEEPEST => {
                let message = format!("brackets are nested more than {DEEPEST} deep");
                return Err(Error::at(line, message));
            }
            Kind::Open(closer) => {
                finder.open.push(Group { closer, line, tokens: vec![], items: 0 })
            }
            Kind::Close(_) => finder.close(token)?,
            Kind::End => return finder.end(line, lexer.cells_in_comment),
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
            token.row().map_or(token.numbers().max(1), |row| row.cells.len().min(15) + 1);
        group.tokens.push(token);
        if group.items > MOST_ITEMS { self.close(Token { kind: Kind::End, line }) } else { Ok(()) }
    }

    /// Judges the innermost group, which `stop` ends.
    fn close(&mut self, stop: Token) -> Result<()> {
        let Some(mut group) = self.open.pop() else {
            self.prose.pop();
            return self.lines.add(stop);
        };
        if let Some(inner) = self.unwrapped(&mut group) {
            return self.add(inner);
        } else if let Some(rows) = nest::cut_at_semicolons(&group.tokens)? {
            group.tokens = rows;
        } else if let Some(row) = nest::row(&group, &stop, self.open.last())? {
            return self.add(Token { kind: Kind::Row(Box::new(row)), line: group.line });
        }
        if let Some(rows) = nest::board(&mut group, &stop)? {
            return self.board(&rows);
        }
        self.lines.keep_in_reserve(group.tokens.iter().filter_map(Token::row));
        self.open.push(group);
        self.give_up_groups()?;
        if matches!(stop.kind, Kind::End) { Ok(()) } else { self.close(stop) }
    }

    /// The row in `array([-1, 3])` or `ArrayList(of(-1, 3))`, or the cell in `np.int64(-1)`.
    fn unwrapped(&mut self, group: &mut Group) -> Option<Token> {
        let (last, names) = group.tokens.split_last().filter(|_| group.closer == b')')?;
        let is_name = |token: &Token| token.word().is_some() && token.plain_cells() == 0;
        if last.row().is_some() && names.iter().all(is_name) {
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

    /// No row holds a board or a group of prose, so every group round one of those is prose.
    fn give_up_groups(&mut self) -> Result<()> {
        for group in mem::take(&mut self.open) {
            self.prose.push(group.closer == b']');
            self.lines.add(Token { kind: Kind::Open(group.closer), line: group.line })?;
            group.tokens.into_iter().try_for_each(|token| self.add(token))?;
        }
        Ok(())
    }

    fn board(&mut self, rows: &[Row]) -> Result<()> {
        self.give_up_groups()?;
        self.lines.board_in_brackets(rows)
    }

    fn end(mut self, line: u64, cells_in_comment: Option<u64>) -> Result<()> {
        while !self.open.is_empty() {
            self.close(Token { kind: Kind::End, line })?;
        }
        self.lines.end(cells_in_comment)?;
        // Prose may leave a bracket open, but a list that was cut off may have lost boards.
        if self.prose.contains(&true) {
            return Err(Error::at(line, r#"the input ends before the "]" that closes a list"#));
        }
        Ok(())
    }
}
