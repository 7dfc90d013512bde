//! All that a diagnosis knows of a solution. Tests script one on a clock of their own.

use std::slice;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use snl_core::Board;

use super::program::Program;
use super::reply::{Outcome, Reply};
use super::run::{Detail, Processes, Run};
use super::session::Session;
use super::settings::Settings;
use super::{blame, whole};
use crate::attempt::{Attempt, RunError};

pub trait Subject {
    /// The time since it was made.
    fn now(&self) -> Duration;

    fn profile(&self) -> Profile;

    /// An outcome for each board.
    fn run(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>>;

    /// The boards that the ongoing process had before its last one.
    fn earlier(&self) -> &[Board];

    /// Ends the ongoing process.
    fn restart(&mut self);

    /// Fails if this failure is not the solution's own. `is_right` judges other replies to the board.
    fn check_blame(
        &mut self,
        board: &Board,
        reply: &Reply,
        is_right: &dyn Fn(&Reply) -> bool,
    ) -> Attempt<()>;
}

/// How a solution takes its boards.
#[derive(Clone, Copy)]
pub struct Profile {
    pub timeout: Duration,
    /// Whether one process answers any number of boards, which makes each of them cheap.
    pub is_function: bool,
    /// How many boards it is worth asking for at once.
    pub batch: usize,
    /// How many boards a whole program takes in one input.
    pub boards_per_input: usize,
}

pub struct RealSubject<'a> {
    program: &'a Program,
    ongoing: Session<'a>,
    began: Instant,
}

impl<'a> RealSubject<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, ongoing: Session::new(program), began: Instant::now() }
    }

    fn run_one_each(&self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let program = self.program;
        let ask = |board: &Board| {
            if program.is_function() {
                Session::new(program).ask(board, run)
            } else {
                Ok(whole::ask(program, slice::from_ref(board), run)?.remove(0))
            }
        };
        if boards.len() == 1 || program.settings.workers == 1 {
            boards.iter().map(ask).collect()
        } else {
            boards.par_iter().map(ask).collect()
        }
    }

    fn run_sanitized(&self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let settings = self.program.settings;
        let unsanitized = self.program.build().filter(|_| !settings.has_sanitizers);
        let Some(build) = unsanitized.filter(|build| build.launch.can_be_sanitized) else {
            return Ok(Vec::new());
        };
        let settings = Settings { has_sanitizers: true, timeout: run.limit, ..settings };
        match Program::from_source(build.source(), build.call, settings) {
            Ok(sanitized) => RealSubject::new(&sanitized).run(boards, run.with(Detail::Full)),
            Err(RunError::NotRun(_)) => Ok(Vec::new()),
            Err(error) => Err(error),
        }
    }
}

impl Subject for RealSubject<'_> {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn profile(&self) -> Profile {
        let settings = &self.program.settings;
        let is_function = self.program.is_function();
        Profile {
            timeout: settings.timeout,
            is_function,
            batch: if is_function { 1 } else { settings.workers },
            boards_per_input: if is_function { 1 } else { settings.format().boards_per_input() },
        }
    }

    fn run(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        match (run.processes, self.program.is_function()) {
            _ if run.detail == Detail::Sanitized => self.run_sanitized(boards, run),
            (Processes::Ongoing, true) => self.ongoing.ask_all(boards, run),
            (Processes::OneForAll, true) => Session::new(self.program).ask_all(boards, run),
            (Processes::OneForAll, false) => whole::ask(self.program, boards, run),
            (Processes::Ongoing | Processes::OneEach, _) => self.run_one_each(boards, run),
        }
    }

    fn earlier(&self) -> &[Board] {
        self.ongoing.earlier()
    }

    fn restart(&mut self) {
        self.ongoing = Session::new(self.program);
    }

    fn check_blame(
        &mut self,
        board: &Board,
        reply: &Reply,
        is_right: &dyn Fn(&Reply) -> bool,
    ) -> Attempt<()> {
        blame::check_failure(self.program, board, reply, is_right)
    }
}
