//! What a program did with a board.

use std::time::Duration;

use crate::cause::Cause;
use crate::text::clipped;

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Answer(i64),
    Timeout,
    Crash(Crash),
    BadOutput(String),
    /// The right answer, and this line too, which the judge rejects.
    ExtraLine(String),
    /// More or fewer answers than the input has boards.
    Miscount {
        answers: usize,
        boards: usize,
    },
}

/// The number and the text of a line in the user's file.
pub type Line = (u32, String);

#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    pub cause: Cause,
    pub line: Option<Line>,
    /// The language's own report, which is the end of standard error.
    pub report: String,
}

/// A reply, and what the program printed for that board.
#[derive(Clone)]
pub struct Outcome {
    pub reply: Reply,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
    /// Where it was when its time ran out, if that is known.
    pub running_at: Option<Line>,
    /// The first line of output that is no answer, if the judge rejects such lines.
    pub extra_line: Option<String>,
}

impl Outcome {
    /// With nothing printed.
    pub fn new(reply: Reply, time: Duration) -> Self {
        Self {
            reply,
            stdout: String::new(),
            stderr: String::new(),
            time,
            running_at: None,
            extra_line: None,
        }
    }

    /// Of a crash or a timeout.
    pub fn line(&self) -> Option<&Line> {
        match &self.reply {
            Reply::Crash(crash) => crash.line.as_ref(),
            _ => self.running_at.as_ref(),
        }
    }
}

impl Reply {
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self, Self::Crash(Crash { cause: Cause::OutOfMemory { .. }, .. }))
    }

    /// Whether it ran until a limit stopped it, which takes a while each time.
    pub fn is_runaway(&self) -> bool {
        *self == Self::Timeout || self.is_out_of_memory()
    }

    pub(super) fn parse(line: &str) -> Self {
        let line = line.trim();
        let number = line.strip_prefix("output:").unwrap_or(line).trim();
        number.parse().map_or_else(|_| Self::BadOutput(clipped(line, 1024)), Self::Answer)
    }

    /// One that the language has no report of.
    pub(super) fn crash(cause: Cause) -> Self {
        Self::Crash(Crash { cause, line: None, report: String::new() })
    }
}
