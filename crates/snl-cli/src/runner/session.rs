//! A series of boards, given to as few processes as the program allows.

use std::time::Duration;

use rayon::prelude::*;
use snl_core::Board;

use super::driver::Driver;
use super::{Kind, Outcome, Program, Reply, whole};
use crate::error::Result;

/// How many earlier boards are remembered, at least.
const HISTORY: usize = 1000;

pub struct Session<'a> {
    program: &'a Program,
    is_watched: bool,
    driver: Option<Driver>,
    /// The boards that the last process was given, the last one included.
    history: Vec<Board>,
}

impl<'a> Session<'a> {
    pub(super) fn new(program: &'a Program, is_watched: bool) -> Self {
        Self { program, is_watched, driver: None, history: Vec::new() }
    }

    pub fn ask(&mut self, board: &Board, limit: Duration) -> Result<Outcome> {
        let Kind::Function(spare, build) = &self.program.kind else {
            return whole::ask_one(self.program, board, limit, self.is_watched);
        };
        let settings = &self.program.settings;
        let is_fresh = self.driver.is_none();
        let take_spare = || spare.lock().ok()?.take_if(|spare| spare.is_watched == self.is_watched);
        let driver = match self.driver.take().or_else(|| Some(*take_spare()?)) {
            Some(driver) => driver,
            None => Driver::start(build, settings, self.is_watched)?.0,
        };
        if is_fresh {
            self.history.clear();
        } else if self.history.len() == 2 * HISTORY {
            self.history.drain(..HISTORY);
        }
        let outcome;
        (outcome, self.driver) = driver.ask(build, board, settings.limits(limit))?;
        // Leaks are allowed, so what earlier boards left behind is not held against this one.
        if matches!(&outcome.reply, Reply::Crash(crash) if crash.is_memory) && !is_fresh {
            return self.ask(board, limit);
        }
        // Large boards are left out, to keep memory constant on a stream of them.
        self.history.extend((board.side() <= 100).then(|| board.clone()));
        Ok(outcome)
    }

    /// Runs them side by side where each has a process of its own. Give it a `Program::batch`.
    pub fn ask_all(&mut self, boards: &[Board], limit: Duration) -> Result<Vec<Outcome>> {
        if boards.len() == 1 || self.program.is_function() {
            return boards.iter().map(|board| self.ask(board, limit)).collect();
        }
        let (program, is_watched) = (self.program, self.is_watched);
        boards.par_iter().map(|board| whole::ask_one(program, board, limit, is_watched)).collect()
    }

    /// The boards that the same process had before the last one.
    pub fn earlier(&self) -> Vec<Board> {
        self.history[..self.history.len().saturating_sub(1)].to_vec()
    }
}
