use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use clap::ArgGroup;
use clap::builder::NonEmptyStringValueParser;
use snl_core::Board;

use super::input::{Input, Reading, tests_in};
use super::marking::Marking;
use super::options::{Running, cores};
use super::{Finding, progress_bar};
use crate::class::{self, Submission, Wanted};
use crate::error::{Error, Result};
use crate::output::{Output, note};
use crate::process::{Folder, sandbox};
use crate::report::marks::Layout;
use crate::report::problem;
use crate::report::row::{Reader, Row};
use crate::text::{counted, shown};
use crate::verdict::marks::parts_of;
use crate::{files, interrupt};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("students").args(["by_student", "gradescope"]))]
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
    /// If a student has a solution with this file name, only that counts
    #[arg(long, value_name = "NAME", requires = "students", value_parser = NonEmptyStringValueParser::new())]
    file: Option<String>,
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
        let private = Folder::new()?;
        let wanted = Wanted {
            site: args.running.chosen.site,
            is_program: args.running.takes_programs(),
            file: args.file.as_deref(),
        };
        let submissions = match (&args.paths[..], args.by_student, args.gradescope) {
            (paths, false, false) => class::files(paths)?,
            ([path], true, _) => {
                let class = class::students(path, private.path(), wanted)?;
                if let Some(inner) = class.inner {
                    note(format_args!("Took {} for the class.", shown(path.join(inner))));
                }
                class.submissions
            }
            ([path], _, true) => vec![class::student(path, private.path(), wanted)?],
            _ => return Err(Error::new("--by-student and --gradescope take one folder or zip")),
        };
        mark_all(args, &submissions, &tests, &mut counts, output)
    });
    match report {
        Ok(()) if counts.unmarked > 0 => {
            Err(Error::new(format!("{} got no mark", counted(counts.unmarked, "submission"))))
        }
        report => Finding::reported(report, counts.failed == 0),
    }
}

#[derive(Default)]
struct Counts {
    written: usize,
    failed: usize,
    unmarked: usize,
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
    let layout = match args {
        Args { csv: true, .. } => Layout::Csv,
        Args { json: true, .. } => Layout::Json,
        Args { gradescope: true, .. } => Layout::Gradescope,
        _ => Layout::table(submissions, tests.len()),
    };
    let reader = if args.gradescope { Reader::Student } else { Reader::Teacher };
    let marking = Marking { running: &args.running, tests, is_suite: args.tests.is_none(), reader };
    let parts = parts_of(tests);
    let bar = progress_bar("Marking", submissions.len() as u64);
    // A failed write is reported at the end, so that it costs nothing else.
    let mut shown = bar.suspend(|| output.show(layout.heading(&parts)));
    let mut saved = Ok(());
    let jobs = args.jobs.map_or_else(cores, usize::from);
    let work = |submission: &Submission| marking.row(submission).ok();
    in_order(submissions, jobs, work, |index, row| {
        if let (Some(folder), Ok(())) = (&args.feedback, &saved) {
            saved = files::write_new(&folder.join(&names[index]), &row.report);
        }
        if shown.is_ok() {
            shown = bar.suspend(|| output.show(layout.row(&row, &parts)));
        }
        counts.written += 1;
        counts.failed += usize::from(!row.has_passed());
        counts.unmarked += usize::from(row.mark.is_none());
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

fn read_tests(args: &Args) -> Result<Vec<Board>> {
    let site = args.running.chosen.site;
    let Some(path) = &args.tests else {
        return Ok(site.judge.suite().into_iter().map(|(_, board)| board).collect());
    };
    let paths = tests_in(path);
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
