//! What a compiler or a language says about our copy of a solution, put in the user's terms.

use std::path::MAIN_SEPARATOR;

use super::{Build, WORK_FOLDER};
use crate::attempt::{NotRun, Problem, is_error};
use crate::cause::Cause;
use crate::languages::{COPY, CrashReport, DRIVER, lines_named};
use crate::process::sandbox;
use crate::text::shown;

/// The number and the text of a line in the user's file.
pub type Line = (u32, String);

impl Build {
    pub fn line(&self, number: u32) -> Option<Line> {
        let text = self.code.lines().nth((number as usize).checked_sub(1)?)?;
        Some((number, text.trim().to_owned()))
    }

    /// A failure to build or load, with what the compiler or the language said.
    pub fn failure(&self, problem: Problem, log: &str) -> NotRun {
        let crash = (self.language.find_crash)(log).filter(|_| !self.launch.words.is_empty());
        let log = &log[crash.as_ref().map_or(0, |crash| crash.start)..];
        let errors = log.lines().filter(|line| is_error(line));
        let line = crash
            .as_ref()
            .and_then(|crash| crash.line)
            .or(errors.flat_map(lines_named).next())
            .or(lines_named(log).next());
        let problem = match self.not_provided(log) {
            Some(what) => Problem::NotProvided(what),
            None if matches!(problem, Problem::Load) && self.is_refusal(log) => Problem::Refused,
            None => problem,
        };
        let mut failure = NotRun { line, ..NotRun::new(problem, self.in_users_terms(log)) };
        failure.notes.extend(self.copied.note.clone());
        if let Some(CrashReport { cause: Cause::Reported(words), .. }) = crash {
            failure.cause = Some(self.in_users_terms(&words));
        }
        failure
    }

    /// Whether a process in the sandbox ended because the system refused it something. The cause is
    /// in the language's report, or else on the last line of standard error.
    pub fn is_refusal(&self, errors: &str) -> bool {
        let cause = match (self.language.find_crash)(errors) {
            Some(CrashReport { cause: Cause::Reported(words), .. }) => words,
            Some(_) => return false,
            None => errors.trim_end().lines().last().unwrap_or_default().to_owned(),
        };
        self.settings.is_confined && sandbox::is_refusal(&cause)
    }

    /// What the message shows that the judge has and we lack.
    pub fn not_provided(&self, message: &str) -> Option<&'static str> {
        let mut patterns = self.language.errors.not_provided.iter();
        patterns.find(|(pattern, _)| message.contains(pattern)).map(|&(_, what)| what)
    }

    /// Puts the user's file where a message has our copy, and drops the lines about our driver.
    pub fn in_users_terms(&self, message: &str) -> String {
        let patterns = &self.language.errors;
        let is_ours = |line: &str| {
            line.contains(DRIVER) || patterns.driver.iter().any(|pattern| line.contains(pattern))
        };
        let mut text: String =
            message.split_inclusive('\n').filter(|line| !is_ours(line)).collect();
        let copy = format!("{COPY}.{}", self.language.extensions[0]);
        text = text.replace(&self.source_folder().join(&copy).display().to_string(), &copy);
        for folder in [&self.folder.path().join(WORK_FOLDER), self.folder.path()] {
            text = text.replace(&folder.join("").display().to_string(), "");
        }
        // A student is not to learn where the teacher keeps a toolchain.
        for folder in self.toolchain.private_folders() {
            text =
                text.replace(&folder.join("").display().to_string(), &format!("…{MAIN_SEPARATOR}"));
        }
        for (ours, theirs) in patterns.renamed {
            text = text.replace(ours, theirs);
        }
        text.replace(&format!("./{copy}"), &copy).replace(&copy, &shown(self.place.name()))
    }
}
