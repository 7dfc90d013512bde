//! The arguments that name inputs, and the choice of a format for each.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use snl_core::{Board, MAX_SQUARES, MIN_SQUARES, Track};

use super::{Format, Matrix, Sink, geeksforgeeks, lists, pairs, pasted, side_of, sniff};
use crate::error::{Error, Result};
use crate::output::{Output, note};
use crate::platform::END_OF_INPUT_KEYS;
use crate::text::{decoded, shown};

#[derive(Clone, clap::Args)]
pub struct Files {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reader: Reader,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum From {
    /// "The Quickest Way Up": the number of cases, then each one's ladders and snakes
    Hackerrank,
    /// Problem 16928: the numbers of ladders and snakes, then each of them
    Baekjoon,
    /// "Snake and Ladder Problem": n, lad and sn, as its examples show them
    Geeksforgeeks,
    /// One game, as pairs such as 4->14
    Pairs,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Reader {
    /// Read lists of portals, and not matrices
    #[arg(long, value_name = "FORMAT")]
    from: Option<From>,
    /// For --from pairs: the number of squares [default: 100]
    #[arg(long, value_name = "N", value_parser = squares())]
    squares: Option<u32>,
    /// For --from pairs: play starts before square 1, which may then have a portal
    #[arg(long)]
    off_board: bool,
    /// The judge's own format, in which an input that is no matrix is read.
    #[arg(skip)]
    otherwise: Option<Format>,
}

fn squares() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(i64::from(MIN_SQUARES)..=i64::from(MAX_SQUARES))
}

impl Reader {
    /// Also reads a judge's lists, without `--from`.
    pub fn or(self, format: Format) -> Self {
        Self { otherwise: format.is_list().then_some(format), ..self }
    }

    pub fn reads_pairs(self) -> bool {
        self.from == Some(From::Pairs)
    }

    /// Gives `sink` every matrix in `paths`, or in standard input if there are none. `output` is
    /// flushed before each wait for input.
    pub fn matrices(
        self,
        paths: &[PathBuf],
        output: Option<&Output>,
        mut sink: impl FnMut(&Matrix) -> Result<()>,
    ) -> Result<()> {
        if !self.reads_pairs() && (self.squares.is_some() || self.off_board) {
            return Err(Error::new("--squares and --off-board need --from pairs"));
        }
        each_input(paths, |name, source| {
            self.read(name, &mut decoded(Prompt { source, output }), &mut sink)
        })
    }

    /// Gives `sink` every game, whether it was written as a matrix or as pairs.
    pub fn tracks(
        self,
        paths: &[PathBuf],
        output: &Output,
        mut sink: impl FnMut(Track) -> Result<()>,
    ) -> Result<()> {
        if self.reads_pairs() {
            each_input(paths, |name, source| sink(self.pairs(name, &mut decoded(source))?))
        } else {
            self.matrices(paths, Some(output), |matrix| sink(matrix.board()?.into()))
        }
    }

    fn pairs(self, name: &str, text: &mut dyn Read) -> Result<Track> {
        pairs::read(name, text, self.squares.unwrap_or(100), self.off_board)
    }

    fn pairs_as_board(self, name: &str, text: &mut dyn Read) -> Result<Board> {
        let track = self.pairs(name, text)?;
        match side_of(&track).filter(|_| !self.off_board) {
            Some(side) => Board::from_portals(side, track.portals()).map_err(Error::new),
            None => Err(Error::new(
                "only solve and explain take --off-board, or --squares that make no grid",
            )),
        }
    }

    fn read(self, name: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
        match (self.from, self.otherwise) {
            (Some(From::Hackerrank), _) => lists::read(Format::HackerRank, name, text, sink),
            (Some(From::Baekjoon), _) => lists::read(Format::Baekjoon, name, text, sink),
            (Some(From::Geeksforgeeks), _) => geeksforgeeks::read(name, text, sink),
            (Some(From::Pairs), _) => {
                let board = self.pairs_as_board(name, text)?;
                pasted::read(name, &mut board.to_string().as_bytes(), sink)
            }
            (None, None) => pasted::read(name, text, sink),
            (None, Some(format)) => {
                let (is_matrix, start) = sniff::is_matrix(text, format)?;
                let text = &mut decoded(Cursor::new(start).chain(text));
                if is_matrix {
                    pasted::read(name, text, sink)
                } else if format == Format::GeeksforGeeks {
                    geeksforgeeks::read(name, text, sink)
                } else {
                    lists::read(format, name, text, sink)
                }
            }
        }
    }
}

fn each_input(
    paths: &[PathBuf],
    mut read: impl FnMut(&str, Box<dyn Read>) -> Result<()>,
) -> Result<()> {
    let standard = [PathBuf::from("-")];
    for path in if paths.is_empty() { &standard } else { paths } {
        let is_file = path != Path::new("-");
        let name = if is_file { shown(path) } else { "<stdin>".to_owned() };
        let source: Box<dyn Read> = if is_file {
            Box::new(File::open(path).map_err(Error::cannot("read", path))?)
        } else {
            Box::new(standard_input())
        };
        read(&name, source).map_err(|error| error.in_file(&name))?;
    }
    Ok(())
}

fn standard_input() -> impl Read {
    if io::stdin().is_terminal() {
        note(format_args!(
            "Waiting for a board. Paste one, then end the input with {END_OF_INPUT_KEYS}."
        ));
    }
    io::stdin().lock()
}

/// Flushes the answers so far before each read, because the next board may be waiting for them.
struct Prompt<'a> {
    source: Box<dyn Read>,
    output: Option<&'a Output>,
}

impl Read for Prompt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.output.map(|mut output| output.flush()) {
            Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => Err(error),
            // Any other failure comes back, under its right name, at the next write.
            _ => self.source.read(buffer),
        }
    }
}
