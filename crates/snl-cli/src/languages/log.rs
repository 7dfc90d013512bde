//! What a compiler or another tool printed.

use std::path::PathBuf;

use crate::attempt::{Attempt, NotRun, Note, Problem};

/// How a compiler or other tool ended, and all that it printed.
pub struct Log {
    pub succeeded: bool,
    pub text: String,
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
