//! Boards and answers as programs read them.

mod judges;
mod matrix;
mod pasted;
mod reader;
#[cfg(test)]
mod tests;

pub use reader::{Files, Reader};

use std::io::{self, Write};

use snl_core::Board;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// One compact JSON matrix a line
    #[default]
    Json,
    /// The side, then rows of numbers
    Grid,
}

impl Format {
    /// Writes a board and a line feed.
    pub fn write(self, board: &Board, mut out: impl Write) -> io::Result<()> {
        let rows = board.to_rows();
        match self {
            Self::Json => serde_json::to_writer(&mut out, &rows)?,
            Self::Grid => {
                write!(out, "{}", board.side())?;
                for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
                    write!(out, "{}{cell}", if column == 0 { '\n' } else { ' ' })?;
                }
            }
        }
        writeln!(out)
    }

    pub fn text(self, board: &Board) -> String {
        let mut bytes = Vec::new();
        self.write(board, &mut bytes).expect("memory takes any write");
        String::from_utf8(bytes).expect("numbers and brackets are ASCII")
    }
}

/// An answer as the judge writes it, with -1 for impossible.
pub fn judged(moves: Option<u32>) -> i32 {
    moves.map_or(-1, |moves| moves as i32)
}
