use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use snl_core::Board;

use super::Finding;
use super::examine::load;
use super::input::{Input, Reading};
use super::options::{Running, source_help};
use super::solution::Solution;
use crate::attempt::{Attempt, Blame, NotRun, Note, RunError};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::output::{Output, note};
use crate::report::outcome::Ran;
use crate::report::{json, problem};
use crate::runner::{self, Neighbours, Place, RealSubject, Subject};
use crate::text::counted;
use crate::verdict::is_right;
use crate::verdict::marks::run_input;

#[derive(clap::Args)]
#[command(
    override_usage = "snl run [OPTIONS] <SOURCE> [FILE]...\n       snl run [OPTIONS] [FILE]... -- <COMMAND>..."
)]
pub struct Args {
    #[arg(
        value_name = "SOURCE",
        required_unless_present = "command",
        help = source_help() + ". Then files of boards [default: standard input]"
    )]
    paths: Vec<PathBuf>,
    /// Any program that reads one board and prints its answer last
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Boards as text, in place of files or standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    board: Option<String>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: Reading,
    /// Print a JSON object for each board
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Tally {
    boards: u64,
    failed: u64,
    /// Why the judge would not run it, though it answers.
    rejection: Option<NotRun>,
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let (place, files) = match args.paths.split_first() {
        Some((source, files)) if args.command.is_empty() => {
            (Some(Place::new(source, Neighbours::Named)), files)
        }
        _ => (None, &args.paths[..]),
    };
    let solution = place.as_ref().map_or(Solution::Command(&args.command), Solution::Source);
    if args.board.is_some() && !files.is_empty() {
        return Err(Error::new("give --board or files of boards, and not both"));
    }
    let mut tally = Tally::default();
    let report = match interrupt::held(|| run_all(args, solution, files, &mut tally, output)) {
        Ok(()) => Ok(()),
        Err(RunError::Other(error)) => Err(error),
        Err(RunError::NotRun(not_run)) => {
            if args.json && not_run.blame() != Blame::Toolchain {
                output.show(format_args!("{}\n", json::not_run(&solution.name(), &not_run)))?;
            }
            return Err(Error::new(problem::describe(&solution.name(), &not_run)));
        }
    };
    match tally.rejection.filter(|_| tally.failed == 0) {
        Some(mut rejection) => {
            rejection.notes.push(Note::AnswersWereRight { boards: tally.boards });
            Err(Error::new(problem::describe(&solution.name(), &rejection)))
        }
        None => Finding::reported(report, tally.failed == 0),
    }
}

fn run_all(
    args: &Args,
    solution: Solution,
    files: &[PathBuf],
    tally: &mut Tally,
    output: &Output,
) -> Attempt<()> {
    let program = load(solution, args.running.settings(1))?;
    let mut subject = RealSubject::new(&program);
    let inputs = read_in_background(args, files, subject.profile().boards_per_input);
    while let Some(boards) = next_input(&inputs)? {
        for (board, outcome) in boards.iter().zip(run_input(&mut subject, &boards)?) {
            let has_right_answer = is_right(board, &outcome.reply);
            let is_first_right = has_right_answer && tally.failed == tally.boards;
            if is_first_right {
                tally.rejection = runner::rejection(&program)?;
            }
            tally.boards += 1;
            tally.failed += u64::from(!has_right_answer);
            for violation in args.running.chosen.site.judge.violations(board).iter().take(1) {
                note(format_args!(
                    "Note: board {} is outside the judge's constraints: {violation}.",
                    tally.boards
                ));
            }
            let rejection = tally.rejection.as_ref().filter(|_| has_right_answer);
            let ran = Ran { board, outcome: &outcome, rejection, file: &solution.name() };
            if args.json {
                output.show(format_args!("{}\n", json::run(&ran)))?;
            } else {
                output.show(ran.describe(tally.boards, args.running.timeout))?;
            }
        }
    }
    if tally.failed > 0 {
        problem::note_lines(&program.notes()).lines().for_each(note);
    }
    if !args.json && tally.boards > 1 && tally.rejection.is_none() {
        output.show(format_args!(
            "\nPassed {} of {}.\n",
            tally.boards - tally.failed,
            counted(tally.boards, "board")
        ))?;
    }
    Ok(())
}

/// Reading may wait for ever, and Ctrl-C must still be able to clean up.
fn read_in_background(
    args: &Args,
    files: &[PathBuf],
    boards_per_input: usize,
) -> Receiver<Result<Vec<Board>>> {
    let (reading, format) = (args.reading, args.running.chosen.site.format);
    let inputs =
        args.board.clone().map_or_else(|| Input::all(files), |text| vec![Input::Text(text)]);
    let (sender, batches) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut boards = Vec::new();
        let result = reading.matrices(&inputs, format, None, |matrix| {
            boards.push(matrix.board()?);
            if boards.len() == boards_per_input || matrix.ends_input {
                sender.send(Ok(std::mem::take(&mut boards))).map_err(Error::new)?;
            }
            Ok(())
        });
        // The boards before an error still run.
        let _ = sender.send(Ok(boards));
        let _ = sender.send(result.map(|()| Vec::new()));
    });
    batches
}

fn next_input(inputs: &Receiver<Result<Vec<Board>>>) -> Result<Option<Vec<Board>>> {
    loop {
        interrupt::check()?;
        match inputs.recv_timeout(Duration::from_millis(20)) {
            Ok(boards) => return boards.map(Some),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
