//! The solution that a command was given, and the arguments with which it can be run again.

use std::ffi::OsString;
use std::path::PathBuf;

use super::options::Running;
use crate::report::failure::Context;
use crate::solution::Place;
use crate::text::shown;

/// A source file, or the words of a command.
#[derive(Clone, Copy)]
pub enum Solution<'a> {
    Source(&'a Place),
    Command(&'a [OsString]),
}

impl Solution<'_> {
    pub fn name(self) -> String {
        match self {
            Self::Source(place) => shown(place.name()),
            Self::Command(words) => shown(&words[0]),
        }
    }

    pub fn context(self, running: &Running) -> Context {
        let mut run_arguments = running.flags();
        match self {
            Self::Source(place) if place.name().to_string_lossy().starts_with('-') => {
                run_arguments.push(PathBuf::from(".").join(place.name()).into())
            }
            Self::Source(place) => run_arguments.push(place.name().into()),
            Self::Command(words) => run_arguments.extend([&["--".into()], words].concat()),
        }
        Context {
            file: self.name(),
            format: running.chosen.site.format,
            timeout: running.timeout,
            run_arguments,
            repeat: None,
        }
    }
}
