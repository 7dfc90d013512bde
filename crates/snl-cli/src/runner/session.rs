//! A series of boards, given to as few processes as the program allows.

use std::mem;
use std::time::Duration;

use rayon::prelude::*;
use snl_core::Board;

use super::driver::Driver;
use super::{Kind, Outcome, Program, whole};
use crate::error::Result;

/// How many earlier boards are remembered, at least.
const HISTORY: usize = 1000;

pub struct Session<'a> {
    program: &'a Program,
    is_watched: bool,
    takes_used: bool,
    driver: Option<Driver>,
    /// The boards that the last process was given, if it has ended.
    history: Vec<Board>,
}

impl<'a> Session<'a> {
    pub(super) fn new(program: &'a Program, is_watched: bool, takes_used: bool) -> Self {
        Self { program, is_watched, takes_used, driver: None, history: Vec::new() }
    }

    pub fn ask(&mut self, board: &Board, limit: Duration) -> Result<Outcome> {
        let Kind::Function(idle, build) = &self.program.kind else {
            return whole::ask_one(self.program, board, limit, self.is_watched);
        };
        let settings = &self.program.settings;
        if self.driver.is_none() {
            let suits = |driver: &Driver| {
                driver.is_watched == self.is_watched
                    && (self.takes_used || driver.history.is_empty())
            };
            let mut idle = idle.lock().expect("no panic holds the lock");
            self.driver = idle.iter().rposition(suits).map(|index| idle.remove(index));
            self.takes_used = false;
        }
        let mut driver = match self.driver.take() {
            Some(driver) => driver,
            None => Driver::start(build, settings, self.is_watched)?.0,
        };
        let is_fresh = driver.history.is_empty();
        self.history = mem::take(&mut driver.history);
        // Few large boards are kept, so that memory stays constant on a stream of them.
        let most = (HISTORY * 400 / board.goal() as usize).min(HISTORY);
        if self.history.len() >= 2 * most {
            self.history.drain(..self.history.len() - most);
        }
        self.history.push(board.clone());
        let outcome;
        (outcome, self.driver) = driver.ask(build, board, settings.limits(limit))?;
        if let Some(driver) = &mut self.driver {
            driver.history = mem::take(&mut self.history);
        }
        self.program.record().has_answered |= self.driver.is_some();
        // Leaks are allowed, so what earlier boards left behind is not held against this one.
        if outcome.reply.is_out_of_memory() && !is_fresh {
            return self.ask(board, limit);
        }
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
        let history = self.driver.as_ref().map_or(&self.history, |driver| &driver.history);
        history[..history.len().saturating_sub(1)].to_vec()
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        if let Kind::Function(idle, _) = &self.program.kind
            && let Some(driver) = self.driver.take().filter(|driver| !driver.is_watched)
            && let Ok(mut idle) = idle.lock()
        {
            // One used process is enough for a later session.
            idle.retain(|other| other.history.is_empty());
            idle.push(driver);
        }
    }
}
