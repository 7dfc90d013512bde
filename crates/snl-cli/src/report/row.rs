//! One row of the marks: what a student's solution earned, and the words that go with it.

use std::path::PathBuf;

use super::failure::{self, Context};
use super::{outcome, problem};
use crate::class::{Refusal, Student, Submission};
use crate::languages::Blame;
use crate::runner::Place;
use crate::text::{counted, escaped};
use crate::verdict::marks::Mark;
use crate::verdict::{Examined, Fit, Verdict};

const MOST_NAMED: usize = 3;
const IF_CLASS: &str = "If this is a class, name its own folder or zip. Without --by-student, score gives a row for each file.";

/// One file that may be a student's solution, and how it did.
pub struct Marked<'a> {
    pub place: &'a Place,
    /// `None` if it does not build or load, or was not run.
    pub mark: Option<Mark>,
    pub examined: Examined,
    pub context: Context,
}

/// Who will read the row.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Teacher,
    Student,
}

impl Marked<'_> {
    fn verdict(&self) -> &'static str {
        match &self.examined.verdict {
            Verdict::Pass(_) => "pass",
            Verdict::Fail(diagnosis) => {
                let first_reply = self.mark.as_ref().and_then(|mark| mark.first_reply.as_ref());
                outcome::verdict(first_reply.unwrap_or(&diagnosis.failure.outcome.reply))
            }
            Verdict::NotRun(not_run) if not_run.blame() == Blame::Solution => "build-error",
            Verdict::NotRun(_) => "not-run",
        }
    }

    fn file(&self) -> String {
        self.place.name().to_string_lossy().into_owned()
    }
}

pub struct Row {
    pub student: Option<Student>,
    pub file: String,
    pub verdict: &'static str,
    /// `None` is not a mark of zero.
    pub mark: Option<Mark>,
    pub mistake: Option<&'static str>,
    /// What is wrong with it, in a line.
    pub finding: Option<String>,
    pub notes: Vec<String>,
    /// For the student, with no colour.
    pub report: String,
}

impl Row {
    /// `solutions` are the files that were run, but for the `stubs`.
    pub fn new(
        submission: &Submission,
        mut solutions: Vec<Marked>,
        stubs: &[Marked],
        reader: Reader,
    ) -> Self {
        let work = &submission.work;
        if let Some(why) = &work.refusal {
            return Self::without_mark(submission, &refusal(why, reader));
        } else if solutions.len() > 1 {
            return Self::without_mark(submission, &several(&solutions, reader));
        }
        let solution = solutions.remove(0);
        let is_zero = solution.mark.as_ref().is_some_and(|mark| mark.points() == 0);
        if is_zero && !work.unrunnable.is_empty() {
            let why = format!(
                "has {}, which names the function and cannot be run. {} would earn 0 points.",
                listed(&work.unrunnable),
                solution.file()
            );
            return Self::without_mark(submission, &why);
        }
        Self::of_solution(submission, solution, stubs)
    }

    /// `why` follows "It".
    fn without_mark(submission: &Submission, why: &str) -> Self {
        Self {
            student: submission.student.clone(),
            file: String::new(),
            verdict: "not-run",
            mark: None,
            mistake: None,
            finding: Some(format!("It {why}")),
            notes: Vec::new(),
            report: format!("{}The submission {}\n", points_line(None), escaped(why)),
        }
    }

    fn of_solution(submission: &Submission, solution: Marked, stubs: &[Marked]) -> Self {
        let Marked { mark, examined, context, .. } = &solution;
        let (mistake, finding) = match &examined.verdict {
            Verdict::Pass(_) => (None, None),
            Verdict::Fail(diagnosis) => (
                diagnosis.fit.as_ref().and_then(Fit::mistake).map(|known| known.name()),
                Some(failure::summary(diagnosis, context.timeout)),
            ),
            Verdict::NotRun(not_run) => (None, Some(problem::summary(not_run))),
        };
        let left_aside = |stub: &Marked| {
            format!("{} was left aside, because it never gave two different answers.", stub.file())
        };
        let on_stubs: Vec<String> = stubs.iter().map(left_aside).collect();
        let mut report = points_line(mark.as_ref());
        report.extend(on_stubs.iter().map(|note| format!("{}\n\n", escaped(note))));
        report += &failure::describe(examined, context, mark.as_ref());
        Self {
            student: submission.student.clone(),
            file: solution.file(),
            verdict: solution.verdict(),
            mistake,
            finding,
            notes: examined.notes.iter().map(problem::note).chain(on_stubs).collect(),
            report: anstream::adapter::strip_str(&report).to_string(),
            mark: solution.mark,
        }
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == "pass"
    }
}

fn points_line(mark: Option<&Mark>) -> String {
    match mark {
        Some(mark) => format!("Points: {} of {}\n\n", mark.points(), mark.parts.len()),
        None => "Points: none yet\n\n".to_owned(),
    }
}

fn several(solutions: &[Marked], reader: Reader) -> String {
    let result = |solution: &Marked| match &solution.mark {
        Some(mark) => format!("{} ({})", solution.file(), counted(mark.points(), "point")),
        None => format!("{} ({}, no points)", solution.file(), solution.verdict()),
    };
    let results: Vec<String> = solutions.iter().map(result).collect();
    let choice = match reader {
        Reader::Teacher => "The teacher must choose which counts.",
        Reader::Student => "Hand in only one.",
    };
    format!("has {} solutions: {}. {choice}", solutions.len(), results.join(", "))
}

/// The words that follow "It".
fn refusal(refusal: &Refusal, reader: Reader) -> String {
    let advice = if reader == Reader::Teacher { IF_CLASS } else { "Hand in only one." };
    match refusal {
        Refusal::NoSource(files) if files.is_empty() => "has no files.".to_owned(),
        Refusal::NoSource(files) => format!("has no source file, only {}.", listed(files)),
        Refusal::NoSolution { function, sources } => {
            format!(
                "has no file that defines {}, only {}.",
                function.unwrap_or("main"),
                listed(sources)
            )
        }
        Refusal::TooManySolutions(count) => {
            format!("has {count} solutions, so none was run. {advice}")
        }
        Refusal::HoldsClass(count) => format!(
            "has {}, among files that are named for several students. {advice}",
            counted(count, "solution")
        ),
        Refusal::Link(name) => format!("has a link, {name}, which is not followed."),
        Refusal::PointsOutside(name) => format!("has an entry that points outside it, {name}."),
        Refusal::Unreadable { name, error } => {
            format!("has {name}, which cannot be opened: {error}.")
        }
        Refusal::TooManyFiles(most) => format!("has more than {most} files."),
        Refusal::TooLarge { limit_mb } => format!("unpacks to more than {limit_mb} MB."),
        Refusal::ZipsTooDeep(most) => format!("has zips inside zips more than {most} deep."),
    }
}

fn listed(paths: &[PathBuf]) -> String {
    let more = if paths.len() > MOST_NAMED { " and more" } else { "" };
    let names: Vec<String> =
        paths.iter().take(MOST_NAMED).map(|path| path.display().to_string()).collect();
    names.join(", ") + more
}
