//! A running driver, which answers one board after another. `languages` gives the protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use snl_core::Board;

use super::build::{Build, no_function};
use super::process::{Event, Limits, Process};
use super::{Outcome, Reply, Settings};
use crate::error::{Error, Result};
use crate::platform::{self, Connection, Listener, PipeName};

const LOAD_TIME: Duration = Duration::from_secs(20);
const REPORT_TIME: Duration = Duration::from_secs(5);
const LONGEST_LINE: u64 = 4096;

pub struct Driver {
    process: Process,
    boards: Connection,
    answers: Receiver<String>,
    pub is_watched: bool,
    /// The boards that it has been given.
    pub history: Vec<Board>,
    _names: [PipeName; 2],
}

impl Driver {
    /// Waits until the solution has loaded. Also returns the driver's notes.
    pub fn start(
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

        let mut command = build.command(is_watched);
        command.args([&boards_name.0, &answers_name.0]).stdin(Stdio::null());
        let mut process = build.start(command, is_watched)?;
        let limits =
            Limits { time: LOAD_TIME, stretch: settings.crowding, memory_mb: settings.memory_mb };
        let mut notes = Vec::new();
        let problem = loop {
            match process.wait(limits, Some(&lines), || true)? {
                Event::Line(line) if line == "missing" => return Err(no_function(build.language)),
                Event::Line(line) if line != "ready" => {
                    notes.extend(line.strip_prefix("note ").map(|note| build.in_users_terms(note)))
                }
                Event::Line(_) => {
                    // What it printed while loading belongs to no board.
                    process.printed();
                    let boards = connection.recv().map_err(Error::new)?;
                    let _names = [boards_name, answers_name];
                    return Ok((
                        Self {
                            process,
                            boards,
                            answers: lines,
                            is_watched,
                            history: Vec::new(),
                            _names,
                        },
                        notes,
                    ));
                }
                Event::Exit(status) if status.success() => break "exits while it loads".to_owned(),
                Event::Exit(_) => break "does not load".to_owned(),
                Event::Timeout => break format!("is still loading after {LOAD_TIME:?}"),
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
        limits: Limits,
    ) -> Result<(Outcome, Option<Self>)> {
        // If this fails, the process has ended, and the wait will say how.
        let _ = self.boards.write_all(&line_of(board));
        let began = Instant::now();
        let mut event = self.process.wait(limits, Some(&self.answers), || true)?;
        let time = began.elapsed();
        let has_answered = matches!(event, Event::Line(_));
        let (mut stdout, mut stderr) = if self.is_watched || !has_answered {
            self.process.printed()
        } else {
            Default::default()
        };
        // Looking up the lines of a crash takes time, which is not the solution's.
        if matches!(event, Event::Timeout)
            && self.is_watched
            && (build.language.find_crash)(&stderr).is_some()
        {
            let ending =
                self.process.wait(Limits { time: REPORT_TIME, ..limits }, None, || true)?;
            event = if matches!(ending, Event::Exit(_)) { ending } else { event };
            let (more_stdout, more_stderr) = self.process.printed();
            stdout += &more_stdout;
            stderr += &more_stderr;
        }
        let reply = match event {
            Event::Line(line) => Reply::parse(&line),
            Event::Exit(status) => build.crash(status, &stderr, limits.memory_mb)?,
            Event::Timeout => Reply::Timeout,
            Event::OutOfMemory => Reply::out_of_memory(limits.memory_mb),
        };
        Ok((
            Outcome { reply, stdout, stderr: build.in_users_terms(&stderr), time },
            has_answered.then_some(self),
        ))
    }
}

fn line_of(board: &Board) -> Vec<u8> {
    let mut line = board.side().to_string().into_bytes();
    for cell in board.to_rows().concat() {
        write!(line, " {cell}").expect("memory takes any write");
    }
    line.push(b'\n');
    line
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
