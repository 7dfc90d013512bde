//! A solution that is a function, which a driver calls for one board after another.

mod driver;

use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use snl_core::Board;

use super::build::Build;
use super::outcome::{Outcome, Reply};
use super::subject::{Detail, Processes, Profile, Run, Subject, ask_each};
use crate::attempt::{Attempt, NotRun, Note, unless_not_run};
use crate::call::Call;
use driver::Driver;

/// How many earlier boards of side 20 are remembered, at least.
const HISTORY: usize = 1000;

pub struct Function {
    /// The process that showed that the function loads, until the first session takes it. It comes
    /// first, so that it ends before the build's folder goes.
    waiting: Mutex<Option<Driver>>,
    has_answered: AtomicBool,
    call: &'static Call,
    /// How the file failed while it loaded, if it did so only once its function existed.
    pub(super) failed_load: Option<NotRun>,
    pub(super) build: Build,
}

impl Function {
    pub(super) fn load(build: Build, call: &'static Call) -> Attempt<Self> {
        let driver = Driver::start(build.command(false), &build, call, Detail::Reply)?;
        let failed_load = driver.failed_load.clone();
        if let Some(NotRun { line, cause, .. }) = failed_load.clone() {
            build.add_note(Note::FailedLoad { line, error: cause });
        }
        let waiting = Mutex::new(Some(driver));
        Ok(Self { waiting, has_answered: AtomicBool::new(false), call, failed_load, build })
    }

    pub(super) fn subject(&self) -> impl Subject {
        FunctionSubject { function: self, ongoing: Session::new(self), began: Instant::now() }
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered.load(Ordering::Relaxed)
    }

    /// The reply of a fresh process that is started with this command.
    pub(super) fn ask_once(&self, command: Command, board: &Board) -> Attempt<Reply> {
        let driver = Driver::start(command, &self.build, self.call, Detail::Reply)?;
        let (outcome, _) = driver.ask(&self.build, board, self.build.settings.timeout)?;
        Ok(outcome.reply)
    }
}

struct FunctionSubject<'a> {
    function: &'a Function,
    ongoing: Session<'a>,
    began: Instant,
}

impl Subject for FunctionSubject<'_> {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn profile(&self) -> Profile {
        let timeout = self.function.build.settings.timeout;
        Profile { timeout, is_function: true, batch: 1, boards_per_input: 1 }
    }

    fn run(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let function = self.function;
        match run.processes {
            Processes::Ongoing => self.ongoing.ask_all(boards, run),
            Processes::OneForAll => Session::new(function).ask_all(boards, run),
            Processes::OneEach => ask_each(boards, function.build.settings.workers, |board| {
                Session::new(function).ask(board, run)
            }),
        }
    }

    fn run_sanitized(&mut self, boards: &[Board], limit: Duration) -> Attempt<Option<Outcome>> {
        if let Some(build) = self.function.build.with_sanitizers(limit)?
            && let Some(sanitized) = unless_not_run(Function::load(build, self.function.call))?
        {
            let run = Run::one_for_all(limit).with(Detail::Full);
            return Ok(Session::new(&sanitized).ask_all(boards, run)?.pop());
        }
        Ok(None)
    }

    fn earlier(&self) -> &[Board] {
        self.ongoing.history.split_last().map_or(&[], |(_, earlier)| earlier)
    }

    fn restart(&mut self) {
        self.ongoing = Session::new(self.function);
    }
}

/// A series of boards, given to as few processes as the function allows.
struct Session<'a> {
    function: &'a Function,
    driver: Option<Driver>,
    /// The boards that the last process was given.
    history: Vec<Board>,
}

impl<'a> Session<'a> {
    fn new(function: &'a Function) -> Self {
        Self { function, driver: None, history: Vec::new() }
    }

    fn ask_all(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        boards.iter().map(|board| self.ask(board, run)).collect()
    }

    fn ask(&mut self, board: &Board, run: Run) -> Attempt<Outcome> {
        let Function { waiting, has_answered, call, build, .. } = self.function;
        let will_do = |driver: &Driver| driver.detail == run.detail;
        let mut driver = self.driver.take().filter(will_do);
        let is_fresh = driver.is_none();
        if is_fresh {
            self.history.clear();
            driver = waiting.lock().expect("no panic holds the lock").take().filter(will_do);
        }
        let driver = match driver {
            Some(driver) => driver,
            None => {
                Driver::start(build.command(run.detail == Detail::Full), build, call, run.detail)?
            }
        };
        // Few large boards are kept, so that memory stays constant on a stream of them.
        let most = (HISTORY * 400 / board.goal() as usize).min(HISTORY);
        if self.history.len() >= 2 * most {
            self.history.drain(..self.history.len() - most);
        }
        self.history.push(board.clone());
        let outcome;
        (outcome, self.driver) = driver.ask(build, board, run.limit)?;
        has_answered.fetch_or(self.driver.is_some(), Ordering::Relaxed);
        // Leaks are allowed, so what earlier boards left behind is not held against this one.
        if outcome.reply.is_out_of_memory() && !is_fresh {
            return self.ask(board, run);
        }
        Ok(outcome)
    }
}
