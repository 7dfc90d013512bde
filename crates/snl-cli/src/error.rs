use std::io;
use std::path::Path;

use crate::text::shown;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command could not do its job.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Message(String),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn new(message: impl ToString) -> Self {
        Self::Message(message.to_string())
    }

    pub fn at(file: &str, line: u64, message: impl std::fmt::Display) -> Self {
        Self::Message(format!("{file}:{line}: {message}"))
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn cannot(verb: &str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Message(format!("cannot {verb} {}: {error}", shown(path)))
    }

    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
