//! Examines a solution and says what is wrong, as a value. It has no process, clock or sentence.
//!
//! An [`Exam`] gathers evidence through a [`Subject`]: `hunt`, `survey`, `shrinking` and `repeat`.
//! `parts`, `rules`, `nearest` and `clues` draw conclusions from it.

mod boards;
mod budget;
mod clues;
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
use std::time::Duration;

use snl_core::Board;
use snl_gen::Judge;

use crate::formats::as_answer;
use crate::languages::{Attempt, Note, Unbuilt};
use crate::runner::{Outcome, Reply, Subject};
pub use clues::{Clue, Direction};
use evidence::Seen;
use exam::Exam;
pub use features::Feature;
pub use nearest::Nearest;
pub use parts::{Part, Tally};
pub use repeat::Steadiness;
pub use rules::Fit;

/// How many boards a function is tried on.
pub const USUAL_BOARDS: u64 = 1000;

pub enum Verdict {
    /// On this many boards.
    Pass(u64),
    Fail(Box<Diagnosis>),
    Unbuilt(Unbuilt),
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

pub struct Diagnosis {
    /// Of the first board that failed, counted from 1.
    pub number: u64,
    /// The one to show, from the first part that fails.
    pub failure: Failure,
    pub steadiness: Steadiness,
    pub parts: Vec<Tally>,
    /// Each empty board that it gave a number for, with that number.
    pub empty_answers: Vec<(Board, i64)>,
    pub fit: Option<Fit>,
    pub nearest: Option<Nearest>,
    pub clues: Vec<Clue>,
    /// The limit at which boards were stopped, if any were.
    pub stopped_after: Option<Duration>,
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

/// Halts if the failure is not the solution's own.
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
    let Some(number) = exam.hunt(seed, count, progress)? else { return Ok(Verdict::Pass(count)) };
    progress(Progress::Examining);
    Ok(Verdict::Fail(Box::new(exam.diagnose(number)?)))
}

impl Exam<'_> {
    /// Something must have failed already.
    fn diagnose(mut self, number: u64) -> Attempt<Diagnosis> {
        let found = self.first_failure();
        check_blame(self.subject, &found.board, &found.outcome.reply)?;
        if self.budget.has_run_away() {
            self.budget.start_runaway_clock(self.subject.now());
        }
        let unfinished = self.survey()?;
        let doubtful = self.recheck()?;
        let (mut failure, mut steadiness) = self.pin_down()?;

        // What an unsteady program's failures have in common would be chance, or the order of boards.
        let mut clues: Vec<Clue> = Clue::unsteady(steadiness, &failure, true).into_iter().collect();
        let mut fit = None;
        let mut nearest = None;
        if let (Steadiness::Steady, Some(doubtful)) = (steadiness, &doubtful) {
            let (other, steadiness) = self.explain(doubtful)?;
            clues.extend(Clue::unsteady(steadiness, &other, false));
        } else if matches!(steadiness, Steadiness::Steady | Steadiness::NearLimit(_)) {
            let survivors = self.test_clues(&failure)?;
            fit = self.test_rules()?;
            // Those tests may have found a failure in an earlier part.
            if Part::of(&self.first_failure().board) < Part::of(&failure.board) {
                (failure, steadiness) = self.pin_down()?;
            }
            clues = clues::find(&self.evidence, &survivors);
            fit = fit.filter(|fit| fit.explains(&failure));
            if fit.as_ref().and_then(Fit::mistake).is_none() {
                nearest = nearest::find(&self.evidence, &failure);
            }
        }
        self.find_line(&mut failure)?;

        let mut samples = self.evidence.samples.iter();
        let was_stopped = samples.any(|sample| sample.seen == Seen::Stopped);
        // The hunt has been through the parts before the one that is shown.
        let is_examined =
            |part: Part| part < Part::of(&failure.board) || !unfinished.contains(&part);
        Ok(Diagnosis {
            number,
            parts: self
                .parts
                .iter()
                .map(|&part| self.evidence.tally(part, is_examined(part)))
                .collect(),
            failure,
            steadiness,
            empty_answers: self.empty_answers(),
            fit,
            nearest,
            clues,
            stopped_after: was_stopped.then(|| self.budget.short_limit()),
        })
    }

    fn find_line(&mut self, failure: &mut Failure) -> Attempt<()> {
        let reply = &failure.outcome.reply;
        let can_have_line =
            matches!(reply, Reply::Timeout | Reply::Crash(_)) && !reply.is_out_of_memory();
        if can_have_line && failure.outcome.line().is_none() {
            match self
                .subject
                .ask_for_line(&failure.boards())?
                .filter(|other| other.line().is_some())
            {
                Some(other) if *reply == Reply::Timeout => {
                    failure.outcome.running_at = other.running_at
                }
                Some(other) if other.reply != Reply::Timeout => failure.outcome.reply = other.reply,
                _ => {}
            }
        }
        Ok(())
    }

    fn empty_answers(&self) -> Vec<(Board, i64)> {
        let answers = self.evidence.in_part(Part::Empty).filter_map(|sample| match sample.seen {
            Seen::Right => Some((sample.board.clone(), right_answer(&sample.board))),
            Seen::Wrong(Reply::Answer(got)) => Some((sample.board.clone(), got)),
            _ => None,
        });
        let mut answers: Vec<(Board, i64)> = answers.collect();
        answers.sort_by_key(|(board, _)| board.side());
        answers
    }
}
