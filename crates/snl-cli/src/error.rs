use std::io;
use std::path::Path;

use crate::text::shown;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command could not do its job.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Message(String),
    /// These two lack the name of their input, until [`Error::in_file`] adds it.
    #[error("line {line}: {message}")]
    Line { line: u64, message: String },
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn new(message: impl ToString) -> Self {
        Self::Message(message.to_string())
    }

    pub fn at(line: u64, message: impl ToString) -> Self {
        Self::Line { line, message: message.to_string() }
    }

    pub fn in_file(self, file: &str) -> Self {
        match self {
            Self::Line { line, message } => Self::Message(format!("{file}:{line}: {message}")),
            // The output is flushed before each read, and may have been closed.
            Self::Input(error) if error.kind() == io::ErrorKind::BrokenPipe => Self::Output(error),
            Self::Input(error) => Self::cannot("read", file)(error),
            other => other,
        }
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn cannot(verb: &str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Message(format!("cannot {verb} {}: {error}", shown(path)))
    }

    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
