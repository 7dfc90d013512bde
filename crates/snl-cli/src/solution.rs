//! Builds a solution, gives it boards, and returns its replies. It solves no board.
//!
//! From the top down: `load` makes a [`Program`] of a file, and `blame` and `control` say whether
//! a failure is the solution's own. A program is a `function` or a `whole` program, each of which
//! has its own `subject`, the only thing that a diagnosis sees. `outcome` says how a board went,
//! and `build` and `copy` turn a source file into something that can be started. `edits` looks for
//! a change that mends a solution.

mod blame;
mod build;
mod control;
mod copy;
mod edits;
mod function;
mod load;
mod outcome;
mod subject;
mod whole;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::attempt::{Attempt, Note};
use crate::call::Call;
use crate::formats::Format;
use crate::judges::Site;
use crate::process::Limits;
pub use blame::check_failure;
use build::{Build, Source};
pub use edits::{Edit, EditSearch};
use function::Function;
pub use load::{load, rejection};
pub use outcome::{Outcome, Reply};
#[cfg(test)]
pub use subject::Processes;
pub use subject::{Detail, Profile, Run, Subject};
use whole::Whole;

const LEAST_BUILD_TIME: Duration = Duration::from_secs(60);
const TIMEOUTS_PER_BUILD: u32 = 30;

/// A solution that is ready for boards.
pub enum Program {
    Function(Box<Function>),
    Whole(Box<Whole>),
}

impl Program {
    pub fn from_command(words: &[OsString], settings: Settings) -> Self {
        Self::Whole(Box::new(Whole::of_command(words, settings)))
    }

    /// Builds the source, and loads it if it is a function. With no `call`, it is a whole program.
    fn from_source(
        source: Source,
        call: Option<&'static Call>,
        settings: Settings,
    ) -> Attempt<Self> {
        let build = Build::new(source, call, &settings)?;
        Ok(match call {
            Some(call) => Self::Function(Box::new(Function::load(build, call)?)),
            None => Self::Whole(Box::new(Whole::of_build(build))),
        })
    }

    pub fn subject(&self) -> Box<dyn Subject + '_> {
        match self {
            Self::Function(function) => Box::new(function.subject()),
            Self::Whole(whole) => Box::new(whole.subject()),
        }
    }

    /// What has been noticed that may explain a failure.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = self.build().map(Build::notes).unwrap_or_default();
        if let Self::Whole(whole) = self {
            notes.extend(whole.record().extra_line.clone().map(Note::ExtraLine));
        }
        notes
    }

    /// The language's name, if the judge has sanitizers and its compiler has none that work.
    pub fn lacks_sanitizers(&self) -> Option<&'static str> {
        self.build().filter(|build| build.launch.lacks_sanitizers).map(|build| build.language.name)
    }

    /// A command has no build.
    fn build(&self) -> Option<&Build> {
        match self {
            Self::Function(function) => Some(&function.build),
            Self::Whole(whole) => whole.build(),
        }
    }
}

/// Where a source file is, and which other files go with it.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    pub neighbours: Neighbours,
}

/// The other files that a solution may use.
#[derive(Clone, PartialEq)]
pub enum Neighbours {
    /// The solution may use none, as on the judge, since the files beside it may be other people's.
    None,
    /// The source files in and below its folder that it names, directly or through another.
    Named,
    /// All of one student's work, which is in this folder.
    Submission(PathBuf),
}

impl Place {
    pub fn new(path: &Path, neighbours: Neighbours) -> Self {
        Self { path: path.to_owned(), neighbours }
    }

    /// A student's file is named from the top of their work.
    pub fn name(&self) -> &Path {
        match &self.neighbours {
            Neighbours::Submission(root) => self.path.strip_prefix(root).unwrap_or(&self.path),
            Neighbours::None | Neighbours::Named => &self.path,
        }
    }
}

/// How a solution is to be run.
#[derive(Clone, Copy)]
pub struct Settings {
    pub timeout: Duration,
    pub memory_mb: u64,
    pub site: Site,
    /// The format in which the solution reads boards as a whole program, in place of the judge's way.
    pub to: Option<Format>,
    pub has_sanitizers: bool,
    /// Whether a source file is built and run in the sandbox.
    pub is_confined: bool,
    /// Whether a build may take a shortcut that the judge does not.
    pub may_take_shortcut: bool,
    /// Whether to check a shortcut beside the build, so that a pass need not wait long for that.
    pub checks_shortcut: bool,
    /// How many processes of this program may run at once.
    pub workers: usize,
}

impl Settings {
    fn limits(&self, time: Duration) -> Limits {
        Limits { time, memory_mb: self.memory_mb }
    }

    fn build_time(&self) -> Duration {
        LEAST_BUILD_TIME.max(TIMEOUTS_PER_BUILD * self.timeout)
    }

    fn load_time(&self) -> Duration {
        self.build_time() / 3
    }

    /// How a whole program is given boards.
    fn format(&self) -> Format {
        self.to.unwrap_or(self.site.format)
    }
}
