//! The options for one run of some boards.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Run {
    pub processes: Processes,
    /// For each board.
    pub limit: Duration,
    pub detail: Detail,
}

/// Which processes are given the boards.
#[derive(Clone, Copy, PartialEq)]
pub enum Processes {
    /// A function goes on in the same process for as long as it can. A whole program gets each
    /// board alone.
    Ongoing,
    /// A fresh one for each board.
    OneEach,
    /// A fresh one for all of the boards.
    OneForAll,
}

/// How much is kept of what the solution does. More costs time.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Reply,
    /// Also its prints, and the line of a crash or a timeout.
    Full,
    /// The same, from a build that is better at finding lines. If there is no such build, the run
    /// has no outcomes.
    Sanitized,
}

impl Run {
    pub fn ongoing(limit: Duration) -> Self {
        Self { processes: Processes::Ongoing, limit, detail: Detail::Reply }
    }

    pub fn one_each(limit: Duration) -> Self {
        Self { processes: Processes::OneEach, ..Self::ongoing(limit) }
    }

    pub fn one_for_all(limit: Duration) -> Self {
        Self { processes: Processes::OneForAll, ..Self::ongoing(limit) }
    }

    pub fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }
}
