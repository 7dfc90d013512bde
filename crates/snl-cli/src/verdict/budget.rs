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
/// Any shorter limit could not be measured.
const SHORTEST_LIMIT: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub enum Step {
    Survey,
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
    /// Whether it has run until a limit stopped it, which is then not waited for again.
    pub has_run_away: bool,
    /// Of the first boards that passed, in order.
    passing_times: Vec<Duration>,
}

impl Budget {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, has_run_away: false, passing_times: Vec::new() }
    }

    pub fn passed(&mut self, time: Duration) {
        if self.passing_times.len() < 100 {
            self.passing_times.push(time);
        }
    }

    /// No try begins after a step has taken this long.
    pub fn time_for(&self, step: Step) -> Duration {
        let (seconds, timeouts_after_runaway) = match step {
            Step::Survey => (60, 0.75),
            Step::Shrink => (10, 0.25),
            Step::Confirm => (10, 0.25),
            Step::Test => (20, 0.5),
            Step::Repeat => (4, 2.0),
        };
        let usual = Duration::from_secs(seconds);
        if self.has_run_away {
            usual.min(self.timeout.mul_f64(timeouts_after_runaway))
        } else {
            usual
        }
    }

    /// For a board whose result is only evidence.
    pub fn limit(&self) -> Duration {
        if self.has_run_away { self.short_limit() } else { self.timeout }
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
