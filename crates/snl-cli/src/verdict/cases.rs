//! Compares a wrong game with the evidence.

use snl_core::Board;
use snl_oracle::{WrongGame, WrongRule};

use super::evidence::Seen;
use super::failure::right_answer;
use crate::solution::Reply;

/// Every way to write the game that has just this wrong rule.
pub fn ways_of(rule: &'static WrongRule) -> Vec<WrongGame> {
    let usual = WrongGame::ways(&[rule]);
    let unmarked = usual.iter().map(WrongGame::with_start_unmarked).collect();
    [usual, unmarked].concat()
}

/// What the solution did on a board, in the form that games take.
pub struct Case<'a> {
    pub board: &'a Board,
    pub seen: &'a Seen,
    rows: Vec<Vec<i32>>,
}

impl<'a> Case<'a> {
    pub fn new(board: &'a Board, seen: &'a Seen) -> Self {
        Self { board, seen, rows: board.to_rows() }
    }

    pub fn answer(&self, game: &WrongGame) -> i32 {
        game.answer(&self.rows).expect("a board's rows are valid")
    }

    /// Whether the game does what the solution did.
    pub fn fits(&self, game: &WrongGame) -> bool {
        match (self.answer(game), self.seen) {
            (_, Seen::Stopped) => false,
            (answer, Seen::Right) => i64::from(answer) == right_answer(self.board),
            (WrongGame::NO_COUNT, Seen::Wrong(Reply::Answer(got))) => {
                !(-1..=i64::from(self.board.goal())).contains(got)
            }
            (WrongGame::NO_COUNT, Seen::Wrong(Reply::BadOutput(_))) => true,
            (answer, Seen::Wrong(reply)) => *reply == Reply::Answer(answer.into()),
        }
    }
}
