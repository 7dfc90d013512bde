use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use snl_core::Board;

use super::Finding;
use super::examine::{load, rejection, with_exam};
use super::given::Solution;
use super::input::{Input, Reading};
use super::options::{Running, source_help};
use crate::attempt::{Attempt, Blame, NotRun, RunError};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::output::{Output, note};
use crate::report::outcome::Ran;
use crate::report::{json, problem};
use crate::solution::{Detail, Neighbours, Outcome, Place, Program, Run};
use crate::text::counted;
use crate::verdict::{Exam, Trial, is_right};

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
struct Counts {
    boards: u64,
    failed: u64,
    /// Why the judge would not run the solution, though it answers.
    rejection: Option<NotRun>,
}

impl Counts {
    fn add(&mut self, program: &Program, has_right_answer: bool) -> Attempt<()> {
        self.boards += 1;
        if has_right_answer {
            self.rejection = rejection(program, self.boards - self.failed)?;
        } else {
            self.failed += 1;
        }
        Ok(())
    }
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
    let mut counts = Counts::default();
    let ran = interrupt::held(|| {
        let program = load(solution, args.running.settings(1))?;
        with_exam(&program, args.running.chosen.site.judge, |exam| {
            let inputs = read_in_background(args, files, exam.profile.boards_per_input);
            while let Some(boards) = next_input(&inputs)? {
                for (board, outcome) in boards.iter().zip(run_input(exam, &boards)?) {
                    counts.add(&program, is_right(board, &outcome.reply))?;
                    show_board(args, solution, board, &outcome, &counts, output)?;
                }
            }
            Ok(show_totals(args, &program, &counts, output)?)
        })
    });
    let report = match ran {
        Ok(()) => Ok(()),
        Err(RunError::Other(error)) => Err(error),
        Err(RunError::NotRun(not_run)) => {
            if args.json && not_run.blame() != Blame::Toolchain {
                output.show(format_args!("{}\n", json::not_run(&solution.name(), &not_run)))?;
            }
            return Err(Error::new(problem::describe(&solution.name(), &not_run)));
        }
    };
    match counts.rejection.filter(|_| counts.failed == 0) {
        Some(rejection) => Err(Error::new(problem::describe(&solution.name(), &rejection))),
        None => Finding::reported(report, counts.failed == 0),
    }
}

fn run_input(exam: &mut Exam, boards: &[Board]) -> Attempt<Vec<Outcome>> {
    let run = Run::ongoing(exam.budget.timeout).with(Detail::Full);
    let outcomes = Trial::default().add(exam, boards, |_, _| Some(run))?;
    exam.forget_evidence();
    for (board, outcome) in boards.iter().zip(&outcomes) {
        if !is_right(board, &outcome.reply) {
            (exam.check_blame)(board, &outcome.reply)?;
        }
    }
    Ok(outcomes)
}

fn show_board(
    args: &Args,
    solution: Solution,
    board: &Board,
    outcome: &Outcome,
    counts: &Counts,
    output: &Output,
) -> Result<()> {
    let number = counts.boards;
    if let Some(violation) = args.running.chosen.site.judge.violations(board).first() {
        note(format_args!("Note: board {number} is outside the judge's constraints: {violation}."));
    }
    let rejection = counts.rejection.as_ref().filter(|_| is_right(board, &outcome.reply));
    let ran = Ran { board, outcome, rejection, file: &solution.name() };
    if args.json {
        output.show(format_args!("{}\n", json::run(&ran)))
    } else {
        output.show(ran.describe(number, args.running.timeout))
    }
}

fn show_totals(args: &Args, program: &Program, counts: &Counts, output: &Output) -> Result<()> {
    if counts.failed > 0 {
        problem::note_lines(&program.notes()).lines().for_each(note);
    }
    if !args.json && counts.boards > 1 && counts.rejection.is_none() {
        let passed = counts.boards - counts.failed;
        output.show(format_args!("\nPassed {passed} of {}.\n", counted(counts.boards, "board")))?;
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
