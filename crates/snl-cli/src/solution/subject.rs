//! All that a diagnosis knows of a solution, and the options of a run. Tests script a subject on a
//! clock of their own.

use std::time::Duration;

use rayon::prelude::*;
use snl_core::Board;

use super::outcome::Outcome;
use crate::attempt::Attempt;

pub trait Subject {
    /// The time since the subject was made.
    fn now(&self) -> Duration;

    fn profile(&self) -> Profile;

    /// An outcome for each board.
    fn run(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>>;

    /// The outcome of the last board, after the others, in a new build with sanitizers, which is
    /// better at finding lines. `None` if there is no such build.
    fn run_sanitized(&mut self, boards: &[Board], limit: Duration) -> Attempt<Option<Outcome>>;

    /// The boards that the ongoing process had before its last one.
    fn earlier(&self) -> &[Board];

    /// Ends the ongoing process.
    fn restart(&mut self);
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

/// The options for one run of some boards.
#[derive(Clone, Copy)]
pub struct Run {
    pub processes: Processes,
    /// The time that each board may take.
    pub limit: Duration,
    pub detail: Detail,
}

/// Which processes are given the boards.
#[derive(Clone, Copy, PartialEq)]
pub enum Processes {
    /// A function goes on in the same process for as long as it can. A whole program gets each
    /// board alone.
    Ongoing,
    /// Each board has a fresh process.
    OneEach,
    /// One fresh process has all of the boards.
    OneForAll,
}

/// How much is kept of what the solution does. More costs time.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Reply,
    /// The reply, the prints, and the line of a crash or a timeout.
    Full,
}

impl Run {
    pub fn ongoing(limit: Duration) -> Self {
        Self { processes: Processes::Ongoing, limit, detail: Detail::Reply }
    }

    pub fn one_each(limit: Duration) -> Self {
        Self { processes: Processes::OneEach, ..Self::ongoing(limit) }
    }

    pub fn one_for_all(limit: Duration) -> Self {
        Self { processes: Processes::OneForAll, ..Self::ongoing(limit) }
    }

    /// Whether the line of a timeout is wanted. Only one under the full limit is ever shown.
    pub(super) fn wants_line(self, timeout: Duration) -> bool {
        self.detail == Detail::Full && self.limit >= timeout
    }

    pub fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }
}

/// Asks for each board by itself, and for several at once if there are `workers` for that.
pub(super) fn ask_each(
    boards: &[Board],
    workers: usize,
    ask: impl Fn(&Board) -> Attempt<Outcome> + Send + Sync,
) -> Attempt<Vec<Outcome>> {
    if boards.len() == 1 || workers == 1 {
        boards.iter().map(ask).collect()
    } else {
        boards.par_iter().map(ask).collect()
    }
}
