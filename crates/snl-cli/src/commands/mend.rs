//! Finds the one change that makes a failed solution pass, and confirms it.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};
use snl_core::Board;
use snl_gen::Judge;

use super::examine::{rejection, with_exam};
use crate::attempt::{Attempt, RunError, unless_not_run};
use crate::error::Result;
use crate::solution::{Edit, EditSearch, Program};
use crate::verdict::{
    self, Diagnosis, EDIT_SEARCH_BOARDS, EDIT_SEARCH_TIME, USUAL_BOARDS, right_answer,
};

/// The boards of one run of `stress`.
#[derive(Clone, Copy)]
pub struct Boards {
    pub judge: Judge,
    pub seed: u64,
    pub count: u64,
}

pub fn find_edit(program: &Program, diagnosis: &Diagnosis, boards: Boards) -> Result<Option<Edit>> {
    if !diagnosis.is_steady() {
        return Ok(None);
    }
    match search(program, &diagnosis.failure.board, boards) {
        Ok(edit) => Ok(edit),
        Err(RunError::NotRun(_)) => Ok(None),
        Err(RunError::Other(error)) => Err(error),
    }
}

fn search(program: &Program, failed: &Board, boards: Boards) -> Attempt<Option<Edit>> {
    let with_answer = |board: Board| {
        let answer = right_answer(&board);
        (board, answer)
    };
    let others = verdict::stress_boards(boards.judge, boards.seed, EDIT_SEARCH_BOARDS);
    let tests = [failed.clone()].into_iter().chain(others).map(with_answer);
    let Some(mut search) = EditSearch::new(program, tests, EDIT_SEARCH_TIME)? else {
        return Ok(None);
    };
    let spinner = ProgressBar::new_spinner()
        .with_message("Looking for one change that makes it pass")
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    while let Some((edit, changed)) = search.next()? {
        let began = Instant::now();
        if unless_not_run(passes(&changed, boards))? == Some(true) {
            return Ok(Some(edit));
        }
        search.spend(began.elapsed());
    }
    Ok(None)
}

/// A change that only helps could pass a short run, so it meets the usual number of boards at least.
fn passes(program: &Program, Boards { judge, seed, count }: Boards) -> Attempt<bool> {
    let count = count.max(USUAL_BOARDS);
    let failure = with_exam(program, judge, |exam| verdict::hunt(exam, seed, count, &|_| {}))?;
    Ok(failure.is_none() && rejection(program, count)?.is_none())
}
