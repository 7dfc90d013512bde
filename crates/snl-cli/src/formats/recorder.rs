use std::io::{self, Read};

/// No more of an input is kept to find its format.
pub const MOST_BYTES: usize = 1 << 20;

/// Keeps the start of what is read through it.
pub struct Recorder<R> {
    source: R,
    pub bytes: Vec<u8>,
    pub has_ended: bool,
}

impl<R: Read> Recorder<R> {
    pub fn new(source: R) -> Self {
        Self { source, bytes: Vec::new(), has_ended: false }
    }

    /// Reads on to the end, and gives all of the input if it is short.
    pub fn whole(&mut self) -> Option<&[u8]> {
        if !self.has_ended && self.bytes.len() < MOST_BYTES {
            io::copy(&mut self.by_ref().take(MOST_BYTES as u64), &mut io::sink()).ok()?;
        }
        (self.has_ended && self.bytes.len() < MOST_BYTES).then_some(&self.bytes)
    }
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.bytes.extend(&buffer[..length.min(MOST_BYTES - self.bytes.len())]);
        self.has_ended |= length == 0;
        Ok(length)
    }
}
