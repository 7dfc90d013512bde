//! A series of boards, given to as few processes as the program allows.

use std::time::Duration;

use rayon::prelude::*;
use snl_core::Board;

use super::driver::Driver;
use super::program::Program;
use super::reply::Outcome;
use super::whole;
use crate::languages::Attempt;

/// How many earlier boards are remembered, at least.
const HISTORY: usize = 1000;

pub struct Session<'a> {
    program: &'a Program,
    is_watched: bool,
    driver: Option<Driver>,
    /// The boards that the last process was given.
    history: Vec<Board>,
}

impl<'a> Session<'a> {
    /// Only a watched session is sure to keep the prints, and the line of a crash.
    pub fn new(program: &'a Program, is_watched: bool) -> Self {
        Self { program, is_watched, driver: None, history: Vec::new() }
    }

    pub fn ask(&mut self, board: &Board, limit: Duration) -> Attempt<Outcome> {
        let Some(build) = self.program.build().filter(|build| build.call.is_some()) else {
            return whole::ask_one(self.program, board, limit, self.is_watched);
        };
        let settings = &self.program.settings;
        let is_fresh = self.driver.is_none();
        if is_fresh {
            self.history.clear();
            self.driver = self
                .program
                .record()
                .waiting
                .take_if(|driver| driver.is_watched == self.is_watched);
        }
        let driver = match self.driver.take() {
            Some(driver) => driver,
            None => Driver::start(build, settings, self.is_watched)?,
        };
        // Few large boards are kept, so that memory stays constant on a stream of them.
        let most = (HISTORY * 400 / board.goal() as usize).min(HISTORY);
        if self.history.len() >= 2 * most {
            self.history.drain(..self.history.len() - most);
        }
        self.history.push(board.clone());
        let outcome;
        (outcome, self.driver) = driver.ask(build, board, settings, limit)?;
        self.program.record().has_answered |= self.driver.is_some();
        // Leaks are allowed, so what earlier boards left behind is not held against this one.
        if outcome.reply.is_out_of_memory() && !is_fresh {
            return self.ask(board, limit);
        }
        Ok(outcome)
    }

    /// Runs them side by side where each has a process of its own.
    pub fn ask_all(&mut self, boards: &[Board], limit: Duration) -> Attempt<Vec<Outcome>> {
        if boards.len() == 1 || self.program.is_function() {
            return boards.iter().map(|board| self.ask(board, limit)).collect();
        }
        let (program, is_watched) = (self.program, self.is_watched);
        boards.par_iter().map(|board| whole::ask_one(program, board, limit, is_watched)).collect()
    }

    /// The boards that the same process had before the last one.
    pub fn earlier(&self) -> &[Board] {
        &self.history[..self.history.len().saturating_sub(1)]
    }
}
