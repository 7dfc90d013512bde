//! The memory and processor time of a child and of all that it has started.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::platform;

const LATELY: Duration = Duration::from_secs(1);
const BUSY_PERCENT: f32 = 90.0;
/// Finding a child's own children means listing every process, so it is done less often.
const CENSUS_EVERY: Duration = Duration::from_millis(100);

pub struct Usage {
    system: System,
    /// Each member's processor time in milliseconds, when it was last seen.
    family: HashMap<Pid, u64>,
    last_census: Instant,
    last_worked: Instant,
}

pub struct Reading {
    pub resident_bytes: u64,
    /// Since the last reading.
    pub processor_time: Duration,
}

impl Reading {
    pub fn is_over(&self, memory_mb: u64) -> bool {
        self.resident_bytes > memory_mb << 20
    }
}

impl Usage {
    pub fn of(child: u32) -> Self {
        Self {
            system: System::new(),
            family: HashMap::from([(Pid::from_u32(child), 0)]),
            last_census: Instant::now(),
            last_worked: Instant::now(),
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
            self.last_census = Instant::now();
        }
        let ids: Vec<Pid> = self.family.keys().copied().collect();
        self.system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&ids),
            true,
            nothing.with_memory().with_cpu(),
        );
        let mut reading = Reading { resident_bytes: 0, processor_time: Duration::ZERO };
        for (id, seen) in &mut self.family {
            let Some(process) = self.system.process(*id) else { continue };
            reading.resident_bytes += process.memory();
            reading.processor_time +=
                Duration::from_millis(process.accumulated_cpu_time().saturating_sub(*seen));
            *seen = process.accumulated_cpu_time();
        }
        if !reading.processor_time.is_zero() {
            self.last_worked = Instant::now();
        }
        reading
    }

    /// Whether any thread is running or ready to. Where the system does not say, one that has
    /// worked lately is taken to be ready while the processors are all busy.
    pub fn wants_processor(&mut self) -> bool {
        let known: Option<Vec<bool>> =
            self.family.keys().map(|id| platform::wants_processor(id.as_u32())).collect();
        if let Some(known) = known {
            return known.contains(&true);
        }
        self.system.refresh_cpu_usage();
        self.last_worked.elapsed() < LATELY && self.system.global_cpu_usage() > BUSY_PERCENT
    }

    fn newcomer(&self) -> Option<Pid> {
        // Windows reuses ids, and keeps a dead parent's, so a child must also be no older than its parent.
        let is_child = |process: &Process| {
            let parent = process.parent().filter(|id| self.family.contains_key(id));
            let parent = parent.and_then(|id| self.system.process(id));
            parent.is_some_and(|parent| parent.start_time() <= process.start_time())
        };
        let mut processes = self.system.processes().values();
        processes
            .find(|process| !self.family.contains_key(&process.pid()) && is_child(process))
            .map(|process| process.pid())
    }
}
