//! Finds a board that someone's program fails on, shrinks it, and confirms it.

mod naming;

use std::mem::discriminant;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snl_core::{Board, MIN_SIDE};
use snl_gen::{Family, Generator, shrink};
use snl_oracle::Mistake;

use crate::error::Result;
use crate::formats::judged;
use crate::runner::{Program, Reply};
use crate::suite::{self, JUDGE_MAX_SIDE, has_cycle};

/// No try at a smaller board begins after this long.
const SHRINK_TIME: Duration = Duration::from_secs(10);

pub struct Run {
    /// How many were tried, up to and with the one that failed.
    pub boards: u64,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub board: Board,
    pub reply: Reply,
    /// The end of the program's standard error.
    pub errors: String,
    /// Whether it fails so in a fresh process.
    pub confirmed: bool,
    pub mistake: Option<&'static Mistake>,
}

pub fn hunt(program: &mut Program, seed: u64, count: u64) -> Result<Run> {
    let mut fixed: Vec<Board> = suite::boards().collect();
    // Code that follows chains never ends on a cycle, and a wrong answer says more than a timeout.
    fixed.sort_by_cached_key(has_cycle);
    let style =
        ProgressStyle::with_template("{msg:10} {bar:40} {pos}/{len}").expect("a valid template");
    let progress = ProgressBar::new(count).with_style(style).with_finish(ProgressFinish::AndClear);
    progress.set_message("Testing");
    for (boards, board) in (1..=count).zip(fixed.into_iter().chain(mixed(seed))) {
        if let Some(reply) = fault(program, &board)? {
            progress.set_message("Shrinking");
            let mut failure = pin_down(program, board, reply)?;
            progress.set_message("Naming");
            failure.mistake = naming::name(program, &failure)?;
            return Ok(Run { boards, failure: Some(failure) });
        }
        progress.inc(1);
    }
    Ok(Run { boards: count, failure: None })
}

fn mixed(seed: u64) -> impl Iterator<Item = Board> {
    let generator = Generator::new(Family::Mixed, MIN_SIDE..=JUDGE_MAX_SIDE, seed)
        .expect("mixed fits any side");
    (0..).map(move |index| generator.board(index))
}

/// The program's reply, unless it is right.
fn fault(program: &mut Program, board: &Board) -> Result<Option<Reply>> {
    let right = Reply::Answer(judged(board.min_moves()).into());
    Ok(Some(program.ask(board)?).filter(|reply| *reply != right))
}

fn pin_down(program: &mut Program, board: Board, reply: Reply) -> Result<Failure> {
    let errors = program.stop();
    let found = Failure { board, reply, errors, confirmed: false, mistake: None };
    let deadline = Instant::now() + SHRINK_TIME;
    // One process for all tries is quick, but state kept between calls can mislead it.
    let small = shrunk(program, &found, deadline, false)?;
    if let Some(failure) = confirm(program, &small, &found)? {
        return Ok(failure);
    }
    let Some(confirmed) = confirm(program, &found.board, &found)? else { return Ok(found) };
    let small = shrunk(program, &confirmed, deadline, true)?;
    Ok(confirm(program, &small, &confirmed)?.unwrap_or(confirmed))
}

/// The reply to `board`, if it fails in the way that `found` did.
fn same_fault(program: &mut Program, board: &Board, found: &Failure) -> Result<Option<Reply>> {
    Ok(fault(program, board)?.filter(|reply| discriminant(reply) == discriminant(&found.reply)))
}

fn confirm(program: &mut Program, board: &Board, found: &Failure) -> Result<Option<Failure>> {
    program.stop();
    let reply = same_fault(program, board, found)?;
    let (board, errors) = (board.clone(), program.stop());
    Ok(reply.map(|reply| Failure { board, reply, errors, confirmed: true, mistake: None }))
}

fn shrunk(
    program: &mut Program,
    found: &Failure,
    deadline: Instant,
    afresh: bool,
) -> Result<Board> {
    let (may_cycle, mut error) = (has_cycle(&found.board), None);
    let small = shrink(found.board.clone(), usize::MAX, |board| {
        if error.is_some() || Instant::now() > deadline || (!may_cycle && has_cycle(board)) {
            return false;
        }
        if afresh {
            program.stop();
        }
        matches!(same_fault(program, board, found).map_err(|e| error = Some(e)), Ok(Some(_)))
    });
    error.map_or(Ok(small), Err)
}
