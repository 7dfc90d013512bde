//! Starts, confines, watches and ends one child, which cannot hang us, fill the machine's memory or
//! outlive us. It knows nothing of boards or of languages.

mod capture;
mod folder;
mod growth;
mod leftovers;
pub mod sandbox;
mod usage;

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::ChildWrapper;

use crate::error::{Error, Result};
use crate::platform::StackSignal;
use crate::{interrupt, platform};
use capture::Capture;
pub use capture::KEPT_BYTES;
pub use folder::Folder;
pub use growth::Growth;
use leftovers::Leftover;
use sandbox::Reach;
use usage::{Clock, Reading, Usage};

/// How often a wait looks at the child's memory and for Ctrl-C.
const TICK: Duration = Duration::from_millis(8);

#[derive(Clone, Copy)]
pub struct Limits {
    /// The child's own time, which leaves out any wait for a processor.
    pub time: Duration,
    pub memory_mb: u64,
}

pub enum Event {
    Line(String),
    Exit(ExitStatus),
    Timeout,
    OutOfMemory {
        /// Whether files that the child wrote are a good part of the cause.
        has_files: bool,
    },
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    stdout: Option<Capture>,
    stderr: Capture,
    usage: Usage,
    last_reading: Instant,
    /// The child's own time during the last wait.
    pub time: Duration,
    _leftover: Leftover,
}

impl Process {
    /// Starts `command` in a process group of its own.
    pub fn start(
        command: Command,
        reach: Reach,
        stdin: Stdio,
        keeps_stdout: bool,
    ) -> io::Result<Self> {
        let mut command = sandbox::limited(command, reach);
        command.stdin(stdin);
        let (stderr, their_stderr) = Capture::new()?;
        let (stdout, their_stdout) = keeps_stdout.then(Capture::new).transpose()?.unzip();
        command.stdout(their_stdout.map_or_else(Stdio::null, Stdio::from)).stderr(their_stderr);
        // Colour would spoil an answer, or the report of a crash.
        command.env_remove("FORCE_COLOR");
        let child = platform::in_own_group(command).spawn()?;
        Ok(Self {
            _leftover: Leftover::group(child.id()),
            usage: Usage::of(child.id()),
            child,
            stdout,
            stderr,
            last_reading: Instant::now(),
            time: Duration::ZERO,
        })
    }

    /// From now on, the files that the child writes count towards its memory.
    pub fn count_files(&mut self, growth: Arc<Growth>) {
        self.usage.growth = Some(growth);
    }

    /// Waits for one of `lines`, or for the end.
    pub fn wait(&mut self, limits: Limits, lines: Option<&Receiver<String>>) -> Result<Event> {
        self.wait_after_start(limits, lines, |_| true)
    }

    /// The limit runs from when `has_started`, which is told the time so far, becomes true.
    pub fn wait_after_start(
        &mut self,
        limits: Limits,
        mut lines: Option<&Receiver<String>>,
        mut has_started: impl FnMut(Duration) -> bool,
    ) -> Result<Event> {
        // What the child did before this wait is not on the clock.
        if self.last_reading.elapsed() >= TICK {
            let reading = self.read();
            if let Some(event) = self.out_of_memory(&reading, limits) {
                return Ok(event);
            }
        }
        let mut clock = Clock::default();
        let mut last_look = Instant::now();
        let mut start_up = Duration::ZERO;
        let mut nap = Duration::from_micros(100);
        let event = loop {
            interrupt::check()?;
            match lines.map(|lines| lines.recv_timeout(TICK)) {
                Some(Ok(line)) => break Event::Line(line),
                Some(Err(RecvTimeoutError::Timeout)) => {}
                Some(Err(RecvTimeoutError::Disconnected)) => lines = None,
                None => {
                    thread::sleep(nap);
                    nap = (nap * 5 / 4).min(TICK / 2);
                }
            }
            // The child itself, and not its group: on Windows that ends only with its last helper.
            if let Some(status) = self.child.inner_mut().try_wait().map_err(Error::new)? {
                let last_line = lines.and_then(|lines| lines.recv_timeout(10 * TICK).ok());
                break last_line.map_or(Event::Exit(status), Event::Line);
            } else if last_look.elapsed() < TICK {
                continue;
            }
            let reading = self.read();
            clock.add(last_look.elapsed(), reading.processor_time, self.usage.wants_processor());
            last_look = Instant::now();
            if let Some(event) = self.out_of_memory(&reading, limits) {
                break event;
            } else if !has_started(clock.own_time()) {
                start_up = clock.own_time();
            } else if clock.own_time() - start_up >= limits.time {
                break Event::Timeout;
            }
        };
        self.time = clock.own_time() + last_look.elapsed().min(TICK);
        Ok(event)
    }

    fn read(&mut self) -> Reading {
        self.last_reading = Instant::now();
        self.usage.read()
    }

    fn out_of_memory(&self, reading: &Reading, limits: Limits) -> Option<Event> {
        let limit = limits.memory_mb << 20;
        if reading.resident_bytes.saturating_add(reading.file_bytes) <= limit {
            return None;
        }
        // A small log is not the cause, so files are blamed only above a quarter of the limit.
        let has_files = reading.file_bytes > limit / 4;
        if has_files && let Some(growth) = &self.usage.growth {
            growth.note_excess();
        }
        Some(Event::OutOfMemory { has_files })
    }

    /// Whether the signal could be sent.
    pub fn send(&self, signal: StackSignal) -> bool {
        platform::send(&*self.child, signal)
    }

    /// What the child has printed to standard output and standard error since the last call.
    pub fn printed(&mut self) -> (String, String) {
        (self.stdout.as_mut().map(Capture::take).unwrap_or_default(), self.stderr.take())
    }

    /// Ends the whole group, and returns the rest of what it printed.
    pub fn stop(mut self) -> (String, String) {
        let _ = self.child.start_kill();
        self.printed()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
        // The child may have left its own group.
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.wait();
    }
}
