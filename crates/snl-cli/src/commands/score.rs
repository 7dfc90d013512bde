mod submissions;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use snl_core::Board;
use walkdir::{DirEntry, WalkDir};

use super::options::{Running, Solution, cores};
use super::{Finding, progress_bar};
use crate::error::{Blame, Error, Result};
use crate::formats::Reader;
use crate::output::{Output, note};
use crate::report::failure::{self, Examined};
use crate::report::marks::{self, Row};
use crate::runner::Live;
use crate::text::{counted, shown};
use crate::verdict::marks::{Mark, mark};
use crate::{files, interrupt};
use submissions::{find_sources, report_names};

#[derive(clap::Args)]
pub struct Args {
    /// Solutions, and folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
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
    reader: Reader,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON object for each solution
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let sources = find_sources(&args.paths)?;
    let tests = read_tests(args)?;
    if let Some(folder) = &args.feedback {
        files::claim_folder(folder)?;
    }
    let jobs = args.jobs.map_or_else(cores, usize::from).min(sources.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(Error::new)?;
    let marks: Vec<(Mark, Examined)> = interrupt::held(|| {
        let bar = progress_bar("Marking", sources.len() as u64);
        let one_at_a_time = sources.par_iter().with_max_len(1);
        pool.install(|| {
            one_at_a_time
                .map(|source| mark_one(args, source, &tests))
                .inspect(|_| bar.inc(1))
                .collect()
        })
    })?;

    let row = |(source, (mark, examined)): (&PathBuf, &(Mark, Examined))| {
        Row::new(source, mark, examined, tests.len(), args.running.timeout)
    };
    let rows: Vec<Row> = sources.iter().zip(&marks).map(row).collect();
    let report = output.show(match (args.csv, args.json) {
        (true, _) => marks::csv(&rows),
        (_, true) => marks::json(&rows),
        _ => marks::table(&rows),
    });
    if let Some(folder) = &args.feedback {
        let describe = |(source, (_, examined)): (&PathBuf, &(Mark, Examined))| {
            let text = failure::describe(examined, &args.running.context(Solution::Source(source)));
            anstream::adapter::strip_str(&text).to_string()
        };
        let reports = sources.iter().zip(&marks).map(describe);
        files::write_all_or_none(
            folder,
            &report_names(&sources).into_iter().zip(reports).collect::<Vec<(String, String)>>(),
        )?;
    }
    match rows.iter().filter(|row| row.passed.is_none()).count() {
        0 => Finding::reported(report, rows.iter().all(|row| row.passed == Some(row.total))),
        count => Err(Error::new(format!(
            "{} could not be run, and got no mark",
            counted(count, "solution")
        ))),
    }
}

/// Only Ctrl-C stops the others.
fn mark_one(args: &Args, source: &Path, tests: &[Board]) -> Result<(Mark, Examined)> {
    let not_run = |error| match error {
        Error::Message(why) => Error::unbuilt(Blame::Toolchain, format!("was not run: {why}")),
        other => other,
    };
    let program = args.running.program(Solution::Source(source), 1, false).map_err(not_run);
    let mut marked = Mark::default();
    let examined = Examined::of(program, |program| {
        let verdict;
        (marked, verdict) =
            mark(&mut Live::new(program, false), args.running.judged.site.judge, tests)
                .map_err(not_run)?;
        Ok(verdict)
    })?;
    Ok((marked, examined))
}

fn read_tests(args: &Args) -> Result<Vec<Board>> {
    let site = args.running.judged.site;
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
    args.reader.or(site.format).matrices(&paths, None, |matrix| {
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
