//! All that a diagnosis knows of a solution. Tests script one on a clock of their own.

use std::time::{Duration, Instant};

use snl_core::Board;

use super::{Outcome, Program, Reply, Session};
use crate::error::Result;

pub trait Subject {
    /// The time since it was made.
    fn now(&self) -> Duration;

    fn timeout(&self) -> Duration;

    /// Whether one process answers any number of boards, which makes each of them cheap.
    fn is_function(&self) -> bool;

    /// Gives it each board alone. A function goes on in the same process for as long as it can.
    fn ask(&mut self, boards: &[Board], limit: Duration) -> Result<Vec<Outcome>>;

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
    ) -> Result<Vec<Outcome>>;

    /// All of the boards in one fresh process, under the full limit.
    fn ask_together(&mut self, boards: &[Board], is_watched: bool) -> Result<Vec<Outcome>>;

    /// How many boards it is worth asking for at once.
    fn batch(&self) -> usize;

    /// How many boards a whole program takes in one input.
    fn boards_per_input(&self) -> usize;

    /// Fails if this failure is not the solution's own.
    fn check_blame(&mut self, board: &Board, reply: &Reply) -> Result<()>;

    /// The last board's outcome from a build that is better at finding lines, if there is one.
    fn ask_for_line(&mut self, boards: &[Board]) -> Result<Option<Outcome>>;
}

/// A real program.
pub struct Live<'a> {
    program: &'a Program,
    session: Session<'a>,
    is_watched: bool,
    began: Instant,
}

impl<'a> Live<'a> {
    /// `is_watched` is for the boards that `ask` gives it.
    pub fn new(program: &'a Program, is_watched: bool) -> Self {
        Self { program, session: program.session(is_watched), is_watched, began: Instant::now() }
    }
}

impl Subject for Live<'_> {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn timeout(&self) -> Duration {
        self.program.timeout()
    }

    fn is_function(&self) -> bool {
        self.program.is_function()
    }

    fn ask(&mut self, boards: &[Board], limit: Duration) -> Result<Vec<Outcome>> {
        self.session.ask_all(boards, limit)
    }

    fn earlier(&self) -> &[Board] {
        self.session.earlier()
    }

    fn restart(&mut self) {
        self.session = self.program.session(self.is_watched);
    }

    fn ask_afresh(
        &mut self,
        board: &Board,
        limit: Duration,
        are_watched: &[bool],
    ) -> Result<Vec<Outcome>> {
        self.program.ask_afresh(board, limit, are_watched)
    }

    fn ask_together(&mut self, boards: &[Board], is_watched: bool) -> Result<Vec<Outcome>> {
        self.program.ask_together(boards, is_watched)
    }

    fn batch(&self) -> usize {
        self.program.batch()
    }

    fn boards_per_input(&self) -> usize {
        self.program.boards_per_input()
    }

    fn check_blame(&mut self, board: &Board, reply: &Reply) -> Result<()> {
        self.program.check_blame(board, reply)
    }

    fn ask_for_line(&mut self, boards: &[Board]) -> Result<Option<Outcome>> {
        self.program.ask_with_sanitizers(boards)
    }
}
