//! Makes a failure small, and confirms it in fresh processes.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use snl_core::Board;
use snl_gen::{Judge, try_shrink};

use super::boards::{has_cycle, resized};
use super::pace::Pace;
use super::repeat::{self, Steadiness, Tries};
use super::{Failure, is_right};
use crate::error::Result;
use crate::runner::{Program, Reply};

/// No try at a smaller board begins after this long.
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// The survey repeats more boards, so a program that is wrong at random does not get past both.
const CONFIRMATIONS: usize = 3;

pub fn pin_down(
    program: &Program,
    judge: Judge,
    found: &Failure,
    pace: &Pace,
) -> Result<(Failure, Steadiness)> {
    if found.outcome.reply == Reply::Timeout {
        return pin_down_timeout(program, judge, found, pace);
    }
    // Filling memory is slow, so there is time for only a few tries.
    let is_memory = found.outcome.reply.is_out_of_memory();
    let deadline = Instant::now() + if is_memory { pace.timeout } else { SHRINK_TIME };
    let confirm = |board: &Board| {
        Tries::make(program, board, if is_memory { 1 } else { CONFIRMATIONS }, pace.timeout)
    };
    let shrunk = |is_afresh: bool| -> Result<Board> {
        let steps = steps(program, judge, found, pace.timeout, deadline, is_afresh)?;
        Ok(steps.last().unwrap_or(&found.board).clone())
    };

    // One process for all tries is quick, but state kept between calls can mislead it.
    if let Some(small) = confirm(&shrunk(false)?)?.finding(program)? {
        return Ok(small);
    }
    match confirm(&found.board)?.finding(program)? {
        Some((whole, Steadiness::Steady)) => {
            Ok(confirm(&shrunk(true)?)?.finding(program)?.unwrap_or((whole, Steadiness::Steady)))
        }
        Some(flaky) => Ok(flaky),
        None => repeat::explain(program, found, pace),
    }
}

/// Shrinks with a short limit, and then finds the smallest side at which the full one runs out.
fn pin_down_timeout(
    program: &Program,
    judge: Judge,
    found: &Failure,
    pace: &Pace,
) -> Result<(Failure, Steadiness)> {
    let deadline = Instant::now() + SHRINK_TIME.min(pace.timeout / 2);
    let steps = steps(program, judge, found, pace.short_limit(), deadline, false)?;
    // Work that grows fast may need only a slightly larger side to outlast the full limit.
    let smallest = steps.last().unwrap_or(&found.board);
    let grown = (smallest.side() + 2..found.board.side())
        .step_by(2)
        .filter_map(|side| resized(smallest, side))
        .take(3);
    let mut candidates: Vec<Board> = steps.last().cloned().into_iter().chain(grown).collect();
    let last_of_each_side = steps.chunk_by(|a, b| a.side() == b.side()).filter_map(<[Board]>::last);
    candidates.extend(last_of_each_side.rev().skip(1).cloned());
    let mut confirmed = None;
    let mut wasted = Duration::ZERO;
    for board in &candidates {
        let outcome = program.session(true).ask(board, pace.timeout)?;
        wasted += outcome.time;
        if !is_right(board, &outcome.reply) {
            confirmed = Some(Failure { earlier: Vec::new(), board: board.clone(), outcome });
            break;
        } else if wasted > pace.timeout / 2 {
            break;
        }
    }

    // The board has outlasted the full limit once, so any answer within the short one is telling.
    let board = confirmed.as_ref().map_or(&found.board, |failure| &failure.board);
    let mut tries = Tries::make(program, board, CONFIRMATIONS + 1, pace.short_limit())?;
    tries.add(confirmed);
    match tries.finding(program)? {
        Some(finding) => Ok(finding),
        None => repeat::explain(program, found, pace),
    }
}

/// Each smaller board that failed in the way that `found` did, smallest last.
fn steps(
    program: &Program,
    judge: Judge,
    found: &Failure,
    limit: Duration,
    deadline: Instant,
    is_afresh: bool,
) -> Result<Vec<Board>> {
    let may_cycle = has_cycle(&found.board);
    let is_allowed = |board: &Board| judge.allows(board) || !judge.allows(&found.board);
    let mut session = program.used_session();
    let mut steps = Vec::new();
    let most_tries = 100_000_000 / found.board.goal() as usize;
    try_shrink(found.board.clone(), most_tries, |board| -> Result<bool> {
        if Instant::now() > deadline || !is_allowed(board) || (!may_cycle && has_cycle(board)) {
            return Ok(false);
        } else if is_afresh {
            session = program.session(false);
        }
        let reply = session.ask(board, limit)?.reply;
        let fails_alike =
            !is_right(board, &reply) && discriminant(&reply) == discriminant(&found.outcome.reply);
        if fails_alike {
            steps.push(board.clone());
        }
        Ok(fails_alike)
    })?;
    Ok(steps)
}
