//! How long a program may be given, so that a report on a hang does not take many timeouts.

use std::time::{Duration, Instant};

/// Any shorter could not be measured.
const SHORTEST_LIMIT: Duration = Duration::from_millis(25);

pub struct Pace {
    pub timeout: Duration,
    began: Instant,
    /// Of the first boards that passed, in order.
    passing_times: Vec<Duration>,
}

impl Pace {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, began: Instant::now(), passing_times: Vec::new() }
    }

    /// Starts the time for a diagnosis afresh, keeping what is known of the program's speed.
    pub fn begin_again(&mut self) {
        self.began = Instant::now();
    }

    pub fn passed(&mut self, time: Duration) {
        if self.passing_times.len() < 1000 {
            self.passing_times.push(time);
        }
    }

    /// Far longer than the program usually takes to answer, its first and coldest call included.
    /// It only finds suspects: a timeout that is reported has had the full limit.
    pub fn short_limit(&self) -> Duration {
        let mut sorted = self.passing_times.clone();
        sorted.sort_unstable();
        let Some(&median) = sorted.get(sorted.len() / 2) else {
            return (self.timeout / 20).max(SHORTEST_LIMIT).min(self.timeout);
        };
        let usual = (5 * median).max(3 * self.passing_times[0]);
        usual.min(self.timeout / 4).max(SHORTEST_LIMIT).min(self.timeout)
    }

    /// What leaves room for a report within five timeouts. There is some even if the earlier steps
    /// took all of that.
    pub fn time_to_survey_hang(&self) -> Duration {
        (self.timeout * 13 / 4).saturating_sub(self.began.elapsed()).max(self.timeout / 3)
    }
}
