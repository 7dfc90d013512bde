//! Builds a program, gives it boards, and returns its replies. It knows no right answer.

mod build;
mod capture;
mod driver;
mod markers;
mod process;
mod reply;
mod session;
mod usage;
mod whole;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;
use snl_core::Board;

use crate::error::{Blame, Error, Result};
use crate::formats::Format;
use crate::languages::{FUNCTION_NAMES, Language, read_source};
use crate::text::shown;
use build::Build;
pub use capture::KEPT_BYTES;
use driver::Driver;
use process::Limits;
pub use reply::{Crash, Outcome, Reply};
pub use session::Session;

#[derive(Clone, Copy)]
pub struct Settings {
    pub timeout: Duration,
    pub memory_mb: u64,
    /// How a whole program is given boards. `None` for a source file with the judge's function.
    pub format: Option<Format>,
    pub has_sanitizers: bool,
    /// How many processes of this program may run at once.
    pub workers: usize,
    /// How many times slower it may run because of our other processes.
    pub crowding: u32,
    /// Whether the first session will be watched.
    pub is_watched: bool,
}

impl Settings {
    fn limits(&self, time: Duration) -> Limits {
        // A short limit has little slack, so it also allows for a busy machine.
        let stretch = if time < self.timeout { 4 * self.crowding } else { self.crowding };
        Limits { time, stretch, memory_mb: self.memory_mb }
    }
}

enum Kind {
    /// One process answers many boards. Idle ones come first, so that they end before the folder goes.
    Function(Mutex<Vec<Driver>>, Build),
    /// A process for each input.
    Whole(Build),
    Command(Vec<OsString>),
}

pub struct Program {
    kind: Kind,
    settings: Settings,
    /// The longest that a whole program has taken to answer.
    slowest_run: Mutex<Option<Duration>>,
}

impl Program {
    /// Uses the whole file if it builds and loads, and otherwise what is between its markers.
    pub fn from_source(source: &Path, settings: Settings) -> Result<Self> {
        let Some(language) = Language::of(source) else {
            return Err(Error::new(format!(
                "{} is not a {} file: test any other program with `snl stress -- COMMAND`",
                shown(source),
                Language::all_extensions(),
            )));
        };
        let code = read_source(source).map_err(Error::cannot("read", source))?;
        let names_function =
            FUNCTION_NAMES.iter().chain(&["Solution"]).any(|name| code.contains(name));
        if settings.format.is_none() && !names_function {
            return Err(build::no_function(language));
        }
        let load = |code: &str, notes: Vec<String>| -> Result<Self> {
            let mut build = Build::new(language, source, code, &settings)?;
            build.launch.notes.extend(notes);
            if settings.format.is_some() {
                return Ok(Self::new(Kind::Whole(build), settings));
            }
            let (driver, notes) = Driver::start(&build, &settings, settings.is_watched)?;
            build.launch.notes.extend(notes);
            Ok(Self::new(Kind::Function(Mutex::new(vec![driver]), build), settings))
        };
        match (load(&code, Vec::new()), markers::find(&code)) {
            (Err(Error::Unbuilt(whole)), Some(marked)) if whole.blame != Blame::Toolchain => {
                match load(&marked.code, vec![marked.note()]) {
                    // An error in the marked code may not be all that the cut left broken.
                    Err(Error::Unbuilt(_))
                        if whole.line.is_some_and(|line| marked.lines.contains(&line)) =>
                    {
                        Err(Error::Unbuilt(whole))
                    }
                    Err(Error::Unbuilt(mut cut)) => {
                        cut.log = format!("{}\n{}", cut.log, marked.note());
                        Err(Error::Unbuilt(cut))
                    }
                    other => other,
                }
            }
            (whole, _) => whole,
        }
    }

    /// It runs alone, since it may use files of its own.
    pub fn from_command(words: &[OsString], settings: Settings) -> Self {
        Self::new(Kind::Command(words.to_vec()), Settings { workers: 1, crowding: 1, ..settings })
    }

    fn new(kind: Kind, settings: Settings) -> Self {
        Self { kind, settings, slowest_run: Mutex::new(None) }
    }

    pub fn timeout(&self) -> Duration {
        self.settings.timeout
    }

    /// What was found while building and loading it that may explain a failure.
    pub fn notes(&self) -> &[String] {
        self.build().map_or(&[], |build| &build.launch.notes)
    }

    /// Whether one process answers any number of boards, which makes each of them cheap.
    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function(..))
    }

    /// How many boards a whole program takes in one input.
    pub fn boards_per_input(&self) -> usize {
        self.settings.format.map_or(1, Format::boards_per_input)
    }

    /// How many boards it is worth asking for at once.
    pub fn batch(&self) -> usize {
        if self.is_function() { 1 } else { self.settings.workers }
    }

    /// Only a watched session is sure to keep the prints, and the line of a crash.
    pub fn session(&self, is_watched: bool) -> Session<'_> {
        Session::new(self, is_watched, false)
    }

    /// A session that may go on in the process of an earlier one, which saves starting another.
    pub fn used_session(&self) -> Session<'_> {
        Session::new(self, false, true)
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

    /// Gives all of the boards, in order, to one fresh process. The last has `limit`.
    pub fn ask_together(
        &self,
        boards: &[Board],
        limit: Duration,
        is_watched: bool,
    ) -> Result<Vec<Outcome>> {
        if !self.is_function() {
            return whole::ask(self, boards, limit, is_watched);
        }
        let mut session = self.session(is_watched);
        let limits = (1..=boards.len())
            .map(|number| if number == boards.len() { limit } else { self.timeout() });
        boards.iter().zip(limits).map(|(board, limit)| session.ask(board, limit)).collect()
    }

    /// Where a whole program crashes on these boards once it has sanitizers, if its judge has none.
    pub fn locate_crash(&self, boards: &[Board]) -> Result<Option<Crash>> {
        let Kind::Whole(build) = &self.kind else { return Ok(None) };
        if self.settings.has_sanitizers || !build.launch.can_be_sanitized {
            return Ok(None);
        }
        let checked =
            Self::from_source(&build.source, Settings { has_sanitizers: true, ..self.settings })?;
        Ok(match checked.ask_together(boards, self.timeout(), true)?.pop() {
            Some(Outcome { reply: Reply::Crash(crash), .. }) if crash.line.is_some() => Some(crash),
            _ => None,
        })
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
