//! The temporary folder in which a solution is built and run. Our own files are at its top, and the
//! copy of the user's is in `work`.

use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::leftovers::Leftover;
use super::process::{Event, Limits, Process};
use super::sandbox::Reach;
use crate::attempt::{Attempt, Problem};
use crate::error::{Error, Result};
use crate::languages::Log;
use crate::platform;

pub const BUILD_MEMORY_MB: u64 = 4096;

/// A folder that is deleted when it is dropped.
pub struct Folder {
    temporary: TempDir,
    _leftover: Leftover,
}

impl Folder {
    pub fn new() -> Result<Self> {
        let temporary =
            platform::private_folder().map_err(Error::cannot("write into", env::temp_dir()))?;
        Ok(Self { _leftover: Leftover::folder(temporary.path()), temporary })
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn work(&self) -> PathBuf {
        self.path().join("work")
    }

    /// Starts a tool or the solution here, where anything that it leaves will go too.
    pub fn start(
        &self,
        mut command: Command,
        reach: Reach,
        stdin: Stdio,
        keeps_stdout: bool,
    ) -> Attempt<Process> {
        let name = command.get_program().to_owned();
        command.env("TMPDIR", self.path());
        Process::start(command, reach, stdin, keeps_stdout).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Problem::MissingTool(name).into(),
            _ => Error::cannot("run", name)(error).into(),
        })
    }

    pub fn run_tool(&self, mut command: Command, reach: Reach, time: Duration) -> Attempt<Log> {
        command.current_dir(self.path());
        let mut process = self.start(command, reach, Stdio::null(), true)?;
        let limits = Limits { time, memory_mb: BUILD_MEMORY_MB };
        match process.wait(limits, None)? {
            Event::Exit(status) => {
                let (stdout, stderr) = process.stop();
                Ok(Log { succeeded: status.success(), text: stdout + &stderr })
            }
            Event::OutOfMemory { .. } => {
                Err(Problem::BuildMemory { limit_mb: BUILD_MEMORY_MB }.into())
            }
            Event::Timeout | Event::Line(_) => Err(Problem::BuildTime(time).into()),
        }
    }
}
