//! How a solution is to be run.

use std::time::Duration;

use super::process::Limits;
use crate::formats::Format;
use crate::judges::Site;

const LEAST_BUILD_TIME: Duration = Duration::from_secs(60);
const TIMEOUTS_PER_BUILD: u32 = 30;

#[derive(Clone, Copy)]
pub struct Settings {
    pub timeout: Duration,
    pub memory_mb: u64,
    pub site: Site,
    /// The format in which it reads boards as a whole program, in place of the judge's way.
    pub to: Option<Format>,
    pub has_sanitizers: bool,
    /// Whether a source file is built and run in the sandbox.
    pub is_confined: bool,
    /// Whether a build may take a shortcut that the judge does not.
    pub may_take_shortcut: bool,
    /// How many processes of this program may run at once.
    pub workers: usize,
}

impl Settings {
    pub(super) fn limits(&self, time: Duration) -> Limits {
        Limits { time, memory_mb: self.memory_mb }
    }

    pub(super) fn build_time(&self) -> Duration {
        LEAST_BUILD_TIME.max(TIMEOUTS_PER_BUILD * self.timeout)
    }

    pub(super) fn load_time(&self) -> Duration {
        self.build_time() / 3
    }

    /// How a whole program is given boards.
    pub(super) fn format(&self) -> Format {
        self.to.unwrap_or(self.site.format)
    }
}
