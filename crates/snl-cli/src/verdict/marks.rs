//! `snl score`: the points that a solution earns on a set of tests.

use std::slice;

use snl_core::Board;

use super::budget::USUAL_BOARDS;
use super::diagnosis::{Verdict, diagnose};
use super::evidence::Seen;
use super::exam::Exam;
use super::failure::is_right;
use super::parts::{Part, Tally};
use super::trial::Trial;
use crate::attempt::Attempt;
use crate::solution::{Reply, Run};

/// The seed of the boards after the suite. It is fixed, so that all students meet the same boards, and marking again changes nothing.
const FURTHER_SEED: u64 = 1;

#[derive(Clone)]
pub struct Mark {
    /// The tally of each part that has tests.
    pub parts: Vec<Tally>,
    /// The reply to the first test that fails.
    pub first_reply: Option<Reply>,
}

impl Mark {
    pub fn passed(&self) -> usize {
        self.parts.iter().map(|tally| tally.passed).sum()
    }

    /// For each part, whether it earns its point. Always answering -1 passes `impossible`, so where
    /// there are other parts, one of them must be passed too.
    pub fn earned(&self) -> Vec<bool> {
        let is_other = |tally: &Tally| tally.all_passed() && tally.part != Part::Impossible;
        let can_earn = self.parts.len() == 1 || self.parts.iter().any(is_other);
        self.parts.iter().map(|tally| tally.all_passed() && can_earn).collect()
    }

    pub fn is_full(&self) -> bool {
        self.points() == self.parts.len()
    }

    pub fn points(&self) -> usize {
        self.earned().into_iter().filter(|&is_earned| is_earned).count()
    }
}

/// The parts of the tests, with none passed.
pub fn parts_of(tests: &[Board]) -> Vec<Tally> {
    tallies(tests, &vec![false; tests.len()])
}

fn tallies(tests: &[Board], passes: &[bool]) -> Vec<Tally> {
    let tally = |part: Part| {
        let own = tests.iter().zip(passes).filter(|(board, _)| Part::of(board) == part);
        Tally {
            part,
            passed: own.clone().filter(|&(_, &passed)| passed).count(),
            total: own.count(),
        }
    };
    Part::all_of(tests).into_iter().map(tally).collect()
}

/// Runs every test, and diagnoses the solution if any fails. If the tests are the judge's suite, a
/// function also meets the boards of `stress`, in each part that it has not lost.
pub fn mark(exam: &mut Exam, tests: &[Board], is_suite: bool) -> Attempt<(Mark, Verdict)> {
    let mut trial = Trial::default();
    let mut passes: Vec<bool> = Vec::new();
    for input in tests.chunks(exam.profile.boards_per_input) {
        let outcomes = trial.add(exam, input, plan)?;
        passes.extend(
            input.iter().zip(outcomes).map(|(board, outcome)| is_right(board, &outcome.reply)),
        );
    }
    let mut parts = tallies(tests, &passes);

    let goes_on = is_suite && exam.profile.is_function;
    let count = if goes_on { USUAL_BOARDS } else { tests.len() as u64 };
    for board in exam.judge.trials(FURTHER_SEED).take(count as usize - tests.len()) {
        let part = Part::of(&board);
        if let Some(tally) = parts.iter_mut().find(|tally| tally.part == part && tally.all_passed())
        {
            let outcomes = trial.add(exam, slice::from_ref(&board), plan)?;
            tally.total += usize::from(!is_right(&board, &outcomes[0].reply));
        }
    }
    exam.passed_parts =
        parts.iter().filter(|tally| tally.all_passed()).map(|tally| tally.part).collect();
    let Some(first) = trial.end(exam) else {
        return Ok((Mark { parts, first_reply: None }, Verdict::Pass(count)));
    };
    let diagnosis = diagnose(exam, first.number)?;
    Ok((Mark { parts, first_reply: Some(first.reply) }, Verdict::Fail(Box::new(diagnosis))))
}

/// Every test is run, though some under a shorter limit.
fn plan(exam: &Exam, board: &Board) -> Option<Run> {
    let is_part_lost =
        || exam.evidence.in_part(Part::of(board)).any(|sample| sample.seen != Seen::Right);
    let limit = if exam.budget.has_run_away() && is_part_lost() {
        let stops = exam.evidence.samples.iter().filter(|sample| sample.seen.is_runaway());
        exam.budget.limit_in_lost_part(stops.count())
    } else {
        exam.budget.timeout
    };
    Some(Run::ongoing(limit))
}
