//! A program's replies to a few hundred boards, from which clues and names are drawn.

use std::collections::HashSet;
use std::iter;
use std::time::{Duration, Instant};

use snl_core::{Board, MIN_SIDE};
use snl_gen::Judge;

use super::boards::{self, has_cycle};
use super::features::FEATURES;
use super::pace::Pace;
use super::{Failure, is_right};
use crate::error::Result;
use crate::runner::{Program, Reply, Session};

/// Twice as many are tried where boards are cheap.
pub const LEAST_BOARDS: usize = 130;
/// With fewer failures, it goes on to three times as many boards.
const ENOUGH_FAILURES: usize = 30;
/// Each of these costs a new process.
const MOST_STOPS: usize = 40;
const RECHECKED: usize = 12;
/// If no smaller board ran too long, the program may be slow and not stuck.
const LEAST_SLOW_SIDE: usize = 7;
const SURVEY_TIME: Duration = Duration::from_secs(20);

pub struct Sample {
    pub board: Board,
    pub reply: Reply,
    pub failed: bool,
}

pub struct Survey<'a> {
    pub judge: Judge,
    pub samples: Vec<Sample>,
    /// The short limit, if a board was stopped by it.
    pub stopped_after: Option<Duration>,
    program: &'a Program,
    pace: &'a Pace,
    session: Session<'a>,
    seen: HashSet<Board>,
    /// Whether it has outlasted the full limit, which is then not waited for again.
    hangs: bool,
    hung_on_cycles: usize,
    /// The longest that it has taken to reply.
    slowest: Duration,
    began: Instant,
    /// For testing clues, whose boards should mostly pass.
    time_left: Duration,
}

impl<'a> Survey<'a> {
    pub fn take(
        program: &'a Program,
        judge: Judge,
        small: &Failure,
        found: &Failure,
        pace: &'a Pace,
    ) -> Result<Self> {
        let shown =
            Sample { board: small.board.clone(), reply: small.outcome.reply.clone(), failed: true };
        let mut survey = Self {
            judge,
            samples: vec![shown],
            stopped_after: None,
            program,
            pace,
            session: program.used_session(),
            seen: HashSet::from([small.board.clone()]),
            hangs: found.outcome.reply == Reply::Timeout,
            hung_on_cycles: 0,
            slowest: Duration::ZERO,
            began: Instant::now(),
            time_left: if found.outcome.reply.is_runaway() {
                pace.timeout / 2
            } else {
                SURVEY_TIME
            },
        };
        let allowed = match found.outcome.reply {
            Reply::Answer(_) => None,
            _ if found.outcome.reply.is_runaway() => {
                Some(pace.time_to_survey_hang().min(SURVEY_TIME))
            }
            _ => Some(SURVEY_TIME),
        };
        let least = if program.is_function() { 2 * LEAST_BOARDS } else { LEAST_BOARDS };
        let most = if program.is_function() { 3 * least } else { least };
        if small.outcome.reply.is_runaway() && small.board.side() >= LEAST_SLOW_SIDE {
            survey.climb(small.board.side(), allowed)?;
        }
        let mut boards =
            iter::once(found.board.clone()).chain(boards::for_survey(judge)).take(most).peekable();
        while boards.peek().is_some() && !survey.is_done(least, allowed) {
            survey.add(boards.by_ref().take(program.batch()).collect())?;
        }
        survey.reconsider()?;
        Ok(survey)
    }

    /// A slow program fails most random boards, and each failure takes time. Small boards are
    /// cheap, so this goes up through the sides until one fails.
    fn climb(&mut self, failing_side: usize, allowed: Option<Duration>) -> Result<()> {
        let mut boards = (MIN_SIDE..failing_side).flat_map(boards::of_side).peekable();
        while boards.peek().is_some() {
            let has_failed = self.samples[1..].iter().any(|sample| sample.failed);
            if has_failed || allowed.is_some_and(|allowed| self.began.elapsed() > allowed / 2) {
                break;
            }
            self.add(boards.by_ref().take(self.program.batch()).collect())?;
        }
        Ok(())
    }

    /// With no time `allowed`, a slow program gets longer while it needs boards to name a mistake.
    fn is_done(&self, least: usize, allowed: Option<Duration>) -> bool {
        let failures = self.samples.iter().filter(|sample| sample.failed);
        let stops = failures
            .clone()
            .filter(|sample| matches!(sample.reply, Reply::Timeout | Reply::Crash(_)));
        let usual = if self.samples.len() < LEAST_BOARDS { 3 * SURVEY_TIME } else { SURVEY_TIME };
        self.began.elapsed() > allowed.unwrap_or(usual)
            || stops.count() >= MOST_STOPS
            || (self.samples.len() >= least && failures.count() >= ENOUGH_FAILURES)
    }

    pub fn has_cheap_boards(&self) -> bool {
        self.program.is_function() && !self.samples[0].reply.is_runaway()
    }

    /// Whether there is time to try every one of the boards that is new, and they all pass.
    pub fn all_pass(&mut self, mut boards: Vec<Board>) -> Result<bool> {
        boards.retain(|board| !self.seen.contains(board));
        for batch in boards.chunks(self.program.batch()) {
            let known = self.samples.len();
            if self.time_left.is_zero() {
                return Ok(false);
            }
            let began = Instant::now();
            self.add(batch.to_vec())?;
            self.time_left = self.time_left.saturating_sub(began.elapsed());
            if self.samples[known..].iter().any(|sample| sample.failed) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A board that the short limit stopped may only be slow, and would hide what the hangs share.
    /// So for each feature that most failures have, the few without it get a longer try.
    fn reconsider(&mut self) -> Result<()> {
        let deadline = Instant::now() + self.pace.timeout / 2;
        for feature in FEATURES {
            let failed: Vec<usize> =
                (0..self.samples.len()).filter(|&index| self.samples[index].failed).collect();
            let odd: Vec<usize> = failed
                .iter()
                .copied()
                .filter(|&index| !feature.is_on(&self.samples[index].board))
                .collect();
            let with = self.samples.iter().filter(|sample| feature.is_on(&sample.board)).count();
            let are_stopped =
                odd.iter().all(|&index| index > 0 && self.samples[index].reply == Reply::Timeout);
            if 2 * odd.len() > failed.len() || 2 * with > self.samples.len() || !are_stopped {
                continue;
            }
            for index in odd {
                let sample = &mut self.samples[index];
                let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                    return Ok(());
                };
                sample.reply =
                    self.session.ask(&sample.board, left.min(self.pace.timeout / 4))?.reply;
                sample.failed = !is_right(&sample.board, &sample.reply);
                if sample.failed {
                    break;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, mut boards: Vec<Board>) -> Result<()> {
        // Code that follows chains hangs on every cycle. Two such boards say all that more would.
        let skips_cycles = !self.hangs && self.hung_on_cycles >= 2;
        boards.retain(|board| {
            self.judge.allows(board)
                && !(skips_cycles && has_cycle(board))
                && self.seen.insert(board.clone())
        });
        let may_cycle = boards.iter().any(has_cycle);
        let limit = if self.hangs {
            self.pace.short_limit()
        } else if may_cycle {
            self.cycle_limit()
        } else {
            self.pace.timeout
        };
        let outcomes = self.session.ask_all(&boards, limit)?;
        for (board, outcome) in boards.into_iter().zip(outcomes) {
            if outcome.reply == Reply::Timeout {
                self.hangs |= limit == self.pace.timeout;
                self.hung_on_cycles += usize::from(may_cycle);
                if limit < self.pace.timeout {
                    self.stopped_after = Some(limit);
                }
            } else {
                self.slowest = self.slowest.max(outcome.time);
            }
            self.samples.push(Sample {
                failed: !is_right(&board, &outcome.reply),
                reply: outcome.reply,
                board,
            });
        }
        Ok(())
    }

    fn cycle_limit(&self) -> Duration {
        self.pace.short_limit().max(10 * self.slowest).min(self.pace.timeout)
    }

    /// Asks again, in another order and a fresh process. Returns a board that both passed and failed.
    pub fn recheck(&mut self) -> Result<Option<Failure>> {
        let mut first_order = self.session.earlier();
        let is_cheap =
            |sample: &&Sample| matches!(sample.reply, Reply::Answer(_) | Reply::BadOutput(_));
        let count = if self.program.is_function() { 3 * RECHECKED } else { RECHECKED / 2 };
        // The simplest failures go first: those are the ones that are most in doubt.
        let mut again: Vec<&Sample> = self.samples.iter().filter(is_cheap).collect();
        again.sort_by_key(|sample| (sample.board.side(), sample.board.portals().count()));
        let failed = again.iter().filter(|sample| sample.failed).take(count);
        let passed = again.iter().rev().filter(|sample| !sample.failed).take(count);
        let limit = if self.hangs { self.pace.short_limit() } else { self.pace.timeout };
        let deadline = Instant::now() + self.time_left / 2;
        let mut session = self.program.session(false);
        for sample in failed.chain(passed).take_while(|_| Instant::now() < deadline) {
            let outcome = session.ask(&sample.board, limit)?;
            if outcome.reply == Reply::Timeout
                || is_right(&sample.board, &outcome.reply) != sample.failed
            {
                continue;
            }
            let board = sample.board.clone();
            if !sample.failed {
                return Ok(Some(Failure { earlier: session.earlier(), board, outcome }));
            }
            first_order.truncate(
                first_order.iter().position(|other| *other == board).unwrap_or(first_order.len()),
            );
            return Ok(Some(Failure { earlier: first_order, board, outcome }));
        }
        Ok(None)
    }
}
