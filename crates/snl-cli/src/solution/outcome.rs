//! What a program did with a board, and how that is read from the way that its process ended.

use std::process::ExitStatus;
use std::time::Duration;

use super::build::{BUILD_MEMORY_MB, Build, Line};
use super::{Neighbours, Settings};
use crate::attempt::{Attempt, NotRun, Problem};
use crate::cause::Cause;
use crate::languages::lines_named;
use crate::process::{Event, Limits, Process};
use crate::text::clipped;

/// How long a sanitizer may take to look up the lines of a crash. That is not the solution's time.
const REPORT_TIME: Duration = Duration::from_secs(5);
const STACK_LOOK: Duration = Duration::from_millis(20);
const MOST_STACK_LOOKS: u32 = 75;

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

#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    pub cause: Cause,
    pub line: Option<Line>,
    /// The values of the names on that line, if the language gives them.
    pub values: Option<String>,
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
    /// Where the solution was when its time ran out, if that is known.
    pub running_at: Option<Line>,
    /// The first line of output that is no answer, if the judge rejects such lines.
    pub extra_line: Option<String>,
}

impl Outcome {
    /// The outcome of a run that printed nothing.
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

    /// The line of a crash or a timeout.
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

    /// Whether the solution ran until a limit stopped it, which takes a while each time.
    pub fn is_runaway(&self) -> bool {
        *self == Self::Timeout || self.is_out_of_memory()
    }

    pub(super) fn parse(line: &str) -> Self {
        let line = line.trim();
        let number = line.strip_prefix("output:").unwrap_or(line).trim();
        number.parse().map_or_else(|_| Self::BadOutput(clipped(line, 1024)), Self::Answer)
    }

    /// A crash that the language has made no report of.
    pub(super) fn crash(cause: Cause) -> Self {
        Self::Crash(Crash { cause, line: None, values: None, report: String::new() })
    }
}

/// The outcome of the event that ended a wait for an answer. Any exit counts as a crash. A command
/// has no `build`. `wants_line` is whether to look for the line of a timeout.
pub fn of_event(
    process: &mut Process,
    mut event: Event,
    settings: &Settings,
    build: Option<&Build>,
    wants_line: bool,
) -> Attempt<Outcome> {
    let memory_mb = settings.memory_mb;
    let time = process.time;
    let (mut stdout, mut stderr) = process.printed();
    let has_met_limit = matches!(event, Event::Timeout | Event::OutOfMemory { .. });
    if has_met_limit && build.is_some_and(|build| is_reporting_crash(build, &stderr)) {
        // Looking up lines takes memory too.
        let limits = Limits { time: REPORT_TIME, memory_mb: memory_mb + BUILD_MEMORY_MB };
        event = process.wait(limits, None)?;
        let (more_stdout, more_stderr) = process.printed();
        stdout += &more_stdout;
        stderr += &more_stderr;
    }
    let running_at = match (&event, build) {
        (Event::Timeout, Some(build)) if wants_line => running_at(build, process)?,
        _ => None,
    };
    let reply = match (event, build) {
        (Event::Line(line), _) => Reply::parse(&line),
        (Event::Timeout, _) => Reply::Timeout,
        (Event::OutOfMemory { has_files }, _) => {
            Reply::crash(Cause::OutOfMemory { limit_mb: memory_mb, has_files, reported: None })
        }
        (Event::Exit(status), Some(build)) if !status.success() => {
            crash(build, status, &stderr, memory_mb)?
        }
        (Event::Exit(status), _) => Reply::crash(Cause::Exit(status)),
    };
    let stderr = build.map(|build| build.in_users_terms(&stderr)).unwrap_or(stderr);
    Ok(Outcome { reply, stdout, stderr, time, running_at, extra_line: None })
}

/// A limit that is met while a sanitizer writes its report is no part of the crash.
fn is_reporting_crash(build: &Build, stderr: &str) -> bool {
    build.launch.can_be_sanitized && (build.language.find_crash)(stderr).is_some()
}

/// Where a process that is past its time is running. What it prints after this is of no use.
pub fn running_at(build: &Build, process: &mut Process) -> Attempt<Option<Line>> {
    if !build.launch.stack_signal.is_some_and(|signal| process.send(signal)) {
        return Ok(None);
    }
    let limits = Limits { time: STACK_LOOK, memory_mb: u32::MAX.into() };
    let mut stacks = String::new();
    for _ in 0..MOST_STACK_LOOKS {
        let has_ended = matches!(process.wait(limits, None)?, Event::Exit(_));
        let (stdout, stderr) = process.printed();
        stacks += &(stdout + &stderr);
        // A line that has not ended may have only the first digits of its number.
        let whole_lines = stacks.rsplit_once('\n').map_or("", |(lines, _)| lines);
        let number = lines_named(whole_lines).next();
        if number.is_some() || has_ended {
            return Ok(number.and_then(|number| build.line(number)));
        }
    }
    Ok(None)
}

/// The crash that standard error reports. One that the solution is not to blame for is an error.
fn crash(build: &Build, status: ExitStatus, stderr: &str, memory_mb: u64) -> Attempt<Reply> {
    // Only the sandbox's limit on the size of a file ends a process with this signal.
    if build.settings.is_confined && status.to_string().contains("SIGXFSZ") {
        return Err(NotRun::new(Problem::Refused, "error: File too large".to_owned()).into());
    } else if build.is_refusal(stderr) {
        return Err(build.failure(Problem::Refused, stderr).into());
    }
    let Some(found) = (build.language.find_crash)(stderr) else {
        return Ok(Reply::crash(Cause::Exit(status)));
    };
    let is_memory = found.cause.mentions(build.language.errors.out_of_memory);
    // The module may be one of the files that were kept from it, which is no reason for a zero.
    if build.place.neighbours == Neighbours::None
        && found.cause.mentions(build.language.errors.missing_module)
    {
        return Err(build.failure(Problem::Load, stderr).into());
    }
    let cause = match found.cause {
        Cause::Reported(words) if build.not_provided(&words).is_some() => {
            return Err(build.failure(Problem::Load, stderr).into());
        }
        Cause::Reported(words) if is_memory => Cause::OutOfMemory {
            limit_mb: memory_mb,
            has_files: false,
            reported: Some(build.in_users_terms(&words)),
        },
        Cause::Reported(words) => Cause::Reported(build.in_users_terms(&words)),
        known => known,
    };
    Ok(Reply::Crash(Crash {
        cause,
        line: found.line.and_then(|number| build.line(number)),
        values: found.values,
        report: build.in_users_terms(&stderr[found.start..]),
    }))
}
