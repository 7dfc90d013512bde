//! A solution that is ready for boards, with what its runs have shown so far.

use std::ffi::OsString;
use std::process::Command;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::build::{Build, Source};
use super::driver::Driver;
use super::run::Detail;
use super::settings::Settings;
use crate::attempt::{Attempt, NotRun, Note};
use crate::call::Call;

pub struct Program {
    /// First, so that a waiting driver ends before the build's folder goes.
    record: Mutex<Record>,
    kind: Kind,
    pub(super) settings: Settings,
    /// If the file failed while it loaded, but only once its function existed.
    pub(super) failed_load: Option<NotRun>,
}

enum Kind {
    Built(Box<Build>),
    Command(Vec<OsString>),
}

#[derive(Default)]
pub(super) struct Record {
    /// The process that showed that a function loads, until the first session takes it.
    pub waiting: Option<Driver>,
    pub has_answered: bool,
    pub has_read_input: bool,
    /// The longest that a whole program has taken to answer.
    pub slowest_run: Option<Duration>,
    pub notes: Vec<Note>,
}

impl Program {
    /// It runs alone, since it may use files of its own.
    pub fn from_command(words: &[OsString], settings: Settings) -> Self {
        let settings = Settings { workers: 1, ..settings };
        Self {
            record: Mutex::default(),
            kind: Kind::Command(words.to_vec()),
            settings,
            failed_load: None,
        }
    }

    /// Builds it, and loads it if it is a function. With no `call`, it is a whole program.
    pub(super) fn from_source(
        source: Source,
        call: Option<&'static Call>,
        settings: Settings,
    ) -> Attempt<Self> {
        let build = Build::new(source, call, &settings)?;
        let mut record = Record { notes: build.launch.notes.clone(), ..Record::default() };
        let mut failed_load = None;
        if call.is_some() {
            let driver = Driver::start(build.command(Detail::Reply), &build, Detail::Reply)?;
            failed_load = driver.failed_load.clone();
            record.waiting = Some(driver);
        }
        record.notes.extend(
            failed_load
                .clone()
                .map(|failure| Note::FailedLoad { line: failure.line, error: failure.cause }),
        );
        let kind = Kind::Built(Box::new(build));
        Ok(Self { record: Mutex::new(record), kind, settings, failed_load })
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no panic holds the lock")
    }

    pub(super) fn add_note(&self, note: Note) {
        let notes = &mut self.record().notes;
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn notes(&self) -> Vec<Note> {
        self.record().notes.clone()
    }

    /// The language's name, if the judge has sanitizers and its compiler has none that work.
    pub fn lacks_sanitizers(&self) -> Option<&'static str> {
        self.build().filter(|build| build.launch.lacks_sanitizers).map(|build| build.language.name)
    }

    /// Whether one process answers any number of boards, which makes each of them cheap.
    pub fn is_function(&self) -> bool {
        self.build().is_some_and(|build| build.call.is_some())
    }

    pub(super) fn build(&self) -> Option<&Build> {
        match &self.kind {
            Kind::Built(build) => Some(build),
            Kind::Command(_) => None,
        }
    }

    pub(super) fn command(&self, detail: Detail) -> Command {
        match &self.kind {
            Kind::Built(build) => build.command(detail),
            Kind::Command(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]);
                command
            }
        }
    }
}
