//! From one submission to its row: runs each file that may be the solution, and says which counts.

use snl_core::Board;

use super::examine::{as_verdict, examine, load};
use super::given::Solution;
use super::options::Running;
use crate::attempt::{Blame, NotRun, Note, Problem};
use crate::class::{Candidate, Submission, Work};
use crate::error::{Error, Result};
use crate::report::row::{Choice, Marked, Reader, Row};
use crate::solution::{Neighbours, Settings};
use crate::verdict::marks::{Mark, mark};
use crate::verdict::{Exam, Verdict};

pub struct Marking<'a> {
    pub running: &'a Running,
    pub tests: &'a [Board],
    /// Whether the tests are the judge's suite.
    pub is_suite: bool,
    pub reader: Reader,
}

impl Marking<'_> {
    /// It fails only after Ctrl-C.
    pub fn row(&self, submission: &Submission) -> Result<Row> {
        let work = &submission.work;
        if let Some(refusal) = &work.refusal {
            return Ok(Row::new(submission, Choice::Refused(refusal), &[], self.reader));
        }
        let files = work.candidates.iter().map(|candidate| self.file(candidate));
        let files = without_copies(files.collect::<Result<Vec<Marked>>>()?);
        let (mut left_aside, mut solutions): (Vec<Marked>, Vec<Marked>) =
            files.into_iter().partition(can_be_left_aside);
        if solutions.is_empty() {
            solutions.append(&mut left_aside);
        }
        Ok(Row::new(submission, choose(solutions, work), &left_aside, self.reader))
    }

    fn file<'a>(&self, candidate: &'a Candidate) -> Result<Marked<'a>> {
        let solution = Solution::Source(&candidate.place);
        // Any mark would have to be confirmed, so a shortcut saves nothing.
        let settings = Settings { may_take_shortcut: false, ..self.running.settings(1) };
        let mut earned = None;
        let mut is_whole_program = self.running.takes_programs();
        let test = |exam: &mut Exam| {
            let (mark, verdict) = mark(exam, self.tests, self.is_suite)?;
            is_whole_program = !exam.profile.is_function;
            earned = Some(mark);
            Ok(verdict)
        };
        let examined = match load(solution, settings) {
            Ok(program) => examine(&program, settings.site.judge, test),
            Err(error) => as_verdict(error),
        };
        let mut examined = match examined {
            Ok(examined) => examined,
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            // Trouble of our own must not cost a class its other marks.
            Err(error) => NotRun::new(Problem::Trouble(error.to_string()), String::new()).into(),
        };
        if let Verdict::NotRun(not_run) = &mut examined.verdict
            && not_run.blame() == Blame::Solution
            && candidate.place.neighbours == Neighbours::None
            && earned.is_none()
        {
            not_run.notes.push(Note::BuiltAlone);
            examined.notes.push(Note::BuiltAlone);
        }
        // If the file failed after its function, the lines that it skipped may have cost it points.
        let has_points = match &examined.verdict {
            Verdict::NotRun(not_run) => not_run.blame() == Blame::Solution,
            Verdict::Pass(_) | Verdict::Fail(_) => {
                !examined.notes.iter().any(|note| matches!(note, Note::FailedLoad { .. }))
            }
        };
        Ok(Marked {
            candidate,
            copies: Vec::new(),
            earned,
            has_points,
            is_whole_program,
            examined,
            context: solution.context(self.running),
        })
    }
}

/// Files with the same text count once. Copies in different folders may have different helpers, so
/// two that earn different points are both kept.
fn without_copies(mut files: Vec<Marked>) -> Vec<Marked> {
    let points = |file: &Marked| file.earned.as_ref().map(Mark::points);
    files.sort_by_key(|file| (file.earned.is_none(), file.name().len()));
    let mut kept: Vec<Marked> = Vec::new();
    for file in files {
        let is_original = |other: &&mut Marked| {
            other.candidate.fingerprint == file.candidate.fingerprint
                && (file.earned.is_none() || points(&file) == points(other))
        };
        match kept.iter_mut().find(is_original) {
            Some(original) => original.copies.push(file.candidate.place.name().to_owned()),
            None => kept.push(file),
        }
    }
    kept.sort_by_key(Marked::name);
    kept
}

/// Whether it never gave two different answers, or does not build.
fn does_nothing(file: &Marked) -> bool {
    match &file.examined.verdict {
        Verdict::Pass(_) => false,
        Verdict::Fail(diagnosis) => !diagnosis.has_two_answers,
        Verdict::NotRun(not_run) => not_run.blame() == Blame::Solution && file.earned.is_none(),
    }
}

/// An empty template, an abstract class or a unit test. An attempt has a loop, even if it crashes.
fn is_starter(file: &Marked) -> bool {
    does_nothing(file) && !file.candidate.has_loop
}

/// Any script is run as a whole program, so one with loops may still be only a library.
fn can_be_left_aside(file: &Marked) -> bool {
    if file.is_whole_program {
        does_nothing(file) && file.earned.is_some()
    } else {
        is_starter(file)
    }
}

fn choose<'a>(mut solutions: Vec<Marked<'a>>, work: &'a Work) -> Choice<'a> {
    if solutions.len() > 1 {
        return Choice::Several(solutions);
    }
    let solution = solutions.remove(0);
    let is_below_full = solution.mark().is_some_and(|mark| !mark.is_full());
    if (is_below_full || is_starter(&solution)) && !work.unrunnable.is_empty() {
        Choice::BesideUnrunnable(solution, &work.unrunnable)
    } else if is_starter(&solution) && !work.others.is_empty() {
        Choice::StarterBeside(solution, &work.others)
    } else {
        Choice::One(solution)
    }
}
