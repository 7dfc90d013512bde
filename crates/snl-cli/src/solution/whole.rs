//! A solution that is a whole program or a command, which is started anew for each input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{env, slice};

use snl_core::Board;
use tempfile::NamedTempFile;

use super::Settings;
use super::build::Build;
use super::outcome::{self, Outcome, Reply};
use super::subject::{Detail, Processes, Profile, Run, Subject, ask_each};
use crate::attempt::Attempt;
use crate::error::Error;
use crate::formats::Format;
use crate::process::sandbox::Reach;
use crate::process::{Event, KEPT_BYTES, Process};
use crate::text::decoded;

/// How long a program may take to begin reading, before its clock starts anyway.
const START_UP: Duration = Duration::from_secs(3);

pub struct Whole {
    origin: Origin,
    settings: Settings,
    record: Mutex<Record>,
}

enum Origin {
    Built(Box<Build>),
    Command(Vec<OsString>),
}

/// What the program's runs have shown so far.
#[derive(Default)]
pub(super) struct Record {
    pub has_answered: bool,
    pub has_read_input: bool,
    /// The first line of output that was no answer, if the judge rejects such lines.
    pub extra_line: Option<String>,
    /// The longest that it has taken to end without an error.
    slowest_run: Option<Duration>,
    /// Whether it has timed out without ever reading its input.
    has_hung_before_reading: bool,
}

impl Record {
    /// How long the program may take to start. Once it has answered, its own times say.
    fn start_up(&self) -> Duration {
        match self.slowest_run {
            Some(slowest) => START_UP.min(3 * slowest),
            None if self.has_hung_before_reading => Duration::ZERO,
            None => START_UP,
        }
    }
}

impl Whole {
    pub(super) fn of_build(build: Build) -> Self {
        let settings = build.settings;
        Self { origin: Origin::Built(Box::new(build)), settings, record: Mutex::default() }
    }

    /// A command runs one process at a time, since it may use files of its own.
    pub(super) fn of_command(words: &[OsString], settings: Settings) -> Self {
        let settings = Settings { workers: 1, ..settings };
        Self { origin: Origin::Command(words.to_vec()), settings, record: Mutex::default() }
    }

    pub(super) fn build(&self) -> Option<&Build> {
        match &self.origin {
            Origin::Built(build) => Some(build),
            Origin::Command(_) => None,
        }
    }

    pub(super) fn subject(&self) -> impl Subject {
        WholeSubject { whole: self, began: Instant::now() }
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no panic holds the lock")
    }

    fn start(&self, stdin: Stdio, answers_file: Option<&Path>, detail: Detail) -> Attempt<Process> {
        let variables = answers_file.map(|path| ("OUTPUT_PATH", path));
        match &self.origin {
            Origin::Built(build) => {
                let mut command = build.command(detail == Detail::Full);
                command.envs(variables);
                build.start(command, stdin, true)
            }
            Origin::Command(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]).envs(variables);
                // A command is the user's own.
                let process = Process::start(command, Reach::Everything, stdin, true);
                Ok(process.map_err(Error::cannot("run", &words[0]))?)
            }
        }
    }

    /// Runs the program once, on one input, and gives an outcome for each of its boards. The prints
    /// go with the last, and a failure of the run with all.
    fn ask(&self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let settings = &self.settings;
        let format = settings.format();
        let folder =
            self.build().map_or_else(env::temp_dir, |build| build.folder.path().to_owned());
        let cannot_write = || Error::cannot("write into", &folder);
        let mut input = input_file(&format.input(boards), &folder).map_err(cannot_write())?;
        let stdin = input.try_clone().map_err(cannot_write())?.into();
        let answers_file = (format == Format::HackerRank).then(|| NamedTempFile::new_in(&folder));
        let answers_file =
            answers_file.transpose().map_err(cannot_write())?.map(NamedTempFile::into_temp_path);
        let mut process = self.start(stdin, answers_file.as_deref(), run.detail)?;

        let start_up = self.record().start_up();
        let mut has_read = || input.stream_position().is_ok_and(|position| position > 0);
        let has_started = |time: Duration| time > start_up || has_read();
        let event = process.wait_after_start(settings.limits(run.limit), None, has_started)?;
        let has_succeeded = matches!(event, Event::Exit(status) if status.success());
        let wants_line = run.wants_line(settings.timeout);
        let mut ended = outcome::of_event(&mut process, event, settings, self.build(), wants_line)?;
        drop(process);
        let mut record = self.record();
        record.has_read_input |= has_read();
        record.has_hung_before_reading |= ended.reply == Reply::Timeout && !record.has_read_input;

        let mut replies = vec![ended.reply.clone(); boards.len()];
        if has_succeeded {
            let written = answers_file.and_then(|path| File::open(path).ok());
            let written = written
                .and_then(|file| io::read_to_string(decoded(file.take(KEPT_BYTES as u64))).ok());
            let output = written.as_ref().filter(|text| !text.is_empty()).unwrap_or(&ended.stdout);
            replies = replies_in(output, format, boards.len());
            record.slowest_run = record.slowest_run.max(Some(ended.time));
            record.has_answered |= matches!(replies[0], Reply::Answer(_));
            if settings.site.takes_programs && settings.to.is_none() {
                ended.extra_line = extra_line(output);
            }
            record.extra_line = record.extra_line.take().or(ended.extra_line.clone());
        }
        let last = replies.pop();
        let mut outcomes: Vec<Outcome> =
            replies.into_iter().map(|reply| Outcome::new(reply, ended.time)).collect();
        outcomes.extend(last.map(|reply| Outcome { reply, ..ended }));
        Ok(outcomes)
    }
}

struct WholeSubject<'a> {
    whole: &'a Whole,
    began: Instant,
}

impl Subject for WholeSubject<'_> {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn profile(&self) -> Profile {
        let settings = &self.whole.settings;
        Profile {
            timeout: settings.timeout,
            is_function: false,
            batch: settings.workers,
            boards_per_input: settings.format().boards_per_input(),
        }
    }

    fn run(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let whole = self.whole;
        match run.processes {
            Processes::OneForAll => whole.ask(boards, run),
            Processes::Ongoing | Processes::OneEach => {
                ask_each(boards, whole.settings.workers, |board| {
                    Ok(whole.ask(slice::from_ref(board), run)?.remove(0))
                })
            }
        }
    }

    fn run_sanitized(&mut self, boards: &[Board], limit: Duration) -> Attempt<Option<Outcome>> {
        let Some(build) = self.whole.build() else { return Ok(None) };
        let Some(sanitized) = build.with_sanitizers(limit)? else { return Ok(None) };
        let run = Run::one_for_all(limit).with(Detail::Full);
        Ok(Whole::of_build(sanitized).ask(boards, run)?.pop())
    }

    fn earlier(&self) -> &[Board] {
        &[]
    }

    fn restart(&mut self) {}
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

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn time_to_start_is_not_granted_again_to_a_program_that_hangs_before_it_reads() {
        let limit = Duration::from_millis(10);
        let settings = Settings {
            timeout: limit,
            memory_mb: 100,
            site: crate::judges::LEETCODE,
            to: None,
            has_sanitizers: false,
            is_confined: false,
            may_take_shortcut: false,
            checks_shortcut: false,
            workers: 1,
        };
        for (script, start_up) in [("sleep 60", Duration::ZERO), ("read line; sleep 60", START_UP)]
        {
            let whole = Whole::of_command(&["sh", "-c", script].map(OsString::from), settings);
            let board = Board::from_portals(2, []).unwrap();
            let outcomes = whole.ask(&[board], Run::ongoing(limit)).ok().unwrap();
            assert_eq!(
                (&outcomes[0].reply, whole.record().start_up()),
                (&Reply::Timeout, start_up)
            );
        }
    }
}
