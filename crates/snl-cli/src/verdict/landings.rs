//! On which move a solution first lands on each square, read from its answers alone. If a board's
//! only ladder leads to the last square, the answer is the number of that move.

use snl_core::Board;
use snl_gen::Judge;

use super::evidence::{Evidence, Seen};
use super::failure::right_answer;

/// The side of the boards. Only sixes win it in four moves, and its rows run both ways.
pub const SIDE: usize = 5;
pub const GOAL: u32 = 25;

/// The answers when the ladder starts on `square`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    pub square: u32,
    pub right: i64,
    /// The solution's answer, or `None` if it gave no number.
    pub got: Option<i64>,
}

/// A board for each square from 2 to 24. Only LeetCode has such boards.
pub(super) fn boards(judge: Judge) -> Vec<Board> {
    let board = |square| Board::from_portals(SIDE, [(square, GOAL)]).expect("it is on the board");
    if judge == Judge::LeetCode { (2..GOAL).map(board).collect() } else { Vec::new() }
}

/// The landings, if all of the boards were tried to the end, and some got a wrong number.
pub(super) fn find(evidence: &Evidence, judge: Judge) -> Option<Vec<Landing>> {
    let mut landings = Vec::new();
    for (square, board) in (2..).zip(boards(judge)) {
        let sample = evidence.sample(&board).filter(|sample| sample.seen != Seen::Stopped)?;
        landings.push(Landing { square, right: right_answer(&board), got: sample.answer() });
    }
    let is_wrong = |landing: &Landing| landing.got.is_some_and(|got| got != landing.right);
    landings.iter().any(is_wrong).then_some(landings)
}
