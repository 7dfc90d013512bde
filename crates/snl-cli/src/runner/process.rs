//! A child that cannot hang us, fill our memory or outlive us. All platform code is here.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::error::{Error, Result};
use crate::interrupt;

/// How often a wait looks up to see whether anything else has happened.
const TICK: Duration = Duration::from_millis(10);
/// How long a pipe may stay open after the group has ended. Only a process that left it can do so.
const LINGER: Duration = Duration::from_millis(500);
const LONGEST_LINE: u64 = 1024;
const KEPT_ERRORS: usize = 1 << 16;

/// Which output matters. The rest is read and dropped.
pub enum Keep {
    /// The lines that begin with this tag, without it, and the end of standard error.
    Tagged(String),
    /// The last line that is not blank, and the end of standard error.
    Last,
    /// The start of standard error: a compiler's first errors are the ones to fix.
    FirstErrors,
}

pub enum Event {
    Line(String),
    Exit(ExitStatus),
    Timeout,
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    lines: Receiver<String>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when standard error has ended.
    errors_open: Receiver<()>,
}

impl Process {
    /// Starts `command` in a process group of its own.
    pub fn start(mut command: Command, keep: Keep) -> io::Result<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;

        let (stdout, stderr) = (child.stdout().take(), child.stderr().take());
        let from_start = matches!(keep, Keep::FirstErrors);
        let (line_sender, lines) = mpsc::sync_channel(16);
        thread::spawn(move || stdout.map(|stdout| read_lines(stdout, &keep, &line_sender)));
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let (kept, (open, errors_open)) = (Arc::clone(&errors), mpsc::channel());
        thread::spawn(move || {
            let _open = open;
            stderr.map(|stderr| read_errors(stderr, from_start, &kept))
        });
        Ok(Self { child, lines, errors, errors_open })
    }

    pub fn stdin(&mut self) -> Option<&mut ChildStdin> {
        self.child.stdin().as_mut()
    }

    /// Waits for a kept line or the exit. Every kept line comes before the exit.
    pub fn next(&mut self, limit: Duration) -> Result<Event> {
        let (began, mut nap) = (Instant::now(), Duration::from_micros(20));
        loop {
            interrupt::check()?;
            let closed = match self.lines.recv_timeout(TICK.min(limit)) {
                Ok(line) => return Ok(Event::Line(line)),
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            if let Some(status) = self.child.try_wait().map_err(Error::new)? {
                // What it started may still hold the pipe open.
                let _ = self.child.start_kill();
                return Ok(self
                    .lines
                    .recv_timeout(LINGER)
                    .map_or(Event::Exit(status), Event::Line));
            }
            if began.elapsed() >= limit {
                return Ok(Event::Timeout);
            }
            if closed {
                thread::sleep(nap);
                nap = TICK.min(nap * 2);
            }
        }
    }

    /// Ends the whole group, and returns what was kept of its standard error.
    pub fn stop(mut self) -> String {
        let _ = self.child.start_kill();
        let _ = self.errors_open.recv_timeout(LINGER);
        let bytes = self.errors.lock().map(|kept| Vec::from(kept.clone())).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        text.chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
        // Not for ever: the child may have left its own group.
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.wait();
    }
}

fn read_lines(stdout: impl Read, keep: &Keep, sender: &SyncSender<String>) -> io::Result<()> {
    let mut stdout = BufReader::with_capacity(1 << 16, stdout);
    let (mut line, mut last) = (Vec::new(), Vec::new());
    let send = |line: &[u8]| {
        sender.send(String::from_utf8_lossy(line).trim().to_owned()).map_err(io::Error::other)
    };
    while stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            stdout.skip_until(b'\n')?;
            line.extend("…".bytes());
        }
        match keep {
            Keep::Tagged(tag) => line.strip_prefix(tag.as_bytes()).map_or(Ok(()), send)?,
            Keep::Last if line.trim_ascii().is_empty() => {}
            Keep::Last => std::mem::swap(&mut line, &mut last),
            Keep::FirstErrors => {}
        }
        line.clear();
    }
    if last.is_empty() { Ok(()) } else { send(&last) }
}

fn read_errors(mut stderr: impl Read, from_start: bool, kept: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; 1 << 13];
    while let Ok(count @ 1..) = stderr.read(&mut chunk)
        && let Ok(mut kept) = kept.lock()
    {
        kept.extend(&chunk[..count]);
        if from_start {
            kept.truncate(KEPT_ERRORS);
        } else {
            let excess = kept.len().saturating_sub(KEPT_ERRORS);
            kept.drain(..excess);
        }
    }
}
