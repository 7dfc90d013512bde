//! One run of a whole program or a command, on one input.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use snl_core::Board;
use tempfile::NamedTempFile;

use super::capture::KEPT_BYTES;
use super::ending;
use super::process::{Event, Process};
use super::program::Program;
use super::reply::{Outcome, Reply};
use super::run::Run;
use super::sandbox::Reach;
use crate::attempt::{Attempt, Note};
use crate::error::Error;
use crate::formats::Format;
use crate::text::decoded;

/// How long it may take to begin reading, before its clock starts anyway.
const START_UP: Duration = Duration::from_secs(3);

/// An outcome for each board. The prints go with the last, and a failure of the run with all.
pub fn ask(program: &Program, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
    let settings = &program.settings;
    let format = settings.format();
    let folder = program.build().map_or_else(env::temp_dir, |build| build.folder.path().to_owned());
    let cannot_write = || Error::cannot("write into", &folder);
    let mut input = input_file(&format.input(boards), &folder).map_err(cannot_write())?;
    let mut command = program.command(run.detail);
    let stdin = input.try_clone().map_err(cannot_write())?.into();
    let answers_file = (format == Format::HackerRank).then(|| NamedTempFile::new_in(&folder));
    let answers_file =
        answers_file.transpose().map_err(cannot_write())?.map(NamedTempFile::into_temp_path);
    command.envs(answers_file.iter().map(|path| ("OUTPUT_PATH", path)));
    let name = command.get_program().to_owned();
    let mut process = match program.build() {
        Some(build) => build.start(command, stdin, true)?,
        // A command is the user's own.
        None => Process::start(command, Reach::Everything, stdin, true)
            .map_err(Error::cannot("run", name))?,
    };

    // Once it has answered, its own times say how long starting can take.
    let slowest_run = program.record().slowest_run;
    let start_up = slowest_run.map_or(START_UP, |slowest| START_UP.min(3 * slowest));
    let mut has_read = || input.stream_position().is_ok_and(|position| position > 0);
    let has_started = |time: Duration| time > start_up || has_read();
    let event = process.wait_after_start(settings.limits(run.limit), None, has_started)?;
    let has_succeeded = matches!(event, Event::Exit(status) if status.success());
    let mut ended = ending::outcome(&mut process, event, settings, program.build(), run)?;
    drop(process);
    let mut record = program.record();
    record.has_read_input |= has_read();

    let mut replies = vec![ended.reply.clone(); boards.len()];
    if has_succeeded {
        let written = answers_file.and_then(|path| File::open(path).ok());
        let written =
            written.and_then(|file| io::read_to_string(decoded(file.take(KEPT_BYTES as u64))).ok());
        let output = written.as_ref().filter(|text| !text.is_empty()).unwrap_or(&ended.stdout);
        replies = replies_in(output, format, boards.len());
        record.slowest_run = record.slowest_run.max(Some(ended.time));
        record.has_answered |= matches!(replies[0], Reply::Answer(_));
        if settings.site.takes_programs && settings.to.is_none() {
            ended.extra_line = extra_line(output);
        }
        if !record.notes.iter().any(|note| matches!(note, Note::ExtraLine(_))) {
            record.notes.extend(ended.extra_line.clone().map(Note::ExtraLine));
        }
    }
    let last = replies.pop();
    let mut outcomes: Vec<Outcome> =
        replies.into_iter().map(|reply| Outcome::new(reply, ended.time)).collect();
    outcomes.extend(last.map(|reply| Outcome { reply, ..ended }));
    Ok(outcomes)
}

/// A file never blocks the writer, and its position shows when the program starts to read.
fn input_file(text: &str, folder: &Path) -> io::Result<File> {
    let mut file = tempfile::tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// A judge that takes programs compares all of their output.
fn extra_line(output: &str) -> Option<String> {
    let mut lines = output.lines().map(str::trim);
    let extra = lines.find(|line| !line.is_empty() && line.parse::<i64>().is_err())?;
    Some(extra.to_owned())
}

/// The answer is the last line. A judge that lists portals wants one number for each board, and
/// there a number too many is as wrong as it is on the judge.
fn replies_in(output: &str, format: Format, boards: usize) -> Vec<Reply> {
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
