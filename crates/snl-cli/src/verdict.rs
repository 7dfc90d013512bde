//! Examines a solution and says what is wrong, as a value. It has no process, clock or sentence.
//!
//! An `Exam` gathers evidence through a [`Subject`]: `hunt`, `survey`, `shrinking` and `repeat`.
//! `diagnosis` runs those, and then has `rules`, `nearest` and `clues` draw conclusions from it.

mod boards;
mod budget;
mod cases;
mod clues;
mod diagnosis;
mod evidence;
mod exam;
mod features;
mod hunt;
pub mod marks;
pub mod mistakes;
mod nearest;
mod parts;
mod repeat;
mod rules;
mod shrinking;
mod survey;
#[cfg(test)]
mod tests;

use std::slice;

use snl_core::Board;
use snl_gen::Judge;

use crate::formats::as_answer;
use crate::languages::{Attempt, NotRun, Note};
use crate::runner::{Outcome, Reply, Subject};
pub use clues::{Clue, Direction};
pub use diagnosis::Diagnosis;
use exam::Exam;
pub use features::Feature;
pub use nearest::Nearest;
pub use parts::{LARGEST_SMALL_SIDE, Part, Tally};
pub use repeat::Steadiness;
pub use rules::Fit;

/// How many boards a function is tried on.
pub const USUAL_BOARDS: u64 = 1000;

pub enum Verdict {
    /// On this many boards.
    Pass(u64),
    Fail(Box<Diagnosis>),
    NotRun(NotRun),
}

/// A verdict, and the runner's notes that bear on it.
pub struct Examined {
    pub verdict: Verdict,
    pub notes: Vec<Note>,
}

/// A board that the program failed on, under the full limit.
#[derive(Clone)]
pub struct Failure {
    /// The boards that the same process had first.
    pub earlier: Vec<Board>,
    pub board: Board,
    pub outcome: Outcome,
}

/// Where a search has got to.
#[derive(Clone, Copy)]
pub enum Progress {
    /// This many boards have passed.
    Testing(u64),
    Examining,
}

impl Failure {
    /// The earlier boards, and then its own.
    pub fn boards(&self) -> Vec<Board> {
        [&self.earlier[..], slice::from_ref(&self.board)].concat()
    }
}

pub fn right_answer(board: &Board) -> i64 {
    as_answer(board.min_moves()).into()
}

pub fn is_right(board: &Board, reply: &Reply) -> bool {
    *reply == Reply::Answer(right_answer(board))
}

/// Holds a line that is no answer against a right answer, as the judge does.
fn strictly(board: &Board, outcome: Outcome) -> Outcome {
    match outcome.extra_line.clone().filter(|_| is_right(board, &outcome.reply)) {
        Some(line) => Outcome { reply: Reply::ExtraLine(line), ..outcome },
        None => outcome,
    }
}

/// Fails if the failure is not the solution's own.
fn check_blame(subject: &mut dyn Subject, board: &Board, reply: &Reply) -> Attempt<()> {
    subject.check_blame(board, reply, &|other| is_right(board, other))
}

/// Tries the judge's suite and then its boards from `seed`, up to `count` in all.
pub fn stress(
    subject: &mut dyn Subject,
    judge: Judge,
    seed: u64,
    count: u64,
    progress: &dyn Fn(Progress),
) -> Attempt<Verdict> {
    let mut exam = Exam::new(subject, judge);
    let mut first = exam.hunt(seed, count, progress)?;
    if first.is_none() && exam.become_strict() {
        first = exam.hunt(seed, count, progress)?;
    }
    let Some(number) = first else { return Ok(Verdict::Pass(count)) };
    progress(Progress::Examining);
    Ok(Verdict::Fail(Box::new(exam.diagnose(number)?)))
}
