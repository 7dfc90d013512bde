//! Standard output, standard error, files, and the wording that messages share.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anstream::AutoStream;

use crate::error::{Error, Result};
use crate::interrupt;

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

/// Writes all of a file or none of it.
pub fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        // A device or a pipe must not be replaced.
        return fs::write(path, contents).map_err(Error::cannot("write", path));
    }
    let replace = || -> io::Result<()> {
        let folder = target.parent().unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |at| fs::File::create_new(at))?;
        draft.write_all(contents.as_bytes())?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    interrupt::held(|| replace().map_err(Error::cannot("write", path)))
}
