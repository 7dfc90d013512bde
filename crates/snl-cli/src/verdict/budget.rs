//! All policy on time and on counts. A report on a hang must take under five timeouts, of which the
//! hunt and the last confirmation need one each.

use std::time::Duration;

/// How many boards a survey has for a whole program, and for a function.
pub const SURVEY_BOARDS: [usize; 2] = [130, 380];
/// With fewer failures, a function's survey goes on to twice as many boards.
pub const ENOUGH_FAILURES: usize = 30;
/// A part is left after this many boards that ran until they were stopped.
pub const MOST_STOPS: usize = 3;
/// A part is left after this many crashes, each of which costs a new process.
pub const MOST_CRASHES: usize = 8;
/// Fresh processes in which a failure must come every time to be steady.
pub const CONFIRMATIONS: usize = 3;
/// For a count of flaky failures that means something, and the most for one that is rarer.
pub const TRIES: [usize; 2] = [10, 100];
/// Passes, and as many failures, that are asked again: of a whole program, and of a function.
pub const RECHECKED: [usize; 2] = [6, 36];
/// How many clues may be tested, or rounds of boards made to part two games.
pub const MOST_TESTS: usize = 12;
/// A pass that takes this share of the limit could as well have failed.
const NEAR_LIMIT: f64 = 0.6;
/// A longer hunt, in timeouts, is not held against the rest of the report.
const LONGEST_HUNT: f64 = 2.2;
/// Any shorter limit could not be measured.
const SHORTEST_LIMIT: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub enum Step {
    Survey,
    Recheck,
    Shrink,
    /// Trying smaller boards under the full limit, for one that outlasts it.
    Confirm,
    /// Trying boards that could refute a clue or a rule.
    Test,
    /// Looking for a failure that does not come every time.
    Repeat,
}

pub struct Budget {
    pub timeout: Duration,
    /// Once it has run until a limit stopped it: the time from which the five timeouts count.
    runaway_origin: Option<Duration>,
    /// Of the first boards that passed, in order.
    passing_times: Vec<Duration>,
}

impl Budget {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, runaway_origin: None, passing_times: Vec::new() }
    }

    pub fn passed(&mut self, time: Duration) {
        if self.passing_times.len() < 100 {
            self.passing_times.push(time);
        }
    }

    /// If so, it is not waited for again.
    pub fn has_run_away(&self) -> bool {
        self.runaway_origin.is_some()
    }

    pub fn start_runaway_clock(&mut self, now: Duration) {
        let is_long = now > self.timeout.mul_f64(LONGEST_HUNT);
        self.runaway_origin = Some(if is_long { now - self.timeout } else { Duration::ZERO });
    }

    /// Whether a step that `began` then may begin another try.
    pub fn is_in_time(&self, step: Step, began: Duration, now: Duration) -> bool {
        // The most seconds that it may take. After a runaway: the timeouts by which it must end, and
        // those that it has all the same.
        let (seconds, end, least) = match step {
            Step::Survey => (60, 2.4, 0.4),
            Step::Recheck => (10, 2.4, 0.0),
            Step::Shrink => (10, 2.75, 0.0),
            Step::Confirm => (10, 2.85, 0.0),
            Step::Test => (20, 4.75, 0.3),
            Step::Repeat => (4, f64::INFINITY, 0.0),
        };
        let timeouts_since = |time: Duration| (now - time).div_duration_f64(self.timeout);
        let is_late = self.runaway_origin.is_some_and(|origin| timeouts_since(origin) > end);
        now - began < Duration::from_secs(seconds) && (!is_late || timeouts_since(began) < least)
    }

    pub fn is_near_limit(&self, time: Duration) -> bool {
        time > self.timeout.mul_f64(NEAR_LIMIT)
    }

    /// For a board whose result is only evidence.
    pub fn limit(&self) -> Duration {
        if self.has_run_away() { self.short_limit() } else { self.timeout }
    }

    /// Far longer than it usually takes to answer, its first and coldest call included. This only
    /// finds suspects: a timeout that is reported has had the full limit.
    pub fn short_limit(&self) -> Duration {
        let mut sorted = self.passing_times.clone();
        sorted.sort_unstable();
        let usual = match sorted.get(sorted.len() / 2) {
            Some(&median) => (5 * median).max(3 * self.passing_times[0]),
            None => self.timeout / 20,
        };
        usual.min(self.timeout / 4).max(SHORTEST_LIMIT).min(self.timeout)
    }

    /// For a board that the short limit may be unfair to: a test that counts towards a mark, or one
    /// that alone stands against a clue.
    pub fn longer_limit(&self) -> Duration {
        self.short_limit().max(self.timeout / 8)
    }
}
