//! What it means for a board to catch a known mistake.

use snl_core::Board;
use snl_gen::{Judge, shrink};
use snl_oracle::Mistake;

use super::boards::has_cycle;
use crate::formats::as_answer;

/// For each way to write the mistake, whether the board catches it.
pub fn exposed(mistake: &Mistake, board: &Board) -> Vec<bool> {
    let right = as_answer(board.min_moves());
    let answers = mistake.answers(&board.to_rows()).expect("a board's rows are valid");
    answers.into_iter().map(|answer| answer != right).collect()
}

/// A board of `suite` without portal cycles that catches the mistake, however it is written. If
/// there is none, no board of that judge can.
pub fn witness<'a>(mistake: &Mistake, suite: &'a [(&str, Board)]) -> Option<&'a Board> {
    suite.iter().map(|(_, board)| board).find(|board| catches(mistake, board))
}

/// The witness, as small as the judge allows.
pub fn shrunk(mistake: &Mistake, witness: &Board, judge: Judge) -> Board {
    shrink(witness.clone(), usize::MAX, |board| judge.allows(board) && catches(mistake, board))
}

fn catches(mistake: &Mistake, board: &Board) -> bool {
    !has_cycle(board) && !exposed(mistake, board).contains(&false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mistake_has_a_small_witness() {
        let suite = Judge::LeetCode.suite();
        for mistake in Mistake::all() {
            assert!(
                shrunk(mistake, witness(mistake, &suite).unwrap(), Judge::LeetCode).side() <= 6,
                "{mistake}"
            );
        }
    }
}
