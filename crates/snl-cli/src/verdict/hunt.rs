//! `snl stress`: tries boards until one fails.

use snl_core::Board;
use snl_gen::Judge;

use super::boards::has_cycle;
use super::diagnosis::{Verdict, diagnose};
use super::exam::Exam;
use super::parts::Part;
use super::trial::{FirstFailure, Trial};
use crate::attempt::Attempt;
use crate::solution::Run;

/// Evidence of passes is dropped at this size, so that a long hunt needs no more memory.
const MOST_PASSES_KEPT: usize = 2000;

/// Where a search has got to.
#[derive(Clone, Copy)]
pub enum Progress {
    /// This many boards have been tried.
    Testing(u64),
    Examining,
}

/// The judge's suite and then its boards from `seed`, up to `count` in all.
pub fn stress_boards(judge: Judge, seed: u64, count: u64) -> impl Iterator<Item = Board> {
    let mut suite: Vec<Board> = judge.suite().into_iter().map(|(_, board)| board).collect();
    // Code that follows chains never ends on a cycle, and a wrong answer says more than a timeout.
    suite.sort_by_cached_key(|board| (has_cycle(board), Part::of(board)));
    suite.into_iter().chain(judge.trials(seed)).take(count as usize)
}

/// Tries those boards until one fails, and diagnoses the solution if one does.
pub fn stress(
    exam: &mut Exam,
    seed: u64,
    count: u64,
    progress: &dyn Fn(Progress),
) -> Attempt<Verdict> {
    let Some(first) = hunt(exam, seed, count, progress)? else { return Ok(Verdict::Pass(count)) };
    progress(Progress::Examining);
    Ok(Verdict::Fail(Box::new(diagnose(exam, first.number)?)))
}

pub fn hunt(
    exam: &mut Exam,
    seed: u64,
    count: u64,
    progress: &dyn Fn(Progress),
) -> Attempt<Option<FirstFailure>> {
    let mut boards = stress_boards(exam.judge, seed, count).peekable();
    let per_input = exam.profile.boards_per_input;
    let at_once = exam.profile.batch.next_multiple_of(per_input);
    let until_failure =
        |exam: &Exam, _: &Board| (!exam.has_failed()).then_some(Run::ongoing(exam.budget.timeout));
    let mut trial = Trial::default();
    while boards.peek().is_some() && !exam.has_failed() {
        if exam.evidence.samples.len() >= MOST_PASSES_KEPT {
            exam.forget_evidence();
        }
        let next: Vec<Board> = boards.by_ref().take(at_once).collect();
        trial.add(exam, &next, until_failure)?;
        progress(Progress::Testing(trial.tried));
    }
    Ok(trial.end(exam))
}
