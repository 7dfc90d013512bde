//! Builds a program, gives it boards, and returns its replies. It knows no right answer.

mod blame;
mod build;
mod capture;
mod clock;
mod driver;
mod loading;
mod markers;
mod place;
mod process;
mod reply;
mod session;
mod subject;
mod usage;
mod whole;

use std::ffi::OsString;
use std::process::Command;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use rayon::prelude::*;
use snl_core::Board;

use crate::error::{Error, Result};
use crate::formats::Format;
use crate::judges::Site;
use build::Build;
pub use capture::KEPT_BYTES;
use driver::Driver;
use loading::Source;
pub use place::Place;
use process::Limits;
pub use reply::{Crash, Outcome, Reply};
use session::Session;
pub use subject::{Live, Subject};

const LEAST_BUILD_TIME: Duration = Duration::from_secs(60);
const TIMEOUTS_PER_BUILD: u32 = 30;

#[derive(Clone, Copy)]
pub struct Settings {
    pub timeout: Duration,
    pub memory_mb: u64,
    pub site: Site,
    /// The format in which it reads boards as a whole program, in place of the judge's way.
    pub to: Option<Format>,
    pub has_sanitizers: bool,
    /// How many processes of this program may run at once.
    pub workers: usize,
    /// Whether the first session will be watched.
    pub is_watched: bool,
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

    fn wants_program(&self) -> bool {
        self.to.is_some() || self.site.takes_programs
    }
}

enum Kind {
    /// One process answers many boards. The one that showed that it loads waits here for the first
    /// session, and comes first so that it ends before the folder goes.
    Function(Box<Mutex<Option<Driver>>>, Build),
    /// A process for each input.
    Whole(Build),
    Command(Vec<OsString>),
}

pub struct Program {
    kind: Kind,
    settings: Settings,
    record: Mutex<Record>,
}

/// What a program's build and runs have shown so far.
#[derive(Default)]
struct Record {
    has_answered: bool,
    has_read_input: bool,
    /// The longest that a whole program has taken to answer.
    slowest_run: Option<Duration>,
    /// What may explain a failure.
    notes: Vec<String>,
    /// Why the judge would reject it, even if its answers are right.
    warning: Option<String>,
}

impl Program {
    /// It runs alone, since it may use files of its own.
    pub fn from_command(words: &[OsString], settings: Settings) -> Self {
        Self::new(Kind::Command(words.to_vec()), Settings { workers: 1, ..settings })
    }

    fn new(kind: Kind, settings: Settings) -> Self {
        Self { kind, settings, record: Mutex::default() }
    }

    pub fn timeout(&self) -> Duration {
        self.settings.timeout
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no panic holds the lock")
    }

    fn add_note(&self, note: String) {
        let notes = &mut self.record().notes;
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// What has been found that may explain a failure.
    pub fn notes(&self) -> Vec<String> {
        self.record().notes.clone()
    }

    /// Why the judge would reject it, even if its answers are right.
    pub fn warning(&self) -> Option<String> {
        self.record().warning.clone()
    }

    /// Whether one process answers any number of boards, which makes each of them cheap.
    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function(..))
    }

    /// How many boards a whole program takes in one input.
    pub fn boards_per_input(&self) -> usize {
        if self.is_function() { 1 } else { self.settings.format().boards_per_input() }
    }

    /// How many boards it is worth asking for at once.
    pub fn batch(&self) -> usize {
        if self.is_function() { 1 } else { self.settings.workers }
    }

    /// Only a watched session is sure to keep the prints, and the line of a crash.
    fn session(&self, is_watched: bool) -> Session<'_> {
        Session::new(self, is_watched)
    }

    /// One board in a fresh process for each of `are_watched`, several at once.
    pub fn ask_afresh(
        &self,
        board: &Board,
        limit: Duration,
        are_watched: &[bool],
    ) -> Result<Vec<Outcome>> {
        let ask = |&is_watched: &bool| self.session(is_watched).ask(board, limit);
        if self.settings.workers == 1 {
            are_watched.iter().map(ask).collect()
        } else {
            are_watched.par_iter().map(ask).collect()
        }
    }

    /// Gives all of the boards, in order, to one fresh process.
    pub fn ask_together(&self, boards: &[Board], is_watched: bool) -> Result<Vec<Outcome>> {
        if !self.is_function() {
            return whole::ask(self, boards, self.timeout(), is_watched);
        }
        let mut session = self.session(is_watched);
        boards.iter().map(|board| session.ask(board, self.timeout())).collect()
    }

    /// What it does with the last of these boards once it has sanitizers, if its judge has none.
    /// A hang is stopped sooner, since only its line is wanted.
    pub fn ask_with_sanitizers(&self, boards: &[Board]) -> Result<Option<Outcome>> {
        let lacks_them =
            |build: &&Build| build.launch.can_be_sanitized && !self.settings.has_sanitizers;
        let Some(build) = self.build().filter(lacks_them) else { return Ok(None) };
        let source = Source { place: &build.place, language: build.language, code: &build.code };
        let settings = Settings {
            has_sanitizers: true,
            is_watched: true,
            timeout: self.timeout() / 4,
            ..self.settings
        };
        match source.load(build.call, settings) {
            Ok(checked) => Ok(checked.ask_together(boards, true)?.pop()),
            Err(Error::Unbuilt(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn build(&self) -> Option<&Build> {
        match &self.kind {
            Kind::Function(_, build) | Kind::Whole(build) => Some(build),
            Kind::Command(_) => None,
        }
    }

    fn command(&self, is_watched: bool) -> Command {
        match &self.kind {
            Kind::Function(_, build) | Kind::Whole(build) => build.command(is_watched),
            Kind::Command(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]);
                command
            }
        }
    }
}
