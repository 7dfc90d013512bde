//! A solution that has been built in a folder of its own. Our own files are at the top of that
//! folder, and the copy of the user's is in `work`.

mod check;
mod messages;
mod tools;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::copy::{Copied, copy};
use super::{Neighbours, Place, Settings};
use crate::attempt::{Attempt, NotRun, Note, Problem, RunError, unless_not_run};
use crate::call::Call;
use crate::error::Error;
use crate::languages::{Job, Language, Launch, Toolchain};
use crate::platform;
use crate::process::sandbox::{Reach, Role, Tools};
use crate::process::{Folder, Growth, Limits, Process};
use check::Check;
pub use messages::Line;
pub use tools::{BUILD_MEMORY_MB, older_version};

const WORK_FOLDER: &str = "work";

/// A source file that has been read.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub place: &'a Place,
    pub language: &'static Language,
    pub code: &'a str,
}

pub struct Build {
    pub language: &'static Language,
    pub place: Place,
    pub code: String,
    /// The function that was built to be called, or `None` for a whole program.
    pub call: Option<&'static Call>,
    pub settings: Settings,
    pub launch: Launch,
    /// Why it does not build without its shortcut, once that has been tried.
    pub rejection: OnceLock<Option<NotRun>>,
    /// The check of a shortcut, while it may still be needed.
    check: Mutex<Option<Check>>,
    toolchain: Toolchain,
    tools: Tools,
    copied: Copied,
    notes: Mutex<Vec<Note>>,
    /// What the solution has added to the folder.
    growth: Arc<Growth>,
    pub folder: Folder,
}

impl Build {
    pub fn new(source: Source, call: Option<&'static Call>, settings: &Settings) -> Attempt<Self> {
        let Source { place, language, code } = source;
        let toolchain = tools::find(language, settings)?;
        let folder = Folder::new()?;
        let copied = copy(place, language, code, &folder.path().join(WORK_FOLDER))
            .map_err(Error::cannot("write into", folder.path()))?;
        let mut build = Self {
            language,
            place: place.clone(),
            code: code.to_owned(),
            call,
            settings: *settings,
            launch: Launch::default(),
            rejection: OnceLock::new(),
            check: Mutex::default(),
            tools: tools::reach_of(&toolchain),
            toolchain,
            notes: Mutex::new(Vec::from_iter(copied.note.clone())),
            copied,
            growth: Arc::new(Growth::from_now(folder.path())),
            folder,
        };
        if call.is_none() {
            platform::link_standard_input(build.source_folder())
                .map_err(Error::cannot("write into", build.folder.path()))?;
        }
        build.launch = match build.compile() {
            Err(RunError::NotRun(failure)) if matches!(failure.problem, Problem::Build) => {
                return Err(build.failure(Problem::Build, &failure.log).into());
            }
            built => built?,
        };
        if !build.launch.took_shortcut {
            build.take_check();
        }
        build.launch.notes.iter().for_each(|note| build.add_note(note.clone()));
        build.growth = Arc::new(Growth::from_now(build.folder.path()));
        Ok(build)
    }

    /// The same source with sanitizers, if it has none yet, they could say more, and it builds so.
    pub fn with_sanitizers(&self, timeout: Duration) -> Attempt<Option<Self>> {
        if self.settings.has_sanitizers || !self.launch.can_be_sanitized {
            return Ok(None);
        }
        let settings =
            Settings { has_sanitizers: true, checks_shortcut: false, timeout, ..self.settings };
        unless_not_run(Self::new(self.source(), self.call, &settings))
    }

    pub fn source(&self) -> Source<'_> {
        Source { place: &self.place, language: self.language, code: &self.code }
    }

    fn compile(&self) -> Attempt<Launch> {
        let settings = &self.settings;
        let work_folder = self.folder.path().join(WORK_FOLDER);
        let folders =
            self.source_folder().ancestors().take_while(|folder| folder.starts_with(&work_folder));
        (self.language.build)(&Job {
            toolchain: &self.toolchain,
            code: &self.code,
            source: &self.copied.source,
            original: &self.copied.original,
            top: self.copied.top.as_deref(),
            folders: &folders.map(Path::to_owned).collect::<Vec<PathBuf>>(),
            is_submission: matches!(self.place.neighbours, Neighbours::Submission(_)),
            folder: self.folder.path(),
            call: self.call,
            is_confined: settings.is_confined,
            wants_sanitizers: settings.has_sanitizers,
            may_take_shortcut: settings.may_take_shortcut,
            memory_mb: settings.memory_mb,
            run_tool: &|command, time| {
                let time = time.unwrap_or(settings.build_time());
                tools::run(command, &self.folder, self.reach(Role::Compiler), time)
            },
            start_check: &|command| self.start_check(command),
        })
    }

    fn start_check(&self, mut command: Command) -> Attempt<()> {
        if self.settings.checks_shortcut {
            command.current_dir(self.folder.path());
            let reach = self.reach(Role::Compiler);
            let process = tools::start(command, &self.folder, reach, Stdio::null(), false)?;
            let limits = Limits { time: self.settings.build_time(), memory_mb: BUILD_MEMORY_MB };
            *self.check.lock().expect("no panic holds the lock") =
                Some(Check::watching(process, limits));
        }
        Ok(())
    }

    /// The check of the build's shortcut, if one is still running. Dropping it ends it.
    pub fn take_check(&self) -> Option<Check> {
        self.check.lock().expect("no panic holds the lock").take()
    }

    fn reach(&self, role: Role) -> Reach<'_> {
        if self.settings.is_confined {
            Reach::Confined { role, folder: self.folder.path(), tools: &self.tools }
        } else {
            Reach::Everything
        }
    }

    /// The copy of the folder that has the user's file.
    fn source_folder(&self) -> &Path {
        self.copied.source.parent().expect("it is in the build folder")
    }

    /// The command that runs the solution. `is_watched` is whether a person will see the run.
    pub fn command(&self, is_watched: bool) -> Command {
        let mut command = self.command_of(&self.launch.words);
        if is_watched {
            command.envs(self.launch.environment_for_detail.clone()).env("SNL_IN_DETAIL", "1");
        }
        command
    }

    /// A command that runs where the solution does, and with its environment.
    pub fn command_of(&self, words: &[OsString]) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.launch.environment.clone());
        command.current_dir(self.source_folder());
        command
    }

    /// Starts the solution, unless its files have taken it past its limit on memory. They stay, so
    /// later boards would fail through no fault of their own, and give false clues.
    pub fn start(&self, command: Command, stdin: Stdio, keeps_stdout: bool) -> Attempt<Process> {
        let limit_mb = self.settings.memory_mb;
        if self.growth.is_too_large(limit_mb) {
            return Err(Problem::WritesTooMuch { limit_mb }.into());
        }
        let reach = self.reach(Role::Solution);
        let mut process = tools::start(command, &self.folder, reach, stdin, keeps_stdout)?;
        process.count_files(Arc::clone(&self.growth));
        Ok(process)
    }

    pub fn add_note(&self, note: Note) {
        let mut notes = self.notes.lock().expect("no panic holds the lock");
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn notes(&self) -> Vec<Note> {
        self.notes.lock().expect("no panic holds the lock").clone()
    }
}
