use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::{env, thread};

use snl_core::Board;
use walkdir::{DirEntry, WalkDir};

use super::examine::{examine, load};
use super::input::{Input, Reading};
use super::options::{Running, cores};
use super::solution::Solution;
use super::{Finding, progress_bar};
use crate::class::{self, Candidate, Submission, Wanted};
use crate::error::{Error, Result};
use crate::languages::{Problem, RunError};
use crate::output::{Output, note};
use crate::report::marks::Layout;
use crate::report::problem;
use crate::report::row::{Marked, Row};
use crate::runner::{RealSubject, Settings, sandbox};
use crate::text::{counted, shown};
use crate::verdict::marks::{Mark, mark};
use crate::verdict::{Part, Verdict};
use crate::{files, interrupt, platform};

#[derive(clap::Args)]
pub struct Args {
    /// Solutions, and folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// PATH is a course site's download, as a folder or a zip: give one row for each student
    #[arg(long)]
    by_student: bool,
    /// PATH is one student's work: print Gradescope's results.json
    #[arg(long, conflicts_with_all = ["by_student", "csv", "json", "feedback"])]
    gradescope: bool,
    /// Your own boards: a file, or a folder of .in files [default: the judge's suite]
    #[arg(long, value_name = "FILE")]
    tests: Option<PathBuf>,
    /// Write each one's full report into a new or empty folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// How many to mark at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: Reading,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON object for each solution
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    // Gradescope's container is thrown away after each student.
    if !args.running.no_sandbox && !args.gradescope && !sandbox::is_available() {
        return Err(Error::new(problem::no_sandbox()));
    }
    let tests = read_tests(args)?;
    let mut counts = Counts::default();
    let report = interrupt::held(|| {
        let private =
            platform::private_folder().map_err(Error::cannot("write into", env::temp_dir()))?;
        let wanted =
            Wanted { site: args.running.chosen.site, is_program: args.running.takes_programs() };
        let submissions = match (&args.paths[..], args.by_student, args.gradescope) {
            (paths, false, false) => class::files(paths)?,
            ([path], true, _) => class::students(path, private.path(), wanted)?,
            ([path], _, true) => vec![class::student(path, private.path(), wanted)?],
            _ => return Err(Error::new("--by-student and --gradescope take one folder or zip")),
        };
        mark_all(args, &submissions, &tests, &mut counts, output)
    });
    match report {
        Ok(()) if counts.not_run > 0 => Err(Error::new(format!(
            "{} could not be run, and got no mark",
            counted(counts.not_run, "solution")
        ))),
        report => Finding::reported(report, counts.failed == 0),
    }
}

#[derive(Default)]
struct Counts {
    written: usize,
    failed: usize,
    not_run: usize,
}

/// Writes each row and report as soon as those before it are written.
fn mark_all(
    args: &Args,
    submissions: &[Submission],
    tests: &[Board],
    counts: &mut Counts,
    output: &Output,
) -> Result<()> {
    if let Some(folder) = &args.feedback {
        files::claim_folder(folder)?;
    }
    let names = class::report_names(submissions);
    let layout = match (args.csv, args.json || args.gradescope) {
        (true, _) => Layout::Csv,
        (_, true) => Layout::Json,
        _ => Layout::table(submissions, tests.len()),
    };
    let bar = progress_bar("Marking", submissions.len() as u64);
    // A failed write is reported at the end, so that it costs nothing else.
    let mut shown = bar.suspend(|| output.show(layout.heading(&Part::all_of(tests))));
    let mut saved = Ok(());
    let jobs = args.jobs.map_or_else(cores, usize::from);
    let work = |submission: &Submission| mark_submission(args, submission, tests).ok();
    in_order(submissions, jobs, work, |index, row| {
        if let (Some(folder), Ok(())) = (&args.feedback, &saved) {
            saved = files::write_new(&folder.join(&names[index]), &row.report);
        }
        if shown.is_ok() {
            let text = if args.gradescope { row.gradescope() } else { layout.row(&row) };
            shown = bar.suspend(|| output.show(text));
        }
        counts.written += 1;
        counts.failed += usize::from(!row.has_passed());
        counts.not_run += usize::from(!row.was_run());
        bar.inc(1);
    });
    drop(bar);
    if counts.written < submissions.len() {
        let missing = submissions.len() - counts.written;
        note(format_args!(
            "Interrupted: {missing} of {} missing.",
            counted(submissions.len(), "row")
        ));
    }
    saved.and(shown)
}

/// Does the work on `jobs` threads, and hands over the results in order. Those that Ctrl-C cut
/// short are left out.
fn in_order(
    submissions: &[Submission],
    jobs: usize,
    work: impl Fn(&Submission) -> Option<Row> + Sync,
    mut take: impl FnMut(usize, Row),
) {
    let queue = Mutex::new(submissions.iter().enumerate());
    let next = || queue.lock().expect("no panic holds the lock").next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; jobs.min(submissions.len())] {
            let work = &work;
            scope.spawn(move || {
                while let (Ok(()), Some((index, submission))) = (interrupt::check(), next()) {
                    let _ = sender.send((index, work(submission)));
                }
            });
        }
        let mut early: BTreeMap<usize, Option<Row>> = BTreeMap::new();
        let mut due = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                result.into_iter().for_each(|row| take(due, row));
                due += 1;
            }
        }
    });
}

/// Marks every file that may be the solution, and lets the best count.
fn mark_submission(args: &Args, submission: &Submission, tests: &[Board]) -> Result<Row> {
    let mut marked = Vec::new();
    for candidate in &submission.work.candidates {
        marked.push(mark_file(args, candidate, tests)?);
    }
    // A file that was not run may be right, so a zero never counts in its place.
    marked.sort_by_key(|file| Reverse((file.mark.points(), !file.was_run(), file.mark.passed())));
    Ok(Row::new(submission, marked, Mark::zero(tests)))
}

/// It fails only after Ctrl-C. Any other trouble of ours makes a file that was not run.
fn mark_file<'a>(args: &Args, candidate: &'a Candidate, tests: &[Board]) -> Result<Marked<'a>> {
    let not_run = |error| match error {
        RunError::NotRun(_) | RunError::Other(Error::Interrupted) => error,
        RunError::Other(error) => Problem::Trouble(error.to_string()).into(),
    };
    let solution = Solution::Source(&candidate.place);
    let judge = args.running.chosen.site.judge;
    let mut earned = Mark::zero(tests);
    // Any mark would have to be confirmed, so a shortcut saves nothing.
    let settings = Settings { may_take_shortcut: false, ..args.running.settings(1) };
    let examined = examine(load(solution, settings).map_err(not_run), |program| {
        let subject = &mut RealSubject::new(program);
        let (marked, verdict) =
            mark(subject, judge, tests, args.tests.is_none()).map_err(not_run)?;
        earned = marked;
        Ok(verdict)
    })?;
    if matches!(examined.verdict, Verdict::NotRun(_)) {
        earned = Mark::zero(tests);
    }
    Ok(Marked { candidate, mark: earned, examined, context: solution.context(&args.running) })
}

fn read_tests(args: &Args) -> Result<Vec<Board>> {
    let site = args.running.chosen.site;
    let Some(path) = &args.tests else {
        return Ok(site.judge.suite().into_iter().map(|(_, board)| board).collect());
    };
    let mut paths = vec![path.clone()];
    if path.is_dir() {
        let entries =
            WalkDir::new(path).sort_by_file_name().into_iter().flatten().map(DirEntry::into_path);
        paths = entries.filter(|path| path.extension() == Some("in".as_ref())).collect();
    }
    if paths.is_empty() {
        return Err(Error::new(format!("{} has no .in files", shown(path))));
    }
    let mut tests = Vec::new();
    args.reading.matrices(&Input::all(&paths), site.format, None, |matrix| {
        let board = matrix.board()?;
        if let Some(broken) = matrix.broken(site.judge.violations(&board)).next() {
            note(format_args!("Note: a right solution may fail this test. {broken}"));
        }
        tests.push(board);
        Ok(())
    })?;
    Ok(tests)
}
