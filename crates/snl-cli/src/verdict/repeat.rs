//! Tells a steady failure from one that comes by chance, or from state kept between boards.

use std::slice;
use std::time::{Duration, Instant};

use snl_core::Board;

use super::pace::Pace;
use super::{Failure, is_right};
use crate::error::Result;
use crate::runner::{Program, Reply};

/// Enough for a count that means something, and that a coin does not match by chance.
const TRIES: usize = 10;
/// For a failure that is rarer than that.
const MOST_TRIES: usize = 100;
const RARE_FAILURE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq)]
pub enum Steadiness {
    /// It fails in every fresh process.
    Steady,
    Flaky {
        failed: usize,
        tries: usize,
    },
    /// It passes in every fresh process, and fails after the earlier boards.
    KeepsState {
        tries: usize,
    },
    /// It failed once, and never again.
    Unrepeated {
        tries: usize,
    },
}

/// One board, in a fresh process each time.
pub struct Tries {
    board: Board,
    limit: Duration,
    count: usize,
    /// The one to show comes first.
    failures: Vec<Failure>,
    has_watched_failure: bool,
}

impl Tries {
    pub fn make(program: &Program, board: &Board, count: usize, limit: Duration) -> Result<Self> {
        let mut tries = Self {
            board: board.clone(),
            limit,
            count: 0,
            failures: Vec::new(),
            has_watched_failure: false,
        };
        tries.up_to(program, count)?;
        Ok(tries)
    }

    /// Counts one more try that failed, which is then the one to show.
    pub fn add(&mut self, failure: Option<Failure>) {
        self.count += usize::from(failure.is_some());
        self.has_watched_failure |= failure.is_some();
        self.failures.splice(..0, failure);
    }

    fn up_to(&mut self, program: &Program, count: usize) -> Result<()> {
        // Of the first tries only one is watched, so that the others' processes can be used again.
        let is_first = self.count == 0;
        let are_watched: Vec<bool> =
            (self.count..count).map(|index| !is_first || index == 0).collect();
        let outcomes = program.ask_afresh(&self.board, self.limit, &are_watched)?;
        for (outcome, is_watched) in outcomes.into_iter().zip(are_watched) {
            self.count += 1;
            if !is_right(&self.board, &outcome.reply) {
                let place =
                    if is_watched && !self.has_watched_failure { 0 } else { self.failures.len() };
                self.failures.insert(
                    place,
                    Failure { earlier: Vec::new(), board: self.board.clone(), outcome },
                );
                self.has_watched_failure |= is_watched;
            }
        }
        Ok(())
    }

    /// `None` if every try passed.
    pub fn finding(mut self, program: &Program) -> Result<Option<(Failure, Steadiness)>> {
        let mut steadiness = Steadiness::Steady;
        if self.failures.is_empty() {
            return Ok(None);
        } else if self.failures.len() < self.count {
            self.up_to(program, TRIES)?;
            steadiness = Steadiness::Flaky { failed: self.failures.len(), tries: self.count };
        }
        Ok(Some((self.failures.swap_remove(0), steadiness)))
    }
}

/// Why a board that failed once can also pass.
pub fn explain(program: &Program, found: &Failure, pace: &Pace) -> Result<(Failure, Steadiness)> {
    let limit =
        if found.outcome.reply == Reply::Timeout { pace.short_limit() } else { pace.timeout };
    let mut tries = Tries::make(program, &found.board, TRIES, limit)?;
    if tries.failures.is_empty()
        && let Some(failure) = after_fewest_boards(program, found, limit)?
    {
        return Ok((failure, Steadiness::KeepsState { tries: tries.count }));
    }
    let deadline = Instant::now() + RARE_FAILURE_TIME;
    while tries.failures.is_empty() && tries.count < MOST_TRIES && Instant::now() < deadline {
        tries.up_to(program, tries.count + 2)?;
    }
    let unrepeated = Steadiness::Unrepeated { tries: tries.count };
    Ok(tries
        .finding(program)?
        .unwrap_or((Failure { earlier: Vec::new(), ..found.clone() }, unrepeated)))
}

/// The failure after as few of the earlier boards as will do, if it comes every time.
fn after_fewest_boards(
    program: &Program,
    found: &Failure,
    limit: Duration,
) -> Result<Option<Failure>> {
    let after = |earlier: &[Board]| -> Result<Option<Failure>> {
        let boards = [earlier, slice::from_ref(&found.board)].concat();
        let last = program.ask_together(&boards, limit, true)?.pop();
        let failed = last.filter(|outcome| !is_right(&found.board, &outcome.reply));
        Ok(failed.map(|outcome| Failure {
            earlier: earlier.to_vec(),
            board: found.board.clone(),
            outcome,
        }))
    };
    if found.earlier.is_empty() {
        return Ok(None);
    }
    let Some(mut failure) = after(&found.earlier)? else { return Ok(None) };
    // Drops halves, then quarters and so on, for as long as tries last.
    let mut length = failure.earlier.len() / 2;
    let mut first = 0;
    for _ in 0..2 * TRIES {
        if first >= failure.earlier.len() {
            first = 0;
            length /= 2;
        }
        if length == 0 || failure.earlier.len() == 1 {
            break;
        }
        let mut fewer = failure.earlier.clone();
        fewer.drain(first..fewer.len().min(first + length));
        match after(&fewer)? {
            Some(smaller) => failure = smaller,
            None => first += length,
        }
    }
    for _ in 0..3 {
        if after(&failure.earlier)?.is_none() {
            return Ok(None);
        }
    }
    Ok(Some(failure))
}
