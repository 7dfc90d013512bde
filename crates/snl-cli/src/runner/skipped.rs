//! The top-level statements that did not finish while a file was loading.

use super::build::Build;
use crate::languages::{COPY, NotRun, Note, Problem};
use crate::text::has_word;

/// More would bury the report.
const MOST_NOTES: usize = 5;

#[derive(Clone, Default)]
pub struct Skipped(Vec<Statement>);

#[derive(Clone)]
struct Statement {
    first_line: u32,
    code: String,
    /// The failure that it goes back to. `None` if that was only a call of the solution.
    failure: Option<Failure>,
}

#[derive(Clone)]
struct Failure {
    line: u32,
    error: String,
    /// The line of an earlier statement whose call of the solution was stopped.
    after_stop: Option<u32>,
}

/// As Python and JavaScript both put it.
fn missing_name(error: &str) -> Option<&str> {
    let (before, _) = error.split_once(" is not defined")?;
    Some(before.rsplit(' ').next()?.trim_matches('\''))
}

impl Skipped {
    /// Takes a driver's message, less its first word.
    pub fn add(&mut self, message: &str, build: &Build) {
        let fields: Vec<&str> = message.splitn(4, ' ').collect();
        let number = |index: usize| fields.get(index).and_then(|field| field.parse::<u32>().ok());
        let first_line = number(0).unwrap_or(0);
        let lines = first_line..=number(1).unwrap_or(0);
        let lines: Vec<String> = lines.map_while(|at| Some(build.line(at)?.1)).collect();
        let error = build.in_users_terms(fields.get(3).unwrap_or(&""));
        let stopped = self.0.iter().find(|earlier| earlier.failure.is_none());
        let after_stop = stopped.map(|earlier| earlier.first_line);
        let failure = match self.behind(&error) {
            Some(earlier) => earlier.failure.clone(),
            None => number(2).map(|line| Failure { line, error, after_stop }),
        };
        self.0.push(Statement { first_line, code: lines.join("\n"), failure });
    }

    /// The statement that has the name which an error misses, and so was to set it.
    fn behind(&self, error: &str) -> Option<&Statement> {
        let name = missing_name(error)?;
        self.0.iter().find(|statement| has_word(&statement.code, name))
    }

    /// One for each failure that is not just the result of an earlier one.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for Failure { line, error, after_stop } in
            self.0.iter().filter_map(|each| each.failure.clone())
        {
            let note = Note::Skipped { line, error, after_stop };
            if notes.len() < MOST_NOTES && !notes.contains(&note) {
                notes.push(note);
            }
        }
        notes
    }

    /// The failure to load, if a crash with this error goes back to one.
    pub fn cause_of(&self, error: &str, build: &Build) -> Option<NotRun> {
        self.behind(error)?.as_failed_load(build)
    }

    /// The failure to load, if a statement that may have had the function has failed.
    pub fn cause_of_no_function(&self, names: &[&str], build: &Build) -> Option<NotRun> {
        let may_have_it = |statement: &&Statement| {
            may_import_function(&statement.code)
                || names.iter().any(|name| has_word(&statement.code, name))
        };
        self.0.iter().filter(may_have_it).find_map(|statement| statement.as_failed_load(build))
    }
}

impl Statement {
    fn as_failed_load(&self, build: &Build) -> Option<NotRun> {
        let Failure { line, error, .. } = self.failure.as_ref()?;
        let extension = build.language.extensions[0];
        Some(build.failure(Problem::Load, &format!("{COPY}.{extension}:{line}\n{error}")))
    }
}

/// Whether code could get the judge's function without naming it.
pub fn may_import_function(code: &str) -> bool {
    code.contains("Solution") || code.contains("import *")
}
