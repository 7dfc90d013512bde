//! The memory and processor time of a child and of all that it has started.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::growth::Growth;
use crate::platform;

/// A process that works for this long within `LATELY` is doing more than waking between sleeps.
const LEAST_WORK: Duration = Duration::from_millis(15);
const LATELY: Duration = Duration::from_millis(500);
/// Finding a child's own children means listing every process, so it is done less often.
const CENSUS_EVERY: Duration = Duration::from_millis(100);
/// The most that one look can show a process to have slept. After a longer gap we were crowded out
/// ourselves, and it may have only just finished its work.
const LONGEST_SLEEP: Duration = Duration::from_millis(32);

pub struct Usage {
    system: System,
    /// The child's id, which is also that of its process group.
    child: u32,
    /// Each member's processor time in milliseconds, when it was last seen.
    family: HashMap<Pid, u64>,
    last_census: Instant,
    /// When each recent reading was taken, and its processor time.
    recent: VecDeque<(Instant, Duration)>,
    /// The growth of the child's folder, if its files count towards its memory.
    pub growth: Option<Arc<Growth>>,
    /// The size of the deleted files that were open at the last census. Those are in no folder.
    deleted_bytes: u64,
}

pub struct Reading {
    pub resident_bytes: u64,
    /// The size of the files that the child has written, if those count.
    pub file_bytes: u64,
    /// The processor time that has been used since the last reading.
    pub processor_time: Duration,
}

impl Usage {
    pub fn of(child: u32) -> Self {
        Self {
            system: System::new(),
            child,
            family: HashMap::from([(Pid::from_u32(child), 0)]),
            last_census: Instant::now(),
            recent: VecDeque::new(),
            growth: None,
            deleted_bytes: 0,
        }
    }

    pub fn read(&mut self) -> Reading {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        if self.last_census.elapsed() >= CENSUS_EVERY {
            self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
            self.family.retain(|id, _| self.system.process(*id).is_some());
            while let Some(newcomer) = self.newcomer() {
                self.family.insert(newcomer, 0);
            }
            let deleted = self.family.keys().flat_map(|id| platform::deleted_files(id.as_u32()));
            self.deleted_bytes = deleted.collect::<HashMap<u64, u64>>().values().sum();
            self.last_census = Instant::now();
        }
        let ids: Vec<Pid> = self.family.keys().copied().collect();
        self.system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&ids),
            true,
            nothing.with_memory().with_cpu(),
        );
        let written = |growth: &Growth| growth.bytes().saturating_add(self.deleted_bytes);
        let file_bytes = self.growth.as_deref().map_or(0, written);
        let mut reading = Reading { resident_bytes: 0, file_bytes, processor_time: Duration::ZERO };
        for (id, seen) in &mut self.family {
            let Some(process) = self.system.process(*id) else { continue };
            reading.resident_bytes += process.memory();
            reading.processor_time +=
                Duration::from_millis(process.accumulated_cpu_time().saturating_sub(*seen));
            *seen = process.accumulated_cpu_time();
        }
        self.recent.retain(|(when, _)| when.elapsed() < LATELY);
        self.recent.push_back((Instant::now(), reading.processor_time));
        reading
    }

    /// Whether any thread is running or ready to. Where the system does not say, one that has
    /// worked lately is taken to be ready.
    pub fn wants_processor(&self) -> bool {
        let known: Option<Vec<bool>> =
            self.family.keys().map(|id| platform::wants_processor(id.as_u32())).collect();
        let has_worked =
            || self.recent.iter().map(|&(_, time)| time).sum::<Duration>() >= LEAST_WORK;
        known.map_or_else(has_worked, |known| known.contains(&true))
    }

    fn newcomer(&self) -> Option<Pid> {
        // Windows reuses ids, and keeps a dead parent's, so a child must also be no older than its parent.
        let is_child = |process: &Process| {
            let parent = process.parent().filter(|id| self.family.contains_key(id));
            let parent = parent.and_then(|id| self.system.process(id));
            parent.is_some_and(|parent| parent.start_time() <= process.start_time())
        };
        // An orphan has lost its parent, but is still in the group.
        let is_member = |process: &Process| {
            is_child(process) || platform::group_of(process.pid().as_u32()) == Some(self.child)
        };
        let mut processes = self.system.processes().values();
        processes
            .find(|process| !self.family.contains_key(&process.pid()) && is_member(process))
            .map(|process| process.pid())
    }
}

/// A process's own time: what it spends working, sleeping or blocked, but not waiting for a processor.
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

    /// Threads that work at once do not make this run faster than the clock on the wall.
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
