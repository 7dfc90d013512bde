//! A process's own time: what it spends working, sleeping or blocked, but not waiting for a processor.

use std::time::Duration;

/// The most that one look can show a process to have slept. After a longer gap we were crowded out
/// ourselves, and it may have only just finished its work.
const LONGEST_SLEEP: Duration = Duration::from_millis(32);

#[derive(Default)]
pub struct Clock {
    elapsed: Duration,
    worked: Duration,
    slept: Duration,
}

impl Clock {
    /// Records one look at the process, with the processor time that it has had since the last.
    pub fn add(&mut self, elapsed: Duration, worked: Duration, wants_processor: bool) {
        self.elapsed += elapsed;
        self.worked += worked;
        if !wants_processor {
            self.slept += elapsed.min(LONGEST_SLEEP);
        }
    }

    /// Threads that work at once do not make it run faster than the clock on the wall.
    pub fn own_time(&self) -> Duration {
        self.elapsed.min(self.worked + self.slept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_waiting_for_a_processor_is_left_out() {
        // Elapsed, worked, whether it wants a processor, and its own time.
        for (elapsed, worked, wants_processor, own) in [
            (8, 8, true, 8),
            (8, 1, true, 1),
            (8, 0, false, 8),
            (8, 16, true, 8),
            (900, 0, false, 32),
        ] {
            let mut clock = Clock::default();
            clock.add(
                Duration::from_millis(elapsed),
                Duration::from_millis(worked),
                wants_processor,
            );
            assert_eq!(clock.own_time(), Duration::from_millis(own));
        }
    }
}
