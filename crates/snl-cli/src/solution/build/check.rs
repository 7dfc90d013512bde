//! A tool that runs beside the build and the tests, and that can be ended early.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::process::{Event, Limits, Process};

/// The tool is ended when this is dropped.
pub struct Check {
    /// Any line ends the wait for the tool.
    stop: Sender<String>,
    watcher: Option<JoinHandle<bool>>,
}

impl Check {
    pub fn watching(mut process: Process, limits: Limits) -> Self {
        let (stop, lines) = mpsc::channel();
        let watcher = thread::spawn(move || {
            let event = process.wait(limits, Some(&lines));
            matches!(event, Ok(Event::Exit(status)) if status.success())
        });
        Self { stop, watcher: Some(watcher) }
    }

    /// Waits for the tool to end.
    pub fn succeeds(mut self) -> bool {
        self.watcher.take().is_some_and(|watcher| watcher.join().unwrap_or(false))
    }
}

impl Drop for Check {
    fn drop(&mut self) {
        let _ = self.stop.send(String::new());
        if let Some(watcher) = self.watcher.take() {
            let _ = watcher.join();
        }
    }
}
