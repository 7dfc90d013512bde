//! From one submission to its row.

use snl_core::Board;

use super::examine::{examine, load};
use super::options::Running;
use super::solution::Solution;
use crate::class::Submission;
use crate::error::{Error, Result};
use crate::languages::{Blame, Note, Problem, RunError};
use crate::report::row::{Marked, Reader, Row};
use crate::runner::{self, Neighbours, Place, RealSubject, Settings};
use crate::verdict::Verdict;
use crate::verdict::marks::mark;

pub struct Marking<'a> {
    pub running: &'a Running,
    pub tests: &'a [Board],
    /// Whether the tests are the judge's suite.
    pub is_suite: bool,
    pub reader: Reader,
}

impl Marking<'_> {
    /// Runs every file that may be the solution. It fails only after Ctrl-C.
    pub fn row(&self, submission: &Submission) -> Result<Row> {
        let work = &submission.work;
        let places = work.candidates.iter().filter(|_| work.refusal.is_none());
        let files = places.map(|place| self.file(place)).collect::<Result<Vec<Marked>>>()?;
        let (stubs, solutions): (Vec<Marked>, Vec<Marked>) = files.into_iter().partition(is_stub);
        Ok(if solutions.is_empty() {
            Row::new(submission, stubs, &[], self.reader)
        } else {
            Row::new(submission, solutions, &stubs, self.reader)
        })
    }

    fn file<'a>(&self, place: &'a Place) -> Result<Marked<'a>> {
        // Trouble of our own must not cost a class its other marks.
        let not_run = |error| match error {
            RunError::NotRun(_) | RunError::Other(Error::Interrupted) => error,
            RunError::Other(error) => Problem::Trouble(error.to_string()).into(),
        };
        let solution = Solution::Source(place);
        // Any mark would have to be confirmed, so a shortcut saves nothing.
        let settings = Settings { may_take_shortcut: false, ..self.running.settings(1) };
        let mut earned = None;
        let mut examined = examine(load(solution, settings).map_err(not_run), |program| {
            let subject = &mut RealSubject::new(program);
            let (mark, verdict) =
                mark(subject, settings.site.judge, self.tests, self.is_suite).map_err(not_run)?;
            if runner::rejection(program).map_err(not_run)?.is_none() {
                earned = Some(mark);
            }
            Ok(verdict)
        })?;
        if let Verdict::NotRun(not_run) = &mut examined.verdict
            && not_run.blame() == Blame::Solution
            && place.neighbours == Neighbours::None
        {
            not_run.notes.push(Note::BuiltAlone);
            examined.notes.push(Note::BuiltAlone);
        }
        Ok(Marked { place, mark: earned, examined, context: solution.context(self.running) })
    }
}

/// Such as a starter file, or a library beside a whole program.
fn is_stub(file: &Marked) -> bool {
    matches!(&file.examined.verdict, Verdict::Fail(diagnosis) if !diagnosis.has_two_answers)
}
