//! Finds a board that a program fails on, and works out why. It prints nothing.

mod boards;
mod clues;
mod features;
mod hunt;
pub mod marks;
pub mod mistakes;
mod naming;
mod pace;
mod repeat;
mod shrinking;
mod survey;

use std::slice;

use snl_core::Board;
use snl_gen::Judge;

use crate::error::{Error, Result, Unbuilt};
use crate::formats::judged;
use crate::runner::{Outcome, Program, Reply};
pub use clues::Clue;
pub use naming::Naming;
use pace::Pace;
pub use repeat::Steadiness;
use survey::Survey;

pub enum Verdict {
    Pass {
        boards: u64,
        /// Why the judge would reject it all the same.
        warning: Option<String>,
    },
    Fail(Box<Diagnosis>),
    Unbuilt(Unbuilt),
}

/// A board that the program failed on.
#[derive(Clone)]
pub struct Failure {
    /// The boards that the same process had first.
    pub earlier: Vec<Board>,
    pub board: Board,
    pub outcome: Outcome,
}

pub struct Diagnosis {
    /// Of the first board that failed, counted from 1.
    pub number: u64,
    pub failure: Failure,
    pub is_shrunk: bool,
    pub steadiness: Steadiness,
    pub naming: Naming,
    pub clues: Vec<Clue>,
    pub notes: Vec<String>,
}

/// Where a search has got to.
#[derive(Clone, Copy)]
pub enum Progress {
    /// This many boards have passed.
    Testing(u64),
    Shrinking,
    Surveying,
}

impl Verdict {
    /// Makes a failed build a verdict, wherever it came to light.
    pub fn of(result: Result<Self>) -> Result<Self> {
        match result {
            Err(Error::Unbuilt(unbuilt)) => Ok(Self::Unbuilt(unbuilt)),
            other => other,
        }
    }
}

pub fn right_answer(board: &Board) -> i64 {
    judged(board.min_moves()).into()
}

pub fn is_right(board: &Board, reply: &Reply) -> bool {
    *reply == Reply::Answer(right_answer(board))
}

/// Tries the judge's suite and then its boards from `seed`, up to `count` in all.
pub fn stress(
    program: &Program,
    judge: Judge,
    seed: u64,
    count: u64,
    progress: &dyn Fn(Progress),
) -> Result<Verdict> {
    let mut pace = Pace::new(program.timeout());
    Ok(match hunt::first_failure(program, judge, seed, count, &mut pace, progress)? {
        Some((number, found)) => {
            Verdict::Fail(Box::new(diagnose(program, judge, number, found, &pace, progress)?))
        }
        None => Verdict::Pass { boards: count, warning: program.warning() },
    })
}

fn diagnose(
    program: &Program,
    judge: Judge,
    number: u64,
    found: Failure,
    pace: &Pace,
    progress: &dyn Fn(Progress),
) -> Result<Diagnosis> {
    program.check_blame(&found.board, &found.outcome.reply)?;
    progress(Progress::Shrinking);
    let (mut failure, steadiness) = shrinking::pin_down(program, judge, &found, pace)?;
    if matches!(&failure.outcome.reply, Reply::Crash(crash) if crash.line.is_none() && !crash.is_memory)
    {
        let input = [&failure.earlier[..], slice::from_ref(&failure.board)].concat();
        if let Some(located) = program.locate_crash(&input)? {
            failure.outcome.reply = Reply::Crash(located);
        }
    }

    // What an unsteady program's failures have in common would be chance, or the order of boards.
    let mut naming = Naming::None;
    let mut clues: Vec<Clue> = clues::unsteady(steadiness, &failure).into_iter().collect();
    if steadiness == Steadiness::Steady {
        progress(Progress::Surveying);
        let mut survey = Survey::take(program, judge, &failure, &found, pace)?;
        if let Some(doubtful) = survey.recheck()? {
            let (other, steadiness) = repeat::explain(program, &doubtful, pace)?;
            clues.extend(clues::unsteady(steadiness, &other).map(Clue::elsewhere));
        } else {
            clues = clues::find(&mut survey, &failure)?;
            naming = naming::name(&survey.samples, &failure);
        }
    }
    let is_shrunk = failure.board != found.board;
    Ok(Diagnosis { number, failure, is_shrunk, steadiness, naming, clues, notes: program.notes() })
}
