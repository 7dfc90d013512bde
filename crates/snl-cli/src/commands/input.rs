//! The arguments that name inputs and their format, and opening those inputs.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use snl_core::{MAX_SQUARES, MIN_SQUARES, Track};
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};
use crate::files::has_extension;
use crate::formats::{self, Format, Game, Matrix, Pairs};
use crate::output::{Output, note};
use crate::platform::END_OF_INPUT_KEYS;
use crate::text::{counted, decoded, shown};

#[derive(Clone, clap::Args)]
pub struct Files {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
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
pub struct Reading {
    /// Read lists of portals, and not matrices
    #[arg(long, value_name = "FORMAT")]
    from: Option<From>,
    /// For --from pairs: the number of squares [default: 100]
    #[arg(long, value_name = "N", value_parser = squares())]
    squares: Option<u32>,
    /// For --from pairs: play starts before square 1, which may then have a portal
    #[arg(long)]
    off_board: bool,
}

fn squares() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(i64::from(MIN_SQUARES)..=i64::from(MAX_SQUARES))
}

pub enum Input {
    Standard,
    File(PathBuf),
    /// That of `--board`.
    Text(String),
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn all(paths: &[PathBuf]) -> Vec<Self> {
        let input = |path: &PathBuf| {
            if path == Path::new("-") { Self::Standard } else { Self::File(path.clone()) }
        };
        if paths.is_empty() { vec![Self::Standard] } else { paths.iter().map(input).collect() }
    }

    /// Gives `read` its name and its text. `output` is flushed before each wait for more.
    fn read(
        &self,
        output: Option<&Output>,
        read: impl FnOnce(&str, &mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        let (name, source): (String, Box<dyn Read>) = match self {
            Self::Standard => ("<stdin>".to_owned(), Box::new(standard_input())),
            Self::File(path) => {
                (shown(path), Box::new(File::open(path).map_err(Error::cannot("read", path))?))
            }
            Self::Text(text) => ("--board".to_owned(), Box::new(io::Cursor::new(text.clone()))),
        };
        read(&name, &mut decoded(Prompt { source, output })).map_err(|error| error.in_file(&name))
    }
}

/// A folder's `.in` files, as `suite --out` writes them, or else the path itself.
pub fn tests_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    entries.map(DirEntry::into_path).filter(|path| has_extension(path, &["in"])).collect()
}

impl Reading {
    pub fn reads_pairs(self) -> bool {
        self.from == Some(From::Pairs)
    }

    /// Gives `sink` every matrix. Without `--from`, an input may also be in the judge's own `format`.
    pub fn matrices(
        self,
        inputs: &[Input],
        format: Format,
        output: Option<&Output>,
        mut sink: impl FnMut(&Matrix) -> Result<()>,
    ) -> Result<()> {
        if !self.reads_pairs() && (self.squares.is_some() || self.off_board) {
            return Err(Error::new("--squares and --off-board need --from pairs"));
        }
        let sink = &mut sink;
        inputs.iter().try_for_each(|input| {
            input.read(output, |name, text| match self.from {
                Some(From::Hackerrank) => Format::HackerRank.read(name, text, sink),
                Some(From::Baekjoon) => Format::Baekjoon.read(name, text, sink),
                Some(From::Geeksforgeeks) => Format::GeeksforGeeks.read(name, text, sink),
                Some(From::Pairs) => self.pairs(name, text)?.give(name, sink),
                None => format.read_or_matrices(name, text, sink),
            })
        })
    }

    /// Gives `sink` every game, whether it was written as a matrix or as pairs.
    pub fn tracks(
        self,
        inputs: &[Input],
        output: &Output,
        mut sink: impl FnMut(Track) -> Result<()>,
    ) -> Result<()> {
        if self.reads_pairs() {
            inputs.iter().try_for_each(|input| {
                input.read(None, |name, text| sink(self.pairs(name, text)?.track))
            })
        } else {
            self.matrices(inputs, Format::Json, Some(output), |matrix| sink(matrix.board()?.into()))
        }
    }

    /// Pairs can be written in many ways, so a person is told what was made of them.
    fn pairs(self, name: &str, text: &mut dyn Read) -> Result<Game> {
        let pairs = Pairs { squares: self.squares.unwrap_or(100), off_board: self.off_board };
        let game = formats::read_pairs(pairs, name, text)?;
        if io::stderr().is_terminal() {
            let ladders = game.track.portals().filter(|(from, to)| to > from).count();
            let snakes = game.track.portals().filter(|(from, to)| to < from).count();
            note(format_args!(
                "Read {} and {}.",
                counted(ladders, "ladder"),
                counted(snakes, "snake")
            ));
        }
        Ok(game)
    }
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
