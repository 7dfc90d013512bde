//! One row of the marks: what a student's solution earned, and the words that go with it.

use std::path::PathBuf;
use std::slice;

use super::failure::{self, Context};
use super::{outcome, problem};
use crate::attempt::Blame;
use crate::class::{Candidate, Refusal, Student, Submission};
use crate::text::{counted, escaped};
use crate::verdict::marks::Mark;
use crate::verdict::{Examined, Fit, Verdict};

const MOST_NAMED: usize = 3;
const CHOOSE: &str = "Choose which counts with --file NAME.";
const IF_CLASS: &str = "If this is a class, name its own folder or zip. Without --by-student, score gives a row for each file.";

/// One file that may be a student's solution, and how it did.
pub struct Marked<'a> {
    pub candidate: &'a Candidate,
    /// The student's other files with the same text.
    pub copies: Vec<PathBuf>,
    /// What its answers earned, if it could be given the tests.
    pub earned: Option<Mark>,
    /// Whether that stands.
    pub has_points: bool,
    pub is_whole_program: bool,
    pub examined: Examined,
    pub context: Context,
}

/// Which file a row's mark comes from, or why none does.
pub enum Choice<'a> {
    One(Marked<'a>),
    Refused(&'a Refusal),
    Several(Vec<Marked<'a>>),
    /// A solution that is short of full points, and work that cannot be run.
    BesideUnrunnable(Marked<'a>, &'a [PathBuf]),
    /// Starter code, and other files.
    StarterBeside(Marked<'a>, &'a [PathBuf]),
}

/// Who will read the row.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Teacher,
    Student,
}

impl Marked<'_> {
    pub fn name(&self) -> String {
        self.candidate.place.name().to_string_lossy().into_owned()
    }

    /// `None` is not a mark of zero.
    pub fn mark(&self) -> Option<&Mark> {
        self.earned.as_ref().filter(|_| self.has_points)
    }

    fn verdict(&self) -> &'static str {
        match &self.examined.verdict {
            Verdict::Pass(_) => "pass",
            Verdict::Fail(diagnosis) => {
                let first_reply = self.earned.as_ref().and_then(|mark| mark.first_reply.as_ref());
                outcome::verdict(first_reply.unwrap_or(&diagnosis.failure.outcome.reply))
            }
            Verdict::NotRun(not_run) if not_run.blame() == Blame::Solution => "build-error",
            Verdict::NotRun(_) => "not-run",
        }
    }

    /// What is wrong with it, in a line.
    fn finding(&self) -> Option<String> {
        match &self.examined.verdict {
            Verdict::Pass(_) => None,
            Verdict::Fail(diagnosis) => Some(failure::summary(diagnosis, self.context.timeout)),
            Verdict::NotRun(not_run) => Some(problem::summary(not_run)),
        }
    }

    /// Its name and what it would earn, such as "a.py (4 points)".
    fn result(&self) -> String {
        match self.mark() {
            Some(mark) => format!("{} ({})", self.name(), counted(mark.points(), "point")),
            None => format!("{} ({}, no points)", self.name(), self.verdict()),
        }
    }

    fn report(&self) -> String {
        let report = failure::describe(&self.examined, &self.context, self.earned.as_ref());
        anstream::adapter::strip_str(&report).to_string()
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
    pub fn new(
        submission: &Submission,
        choice: Choice,
        left_aside: &[Marked],
        reader: Reader,
    ) -> Self {
        let (why, files) = match choice {
            Choice::One(solution) => return Self::of_solution(submission, &solution, left_aside),
            Choice::Refused(why) => (refusal(why, reader), Vec::new()),
            Choice::Several(solutions) => (several(&solutions, reader), solutions),
            Choice::BesideUnrunnable(solution, others) => {
                let why = format!(
                    "has {}, which may be the work and cannot be run, beside {}.",
                    listed(others),
                    solution.result()
                );
                (why, vec![solution])
            }
            Choice::StarterBeside(starter, others) => {
                let why = format!(
                    "has {}, which may be the work, beside {}, which has no loop and may be starter code.",
                    listed(others),
                    starter.result()
                );
                (why, vec![starter])
            }
        };
        let notes = notes_on_files(submission, &files, left_aside);
        let mut report = format!("{}The submission {}\n", points_line(None), escaped(&why));
        report.extend(notes.iter().map(|note| format!("{}\n", escaped(note))));
        for file in &files {
            report += &format!("\n=== {} ===\n\n{}", escaped(&file.result()), file.report());
        }
        Self {
            student: submission.student.clone(),
            file: String::new(),
            verdict: "not-run",
            mark: None,
            mistake: None,
            finding: Some(format!("It {why}")),
            notes,
            report,
        }
    }

    fn of_solution(submission: &Submission, solution: &Marked, left_aside: &[Marked]) -> Self {
        let mistake = match &solution.examined.verdict {
            Verdict::Fail(diagnosis) => diagnosis.fit.as_ref().and_then(Fit::mistake),
            Verdict::Pass(_) | Verdict::NotRun(_) => None,
        };
        let mut notes = notes_on_files(submission, slice::from_ref(solution), left_aside);
        if let Some(mark) = solution.earned.as_ref().filter(|_| !solution.has_points) {
            let most = counted(mark.parts.len(), "point");
            notes.push(format!("Its answers would earn {} of {most}.", mark.points()));
        }
        let mut report = points_line(solution.mark());
        report.extend(notes.iter().map(|note| format!("{}\n\n", escaped(note))));
        Self {
            student: submission.student.clone(),
            file: solution.name(),
            verdict: solution.verdict(),
            mark: solution.mark().cloned(),
            mistake: mistake.map(|known| known.name()),
            finding: solution.finding(),
            notes: solution.examined.notes.iter().map(problem::note).chain(notes).collect(),
            report: report + &solution.report(),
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

/// Sentences on the student's files that may be solutions and are not among `counted`.
fn notes_on_files(
    submission: &Submission,
    counted: &[Marked],
    left_aside: &[Marked],
) -> Vec<String> {
    let mut notes = Vec::new();
    for file in counted.iter().filter(|file| !file.copies.is_empty()) {
        notes.push(format!("{} has the same text as {}.", file.name(), listed(&file.copies)));
    }
    for file in left_aside {
        let why = match file.earned {
            Some(_) => "it never gave two different answers",
            None => "it has no loop and does not build",
        };
        notes.push(format!("{} was left aside, because {why}.", file.name()));
    }
    if !submission.work.passed_over.is_empty() {
        notes.push(format!("--file left out {}.", listed(&submission.work.passed_over)));
    }
    notes
}

fn several(solutions: &[Marked], reader: Reader) -> String {
    let results: Vec<String> = solutions.iter().map(Marked::result).collect();
    let advice = if reader == Reader::Teacher { CHOOSE } else { "Hand in only one." };
    format!("has {} solutions: {}. {advice}", solutions.len(), results.join(", "))
}

/// The words that follow "It".
fn refusal(refusal: &Refusal, reader: Reader) -> String {
    let (advice, choice) = match reader {
        Reader::Teacher => (IF_CLASS, " For one student, choose which counts with --file NAME."),
        Reader::Student => ("Hand in only one.", ""),
    };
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
            format!("has {count} solutions, so none was run. {advice}{choice}")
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
