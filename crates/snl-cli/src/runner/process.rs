//! A child that cannot hang us, fill the machine's memory or outlive us.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::capture::Capture;
use super::usage::Usage;
use crate::error::{Error, Result};
use crate::{interrupt, platform};

/// How often a wait looks at the child's memory and for Ctrl-C.
const TICK: Duration = Duration::from_millis(8);
/// A child that has had no processor time for this long is asleep, and not just crowded out.
const ASLEEP: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// A child that is working, but not getting a whole processor, may take this many times longer.
    pub stretch: u32,
    pub memory_mb: u64,
}

pub enum Event {
    Line(String),
    Exit(ExitStatus),
    Timeout,
    OutOfMemory,
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    stdout: Option<Capture>,
    stderr: Capture,
    usage: Usage,
    last_reading: Instant,
}

/// The time that one wait has used.
struct Clock {
    began: Instant,
    processor_time: Duration,
    last_worked: Instant,
}

impl Clock {
    fn new() -> Self {
        Self { began: Instant::now(), processor_time: Duration::ZERO, last_worked: Instant::now() }
    }

    fn has_run_out(&self, limits: Limits) -> bool {
        let elapsed = self.began.elapsed();
        let was_crowded_out = self.processor_time < limits.time
            && self.last_worked.elapsed() < ASLEEP * limits.stretch.div_ceil(8);
        elapsed >= if was_crowded_out { limits.time * limits.stretch } else { limits.time }
    }
}

impl Process {
    /// Starts `command` in a process group of its own.
    pub fn start(mut command: Command, keeps_stdout: bool) -> io::Result<Self> {
        let (stderr, their_stderr) = Capture::new()?;
        let (stdout, their_stdout) = keeps_stdout.then(Capture::new).transpose()?.unzip();
        command.stdout(their_stdout.map_or_else(Stdio::null, Stdio::from)).stderr(their_stderr);
        let mut command = CommandWrap::from(command);
        platform::in_own_group(&mut command);
        let child = command.spawn()?;
        Ok(Self {
            usage: Usage::of(child.id()),
            child,
            stdout,
            stderr,
            last_reading: Instant::now(),
        })
    }

    /// Waits for one of `lines`, or for the end. The clock starts once `has_started` is true.
    pub fn wait(
        &mut self,
        limits: Limits,
        mut lines: Option<&Receiver<String>>,
        mut has_started: impl FnMut() -> bool,
    ) -> Result<Event> {
        let mut clock = Clock::new();
        let mut nap = Duration::from_micros(100);
        loop {
            interrupt::check()?;
            if self.last_reading.elapsed() >= TICK {
                let reading = self.usage.read();
                self.last_reading = Instant::now();
                if reading.resident_bytes > limits.memory_mb << 20 {
                    return Ok(Event::OutOfMemory);
                } else if !reading.processor_time.is_zero() {
                    clock.processor_time += reading.processor_time;
                    clock.last_worked = Instant::now();
                }
            }
            match lines.map(|lines| lines.recv_timeout(TICK)) {
                Some(Ok(line)) => return Ok(Event::Line(line)),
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
                return Ok(last_line.map_or(Event::Exit(status), Event::Line));
            } else if !has_started() {
                clock = Clock::new();
            } else if clock.has_run_out(limits) {
                return Ok(Event::Timeout);
            }
        }
    }

    /// What it has printed to standard output and standard error since the last call.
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
