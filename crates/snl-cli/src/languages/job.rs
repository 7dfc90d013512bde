//! What a language is given to build a solution with.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{Launch, Log, Toolchain, words};
use crate::attempt::Attempt;
use crate::call::Call;
use crate::error::{Error, Result};

/// A solution to build. No edit to its code may move a line.
pub struct Job<'a> {
    pub code: &'a str,
    /// The copy of the user's file, among those of the files that go with it.
    pub source: &'a Path,
    /// The user's own file.
    pub original: &'a Path,
    /// The folder that holds the originals of its neighbours, if it may have any.
    pub top: Option<&'a Path>,
    /// The folders of the copy that it may import from, its own first.
    pub folders: &'a [PathBuf],
    /// Whether all in those folders is one student's work.
    pub is_submission: bool,
    /// The folder in which the solution is built. It is run beside `source`.
    pub folder: &'a Path,
    /// The function to call, or `None` for a whole program, which is built as it stands.
    pub call: Option<&'static Call>,
    pub toolchain: &'a Toolchain,
    pub is_confined: bool,
    pub wants_sanitizers: bool,
    pub may_take_shortcut: bool,
    pub memory_mb: u64,
    /// Runs a command within a time limit, which is the build's if none is given.
    pub run_tool: &'a dyn Fn(Command, Option<Duration>) -> Attempt<Log>,
    /// Starts a command beside the build, which succeeds only if a shortcut hides no error.
    pub start_check: &'a dyn Fn(Command) -> Attempt<()>,
}

impl Job<'_> {
    pub(super) fn source_folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    pub(super) fn write(&self, name: impl AsRef<Path>, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(self.folder))
                .and_then(|()| fs::write(&path, text))
        };
        write().map_err(Error::cannot("write into", self.folder))
    }

    /// The toolchain's program with its flags, the words of `line`, and then `more` as they are.
    pub(super) fn command(&self, line: &str, more: &[&OsStr]) -> Command {
        let mut command = Command::new(&self.toolchain.program);
        command.args(words(&self.toolchain.flags)).args(words(line)).args(more);
        command.envs(self.toolchain.environment.clone());
        command
    }

    /// Runs that command in the build folder.
    pub(super) fn tool(&self, line: &str, more: &[&OsStr]) -> Attempt<Log> {
        (self.run_tool)(self.command(line, more), None)
    }

    /// The toolchain's program, and then the words of `line`.
    pub(super) fn interpreted(&self, line: &str) -> Vec<OsString> {
        [vec![self.toolchain.program.clone().into()], words(line)].concat()
    }

    /// How to run what a compiler wrote to `program.exe`.
    pub(super) fn compiled(&self) -> Launch {
        Launch { words: vec![self.folder.join("program.exe").into()], ..Launch::default() }
    }

    /// The size of a garbage collector's heap, so that it collects well before the limit on memory.
    pub(super) fn heap_mb(&self) -> u64 {
        (self.memory_mb - self.memory_mb / 8).saturating_sub(96).max(self.memory_mb / 8).max(8)
    }
}
