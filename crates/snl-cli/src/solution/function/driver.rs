//! A running driver, which answers one board after another. `languages` gives the protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use snl_core::Board;

use crate::attempt::{Attempt, NotRun, Problem};
use crate::call::Call;
use crate::error::Error;
use crate::platform::{self, Connection, Listener, PipeName};
use crate::process::{Event, Limits, Process};
use crate::solution::build::Build;
use crate::solution::outcome::{self, Outcome, Reply};
use crate::solution::subject::{Detail, Run};

const LONGEST_LINE: u64 = 4096;

pub struct Driver {
    process: Process,
    boards: Connection,
    answers: Receiver<String>,
    call: &'static Call,
    pub detail: Detail,
    /// How the file failed while it loaded, if it did so only once its function existed.
    pub failed_load: Option<NotRun>,
    _names: [PipeName; 2],
}

impl Driver {
    /// Waits until the solution has loaded.
    pub fn start(
        mut command: Command,
        build: &Build,
        call: &'static Call,
        detail: Detail,
    ) -> Attempt<Self> {
        let settings = &build.settings;
        static PIPES: AtomicU64 = AtomicU64::new(0);
        let pipe = || {
            let name = format!("pipe{}", PIPES.fetch_add(1, Ordering::Relaxed));
            platform::named_pipe(build.folder.path(), &name)
                .map_err(Error::cannot("make a pipe in", build.folder.path()))
        };
        let (boards_name, boards) = pipe()?;
        let (answers_name, answers) = pipe()?;
        let (connection_sender, connection) = mpsc::sync_channel(1);
        let (line_sender, lines) = mpsc::sync_channel(16);
        thread::spawn(move || listen(boards, &connection_sender, answers, &line_sender));

        command.args([&boards_name.0, &answers_name.0]);
        let mut process = build.start(command, Stdio::null(), detail != Detail::Reply)?;
        let limits = settings.limits(settings.load_time());
        let message = match process.wait(limits, Some(&lines))? {
            Event::Line(message) => message,
            ending => return Err(failure_to_load(ending, process, build, limits)?.into()),
        };
        if message == "missing" {
            return Err(Problem::NoFunction(call).into());
        } else if message == "needs-arguments" {
            return Err(Problem::NeedsArguments.into());
        } else if let Some(line) = message.strip_prefix("classless ") {
            let classless = NotRun::new(Problem::OutsideClass, String::new());
            return Err(NotRun { line: line.parse().ok(), ..classless }.into());
        }
        // What the solution printed while loading belongs to no board.
        let (_, errors) = process.printed();
        Ok(Self {
            process,
            boards: connection.recv().map_err(Error::new)?,
            answers: lines,
            call,
            detail,
            failed_load: (message == "failed").then(|| build.failure(Problem::Load, &errors)),
            _names: [boards_name, answers_name],
        })
    }

    /// The outcome, and the driver itself if it can take another board.
    pub fn ask(
        mut self,
        build: &Build,
        board: &Board,
        limit: Duration,
    ) -> Attempt<(Outcome, Option<Self>)> {
        let settings = &build.settings;
        // If this fails, the process has ended, and the wait will say how.
        let _ = self.boards.write_all(&self.call.line(board));
        let event = self.process.wait(settings.limits(limit), Some(&self.answers))?;
        let has_answered = matches!(event, Event::Line(_));
        let outcome = match event {
            Event::Line(line) if self.detail == Detail::Reply => {
                Outcome::new(Reply::parse(&line), self.process.time)
            }
            _ => {
                let wants_line = Run::ongoing(limit).with(self.detail).wants_line(settings.timeout);
                outcome::of_event(&mut self.process, event, settings, Some(build), wants_line)?
            }
        };
        Ok((outcome, has_answered.then_some(self)))
    }
}

fn failure_to_load(
    ending: Event,
    mut process: Process,
    build: &Build,
    limits: Limits,
) -> Attempt<NotRun> {
    let problem = match ending {
        Event::Exit(status) if status.success() => Problem::ExitsWhileLoading,
        Event::Exit(_) | Event::Line(_) => Problem::Load,
        Event::OutOfMemory { has_files } => {
            Problem::LoadMemory { limit_mb: limits.memory_mb, has_files }
        }
        Event::Timeout => {
            process.printed();
            let line = outcome::running_at(build, &mut process)?;
            let log = line.as_ref().map(|(_, code)| code.clone()).unwrap_or_default();
            let hang = NotRun::new(Problem::LoadTime(limits.time), log);
            return Ok(NotRun { line: line.map(|(number, _)| number), ..hang });
        }
    };
    Ok(build.failure(problem, &process.stop().1))
}

fn listen(
    boards: Listener,
    connection: &SyncSender<Connection>,
    answers: Listener,
    lines: &SyncSender<String>,
) -> io::Result<()> {
    connection.send(boards.connect(true)?).map_err(io::Error::other)?;
    let mut answers = BufReader::new(answers.connect(false)?);
    let mut line = Vec::new();
    while answers.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if !line.ends_with(b"\n") {
            answers.skip_until(b'\n')?;
        }
        lines
            .send(String::from_utf8_lossy(&line).trim_end().to_owned())
            .map_err(io::Error::other)?;
        line.clear();
    }
    Ok(())
}
