//! A crash as a language reports it.

use std::process::ExitStatus;

use super::lines_named;

pub struct Report {
    /// Where in standard error it starts. The solution's own prints come before.
    pub start: usize,
    pub cause: Cause,
    pub line: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// In the language's own words.
    Reported(String),
    IndexOutside,
    EmptyContainer,
    NoReturn,
    HeapOverflow,
    LocalOverflow,
    GlobalOverflow,
    StackOverflow,
    WildPointer,
    /// It ended with no report.
    Exit(ExitStatus),
    OutOfMemory {
        limit_mb: u64,
        /// Whether files that it wrote are a part of that.
        has_files: bool,
        reported: Option<String>,
    },
}

impl Cause {
    pub fn reported(words: &str) -> Self {
        Self::Reported(words.trim().to_owned())
    }

    /// Whether the language's own words have any of these.
    pub fn mentions(&self, signs: &[&str]) -> bool {
        matches!(self, Self::Reported(words) if signs.iter().any(|sign| words.contains(sign)))
    }
}

impl Report {
    /// For a report that lists the innermost call first.
    pub(super) fn new(errors: &str, start: usize, cause: Cause) -> Self {
        Self { start, cause, line: lines_named(&errors[start..]).next() }
    }
}
