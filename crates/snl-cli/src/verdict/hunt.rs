//! Tries boards until one fails.

use snl_core::Board;

use super::boards::has_cycle;
use super::evidence::{Evidence, Seen};
use super::exam::Exam;
use super::failure::{Failure, is_right};
use super::parts::Part;
use crate::attempt::Attempt;
use crate::runner::{Outcome, Reply, Run};

/// Evidence of passes is dropped at this size, so that a long hunt needs no more memory.
const MOST_PASSES_KEPT: usize = 2000;

/// Where a search has got to.
#[derive(Clone, Copy)]
pub enum Progress {
    /// This many boards have passed.
    Testing(u64),
    Examining,
}

/// The number of the first board that fails.
pub fn hunt(
    exam: &mut Exam,
    seed: u64,
    count: u64,
    progress: &dyn Fn(Progress),
) -> Attempt<Option<u64>> {
    let judge = exam.judge;
    let mut suite: Vec<Board> = judge.suite().into_iter().map(|(_, board)| board).collect();
    // Code that follows chains never ends on a cycle, and a wrong answer says more than a timeout.
    suite.sort_by_cached_key(|board| (has_cycle(board), Part::of(board)));
    let all_boards =
        || suite.iter().cloned().chain(judge.trials(seed)).take(count as usize).peekable();

    let mut passed = 0;
    let mut boards = all_boards();
    while boards.peek().is_some() {
        if exam.evidence.samples.len() >= MOST_PASSES_KEPT {
            exam.evidence = Evidence::default();
        }
        let batch: Vec<Board> = boards.by_ref().take(exam.profile.batch).collect();
        for seen in exam.observe(&batch, exam.budget.timeout)? {
            if seen != Seen::Right {
                return Ok(Some(passed + 1));
            }
            passed += 1;
            progress(Progress::Testing(passed));
        }
    }

    // Each has passed alone, so a failure among others comes from state or from the format.
    let size = exam.profile.boards_per_input;
    let mut passed = 0;
    let mut boards = all_boards();
    while size > 1 && boards.peek().is_some() {
        let input: Vec<Board> = boards.by_ref().take(size).collect();
        if let Some(failure) = failures_together(exam, &input)?.into_iter().next() {
            let number = passed + failure.earlier.len() as u64 + 1;
            exam.add_failure(failure);
            return Ok(Some(number));
        }
        passed += input.len() as u64;
    }
    Ok(None)
}

/// The boards that fail in one input. A run that fails as a whole counts against the last.
pub fn failures_together(exam: &mut Exam, boards: &[Board]) -> Attempt<Vec<Failure>> {
    let outcomes = exam.run(boards, Run::one_for_all(exam.budget.timeout))?;
    Ok(failures_among(boards, outcomes))
}

/// `outcomes` are those of one input.
pub fn failures_among(boards: &[Board], outcomes: Vec<Outcome>) -> Vec<Failure> {
    let mut failures = Vec::new();
    for (index, outcome) in outcomes.into_iter().enumerate() {
        let is_its_own = matches!(outcome.reply, Reply::Answer(_)) || index + 1 == boards.len();
        if is_its_own && !is_right(&boards[index], &outcome.reply) {
            let (earlier, board) = (boards[..index].to_vec(), boards[index].clone());
            failures.push(Failure { earlier, board, outcome });
        }
    }
    failures
}
