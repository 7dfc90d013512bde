//! The one reader behind every command that takes boards. `docs/input.md` gives its rules.
//!
//! ```text
//! bytes ─ lexer ─ tokens ─┬─ pasted ─┬─ nested ─┬─ matrix
//!                         │          └─ lines ──┤
//!                         └─ judges ────────────┘
//! ```

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::judges::Judge;
use super::matrix::Matrix;
use super::pasted::{self, lexer::Lexer};
use crate::error::{Error, Result};
use crate::output::{Output, note};

/// Takes each matrix as soon as it has ended.
pub type Sink<'a> = &'a mut dyn FnMut(&Matrix) -> Result<()>;

#[derive(clap::Args)]
pub struct Files {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reader: Reader,
}

impl Files {
    pub fn read(&self, output: &Output, sink: impl FnMut(&Matrix) -> Result<()>) -> Result<()> {
        self.reader.read(&self.files, output, sink)
    }
}

#[derive(clap::Args)]
pub struct Reader {
    /// Read another judge's input format
    #[arg(long, value_name = "JUDGE")]
    pub(super) from: Option<Judge>,
}

impl Reader {
    /// Gives `sink` every matrix in `files`, or in standard input if there are none.
    pub fn read(
        &self,
        files: &[PathBuf],
        output: &Output,
        mut sink: impl FnMut(&Matrix) -> Result<()>,
    ) -> Result<()> {
        let standard = [PathBuf::from("-")];
        for path in if files.is_empty() { &standard } else { files } {
            let (name, source) = open(path)?;
            self.read_from(&name, Prompt { source, output }, &mut sink)?;
        }
        Ok(())
    }

    pub(super) fn read_from(&self, name: &str, source: impl Read, sink: Sink) -> Result<()> {
        let mut text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut lexer = Lexer::new(name, &mut text);
        let mut found = false;
        let sink: Sink = &mut |matrix| {
            found = true;
            sink(matrix)
        };
        match self.from {
            Some(judge) => judge.read(&mut lexer, sink)?,
            None => pasted::read(&mut lexer, sink)?,
        }
        let hint = "give rows in brackets, such as [[-1,-1],[-1,3]], or lines of numbers";
        if found { Ok(()) } else { Err(Error::new(format!("{name}: no board found: {hint}"))) }
    }
}

fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path != Path::new("-") {
        let file = File::open(path).map_err(Error::cannot("read", path))?;
        return Ok((path.display().to_string(), Box::new(file)));
    }
    if io::stdin().is_terminal() {
        note("Waiting for a board. Paste one, then end the input with Ctrl-D.");
    }
    Ok(("<stdin>".to_owned(), Box::new(io::stdin().lock())))
}

/// Flushes the answers so far before each read, because the next board may be waiting for them.
struct Prompt<'a> {
    source: Box<dyn Read>,
    output: &'a Output,
}

impl Read for Prompt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.output.flush() {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(error),
            // Any other failure comes back, under its right name, at the next write.
            _ => self.source.read(buffer),
        }
    }
}
