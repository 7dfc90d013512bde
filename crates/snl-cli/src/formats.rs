//! Boards as text. `docs/boards.md` shows the forms that are read.

mod geeksforgeeks;
mod lists;
mod matrix;
mod pairs;
mod pasted;
mod recorder;
mod sniff;
#[cfg(test)]
mod tests;

use std::io::{self, Cursor, Read, Write};

use snl_core::{Board, Track};

use crate::error::Result;
use crate::text::decoded;
pub use matrix::Matrix;
pub use pairs::{Game, Pairs};
pub use sniff::read_pairs;

/// Takes each matrix as soon as it has ended.
pub type Sink<'a> = &'a mut dyn FnMut(&Matrix) -> Result<()>;

/// How a program is given boards.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// One compact JSON matrix per line
    Json,
    /// The side, then rows of numbers
    Grid,
    #[value(skip)]
    Baekjoon,
    #[value(skip)]
    HackerRank,
    #[value(skip)]
    GeeksforGeeks,
}

impl Format {
    /// The most boards that one run of a program is given.
    pub fn boards_per_input(self) -> usize {
        if self == Self::HackerRank { lists::MOST_CASES } else { 1 }
    }

    /// Whether it lists portals, and has no matrix.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Baekjoon | Self::HackerRank | Self::GeeksforGeeks)
    }

    /// Gives `sink` every board. Any form of matrix will do for either kind of matrix.
    pub fn read(self, file: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
        match self {
            Self::Json | Self::Grid => pasted::read(file, text, sink),
            Self::Baekjoon | Self::HackerRank => lists::read(self, file, text, sink),
            Self::GeeksforGeeks => geeksforgeeks::read(file, text, sink),
        }
    }

    /// Reads text that may be in this format, or matrices.
    pub fn read_or_matrices(self, file: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
        if !self.is_list() {
            return sniff::read_or_suggest(file, text, sink);
        }
        let (is_matrix, start) = sniff::is_matrix(text, self)?;
        let format = if is_matrix { Self::Json } else { self };
        format.read(file, &mut decoded(Cursor::new(start).chain(text)), sink)
    }

    /// The input for one run of a program, with a line feed at the end.
    pub fn input(self, boards: &[Board]) -> String {
        match self {
            Self::Json => boards.iter().map(json).collect(),
            Self::Grid => boards.iter().map(grid).collect(),
            Self::Baekjoon => boards.iter().map(lists::baekjoon).collect(),
            Self::HackerRank => lists::hackerrank(boards),
            Self::GeeksforGeeks => boards.iter().map(geeksforgeeks::write).collect(),
        }
    }

    /// Writes as many inputs as the boards need. A blank line separates those that count portals.
    pub fn write(
        self,
        boards: impl IntoIterator<Item = Board>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let mut boards = boards.into_iter().peekable();
        while boards.peek().is_some() {
            let batch: Vec<Board> = boards.by_ref().take(self.boards_per_input()).collect();
            out.write_all(self.input(&batch).as_bytes())?;
            if matches!(self, Self::Baekjoon | Self::HackerRank) && boards.peek().is_some() {
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

fn json(board: &Board) -> String {
    serde_json::to_string(&board.to_rows()).expect("numbers are always JSON") + "\n"
}

fn grid(board: &Board) -> String {
    let mut text = board.side().to_string();
    for row in board.to_rows() {
        for (column, cell) in row.iter().enumerate() {
            text.push(if column == 0 { '\n' } else { ' ' });
            text += &cell.to_string();
        }
    }
    text + "\n"
}

/// An answer as the judge writes it, with -1 for impossible.
pub fn as_answer(moves: Option<u32>) -> i32 {
    moves.map_or(-1, |moves| moves as i32)
}

/// The side of the square grid that the track fills, if there is one.
pub fn side_of(track: &Track) -> Option<usize> {
    let side = track.goal().isqrt();
    (side * side == track.goal()).then_some(side as usize)
}
