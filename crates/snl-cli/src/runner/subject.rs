//! All that a diagnosis knows of a solution. Tests script one on a clock of their own.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use snl_core::Board;

use super::program::Program;
use super::reply::{Outcome, Reply};
use super::session::Session;
use super::settings::Settings;
use super::{blame, whole};
use crate::languages::{Attempt, RunError};

pub trait Subject {
    /// The time since it was made.
    fn now(&self) -> Duration;

    fn timeout(&self) -> Duration;

    /// Whether one process answers any number of boards, which makes each of them cheap.
    fn is_function(&self) -> bool;

    /// Gives it each board alone. A function goes on in the same process for as long as it can.
    fn ask(&mut self, boards: &[Board], limit: Duration) -> Attempt<Vec<Outcome>>;

    /// The boards that the process had before the last one that it was asked.
    fn earlier(&self) -> &[Board];

    /// Makes `ask` begin a fresh process.
    fn restart(&mut self);

    /// One board in a fresh process for each of `are_watched`. Only a watched one is sure to keep
    /// its prints and its line.
    fn ask_afresh(
        &mut self,
        board: &Board,
        limit: Duration,
        are_watched: &[bool],
    ) -> Attempt<Vec<Outcome>>;

    /// All of the boards in one fresh process, under the full limit.
    fn ask_together(&mut self, boards: &[Board], is_watched: bool) -> Attempt<Vec<Outcome>>;

    /// How many boards it is worth asking for at once.
    fn batch(&self) -> usize;

    /// How many boards a whole program takes in one input.
    fn boards_per_input(&self) -> usize;

    /// Fails if this failure is not the solution's own. `is_right` judges other replies to the board.
    fn check_blame(
        &mut self,
        board: &Board,
        reply: &Reply,
        is_right: &dyn Fn(&Reply) -> bool,
    ) -> Attempt<()>;

    /// The last board's outcome from a build that is better at finding lines, if there is one.
    fn ask_for_line(&mut self, boards: &[Board]) -> Attempt<Option<Outcome>>;
}

/// A real program.
pub struct RealSubject<'a> {
    program: &'a Program,
    session: Session<'a>,
    is_watched: bool,
    began: Instant,
}

impl<'a> RealSubject<'a> {
    /// `is_watched` is for the boards that `ask` gives it.
    pub fn new(program: &'a Program, is_watched: bool) -> Self {
        Self {
            program,
            session: Session::new(program, is_watched),
            is_watched,
            began: Instant::now(),
        }
    }
}

impl Subject for RealSubject<'_> {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn timeout(&self) -> Duration {
        self.program.settings.timeout
    }

    fn is_function(&self) -> bool {
        self.program.is_function()
    }

    fn ask(&mut self, boards: &[Board], limit: Duration) -> Attempt<Vec<Outcome>> {
        self.session.ask_all(boards, limit)
    }

    fn earlier(&self) -> &[Board] {
        self.session.earlier()
    }

    fn restart(&mut self) {
        self.session = Session::new(self.program, self.is_watched);
    }

    fn ask_afresh(
        &mut self,
        board: &Board,
        limit: Duration,
        are_watched: &[bool],
    ) -> Attempt<Vec<Outcome>> {
        let program = self.program;
        let ask = |&is_watched: &bool| Session::new(program, is_watched).ask(board, limit);
        if program.settings.workers == 1 {
            are_watched.iter().map(ask).collect()
        } else {
            are_watched.par_iter().map(ask).collect()
        }
    }

    fn ask_together(&mut self, boards: &[Board], is_watched: bool) -> Attempt<Vec<Outcome>> {
        if self.is_function() {
            Session::new(self.program, is_watched).ask_all(boards, self.timeout())
        } else {
            whole::ask(self.program, boards, self.timeout(), is_watched)
        }
    }

    fn batch(&self) -> usize {
        if self.is_function() { 1 } else { self.program.settings.workers }
    }

    fn boards_per_input(&self) -> usize {
        self.program.boards_per_input()
    }

    fn check_blame(
        &mut self,
        board: &Board,
        reply: &Reply,
        is_right: &dyn Fn(&Reply) -> bool,
    ) -> Attempt<()> {
        blame::check_failure(self.program, board, reply, is_right)
    }

    fn ask_for_line(&mut self, boards: &[Board]) -> Attempt<Option<Outcome>> {
        let settings = self.program.settings;
        let unsanitized = self.program.build().filter(|_| !settings.has_sanitizers);
        let Some(build) = unsanitized.filter(|build| build.launch.can_be_sanitized) else {
            return Ok(None);
        };
        // A hang is stopped sooner, since only its line is wanted.
        let timeout = settings.timeout / 4;
        let settings = Settings { has_sanitizers: true, is_watched: true, timeout, ..settings };
        match Program::from_source(build.source(), build.call, settings) {
            Ok(sanitized) => {
                Ok(RealSubject::new(&sanitized, true).ask_together(boards, true)?.pop())
            }
            Err(RunError::NotRun(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
