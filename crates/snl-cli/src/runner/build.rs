//! A solution that has been built in a folder of its own.

use std::path;
use std::process::Command;

use super::folder::Folder;
use super::place::Place;
use super::run::Detail;
use super::settings::Settings;
use crate::error::Error;
use crate::languages::{Attempt, Call, Job, Language, Launch, Problem, RunError};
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
    pub folder: Folder,
}

impl Build {
    pub fn new(source: Source, call: Option<&'static Call>, settings: &Settings) -> Attempt<Self> {
        let Source { place, language, code } = source;
        let mut build = Self {
            language,
            place: place.clone(),
            call,
            launch: Launch::default(),
            code: code.to_owned(),
            settings: *settings,
            folder: Folder::new()?,
        };
        if call.is_none() {
            platform::link_standard_input(build.folder.path())
                .map_err(Error::cannot("write into", build.folder.path()))?;
        }
        build.launch = match build.with_job(language.build) {
            Err(RunError::NotRun(failure)) if matches!(failure.problem, Problem::Build) => {
                return Err(build.failure(Problem::Build, &failure.log).into());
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
            folder: self.folder.path(),
            call: self.call,
            wants_sanitizers: settings.has_sanitizers,
            may_take_shortcut: settings.may_take_shortcut,
            memory_mb: settings.memory_mb,
            run_tool: &|command, time| {
                self.folder.run_tool(command, time.unwrap_or(settings.build_time()))
            },
        })
    }

    pub fn command(&self, detail: Detail) -> Command {
        let mut command = Command::new(&self.launch.words[0]);
        command.args(&self.launch.words[1..]).envs(self.launch.environment.clone());
        if detail != Detail::Reply {
            command.envs(self.launch.environment_for_detail.clone()).env("SNL_IN_DETAIL", "1");
        }
        command
    }
}
