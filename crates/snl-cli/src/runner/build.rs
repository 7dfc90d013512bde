//! A solution that has been built in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::folder::Folder;
use super::growth::Growth;
use super::place::{Neighbours, Place};
use super::process::Process;
use super::run::Detail;
use super::sandbox::{Reach, Role};
use super::settings::Settings;
use super::toolchains;
use super::work::{self, Copied};
use crate::attempt::{Attempt, Problem, RunError};
use crate::call::Call;
use crate::error::Error;
use crate::languages::{Job, Language, Launch, Toolchain};
use crate::platform;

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
    /// `None` for a whole program.
    pub call: Option<&'static Call>,
    pub launch: Launch,
    pub code: String,
    pub settings: Settings,
    pub toolchain: Toolchain,
    pub copied: Copied,
    /// What the solution has added to the folder.
    growth: Arc<Growth>,
    pub folder: Folder,
}

impl Build {
    pub fn new(source: Source, call: Option<&'static Call>, settings: &Settings) -> Attempt<Self> {
        let Source { place, language, code } = source;
        let toolchain = toolchains::find(language, settings)?;
        let folder = Folder::new()?;
        let copied = work::copy(place, language, code, &folder.work())
            .map_err(Error::cannot("write into", folder.path()))?;
        let mut build = Self {
            language,
            place: place.clone(),
            call,
            launch: Launch::default(),
            code: code.to_owned(),
            settings: *settings,
            toolchain,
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
        build.growth = Arc::new(Growth::from_now(build.folder.path()));
        build.launch.notes.extend(build.copied.note.clone());
        Ok(build)
    }

    pub fn source(&self) -> Source<'_> {
        Source { place: &self.place, language: self.language, code: &self.code }
    }

    fn compile(&self) -> Attempt<Launch> {
        let settings = &self.settings;
        let work_folder = self.folder.work();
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
                self.folder.run_tool(
                    command,
                    self.reach(Role::Compiler),
                    time.unwrap_or(settings.build_time()),
                )
            },
        })
    }

    /// Starts the solution, unless its files alone are already past its limit on memory.
    pub fn start(&self, command: Command, stdin: Stdio, keeps_stdout: bool) -> Attempt<Process> {
        let limit_mb = self.settings.memory_mb;
        if self.growth.bytes() > limit_mb << 20 {
            return Err(Problem::WritesTooMuch { limit_mb }.into());
        }
        let mut process =
            self.folder.start(command, self.reach(Role::Solution), stdin, keeps_stdout)?;
        process.count_files(Arc::clone(&self.growth));
        Ok(process)
    }

    fn reach(&self, role: Role) -> Reach<'_> {
        if self.settings.is_confined {
            Reach::Confined { role, folder: self.folder.path(), toolchain: &self.toolchain }
        } else {
            Reach::Everything
        }
    }

    /// The copy of the folder that has the user's file.
    pub fn source_folder(&self) -> &Path {
        self.copied.source.parent().expect("it is in the build folder")
    }

    pub fn command(&self, detail: Detail) -> Command {
        let mut command = Command::new(&self.launch.words[0]);
        command.args(&self.launch.words[1..]).envs(self.launch.environment.clone());
        command.current_dir(self.source_folder());
        if detail != Detail::Reply {
            command.envs(self.launch.environment_for_detail.clone()).env("SNL_IN_DETAIL", "1");
        }
        command
    }
}
