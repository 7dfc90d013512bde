//! A crash as a language reports it.

use super::lines_named;
use crate::cause::Cause;

pub struct CrashReport {
    /// Where in standard error the report starts. The solution's own prints come before.
    pub start: usize,
    pub cause: Cause,
    pub line: Option<u32>,
    /// The values of the names on that line, such as `row = 1, len(board) = 3`.
    pub values: Option<String>,
}

impl CrashReport {
    /// Reads the line from a report that lists the innermost call first.
    pub(super) fn new(errors: &str, start: usize, cause: Cause) -> Self {
        Self { start, cause, line: lines_named(&errors[start..]).next(), values: None }
    }
}
