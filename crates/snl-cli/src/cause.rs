//! Why a solution crashed. `report` has the words.

use std::process::ExitStatus;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The language's own words for the error.
    Reported(String),
    IndexOutside,
    EmptyContainer,
    NoReturn,
    HeapOverflow,
    LocalOverflow,
    GlobalOverflow,
    StackOverflow,
    WildPointer,
    /// The process ended, and its language made no report.
    Exit(ExitStatus),
    OutOfMemory {
        limit_mb: u64,
        /// Whether files that the solution wrote are a good part of the cause.
        has_files: bool,
        reported: Option<String>,
    },
}

impl Cause {
    pub fn reported(words: &str) -> Self {
        Self::Reported(words.trim().to_owned())
    }

    /// Whether the language's own words contain any of the patterns.
    pub fn mentions(&self, patterns: &[&str]) -> bool {
        matches!(self, Self::Reported(words) if patterns.iter().any(|pattern| words.contains(pattern)))
    }
}
