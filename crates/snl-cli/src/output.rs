//! Standard output and standard error.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::AutoStream;

use crate::error::Result;

/// Buffered standard output. It is shared, so that the reader can flush it before waiting.
pub struct Output(RefCell<BufWriter<StdoutLock<'static>>>);

impl Output {
    pub fn new() -> Self {
        Self(RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout().lock())))
    }

    /// Prints text for people, in colour only on a terminal.
    pub fn show(&self, text: impl Display) -> Result<()> {
        self.0.borrow_mut().flush()?;
        let mut stream = BufWriter::new(AutoStream::auto(io::stdout()));
        write!(stream, "{text}")?;
        Ok(stream.flush()?)
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

/// Prints a line to standard error, which may be closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
