use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::{env, thread};

use snl_core::Board;
use walkdir::{DirEntry, WalkDir};

use super::examine::examine;
use super::input::{Input, Reading};
use super::options::{Running, Solution, cores};
use super::{Finding, progress_bar};
use crate::class::{self, Submission, Wanted};
use crate::error::{Error, Result};
use crate::languages::{Halt, Problem};
use crate::output::{Output, note};
use crate::report::failure;
use crate::report::marks::{Layout, Row};
use crate::runner::{Live, Place};
use crate::text::{counted, escaped, shown};
use crate::verdict::Part;
use crate::verdict::marks::{Mark, mark};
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

/// A row, and the report for its student.
type Marked = (Row, String);

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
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
    let work = |submission: &Submission| mark_one(args, submission, tests);
    in_order(submissions, jobs, work, |index, (row, report)| {
        if let (Some(folder), Ok(())) = (&args.feedback, &saved) {
            saved = files::write_new(&folder.join(&names[index]), &report);
        }
        if shown.is_ok() {
            let text = if args.gradescope { row.gradescope(&report) } else { layout.row(&row) };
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
    work: impl Fn(&Submission) -> Option<Marked> + Sync,
    mut take: impl FnMut(usize, Marked),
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
        let mut early: BTreeMap<usize, Option<Marked>> = BTreeMap::new();
        let mut due = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                result.into_iter().for_each(|marked| take(due, marked));
                due += 1;
            }
        }
    });
}

/// `None` only after Ctrl-C. Any other trouble of ours makes a row that was not run.
fn mark_one(args: &Args, submission: &Submission, tests: &[Board]) -> Option<Marked> {
    let not_run = |halt| match halt {
        Halt::Unbuilt(_) | Halt::Error(Error::Interrupted) => halt,
        Halt::Error(error) => Problem::Trouble(error.to_string()).into(),
    };
    let program = match &submission.place {
        Ok(place) => args.running.program(Solution::Source(place), 1, false),
        Err(why) => Err(Problem::NoFile(why.clone()).into()),
    };
    let mut marked = Mark::zero(tests);
    let examined = examine(program.map_err(not_run), |program| {
        let judge = args.running.chosen.site.judge;
        let verdict;
        (marked, verdict) = mark(&mut Live::new(program, false), judge, tests).map_err(not_run)?;
        Ok(verdict)
    });
    let examined = examined.ok()?;

    let nothing = Place::alone("The submission".as_ref());
    let context =
        args.running.context(Solution::Source(submission.place.as_ref().unwrap_or(&nothing)));
    let choice = submission.note.as_ref().map(|note| format!("{}\n\n", escaped(note)));
    let report = choice.unwrap_or_default() + &failure::describe(&examined, &context);
    let row = Row::new(submission, marked, &examined, args.running.timeout);
    Some((row, anstream::adapter::strip_str(&report).to_string()))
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
        for violation in site.judge.violations(&board).iter().take(1) {
            note(format_args!(
                "Note: a right solution may fail this test. {}",
                matrix.error(violation)
            ));
        }
        tests.push(board);
        Ok(())
    })?;
    Ok(tests)
}
