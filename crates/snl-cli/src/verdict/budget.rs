//! How long each step of a diagnosis may take, and how many boards it may use. `solution` has the
//! limits on building and starting a program.
//!
//! A *runaway* is a board on which the solution ran until its limit on time or memory stopped it.
//! The report on one must take under five timeouts, of which the hunt and the last confirmation
//! need one each. So after a runaway, boards get short limits and steps get deadlines.

use std::time::Duration;

/// How many boards a function is tried on.
pub const USUAL_BOARDS: u64 = 1000;
/// How long the search for one change may take.
pub const EDIT_SEARCH_TIME: Duration = Duration::from_secs(5);
/// How many boards a change must pass in that search, before it is confirmed on all of them.
pub const EDIT_SEARCH_BOARDS: u64 = 200;
/// A whole program is given fewer boards, since each costs it a process.
pub const FOR_PROGRAM: Counts = Counts { survey_boards: 130, survey_rounds: 1, rechecked: 6 };
pub const FOR_FUNCTION: Counts = Counts { survey_boards: 380, survey_rounds: 2, rechecked: 36 };
/// A survey goes on to its next round until it has this many failures.
pub const ENOUGH_FAILURES: usize = 30;
/// A part is left after this many boards that ran until they were stopped.
pub const MOST_STOPS: usize = 3;
/// A part is left after this many crashes, each of which costs a new process.
pub const MOST_CRASHES: usize = 8;
/// In how many fresh processes a failure must come, every time, to be steady.
pub const CONFIRMATIONS: usize = 3;
/// How many fresh processes give a count of flaky failures that means something.
pub const TRIES: usize = 10;
/// In how many fresh processes a rarer failure is looked for.
pub const MOST_TRIES: usize = 100;
/// How many clues may be tested, or rounds of boards made to part two games.
pub const MOST_TESTS: usize = 12;
/// A pass that takes this share of the limit could as well have failed.
const NEAR_LIMIT: f64 = 0.6;
/// A longer hunt, in timeouts, is not held against the rest of the report.
const LONGEST_HUNT: f64 = 2.2;
/// Any shorter limit could not be measured.
const SHORTEST_LIMIT: Duration = Duration::from_millis(25);

pub struct Counts {
    /// How many boards each round of a survey has.
    pub survey_boards: usize,
    pub survey_rounds: usize,
    /// How many passes are asked again, and how many failures.
    pub rechecked: usize,
}

#[derive(Clone, Copy)]
pub struct Step {
    most_seconds: u64,
    /// After a runaway the step must end by this many timeouts from the start of the report.
    deadline: f64,
    /// The timeouts that it may use even past that deadline.
    grace: f64,
}

impl Step {
    pub const SURVEY: Self = Self { most_seconds: 60, deadline: 2.4, grace: 0.4 };
    pub const RECHECK: Self = Self { most_seconds: 10, deadline: 2.4, grace: 0.0 };
    pub const SHRINK: Self = Self { most_seconds: 10, deadline: 2.75, grace: 0.0 };
    /// The step that tries smaller boards under the full limit, for one that outlasts it.
    pub const CONFIRM: Self = Self { most_seconds: 10, deadline: 2.85, grace: 0.0 };
    /// The step that tries boards that could refute a clue or a rule.
    pub const TEST: Self = Self { most_seconds: 20, deadline: 4.75, grace: 0.3 };
    /// The step that looks for a failure that does not come every time.
    pub const REPEAT: Self = Self { most_seconds: 4, deadline: f64::INFINITY, grace: 0.0 };
}

pub struct Budget {
    pub timeout: Duration,
    /// The time from which the five timeouts count, once there has been a runaway.
    runaway_origin: Option<Duration>,
    /// The times of the first boards that passed, in order.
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

    /// Whether the solution has met its limit on time or memory. Later boards then get a short limit.
    pub fn has_run_away(&self) -> bool {
        self.runaway_origin.is_some()
    }

    pub fn note_runaway(&mut self, now: Duration) {
        if !self.has_run_away() {
            self.start_runaway_clock(now);
        }
    }

    /// The time that the tests took after a runaway is not held against the report.
    pub fn begin_report(&mut self, now: Duration) {
        if self.has_run_away() {
            self.start_runaway_clock(now);
        }
    }

    fn start_runaway_clock(&mut self, now: Duration) {
        let is_long = now > self.timeout.mul_f64(LONGEST_HUNT);
        self.runaway_origin = Some(if is_long { now - self.timeout } else { Duration::ZERO });
    }

    /// Whether a step that `began` then may begin another try.
    pub fn is_in_time(&self, step: Step, began: Duration, now: Duration) -> bool {
        let Step { most_seconds, deadline, grace } = step;
        let timeouts_since = |time: Duration| (now - time).div_duration_f64(self.timeout);
        let is_late = self.runaway_origin.is_some_and(|origin| timeouts_since(origin) > deadline);
        now - began < Duration::from_secs(most_seconds)
            && (!is_late || timeouts_since(began) < grace)
    }

    pub fn is_near_limit(&self, time: Duration) -> bool {
        time > self.timeout.mul_f64(NEAR_LIMIT)
    }

    /// The limit for a board whose result is only evidence.
    pub fn limit(&self) -> Duration {
        if self.has_run_away() { self.short_limit() } else { self.timeout }
    }

    /// The same for a board that may have a cycle, on which code that follows chains never ends.
    pub fn probe_limit(&self, has_cycle: bool) -> Duration {
        if has_cycle { self.short_limit() } else { self.limit() }
    }

    /// The limit for a test in a part whose point is already lost, after so many runaways.
    pub fn limit_in_lost_part(&self, runaways: usize) -> Duration {
        if runaways >= MOST_STOPS { self.longer_limit() } else { self.timeout }
    }

    /// The limit for a run that is made only to find the line of a failure.
    pub fn line_limit(&self) -> Duration {
        self.timeout / 4
    }

    /// A limit far above the solution's usual time, its first and coldest call included. This only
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

    /// The limit for a board that the short one may be unfair to: a test that counts towards a mark, or one
    /// that alone stands against a clue.
    pub fn longer_limit(&self) -> Duration {
        self.short_limit().max(self.timeout / 8)
    }
}
