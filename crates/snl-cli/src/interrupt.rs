//! Ctrl-C ends the program at once, unless there is something to clean up first.

use std::process;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::error::{Error, Result};

pub const EXIT_CODE: u8 = 130;

static PRESSED: AtomicBool = AtomicBool::new(false);
static HOLDS: AtomicUsize = AtomicUsize::new(0);

pub fn listen() {
    // Without a handler the signal still ends us, so failing to set one is no reason to stop.
    let _ = ctrlc::set_handler(|| {
        PRESSED.store(true, SeqCst);
        if HOLDS.load(SeqCst) == 0 {
            process::exit(EXIT_CODE.into());
        }
    });
}

/// Runs `work` with Ctrl-C held back, so that it can [`check`] for it and unwind.
pub fn held<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    HOLDS.fetch_add(1, SeqCst);
    let result = check().and_then(|()| work());
    HOLDS.fetch_sub(1, SeqCst);
    check().and(result)
}

pub fn check() -> Result<()> {
    if PRESSED.load(SeqCst) { Err(Error::Interrupted) } else { Ok(()) }
}
