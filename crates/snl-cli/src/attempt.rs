//! Why a solution did not run, and what else was noticed about it. `report` has the words.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::Duration;

use snl_gen::Judge;

use crate::call::Call;
use crate::cause::Cause;
use crate::error::Error;

/// The result of any work with a solution.
pub type Attempt<T> = Result<T, RunError>;

/// What ends the work with a solution early.
pub enum RunError {
    /// A result, which the user is told as any other is.
    NotRun(Box<NotRun>),
    Other(Error),
}

/// A solution that cannot be given boards.
#[derive(Clone)]
pub struct NotRun {
    pub problem: Problem,
    /// What the compiler or the loader said.
    pub log: String,
    /// The words of the error, out of the log.
    pub cause: Option<String>,
    /// The line of the user's file at which it failed.
    pub line: Option<u32>,
    pub notes: Vec<Note>,
}

#[derive(Clone)]
pub enum Problem {
    Build,
    BuildTime(Duration),
    BuildMemory {
        limit_mb: u64,
    },
    Load,
    LoadTime(Duration),
    LoadMemory {
        limit_mb: u64,
        has_files: bool,
    },
    /// The solution's files have taken it past the limit on memory, so it is not started again.
    WritesTooMuch {
        limit_mb: u64,
    },
    /// The solution failed in the sandbox because the system refused it something.
    Refused,
    ExitsWhileLoading,
    NoFunction(&'static Call),
    /// The function takes `self`.
    OutsideClass,
    /// The function's class has no constructor without parameters.
    NeedsArguments,
    NoMain,
    /// The solution needs this library or dialect, which the judge has and we do not.
    NotProvided(&'static str),
    OtherJudge {
        function: &'static str,
        judge: Judge,
    },
    UnsupportedFunction {
        function: &'static str,
        site: &'static str,
    },
    NotCallable {
        language: &'static str,
        call: &'static Call,
    },
    /// A whole program was wanted, and the file has only the judge's function.
    OnlyFunction,
    MissingTool(OsString),
    OldNode {
        language: &'static str,
        needed: &'static str,
        found: String,
    },
    /// The control failed too, in this way.
    BrokenToolchain {
        language: &'static str,
        control: Box<Problem>,
    },
    /// The control failed in the sandbox, and passed outside it.
    BrokenInSandbox {
        language: &'static str,
    },
    /// The ways in which a control that has loaded can fail.
    ControlCrashes(Cause),
    ControlTimesOut,
    ControlIsWrong,
    /// The message of an error of our own, which must not cost a class its other marks.
    Trouble(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Blame {
    Solution,
    /// The solution may be right, but needs something that we cannot give it, or another judge.
    Unsupported,
    Toolchain,
}

#[derive(Clone, PartialEq)]
pub enum Note {
    /// The file was cut to these lines, which an editor has marked.
    CutToMarkers(RangeInclusive<u32>),
    MayLackReturn {
        line: u32,
    },
    OlderToolchain {
        ours: String,
        judges: String,
    },
    NamesInputFile(String),
    /// The function was tested though its file failed to load, in this way.
    FailedLoad {
        line: Option<u32>,
        error: Option<String>,
    },
    /// The function was tested before this problem came to light, and passed so many boards.
    AnswersWereRight {
        boards: u64,
    },
    /// The files that it names are past these limits, and so were not all copied.
    TooManyNeighbours {
        files: usize,
        mb: u64,
    },
    /// The file was built with none of the files beside it.
    BuiltAlone,
    /// A line of output that is no answer.
    ExtraLine(String),
}

/// `None` in place of a solution that was not run. Any other error stays one.
pub fn unless_not_run<T>(attempt: Attempt<T>) -> Attempt<Option<T>> {
    match attempt {
        Ok(value) => Ok(Some(value)),
        Err(RunError::NotRun(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether a tool states an error on this line, and does not only name a file or a function so.
pub fn is_error(line: &str) -> bool {
    line.contains("error: ") || line.contains("Error: ") || line.starts_with("error[")
}

impl NotRun {
    pub fn new(problem: Problem, log: String) -> Self {
        let error = log.lines().find(|line| is_error(line));
        let cause = error.map(|line| line.split_once("error: ").map_or(line, |(_, cause)| cause));
        Self { problem, cause: cause.map(str::to_owned), log, line: None, notes: Vec::new() }
    }

    pub fn blame(&self) -> Blame {
        match self.problem {
            Problem::Build
            | Problem::BuildTime(_)
            | Problem::BuildMemory { .. }
            | Problem::Load
            | Problem::LoadTime(_)
            | Problem::LoadMemory { .. }
            | Problem::ExitsWhileLoading
            | Problem::NoFunction(_)
            | Problem::OutsideClass
            | Problem::NeedsArguments
            | Problem::NoMain => Blame::Solution,
            Problem::NotProvided(_)
            | Problem::OtherJudge { .. }
            | Problem::UnsupportedFunction { .. }
            | Problem::NotCallable { .. }
            | Problem::WritesTooMuch { .. }
            | Problem::Refused
            | Problem::OnlyFunction => Blame::Unsupported,
            Problem::MissingTool(_)
            | Problem::OldNode { .. }
            | Problem::BrokenToolchain { .. }
            | Problem::BrokenInSandbox { .. }
            | Problem::ControlCrashes(_)
            | Problem::ControlTimesOut
            | Problem::ControlIsWrong
            | Problem::Trouble(_) => Blame::Toolchain,
        }
    }
}

impl From<NotRun> for RunError {
    fn from(not_run: NotRun) -> Self {
        Self::NotRun(Box::new(not_run))
    }
}

impl From<Problem> for RunError {
    fn from(problem: Problem) -> Self {
        NotRun::new(problem, String::new()).into()
    }
}

impl From<Error> for RunError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}
