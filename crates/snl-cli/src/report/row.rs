//! One row of the marks: what a student's best file earned, and the words that go with it.

use std::path::PathBuf;

use super::failure::{self, Context};
use super::{outcome, problem};
use crate::class::{Candidate, Lack, MOST_TRIED, Student, Submission};
use crate::languages::Blame;
use crate::text::{counted, escaped};
use crate::verdict::marks::Mark;
use crate::verdict::{Examined, Fit, Verdict};

const MOST_NAMED: usize = 3;
const IN_PROJECT: &str = "It comes with other source files, and snl cannot build every project, so this may be no fault of its own.";

/// One file that may be a student's solution, and how it did.
pub struct Marked<'a> {
    pub candidate: &'a Candidate,
    pub mark: Mark,
    pub examined: Examined,
    pub context: Context,
}

impl Marked<'_> {
    fn has_failed_to_build(&self) -> bool {
        matches!(&self.examined.verdict, Verdict::NotRun(not_run) if not_run.blame() == Blame::Solution)
    }

    /// One that was not run has no mark, which is not a mark of zero.
    pub fn was_run(&self) -> bool {
        let is_not_run = matches!(self.examined.verdict, Verdict::NotRun(_));
        !is_not_run || (self.has_failed_to_build() && !self.candidate.is_in_project)
    }

    fn verdict(&self) -> &'static str {
        match &self.examined.verdict {
            Verdict::Pass(_) => "pass",
            Verdict::Fail(diagnosis) => outcome::verdict(
                self.mark.first_reply.as_ref().unwrap_or(&diagnosis.failure.outcome.reply),
            ),
            Verdict::NotRun(_) if self.was_run() => "build-error",
            Verdict::NotRun(_) => "not-run",
        }
    }

    fn file(&self) -> String {
        self.candidate.place.name().to_string_lossy().into_owned()
    }
}

pub struct Row {
    pub student: Option<Student>,
    pub file: String,
    pub verdict: &'static str,
    pub mark: Mark,
    pub mistake: Option<&'static str>,
    /// What is wrong with it, in a line.
    pub finding: Option<String>,
    pub notes: Vec<String>,
    /// For the student, with no colour.
    pub report: String,
}

impl Row {
    /// `marked` has the best file first. `zero` is the mark of a student who has none.
    pub fn new(submission: &Submission, mut marked: Vec<Marked>, zero: Mark) -> Self {
        let student = submission.student.clone();
        if let Some(why) = submission.work.lack.as_ref().map(lack) {
            return Self {
                student,
                file: String::new(),
                verdict: "not-run",
                mark: zero,
                mistake: None,
                finding: Some(format!("It {why}.")),
                notes: Vec::new(),
                report: format!("{}The submission {}.\n", points_line(None), escaped(&why)),
            };
        }
        let best = marked.remove(0);
        let (mistake, finding) = match &best.examined.verdict {
            Verdict::Pass(_) => (None, None),
            Verdict::Fail(diagnosis) => (
                diagnosis.fit.as_ref().and_then(Fit::mistake).map(|known| known.name()),
                Some(failure::summary(diagnosis, best.context.timeout)),
            ),
            Verdict::NotRun(not_run) => (None, Some(problem::summary(not_run))),
        };
        let on_files = notes_on_files(submission, &best, &marked);
        let mut report = points_line(best.was_run().then_some(&best.mark));
        report.extend(on_files.iter().map(|note| format!("{}\n\n", escaped(note))));
        report += &failure::describe(&best.examined, &best.context);
        Self {
            student,
            file: best.file(),
            verdict: best.verdict(),
            mistake,
            finding,
            notes: best.examined.notes.iter().map(problem::note).chain(on_files).collect(),
            report: anstream::adapter::strip_str(&report).to_string(),
            mark: best.mark,
        }
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == "pass"
    }

    pub fn was_run(&self) -> bool {
        self.verdict != "not-run"
    }
}

fn points_line(mark: Option<&Mark>) -> String {
    match mark {
        Some(mark) => format!("Points: {} of {}\n\n", mark.points(), mark.parts.len()),
        None => "Points: none yet, because it could not be run\n\n".to_owned(),
    }
}

fn notes_on_files(submission: &Submission, best: &Marked, others: &[Marked]) -> Vec<String> {
    let work = &submission.work;
    let mut notes = Vec::new();
    if best.has_failed_to_build() && !best.was_run() {
        notes.push(IN_PROJECT.to_owned());
    }
    let result = |other: &Marked| {
        let points = if other.was_run() {
            counted(other.mark.points(), "point")
        } else {
            "not run".to_owned()
        };
        format!("{} ({points})", other.file())
    };
    if !others.is_empty() {
        let results: Vec<String> = others.iter().map(result).collect();
        notes.push(format!("{} counts. Also tried: {}.", best.file(), results.join(", ")));
    }
    if work.untried > 0 {
        let untried = counted(work.untried, "more file");
        notes.push(format!(
            "The limit of {MOST_TRIED} files was reached, which left {untried} untried."
        ));
    }
    if !work.set_aside.is_empty() {
        notes
            .push(format!("Left out as a test or a replaced upload: {}.", listed(&work.set_aside)));
    }
    notes
}

/// The words that follow "It".
fn lack(lack: &Lack) -> String {
    match lack {
        Lack::NoSource(files) if files.is_empty() => "has no files".to_owned(),
        Lack::NoSource(files) => format!("has no source file, only {}", listed(files)),
        Lack::NoSolution { function, sources } => {
            format!(
                "has no file that defines {}, only {}",
                function.unwrap_or("main"),
                listed(sources)
            )
        }
        Lack::Link(name) => format!("has a link, {name}, which is not followed"),
        Lack::PointsOutside(name) => format!("has an entry that points outside it, {name}"),
        Lack::Unreadable { name, error } => format!("has {name}, which cannot be opened: {error}"),
        Lack::TooManyFiles(most) => format!("has more than {most} files"),
        Lack::TooLarge { limit_mb } => format!("unpacks to more than {limit_mb} MB"),
        Lack::ZipsTooDeep(most) => format!("has zips inside zips more than {most} deep"),
    }
}

fn listed(paths: &[PathBuf]) -> String {
    let more = if paths.len() > MOST_NAMED { " and more" } else { "" };
    let names: Vec<String> =
        paths.iter().take(MOST_NAMED).map(|path| path.display().to_string()).collect();
    names.join(", ") + more
}
