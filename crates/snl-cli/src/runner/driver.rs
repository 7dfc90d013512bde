//! A running driver, which answers one board after another. `languages` gives the protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use snl_core::Board;

use super::build::Build;
use super::loading::no_function;
use super::process::{Event, Process};
use super::{Outcome, Reply, Settings};
use crate::error::{Error, Result};
use crate::platform::{self, Connection, Listener, PipeName};

const LONGEST_LINE: u64 = 4096;

pub struct Driver {
    process: Process,
    boards: Connection,
    answers: Receiver<String>,
    pub is_watched: bool,
    _names: [PipeName; 2],
}

impl Driver {
    /// Waits until the solution has loaded. Also returns the driver's notes.
    pub fn start(
        build: &Build,
        settings: &Settings,
        is_watched: bool,
    ) -> Result<(Self, Vec<String>)> {
        Self::start_with(build.command(is_watched), build, settings, is_watched)
    }

    /// The same, with a command that was changed from the build's own.
    pub fn start_with(
        mut command: Command,
        build: &Build,
        settings: &Settings,
        is_watched: bool,
    ) -> Result<(Self, Vec<String>)> {
        static PIPES: AtomicU64 = AtomicU64::new(0);
        let pipe = || {
            let name = format!("pipe{}", PIPES.fetch_add(1, Ordering::Relaxed));
            platform::named_pipe(build.folder(), &name)
                .map_err(Error::cannot("make a pipe in", build.folder()))
        };
        let (boards_name, boards) = pipe()?;
        let (answers_name, answers) = pipe()?;
        let (connection_sender, connection) = mpsc::sync_channel(1);
        let (line_sender, lines) = mpsc::sync_channel(16);
        thread::spawn(move || listen(boards, &connection_sender, answers, &line_sender));

        command.args([&boards_name.0, &answers_name.0]).stdin(Stdio::null());
        let mut process = build.start(command, is_watched)?;
        let limits = settings.limits(settings.load_time());
        let mut notes = Vec::new();
        let problem = loop {
            match process.wait(limits, Some(&lines))? {
                Event::Line(line) if line == "missing" => {
                    return Err(no_function(build.language, settings.site));
                }
                Event::Line(line) if line != "ready" => {
                    notes.extend(line.strip_prefix("note ").map(|note| build.in_users_terms(note)))
                }
                Event::Line(_) => {
                    // What it printed while loading belongs to no board.
                    process.printed();
                    let boards = connection.recv().map_err(Error::new)?;
                    let _names = [boards_name, answers_name];
                    return Ok((
                        Self { process, boards, answers: lines, is_watched, _names },
                        notes,
                    ));
                }
                Event::Exit(status) if status.success() => break "exits while it loads".to_owned(),
                Event::Exit(_) => break "does not load".to_owned(),
                Event::Timeout => {
                    break format!(
                        "is still loading after {:?}: to allow more, give a longer --timeout",
                        limits.time
                    );
                }
                Event::OutOfMemory => {
                    break format!("needs more than {} MB of memory to load", settings.memory_mb);
                }
            }
        };
        Err(build.failure(&problem, &process.stop().1))
    }

    /// Gives itself back if it can take another board.
    pub fn ask(
        mut self,
        build: &Build,
        board: &Board,
        settings: &Settings,
        limit: Duration,
    ) -> Result<(Outcome, Option<Self>)> {
        let limits = settings.limits(limit);
        let call = build.call.expect("only a function has a driver");
        // If this fails, the process has ended, and the wait will say how.
        let _ = self.boards.write_all(&call.line(board));
        let event = self.process.wait(limits, Some(&self.answers))?;
        let time = self.process.time;
        let has_answered = matches!(event, Event::Line(_));
        let (event, stdout, stderr) = if self.is_watched || !has_answered {
            build.settle(&mut self.process, event, limits)?
        } else {
            (event, String::new(), String::new())
        };
        let is_located =
            self.is_watched && limit >= settings.timeout && matches!(event, Event::Timeout);
        let running_at = if is_located { build.running_at(&mut self.process)? } else { None };
        let reply = match event {
            Event::Line(line) => Reply::parse(&line),
            Event::Exit(status) => build.crash(status, &stderr, limits.memory_mb)?,
            Event::Timeout => Reply::Timeout,
            Event::OutOfMemory => Reply::out_of_memory(limits.memory_mb),
        };
        Ok((
            Outcome { reply, stdout, stderr: build.in_users_terms(&stderr), time, running_at },
            has_answered.then_some(self),
        ))
    }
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
