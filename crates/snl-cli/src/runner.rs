//! Someone's program, as a thing that replies to boards.

mod build;
mod process;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use snl_core::Board;

use crate::error::{Error, Result};
use crate::formats::Format;
use build::Build;
use process::{Event, Keep, Process};

/// How long a driver may take to load the solution.
const DRIVER_START_UP: Duration = Duration::from_secs(20);
/// How long a command may take to begin reading, before its clock starts anyway.
const COMMAND_START_UP: Duration = Duration::from_secs(3);
const ERROR_LINES: usize = 15;
const ERROR_WIDTH: usize = 200;

#[derive(PartialEq)]
pub enum Reply {
    Answer(i64),
    Timeout,
    Crash(ExitStatus),
    BadOutput(String),
}

impl Reply {
    fn parse(line: &str) -> Self {
        let number = line.strip_prefix("output:").unwrap_or(line).trim();
        number.parse().map_or_else(|_| Self::BadOutput(line.to_owned()), Self::Answer)
    }
}

enum Kind {
    /// One process answers many boards, on tagged lines.
    Driver(Build),
    /// One process a board.
    Command(Vec<OsString>, Format),
}

pub struct Program {
    // Before `kind`, so that it ends before its folder goes.
    process: Option<Process>,
    kind: Kind,
    timeout: Duration,
    /// Whether `process` can take another board.
    ready: bool,
}

impl Program {
    pub fn from_source(source: &Path, timeout: Duration) -> Result<Self> {
        Ok(Self { process: None, kind: Kind::Driver(Build::new(source)?), timeout, ready: false })
    }

    pub fn from_command(words: &[OsString], format: Format, timeout: Duration) -> Self {
        Self { process: None, kind: Kind::Command(words.to_vec(), format), timeout, ready: false }
    }

    pub fn ask(&mut self, board: &Board) -> Result<Reply> {
        let running = self.process.take().filter(|_| self.ready);
        let (process, reply) = match &self.kind {
            Kind::Driver(build) => {
                let mut process = running.map_or_else(|| start_driver(build), Ok)?;
                let reply = ask_driver(&mut process, board, self.timeout)?;
                self.ready = matches!(reply, Reply::Answer(_));
                (process, reply)
            }
            Kind::Command(words, format) => {
                ask_command(words, &format.input(std::slice::from_ref(board)), self.timeout)?
            }
        };
        self.process = Some(process);
        Ok(reply)
    }

    /// Ends the process, so that the next board gets a fresh one. Returns its last errors.
    pub fn stop(&mut self) -> String {
        let errors = self.process.take().map(Process::stop).unwrap_or_default();
        match &self.kind {
            Kind::Driver(build) => last_lines(&build.in_users_terms(&errors)),
            Kind::Command(..) => last_lines(&errors),
        }
    }
}

fn last_lines(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let clipped = |line: &&str| match line.char_indices().nth_back(ERROR_WIDTH) {
        Some((cut, _)) => format!("…{}", &line[cut..]),
        None => (*line).to_owned(),
    };
    let last: Vec<String> =
        lines[lines.len().saturating_sub(ERROR_LINES)..].iter().map(clipped).collect();
    last.join("\n")
}

fn start_driver(build: &Build) -> Result<Process> {
    let tag = format!("snl{:016x}", RandomState::new().hash_one(()));
    let mut process = build.start(&tag)?;
    let problem = match process.next(DRIVER_START_UP)? {
        Event::Line(_) => return Ok(process),
        Event::Exit(_) => "does not load".to_owned(),
        Event::Timeout => format!("is still loading after {DRIVER_START_UP:?}"),
    };
    Err(build.failure(&problem, &last_lines(&process.stop())))
}

fn ask_driver(process: &mut Process, board: &Board, timeout: Duration) -> Result<Reply> {
    // The driver has read every earlier board, and one of side 20 fits any pipe, so this cannot
    // block. If it fails, the process has ended, and the wait will say how.
    let _ = process
        .stdin()
        .map(|stdin| stdin.write_all(Format::Json.input(std::slice::from_ref(board)).as_bytes()));
    Ok(match process.next(timeout)? {
        Event::Line(line) => Reply::parse(&line),
        Event::Exit(status) => Reply::Crash(status),
        Event::Timeout => Reply::Timeout,
    })
}

fn ask_command(words: &[OsString], board: &str, timeout: Duration) -> Result<(Process, Reply)> {
    // A file never blocks the writer, and its position shows when the program starts to read.
    let prepare = || -> io::Result<_> {
        let mut input = tempfile::tempfile()?;
        input.write_all(board.as_bytes())?;
        input.rewind()?;
        Ok((Stdio::from(input.try_clone()?), input))
    };
    let (stdin, mut input) =
        prepare().map_err(Error::cannot("write into", std::env::temp_dir()))?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(stdin);
    let mut process =
        Process::start(command, Keep::Last).map_err(Error::cannot("run", &words[0]))?;

    let (began, mut clock, mut last) = (Instant::now(), None::<Instant>, String::new());
    let reply = loop {
        match process.next(Duration::from_millis(2))? {
            Event::Line(line) => last = line,
            Event::Exit(status) if status.success() => break Reply::parse(&last),
            Event::Exit(status) => break Reply::Crash(status),
            Event::Timeout if clock.is_some_and(|clock| clock.elapsed() >= timeout) => {
                break Reply::Timeout;
            }
            Event::Timeout => {
                let reading = input.stream_position().is_ok_and(|position| position > 0);
                clock =
                    clock.or((reading || began.elapsed() > COMMAND_START_UP).then(Instant::now));
            }
        }
    };
    Ok((process, reply))
}
