//! One run of a whole program or a command, on one input.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use snl_core::Board;
use tempfile::NamedTempFile;

use super::build::crash_without_report;
use super::process::{Event, Process};
use super::{KEPT_BYTES, Outcome, Program, Reply};
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::text::{decoded, quoted};

/// How long it may take to begin reading, before its clock starts anyway.
const START_UP: Duration = Duration::from_secs(3);

pub fn ask_one(
    program: &Program,
    board: &Board,
    limit: Duration,
    is_watched: bool,
) -> Result<Outcome> {
    Ok(ask(program, std::slice::from_ref(board), limit, is_watched)?.remove(0))
}

/// An outcome for each board. The prints go with the last, and a failure of the run with all.
pub fn ask(
    program: &Program,
    boards: &[Board],
    limit: Duration,
    is_watched: bool,
) -> Result<Vec<Outcome>> {
    let format = program.settings.format();
    let cannot_write = || Error::cannot("write into", std::env::temp_dir());
    let mut input = input_file(&format.input(boards)).map_err(cannot_write())?;
    let mut command = program.command(is_watched);
    command.stdin(input.try_clone().map_err(cannot_write())?);
    let answers_file = (format == Format::HackerRank)
        .then(NamedTempFile::new)
        .transpose()
        .map_err(cannot_write())?;
    let answers_file = answers_file.map(NamedTempFile::into_temp_path);
    command.envs(answers_file.iter().map(|path| ("OUTPUT_PATH", path)));
    let name = command.get_program().to_owned();
    let mut process = match program.build() {
        Some(build) => build.start(command, true)?,
        None => Process::start(command, true).map_err(Error::cannot("run", name))?,
    };

    // Once it has answered, its own times say how long starting can take.
    let slowest_run = program.record().slowest_run;
    let start_up = slowest_run.map_or(START_UP, |slowest| START_UP.min(3 * slowest));
    let mut has_read = || input.stream_position().is_ok_and(|position| position > 0);
    let limits = program.settings.limits(limit);
    let memory_mb = limits.memory_mb;
    let event = process.wait_after_start(limits, None, |time| time > start_up || has_read())?;
    let time = process.time;
    let (event, stdout, stderr) = match program.build() {
        Some(build) => build.settle(&mut process, event, limits)?,
        None => {
            let (stdout, stderr) = process.printed();
            (event, stdout, stderr)
        }
    };
    let is_located = is_watched && limit >= program.timeout() && matches!(event, Event::Timeout);
    let running_at = match program.build() {
        Some(build) if is_located => build.running_at(&mut process)?,
        _ => None,
    };
    drop(process);
    program.record().has_read_input |= has_read();

    let replies = match (event, program.build()) {
        (Event::Exit(status), _) if status.success() => {
            let written = answers_file.and_then(|path| File::open(path).ok());
            let written = written
                .and_then(|file| io::read_to_string(decoded(file.take(KEPT_BYTES as u64))).ok());
            let output = written.as_ref().filter(|text| !text.is_empty()).unwrap_or(&stdout);
            let replies = replies(output, format, boards.len());
            let mut record = program.record();
            record.slowest_run = record.slowest_run.max(Some(time));
            record.has_answered |= matches!(replies[0], Reply::Answer(_));
            if program.settings.site.takes_programs && record.warning.is_none() {
                record.warning = extra_print(output).filter(|_| program.settings.to.is_none());
            }
            replies
        }
        (Event::Exit(status), Some(build)) => {
            vec![build.crash(status, &stderr, memory_mb)?; boards.len()]
        }
        (Event::Exit(status), None) => vec![crash_without_report(status); boards.len()],
        (Event::OutOfMemory, _) => vec![Reply::out_of_memory(memory_mb); boards.len()],
        (Event::Timeout | Event::Line(_), _) => vec![Reply::Timeout; boards.len()],
    };
    let mut outcomes: Vec<Outcome> =
        replies.into_iter().map(|reply| Outcome::new(reply, time)).collect();
    if let Some(last) = outcomes.last_mut() {
        last.running_at = running_at;
        last.stdout = stdout;
        last.stderr = program.build().map(|build| build.in_users_terms(&stderr)).unwrap_or(stderr);
    }
    Ok(outcomes)
}

/// A file never blocks the writer, and its position shows when the program starts to read.
fn input_file(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// A judge that takes programs compares all of their output.
fn extra_print(output: &str) -> Option<String> {
    let mut lines = output.lines().map(str::trim);
    let extra = lines.find(|line| !line.is_empty() && line.parse::<i64>().is_err())?;
    Some(format!(
        "It prints more than its answer, such as {}. The judge would reject that.",
        quoted(extra)
    ))
}

/// The answer is the last line. A judge that lists portals wants one number for each board, and
/// there a number too many is as wrong as it is on the judge.
fn replies(output: &str, format: Format, boards: usize) -> Vec<Reply> {
    let mut lines = output.lines().filter(|line| !line.trim().is_empty()).map(Reply::parse);
    let answers: Vec<Reply> =
        lines.clone().filter(|reply| matches!(reply, Reply::Answer(_))).collect();
    if !format.is_list() || answers.is_empty() {
        vec![lines.next_back().unwrap_or(Reply::BadOutput(String::new())); boards]
    } else if answers.len() == boards {
        answers
    } else {
        vec![Reply::Miscount { answers: answers.len(), boards }; boards]
    }
}
