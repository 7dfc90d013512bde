//! One output stream of a child, read all the time and kept within a bound.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{mem, thread};

/// How many bytes are kept of a stream's start, and how many of its end.
pub const KEPT_BYTES: usize = 32 << 10;

pub struct Capture {
    /// Our own way into the pipe. A mark written there comes out after all that the child has
    /// printed so far, whatever it has done with its end.
    pipe: PipeWriter,
    mark: Vec<u8>,
    texts: Receiver<String>,
}

impl Capture {
    /// A new capture, and the end of its pipe that the child is to write to.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (reader, pipe) = io::pipe()?;
        let mark = format!("\0{:016x}", RandomState::new().hash_one(())).into_bytes();
        let (sender, texts) = mpsc::channel();
        let sought = mark.clone();
        thread::Builder::new().spawn(move || read(reader, &sought, &sender))?;
        Ok((Self { pipe: pipe.try_clone()?, mark, texts }, pipe))
    }

    /// What has been printed since the last call.
    pub fn take(&mut self) -> String {
        // A child may have set the pipe not to block. So short a write is never split.
        while let Err(error) = self.pipe.write_all(&self.mark) {
            if error.kind() != io::ErrorKind::WouldBlock {
                return String::new();
            }
            thread::yield_now();
        }
        self.texts.recv().unwrap_or_default()
    }
}

fn read(mut pipe: PipeReader, mark: &[u8], sender: &Sender<String>) {
    let mut excerpt = Excerpt::default();
    let mut chunk = vec![0; 1 << 16];
    let mut pending: Vec<u8> = Vec::new();
    while let Ok(count @ 1..) = pipe.read(&mut chunk) {
        pending.extend(&chunk[..count]);
        let may_have_mark = pending.contains(&mark[0]);
        if may_have_mark
            && let Some(at) = pending.windows(mark.len()).position(|bytes| bytes == mark)
        {
            excerpt.add(&pending[..at]);
            let _ = sender.send(mem::take(&mut excerpt).into_text());
            pending.drain(..at + mark.len());
        }
        // The last few bytes may be the start of a mark.
        let settled = pending.len().saturating_sub(mark.len());
        excerpt.add(&pending[..settled]);
        pending.drain(..settled);
    }
}

#[derive(Default)]
struct Excerpt {
    start: Vec<u8>,
    end: VecDeque<u8>,
    dropped: usize,
}

impl Excerpt {
    fn add(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.start.len()));
        self.start.extend(first);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(KEPT_BYTES);
        self.end.drain(..excess);
        self.dropped += excess;
    }

    fn into_text(mut self) -> String {
        if self.dropped > 0 {
            self.start.extend(format!("\n[… {} bytes left out …]\n", self.dropped).bytes());
        }
        self.start.extend(self.end);
        String::from_utf8_lossy(&self.start).into_owned()
    }
}
