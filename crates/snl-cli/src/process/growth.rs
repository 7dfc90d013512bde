//! How much a folder has grown, so that one solution cannot fill the disk that others need.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::platform;

/// The pause after a walk is this many times as long as the walk, so that walking costs little.
const PAUSE_FACTOR: u32 = 20;
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// What an empty file counts as, since a disk has room for only so many.
const LEAST_BYTES: u64 = 4096;

pub struct Growth {
    folder: PathBuf,
    bytes_at_start: u64,
    last_walk: Mutex<Walk>,
    has_had_excess: AtomicBool,
}

struct Walk {
    bytes: u64,
    next_due: Instant,
}

impl Growth {
    pub fn from_now(folder: &Path) -> Self {
        let walk = Walk::through(folder);
        Self {
            folder: folder.to_owned(),
            bytes_at_start: walk.bytes,
            last_walk: Mutex::new(walk),
            has_had_excess: AtomicBool::new(false),
        }
    }

    /// Records that the files have taken a process past its limit on memory.
    pub(super) fn note_excess(&self) {
        self.has_had_excess.store(true, Ordering::Relaxed);
    }

    /// Whether the files are past this limit by themselves, or have ever taken a process past its own.
    pub fn is_too_large(&self, limit_mb: u64) -> bool {
        self.has_had_excess.load(Ordering::Relaxed) || self.bytes() > limit_mb << 20
    }

    pub(super) fn bytes(&self) -> u64 {
        let mut walk = self.last_walk.lock().expect("no panic holds the lock");
        if Instant::now() >= walk.next_due {
            *walk = Walk::through(&self.folder);
        }
        walk.bytes.saturating_sub(self.bytes_at_start)
    }
}

impl Walk {
    fn through(folder: &Path) -> Self {
        let began = Instant::now();
        let mut bytes: u64 = 0;
        for entry in WalkDir::new(folder) {
            bytes = bytes.saturating_add(match entry.and_then(|entry| entry.metadata()) {
                Ok(facts) => platform::disk_bytes(&facts).max(LEAST_BYTES),
                Err(error) if is_hiding_place(&error) => u64::MAX,
                Err(_) => 0,
            });
        }
        let pause = (PAUSE_FACTOR * began.elapsed()).min(LONGEST_PAUSE);
        Self { bytes, next_due: Instant::now() + pause }
    }
}

/// Whether the error is for a folder that cannot be listed, and so may hold any amount. Windows
/// gives the same error for a file that is only being deleted.
fn is_hiding_place(error: &walkdir::Error) -> bool {
    let kind = error.io_error().map(std::io::Error::kind);
    cfg!(unix) && matches!(kind, Some(ErrorKind::PermissionDenied | ErrorKind::InvalidFilename))
}
