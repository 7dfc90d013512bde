//! A program on every one of a given set of boards.

use std::slice;

use snl_core::Board;
use snl_gen::Judge;

use super::budget::{MOST_STOPS, USUAL_BOARDS};
use super::diagnosis::{Verdict, diagnose};
use super::evidence::Seen;
use super::exam::Exam;
use super::failure::{Failure, check_blame, is_right, strictly};
use super::hunt::{failures_among, failures_together};
use super::parts::{Part, Tally};
use crate::attempt::Attempt;
use crate::runner::{Detail, Outcome, Reply, Run, Subject};

/// Fixed, so that all students meet the same boards, and marking again changes nothing.
const FURTHER_SEED: u64 = 1;

#[derive(Clone)]
pub struct Mark {
    /// For each part that has tests.
    pub parts: Vec<Tally>,
    /// To the first test that fails.
    pub first_reply: Option<Reply>,
}

impl Mark {
    pub fn passed(&self) -> usize {
        self.parts.iter().map(|tally| tally.passed).sum()
    }

    /// For each part, whether it earns its point. Always answering -1 passes `impossible`, so where
    /// there are other parts, one of them must be passed too.
    pub fn earned(&self) -> Vec<bool> {
        let is_other = |tally: &Tally| tally.is_whole() && tally.part != Part::Impossible;
        let can_earn = self.parts.len() == 1 || self.parts.iter().any(is_other);
        self.parts.iter().map(|tally| tally.is_whole() && can_earn).collect()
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

/// The outcome of each board of one input. A board must pass both alone and among the others.
pub fn run_input(subject: &mut dyn Subject, boards: &[Board]) -> Attempt<Vec<Outcome>> {
    let alone = Run::ongoing(subject.profile().timeout).with(Detail::Full);
    let mut outcomes = subject.run(boards, alone)?;
    // If one board alone stops the run, so would it among the others.
    if boards.len() > 1 && outcomes.iter().all(|outcome| matches!(outcome.reply, Reply::Answer(_)))
    {
        let together = subject.run(boards, Run::one_for_all(alone.limit).with(Detail::Full))?;
        for Failure { earlier, board, outcome } in failures_among(boards, together) {
            if is_right(&board, &outcomes[earlier.len()].reply) {
                outcomes[earlier.len()] = outcome;
            }
        }
    }
    for (board, outcome) in boards.iter().zip(&outcomes) {
        if !is_right(board, &outcome.reply) {
            check_blame(subject, board, &outcome.reply)?;
        }
    }
    Ok(boards.iter().zip(outcomes).map(|(board, outcome)| strictly(board, outcome)).collect())
}

/// Runs every test, and diagnoses the solution if any fails. If the tests are the judge's suite, a
/// function also meets the boards of `stress`, in each part that it has not lost.
pub fn mark(
    subject: &mut dyn Subject,
    judge: Judge,
    tests: &[Board],
    is_suite: bool,
) -> Attempt<(Mark, Verdict)> {
    let exam = &mut Exam::new(subject, judge);
    let mut results = run_tests(exam, tests)?;
    if results.iter().all(|seen| *seen == Seen::Right) && exam.become_strict() {
        results = run_tests(exam, tests)?;
    }
    let has_passed = |(board, seen): (&Board, &Seen)| {
        *seen == Seen::Right && !exam.with_extra_line.contains(board)
    };
    let passes: Vec<bool> = tests.iter().zip(&results).map(has_passed).collect();
    let mut parts = tallies(tests, &passes);
    let mut first = (1..).zip(results).find_map(|(number, seen)| match seen {
        Seen::Wrong(reply) => Some((number, reply)),
        _ => None,
    });
    let goes_on = is_suite && exam.profile.is_function;
    let count = if goes_on { USUAL_BOARDS } else { tests.len() as u64 };
    for (number, board) in (tests.len() as u64 + 1..=count).zip(judge.trials(FURTHER_SEED)) {
        let part = Part::of(&board);
        let Some(tally) = parts.iter_mut().find(|tally| tally.part == part && tally.is_whole())
        else {
            continue;
        };
        if let [Seen::Wrong(reply)] =
            &exam.observe(slice::from_ref(&board), exam.budget.timeout)?[..]
        {
            tally.total += 1;
            first.get_or_insert((number, reply.clone()));
        }
    }
    exam.passed_parts =
        parts.iter().filter(|tally| tally.is_whole()).map(|tally| tally.part).collect();
    let verdict = match &first {
        Some((number, _)) => Verdict::Fail(Box::new(diagnose(exam, *number)?)),
        None => Verdict::Pass(count),
    };
    Ok((Mark { parts, first_reply: first.map(|(_, reply)| reply) }, verdict))
}

fn run_tests(exam: &mut Exam, tests: &[Board]) -> Attempt<Vec<Seen>> {
    let parts: Vec<Part> = tests.iter().map(Part::of).collect();
    let mut results: Vec<Seen> = Vec::new();
    for input in tests.chunks(exam.profile.boards_per_input) {
        let start = results.len();
        for board in input {
            // A limit is cut only in a part that has surely failed, so no point depends on that.
            let part = parts[results.len()];
            let is_lost = results
                .iter()
                .zip(&parts)
                .any(|(seen, &other)| other == part && *seen != Seen::Right);
            let is_cut =
                is_lost && results.iter().filter(|seen| seen.is_runaway()).count() >= MOST_STOPS;
            let limit = if is_cut { exam.budget.longer_limit() } else { exam.budget.timeout };
            results.extend(exam.observe(slice::from_ref(board), limit)?);
        }
        let has_answered =
            |seen: &Seen| matches!(seen, Seen::Right | Seen::Wrong(Reply::Answer(_)));
        if input.len() > 1 && results[start..].iter().all(has_answered) {
            for failure in failures_together(exam, input)? {
                let result = &mut results[start + failure.earlier.len()];
                if *result == Seen::Right {
                    *result = Seen::Wrong(failure.outcome.reply.clone());
                    exam.add_failure(failure);
                }
            }
        }
    }
    Ok(results)
}
