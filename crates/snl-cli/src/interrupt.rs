//! Ctrl-C ends the program at once, unless there is something to clean up first.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::error::{Error, Result};
use crate::platform;

pub const EXIT_CODE: u8 = 130;

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static MAY_EXIT: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

pub fn listen() {
    // Cleaning up can be blocked, as by a full pipe, so a second Ctrl-C does not wait for it.
    let _ = flag::register_conditional_shutdown(SIGINT, EXIT_CODE.into(), Arc::clone(&PRESSED));
    catch(&[SIGINT, SIGTERM]);
}

fn catch(signals: &[c_int]) {
    for &signal in signals {
        // Without a handler the signal still ends us, so failing to set one is no reason to stop.
        let _ = flag::register(signal, Arc::clone(&PRESSED));
        let _ =
            flag::register_conditional_shutdown(signal, EXIT_CODE.into(), Arc::clone(&MAY_EXIT));
    }
}

/// Runs `work` with Ctrl-C and its like held back, so that it can [`check`] for them and unwind.
/// Only the main thread may call this.
pub fn held<T, E: From<Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    static OTHER_SIGNALS: Once = Once::new();
    OTHER_SIGNALS.call_once(|| catch(&platform::closing_signals()));
    let could_exit = MAY_EXIT.swap(false, SeqCst);
    let result = check().map_err(E::from).and_then(|()| work());
    MAY_EXIT.store(could_exit, SeqCst);
    check()?;
    result
}

pub fn check() -> Result<()> {
    if PRESSED.load(SeqCst) { Err(Error::Interrupted) } else { Ok(()) }
}
