//! A program on every one of a given set of boards.

use std::time::Duration;

use snl_core::Board;
use snl_gen::Judge;

use super::hunt::failures_together;
use super::pace::Pace;
use super::{Failure, Verdict, diagnose, is_right};
use crate::error::Result;
use crate::runner::{Outcome, Program, Reply, Session};

/// After this many timeouts or memory crashes, the rest of the tests get a shorter limit.
const FULL_TIMEOUTS: usize = 3;

pub struct Mark {
    pub passed: usize,
    pub verdict: Verdict,
}

/// The outcome of each board of one input. A board must pass both alone and among the others.
pub fn run_input(
    program: &Program,
    session: &mut Session,
    boards: &[Board],
) -> Result<Vec<Outcome>> {
    let mut outcomes: Vec<Outcome> =
        boards.iter().map(|board| session.ask(board, program.timeout())).collect::<Result<_>>()?;
    for failure in failures_only_together(program, boards, &outcomes, true)? {
        outcomes[failure.earlier.len()] = failure.outcome;
    }
    for (board, outcome) in boards.iter().zip(&outcomes) {
        if !is_right(board, &outcome.reply) {
            program.check_blame(board, &outcome.reply)?;
        }
    }
    Ok(outcomes)
}

/// `alone` has the outcome of each board by itself. If one of those stops the run, so would it here.
fn failures_only_together(
    program: &Program,
    boards: &[Board],
    alone: &[Outcome],
    is_watched: bool,
) -> Result<Vec<Failure>> {
    if boards.len() < 2 || !alone.iter().all(|outcome| matches!(outcome.reply, Reply::Answer(_))) {
        return Ok(Vec::new());
    }
    let mut failures = failures_together(program, boards, is_watched)?;
    failures.retain(|failure| is_right(&failure.board, &alone[failure.earlier.len()].reply));
    Ok(failures)
}

/// Runs every test, and diagnoses the first that fails.
pub fn mark(program: &Program, judge: Judge, tests: &[Board]) -> Result<Mark> {
    let mut pace = Pace::new(program.timeout());
    let mut session = program.session(false);
    let mut failures: Vec<(usize, Failure)> = Vec::new();
    let mut timeouts = 0;
    let mut slowest_pass = Duration::ZERO;
    let size = program.boards_per_input();
    for (start, input) in (0..).step_by(size).zip(tests.chunks(size)) {
        let mut alone = Vec::new();
        for (index, board) in (start..).zip(input) {
            let short_limit = (10 * slowest_pass).clamp(pace.timeout / 10, pace.timeout);
            let outcome = session
                .ask(board, if timeouts < FULL_TIMEOUTS { pace.timeout } else { short_limit })?;
            if is_right(board, &outcome.reply) {
                pace.passed(outcome.time);
                slowest_pass = slowest_pass.max(outcome.time);
            } else {
                timeouts += usize::from(outcome.reply.is_runaway());
                let earlier = if failures.is_empty() { session.earlier() } else { Vec::new() };
                failures.push((
                    index,
                    Failure { earlier, board: board.clone(), outcome: outcome.clone() },
                ));
            }
            alone.push(outcome);
        }
        let together = failures_only_together(program, input, &alone, false)?;
        failures
            .extend(together.into_iter().map(|failure| (start + failure.earlier.len(), failure)));
    }
    drop(session);

    let passed = tests.len() - failures.len();
    let verdict = match failures.into_iter().min_by_key(|&(index, _)| index) {
        Some((index, found)) => {
            pace.begin_again();
            Verdict::Fail(Box::new(diagnose(
                program,
                judge,
                index as u64 + 1,
                found,
                &pace,
                &|_| {},
            )?))
        }
        None => Verdict::Pass { boards: tests.len() as u64, warning: program.warning() },
    };
    Ok(Mark { passed, verdict })
}
