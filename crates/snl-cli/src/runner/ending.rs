//! From the event that ends a wait for an answer to its outcome.

use std::process::ExitStatus;
use std::time::Duration;

use super::build::Build;
use super::folder::BUILD_MEMORY_MB;
use super::place::Neighbours;
use super::process::{Event, Limits, Process};
use super::reply::{Crash, Line, Outcome, Reply};
use super::run::{Detail, Run};
use super::settings::Settings;
use crate::attempt::{Attempt, NotRun, Problem};
use crate::cause::Cause;
use crate::languages::lines_named;

/// For a sanitizer to look up the lines of a crash, which is not the solution's time.
const REPORT_TIME: Duration = Duration::from_secs(5);
const STACK_LOOK: Duration = Duration::from_millis(20);
const MOST_STACK_LOOKS: u32 = 75;

/// Any exit counts as a crash. A command has no `build`.
pub fn outcome(
    process: &mut Process,
    mut event: Event,
    settings: &Settings,
    build: Option<&Build>,
    run: Run,
) -> Attempt<Outcome> {
    let memory_mb = settings.memory_mb;
    let wants_line = run.detail != Detail::Reply && run.limit >= settings.timeout;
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

/// It fails if the crash comes from something that the judge has and we do not.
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
        report: build.in_users_terms(&stderr[found.start..]),
    }))
}
