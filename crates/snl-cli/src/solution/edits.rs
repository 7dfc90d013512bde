//! The search for one small change that mends a solution. A script of the language's makes and tries
//! the changes, in the sandbox. What it finds is only a candidate, which the caller must confirm.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;
use snl_core::Board;

use super::Program;
use super::build::{Build, Source};
use super::load::load_source;
use crate::attempt::{Attempt, unless_not_run};
use crate::error::Error;
use crate::languages::read_source;

const TESTS_FILE: &str = "snl_tests.txt";

/// One change to the user's file.
pub struct Edit {
    /// The line that is changed, moved or deleted.
    pub line: u64,
    /// The lines that it covers, each after `- `, `+ ` or two spaces.
    pub diff: Vec<String>,
    /// The number of the first of those lines.
    first: usize,
}

pub struct EditSearch<'a> {
    build: &'a Build,
    /// The number of the change to go on from.
    next: u64,
    time_left: Duration,
}

impl<'a> EditSearch<'a> {
    /// `None` if the program is not one that can be searched. Each test is a board and its answer.
    pub fn new(
        program: &'a Program,
        tests: impl Iterator<Item = (Board, i64)>,
        time: Duration,
    ) -> Attempt<Option<Self>> {
        let Some(build) = program.build().filter(|build| !build.launch.edit_search.is_empty())
        else {
            return Ok(None);
        };
        let Some(call) = build.call else { return Ok(None) };
        let mut text: Vec<u8> = Vec::new();
        for (board, answer) in tests {
            text.extend(format!("{} {answer} ", board.goal()).bytes());
            text.extend(call.line(&board));
        }
        let folder = build.folder.path();
        fs::write(folder.join(TESTS_FILE), text).map_err(Error::cannot("write into", folder))?;
        Ok(Some(Self { build, next: 0, time_left: time }))
    }

    /// Takes time that was spent elsewhere out of the search's own.
    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.saturating_sub(time);
    }

    /// The next change that passes the tests, with the changed file loaded as any solution is.
    pub fn next(&mut self) -> Attempt<Option<(Edit, Program)>> {
        while !self.time_left.is_zero() {
            let printed = self.run_script()?;
            let last = printed.lines().last().unwrap_or_default();
            let reached = printed.lines().rev().find_map(|line| line.parse::<u64>().ok());
            let Some(reached) = reached.filter(|_| last != "none") else { break };
            self.next = reached.saturating_add(1);
            if let Some(edit) = Edit::parse(last)
                && let Some(program) = self.load_with(&edit)?
            {
                return Ok(Some((edit, program)));
            }
        }
        Ok(None)
    }

    fn run_script(&mut self) -> Attempt<String> {
        let build = self.build;
        let mut command = build.command_of(&build.launch.edit_search);
        command.arg(build.folder.path().join(TESTS_FILE)).arg(self.next.to_string());
        let mut process = build.start(command, Stdio::null(), true)?;
        process.wait(build.settings.limits(self.time_left), None)?;
        self.spend(process.time);
        Ok(process.stop().0)
    }

    fn load_with(&self, edit: &Edit) -> Attempt<Option<Program>> {
        let path = &self.build.place.path;
        // The build's own code may have been cut to its markers.
        let whole = read_source(path).map_err(Error::cannot("read", path))?;
        let Some(code) = edit.applied_to(&whole) else { return Ok(None) };
        unless_not_run(load_source(
            Source { code: &code, ..self.build.source() },
            self.build.settings,
        ))
    }
}

impl Edit {
    fn parse(json: &str) -> Option<Self> {
        let edit: Value = serde_json::from_str(json).ok()?;
        Some(Self {
            line: edit["line"].as_u64()?,
            first: edit["first"].as_u64()?.try_into().ok()?,
            diff: serde_json::from_value(edit["diff"].clone()).ok()?,
        })
    }

    /// `None` unless the lines that the diff removes and keeps are the code's own.
    fn applied_to(&self, code: &str) -> Option<String> {
        let mut old = code.split('\n');
        let mut new: Vec<&str> = old.by_ref().take(self.first.checked_sub(1)?).collect();
        for line in &self.diff {
            let (mark, text) = line.split_at_checked(2)?;
            if mark != "+ " && old.next() != Some(text) {
                return None;
            } else if mark != "- " {
                new.push(text);
            }
        }
        new.extend(old);
        Some(new.join("\n"))
    }
}
