//! A series of boards for a function, given to as few processes as it allows.

use snl_core::Board;

use super::driver::Driver;
use super::program::Program;
use super::reply::Outcome;
use super::run::Run;
use crate::attempt::Attempt;

/// How many earlier boards are remembered, at least.
const HISTORY: usize = 1000;

pub struct Session<'a> {
    program: &'a Program,
    driver: Option<Driver>,
    /// The boards that the last process was given.
    history: Vec<Board>,
}

impl<'a> Session<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, driver: None, history: Vec::new() }
    }

    pub fn ask_all(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        boards.iter().map(|board| self.ask(board, run)).collect()
    }

    pub fn ask(&mut self, board: &Board, run: Run) -> Attempt<Outcome> {
        let build = self.program.build().expect("a function comes from a source");
        let will_do = |driver: &Driver| driver.detail == run.detail;
        let mut driver = self.driver.take().filter(will_do);
        let is_fresh = driver.is_none();
        if is_fresh {
            self.history.clear();
            driver = self.program.record().waiting.take().filter(will_do);
        }
        let driver = match driver {
            Some(driver) => driver,
            None => Driver::start(build.command(run.detail), build, run.detail)?,
        };
        // Few large boards are kept, so that memory stays constant on a stream of them.
        let most = (HISTORY * 400 / board.goal() as usize).min(HISTORY);
        if self.history.len() >= 2 * most {
            self.history.drain(..self.history.len() - most);
        }
        self.history.push(board.clone());
        let outcome;
        (outcome, self.driver) = driver.ask(build, board, run.limit)?;
        self.program.record().has_answered |= self.driver.is_some();
        // Leaks are allowed, so what earlier boards left behind is not held against this one.
        if outcome.reply.is_out_of_memory() && !is_fresh {
            return self.ask(board, run);
        }
        Ok(outcome)
    }

    /// The boards that the same process had before the last one.
    pub fn earlier(&self) -> &[Board] {
        &self.history[..self.history.len().saturating_sub(1)]
    }
}
