//! What a language is given to build a solution with.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{Attempt, Call, Launch, NotRun, Note, Problem, Toolchain, words};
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
    /// Where it is built. It is run beside `source`.
    pub folder: &'a Path,
    /// `None` for a whole program, which is built as it stands.
    pub call: Option<&'static Call>,
    pub toolchain: &'a Toolchain,
    pub is_confined: bool,
    pub wants_sanitizers: bool,
    pub may_take_shortcut: bool,
    pub memory_mb: u64,
    /// Runs a command within a time limit, which is the build's if none is given.
    pub run_tool: &'a dyn Fn(Command, Option<Duration>) -> Attempt<Log>,
}

/// How a compiler or other tool ended, and all that it printed.
pub struct Log {
    pub succeeded: bool,
    pub text: String,
}

impl Job<'_> {
    pub(super) fn beside(&self) -> &Path {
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

    /// Runs the toolchain's program in the build folder, with the words of `line` and then `more`
    /// as they are.
    pub(super) fn tool(&self, line: &str, more: &[&OsStr]) -> Attempt<Log> {
        let mut command = Command::new(&self.toolchain.program);
        command.args(words(&self.toolchain.flags)).args(words(line)).args(more);
        command.envs(self.toolchain.environment.clone());
        (self.run_tool)(command, None)
    }

    /// The toolchain's program, and then the words of `line`.
    pub(super) fn interpreted(&self, line: &str) -> Vec<OsString> {
        [vec![self.toolchain.program.clone().into()], words(line)].concat()
    }

    /// How to run what a compiler wrote to `program.exe`.
    pub(super) fn compiled(&self) -> Launch {
        Launch { words: vec![self.folder.join("program.exe").into()], ..Launch::default() }
    }

    /// For a garbage collector, so that it collects well before the process reaches the limit.
    pub(super) fn heap_mb(&self) -> u64 {
        (self.memory_mb - self.memory_mb / 8).saturating_sub(96).max(self.memory_mb / 8).max(8)
    }
}

impl Log {
    /// The lines that are absolute paths. A launcher may print warnings among them.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let lines = self.text.lines().filter(|_| self.succeeded).map(PathBuf::from);
        lines.filter(|path| path.is_absolute()).collect()
    }

    /// A note if the first number on a line that starts with `label` is below `judges`.
    pub(super) fn older_than(&self, label: &str, name: &str, judges: &str) -> Option<Note> {
        let ours = self.version_below(label, judges)?;
        Some(Note::OlderToolchain { ours: format!("{name} {ours}"), judges: judges.to_owned() })
    }

    /// The first number on a line that starts with `label`, if it is below `least`.
    pub(super) fn version_below(&self, label: &str, least: &str) -> Option<&str> {
        let numbers = |text: &str| -> Vec<u32> { text.split('.').flat_map(str::parse).collect() };
        let line = self.text.lines().find_map(|line| line.strip_prefix(label))?;
        let mut runs = line.split(|c: char| !c.is_ascii_digit() && c != '.');
        runs.find(|run| !numbers(run).is_empty()).filter(|ours| numbers(ours) < numbers(least))
    }

    /// A tool that failed is a failed build.
    pub(super) fn checked(self) -> Attempt<Self> {
        if self.succeeded { Ok(self) } else { Err(NotRun::new(Problem::Build, self.text).into()) }
    }
}
