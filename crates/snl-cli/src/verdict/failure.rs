//! What counts as right, and a board that a solution fails on.

use std::slice;
use std::time::Duration;

use snl_core::Board;

use crate::formats::as_answer;
use crate::solution::{Outcome, Reply};

/// A board that the program failed on, under the full limit.
#[derive(Clone)]
pub struct Failure {
    /// The boards that the same process had first.
    pub earlier: Vec<Board>,
    pub board: Board,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steadiness {
    /// The board fails in every fresh process.
    Steady,
    Flaky {
        failed: usize,
        tries: usize,
    },
    /// The board passes in every fresh process, and fails after the earlier boards.
    KeepsState {
        tries: usize,
    },
    /// The board outlasted the limit once, and in a fresh process was answered after this long.
    NearLimit(Duration),
    /// The board failed once, and never again.
    Unrepeated {
        tries: usize,
    },
}

impl Failure {
    /// The earlier boards, and then its own.
    pub fn boards(&self) -> Vec<Board> {
        [&self.earlier[..], slice::from_ref(&self.board)].concat()
    }
}

pub fn right_answer(board: &Board) -> i64 {
    as_answer(board.min_moves()).into()
}

pub fn is_right(board: &Board, reply: &Reply) -> bool {
    *reply == Reply::Answer(right_answer(board))
}

/// Holds a line that is no answer against a right answer, as the judge does.
pub fn strictly(board: &Board, outcome: Outcome) -> Outcome {
    match outcome.extra_line.clone().filter(|_| is_right(board, &outcome.reply)) {
        Some(line) => Outcome { reply: Reply::ExtraLine(line), ..outcome },
        None => outcome,
    }
}
