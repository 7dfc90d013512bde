//! A solution built in a temporary folder, and its messages put in the user's terms.

use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::loading::no_function;
use super::process::{Event, Limits, Process};
use super::reply::Line;
use super::{Crash, Place, Reply, Settings};
use crate::error::{Blame, Error, Result, Unbuilt};
use crate::languages::{Built, COPY, Call, DRIVER, Job, Language, Launch, Log, lines_named};
use crate::platform;
use crate::text::shown;

/// For a sanitizer to look up the lines of a crash, which is not the solution's time.
const REPORT_TIME: Duration = Duration::from_secs(5);
const STACK_LOOK: Duration = Duration::from_millis(20);
const MOST_STACK_LOOKS: u32 = 75;
const BUILD_MEMORY_MB: u64 = 4096;
/// Text that marks an out-of-memory error.
const MEMORY_WORDS: [&str; 5] =
    ["MemoryError", "out of memory", "out-of-memory", "bad_alloc", "memory allocation of"];

/// Its folder goes when it does.
pub struct Build {
    pub language: &'static Language,
    pub place: Place,
    /// `None` for a whole program.
    pub call: Option<&'static Call>,
    pub launch: Launch,
    pub code: String,
    folder: TempDir,
}

impl Build {
    pub fn new(
        language: &'static Language,
        place: &Place,
        code: &str,
        call: Option<&'static Call>,
        settings: &Settings,
    ) -> Result<Self> {
        let folder = platform::private_folder()
            .map_err(Error::cannot("write into", std::env::temp_dir()))?;
        let mut build = Self {
            language,
            place: place.clone(),
            call,
            launch: Launch::default(),
            code: code.to_owned(),
            folder,
        };
        if call.is_none() {
            platform::link_standard_input(build.folder())
                .map_err(Error::cannot("write into", build.folder()))?;
        }
        match build.with_job(settings, language.build)? {
            Built::Ready(launch) => build.launch = launch,
            Built::Failed(log) => return Err(build.failure("does not build", &log)),
            Built::NoFunction => return Err(no_function(language, settings.site)),
        }
        Ok(build)
    }

    /// Lets one of the language's functions run its tools here.
    pub fn with_job<T>(&self, settings: &Settings, work: fn(&Job) -> Result<T>) -> Result<T> {
        let cannot_read = || Error::cannot("read", self.place.name());
        work(&Job {
            code: &self.code,
            source: &path::absolute(&self.place.path).map_err(cannot_read())?,
            folders: &self.place.folders().map_err(cannot_read())?,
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

    pub fn command(&self, is_watched: bool) -> Command {
        let mut command = Command::new(&self.launch.words[0]);
        command.args(&self.launch.words[1..]).envs(self.launch.environment.clone());
        if is_watched {
            command.envs(self.launch.when_watched.clone()).env("SNL_WATCHED", "1");
        }
        command
    }

    /// Starts a tool or the solution in the folder, where anything that it leaves will go too.
    pub fn start(&self, mut command: Command, keeps_stdout: bool) -> Result<Process> {
        let name = command.get_program().to_owned();
        command.current_dir(self.folder()).env("TMPDIR", self.folder());
        Process::start(command, keeps_stdout).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::unbuilt(
                Blame::Toolchain,
                format!("needs {}, which is not installed or not on the PATH", shown(name)),
            ),
            _ => Error::cannot("run", name)(error),
        })
    }

    fn run_tool(&self, mut command: Command, time: Duration) -> Result<Log> {
        command.stdin(Stdio::null());
        let mut process = self.start(command, true)?;
        let limits = Limits { time, memory_mb: BUILD_MEMORY_MB };
        let problem = match process.wait(limits, None)? {
            Event::Exit(status) => {
                let (stdout, stderr) = process.stop();
                return Ok(Log { succeeded: status.success(), text: stdout + &stderr });
            }
            Event::OutOfMemory => {
                format!("needs more than {BUILD_MEMORY_MB} MB of memory to build")
            }
            Event::Timeout | Event::Line(_) => {
                format!("is still building after {time:?}: to allow more, give a longer --timeout")
            }
        };
        Err(Error::unbuilt(Blame::Solution, problem))
    }

    /// What the process has printed since it was last asked. If that shows that it met a limit only
    /// while a sanitizer reported a crash, the report is waited for and the event is the exit.
    pub fn settle(
        &self,
        process: &mut Process,
        event: Event,
        limits: Limits,
    ) -> Result<(Event, String, String)> {
        let (stdout, stderr) = process.printed();
        let is_reporting = self.launch.can_be_sanitized
            && matches!(event, Event::Timeout | Event::OutOfMemory)
            && (self.language.find_crash)(&stderr).is_some();
        if !is_reporting {
            return Ok((event, stdout, stderr));
        }
        // Looking up lines takes memory too.
        let limits = Limits { time: REPORT_TIME, memory_mb: limits.memory_mb + BUILD_MEMORY_MB };
        let ending = process.wait(limits, None)?;
        let (more_stdout, more_stderr) = process.printed();
        Ok((ending, stdout + &more_stdout, stderr + &more_stderr))
    }

    /// Where a process that is past its time is running. What it prints after this is of no use.
    pub fn running_at(&self, process: &mut Process) -> Result<Option<Line>> {
        if !self.launch.stack_signal.is_some_and(|signal| process.send(signal)) {
            return Ok(None);
        }
        let limits = Limits { time: STACK_LOOK, memory_mb: u32::MAX.into() };
        let mut stacks = String::new();
        for _ in 0..MOST_STACK_LOOKS {
            let has_ended = matches!(process.wait(limits, None)?, Event::Exit(_));
            let (stdout, stderr) = process.printed();
            stacks += &(stdout + &stderr);
            // A line that has not ended may have only the first digits of its number.
            let whole_lines = stacks.rsplit_once('\n').map_or("", |(lines, _)| lines);
            let number = lines_named(whole_lines).next();
            if number.is_some() || has_ended {
                return Ok(number.and_then(|number| self.line(number)));
            }
        }
        Ok(None)
    }

    fn line(&self, number: u32) -> Option<Line> {
        let text = self.code.lines().nth((number as usize).checked_sub(1)?)?;
        Some((number, text.trim().to_owned()))
    }

    /// A failure to build or load, with what the compiler or the language said.
    pub fn failure(&self, problem: &str, log: &str) -> Error {
        let crash = (self.language.find_crash)(log).filter(|_| !self.launch.words.is_empty());
        let log = &log[crash.as_ref().map_or(0, |crash| crash.start)..];
        let errors = log.lines().filter(|line| line.contains("error"));
        let line = crash
            .and_then(|crash| crash.line)
            .or(errors.flat_map(lines_named).next())
            .or(lines_named(log).next());
        let (blame, problem) = match self.not_provided(log) {
            Some(problem) => (Blame::Unsupported, problem),
            None => (Blame::Solution, problem.to_owned()),
        };
        Error::Unbuilt(Unbuilt { blame, problem, log: self.in_users_terms(log), line, doubt: None })
    }

    fn not_provided(&self, message: &str) -> Option<String> {
        let (_, what) =
            self.language.not_provided.iter().find(|(sign, _)| message.contains(sign))?;
        Some(needs(what))
    }

    /// Why a process ended with no answer. It is an error if that is no fault of the solution.
    pub fn crash(&self, status: ExitStatus, stderr: &str, memory_mb: u64) -> Result<Reply> {
        let Some(found) = (self.language.find_crash)(stderr) else {
            return Ok(crash_without_report(status));
        };
        if self.not_provided(&found.cause).is_some() {
            return Err(self.failure("", stderr));
        }
        let is_memory = MEMORY_WORDS.iter().any(|words| found.cause.contains(words));
        let cause = self.in_users_terms(&found.cause);
        Ok(Reply::Crash(Crash {
            cause: if is_memory {
                format!("out of memory, with a limit of {memory_mb} MB: {cause}")
            } else {
                cause
            },
            line: found.line.and_then(|number| self.line(number)),
            report: self.in_users_terms(&stderr[found.start..]),
            is_memory,
        }))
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

pub fn needs(what: &str) -> String {
    format!("needs {what}, which the judge has and snl does not provide. It may still be right")
}

pub fn crash_without_report(status: ExitStatus) -> Reply {
    let cause = if status.success() {
        "it exited before it answered".to_owned()
    } else if let Some(cause) = platform::crash_cause(status) {
        format!("{cause} ({status})")
    } else {
        format!("it ended with {status}")
    };
    Reply::Crash(Crash { cause, ..Crash::default() })
}
