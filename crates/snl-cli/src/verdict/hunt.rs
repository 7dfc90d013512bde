//! Tries boards until one fails.

use snl_core::Board;
use snl_gen::Judge;

use super::boards::has_cycle;
use super::pace::Pace;
use super::{Failure, Progress, is_right};
use crate::error::Result;
use crate::runner::{Program, Reply};

/// The failure, and its board's number.
pub fn first_failure(
    program: &Program,
    judge: Judge,
    seed: u64,
    count: u64,
    pace: &mut Pace,
    progress: &dyn Fn(Progress),
) -> Result<Option<(u64, Failure)>> {
    let mut suite: Vec<Board> = judge.suite().into_iter().map(|(_, board)| board).collect();
    // Code that follows chains never ends on a cycle, and a wrong answer says more than a timeout.
    suite.sort_by_cached_key(has_cycle);
    let all_boards =
        || suite.iter().cloned().chain(judge.trials(seed)).take(count as usize).peekable();

    let mut session = program.session(false);
    let mut passed = 0;
    let mut boards = all_boards();
    while boards.peek().is_some() {
        let batch: Vec<Board> = boards.by_ref().take(program.batch()).collect();
        let outcomes = session.ask_all(&batch, pace.timeout)?;
        for (board, outcome) in batch.into_iter().zip(outcomes) {
            if !is_right(&board, &outcome.reply) {
                return Ok(Some((
                    passed + 1,
                    Failure { earlier: session.earlier(), board, outcome },
                )));
            }
            pace.passed(outcome.time);
            passed += 1;
            progress(Progress::Testing(passed));
        }
    }

    // Each has passed alone, so a failure among others comes from state or from the format.
    let mut passed = 0;
    let mut boards = all_boards();
    while program.boards_per_input() > 1 && boards.peek().is_some() {
        let input: Vec<Board> = boards.by_ref().take(program.boards_per_input()).collect();
        if let Some(failure) = failures_together(program, &input, false)?.into_iter().next() {
            return Ok(Some((passed + failure.earlier.len() as u64 + 1, failure)));
        }
        passed += input.len() as u64;
    }
    Ok(None)
}

/// The boards that fail in one input. A run that fails as a whole counts against the last.
pub fn failures_together(
    program: &Program,
    boards: &[Board],
    is_watched: bool,
) -> Result<Vec<Failure>> {
    let outcomes = program.ask_together(boards, program.timeout(), is_watched)?;
    let mut failures = Vec::new();
    for (index, outcome) in outcomes.into_iter().enumerate() {
        let is_its_own = matches!(outcome.reply, Reply::Answer(_)) || index + 1 == boards.len();
        if is_its_own && !is_right(&boards[index], &outcome.reply) {
            failures.push(Failure {
                earlier: boards[..index].to_vec(),
                board: boards[index].clone(),
                outcome,
            });
        }
    }
    Ok(failures)
}
