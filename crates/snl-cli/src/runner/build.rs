//! A solution built in a temporary folder, and its messages put in the user's terms.

use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::place::Place;
use super::process::{Event, Limits, Process};
use super::reply::Line;
use super::run::Detail;
use super::settings::Settings;
use crate::error::Error;
use crate::languages::{
    Attempt, COPY, Call, DRIVER, Job, Language, Launch, Log, NotRun, Problem, RunError, lines_named,
};
use crate::platform;
use crate::text::shown;

pub const BUILD_MEMORY_MB: u64 = 4096;

/// A source file that has been read.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub place: &'a Place,
    pub language: &'static Language,
    pub code: &'a str,
}

/// Its folder goes when it does.
pub struct Build {
    pub language: &'static Language,
    pub place: Place,
    /// `None` for a whole program.
    pub call: Option<&'static Call>,
    pub launch: Launch,
    pub code: String,
    pub settings: Settings,
    folder: TempDir,
}

impl Build {
    pub fn new(source: Source, call: Option<&'static Call>, settings: &Settings) -> Attempt<Self> {
        let Source { place, language, code } = source;
        let folder = platform::private_folder()
            .map_err(Error::cannot("write into", std::env::temp_dir()))?;
        let mut build = Self {
            language,
            place: place.clone(),
            call,
            launch: Launch::default(),
            code: code.to_owned(),
            settings: *settings,
            folder,
        };
        if call.is_none() {
            platform::link_standard_input(build.folder())
                .map_err(Error::cannot("write into", build.folder()))?;
        }
        build.launch = match build.with_job(language.build) {
            Err(RunError::NotRun(NotRun { problem: Problem::Build, log, .. })) => {
                return Err(build.failure(Problem::Build, &log).into());
            }
            built => built?,
        };
        Ok(build)
    }

    pub fn source(&self) -> Source<'_> {
        Source { place: &self.place, language: self.language, code: &self.code }
    }

    /// Lets one of the language's functions run its tools here.
    pub fn with_job<T>(&self, work: fn(&Job) -> Attempt<T>) -> Attempt<T> {
        let settings = &self.settings;
        let cannot_read = || Error::cannot("read", self.place.name());
        work(&Job {
            code: &self.code,
            source: &path::absolute(&self.place.path).map_err(cannot_read())?,
            folders: &self.place.folders().map_err(cannot_read())?,
            is_submission: self.place.root.is_some(),
            folder: self.folder(),
            call: self.call,
            wants_sanitizers: settings.has_sanitizers,
            memory_mb: settings.memory_mb,
            run_tool: &|command, time| {
                self.run_tool(command, time.unwrap_or(settings.build_time()))
            },
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self, detail: Detail) -> Command {
        let mut command = Command::new(&self.launch.words[0]);
        command.args(&self.launch.words[1..]).envs(self.launch.environment.clone());
        if detail != Detail::Reply {
            command.envs(self.launch.when_watched.clone()).env("SNL_WATCHED", "1");
        }
        command
    }

    /// Starts a tool or the solution in the folder, where anything that it leaves will go too.
    pub fn start(&self, mut command: Command, keeps_stdout: bool) -> Attempt<Process> {
        let name = command.get_program().to_owned();
        command.current_dir(self.folder()).env("TMPDIR", self.folder());
        Process::start(command, keeps_stdout).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Problem::MissingTool(name).into(),
            _ => Error::cannot("run", name)(error).into(),
        })
    }

    fn run_tool(&self, mut command: Command, time: Duration) -> Attempt<Log> {
        command.stdin(Stdio::null());
        let mut process = self.start(command, true)?;
        let limits = Limits { time, memory_mb: BUILD_MEMORY_MB };
        match process.wait(limits, None)? {
            Event::Exit(status) => {
                let (stdout, stderr) = process.stop();
                Ok(Log { succeeded: status.success(), text: stdout + &stderr })
            }
            Event::OutOfMemory => Err(Problem::BuildMemory { limit_mb: BUILD_MEMORY_MB }.into()),
            Event::Timeout | Event::Line(_) => Err(Problem::BuildTime(time).into()),
        }
    }

    pub fn line(&self, number: u32) -> Option<Line> {
        let text = self.code.lines().nth((number as usize).checked_sub(1)?)?;
        Some((number, text.trim().to_owned()))
    }

    /// A failure to build or load, with what the compiler or the language said.
    pub fn failure(&self, problem: Problem, log: &str) -> NotRun {
        let crash = (self.language.find_crash)(log).filter(|_| !self.launch.words.is_empty());
        let log = &log[crash.as_ref().map_or(0, |crash| crash.start)..];
        let errors = log.lines().filter(|line| line.contains("error"));
        let line = crash
            .and_then(|crash| crash.line)
            .or(errors.flat_map(lines_named).next())
            .or(lines_named(log).next());
        let problem = self.not_provided(log).map_or(problem, Problem::NotProvided);
        NotRun { line, ..NotRun::new(problem, self.in_users_terms(log)) }
    }

    /// What the message shows that the judge has and we lack.
    pub fn not_provided(&self, message: &str) -> Option<&'static str> {
        let mut signs = self.language.not_provided.iter();
        signs.find(|(sign, _)| message.contains(sign)).map(|&(_, what)| what)
    }

    /// Puts the user's file where a message has our copy, and drops the lines about our driver.
    pub fn in_users_terms(&self, message: &str) -> String {
        let is_ours = |line: &str| {
            [DRIVER, "snl.Driver", "internal.reflect", "reflect.Method"]
                .iter()
                .any(|name| line.contains(name))
        };
        let theirs: String = message.split_inclusive('\n').filter(|line| !is_ours(line)).collect();
        let copy = format!("{COPY}.{}", self.language.extensions[0]);
        let folders = [Some(self.folder()), self.place.root.as_deref()].into_iter().flatten();
        folders
            .fold(theirs, |text, folder| text.replace(&folder.join("").display().to_string(), ""))
            .replace(&format!("./{copy}"), &copy)
            .replace("snl_unused_main", "main")
            .replace(&copy, &shown(self.place.name()))
    }
}
