//! What a board may have that a program trips on. Each gives one clue.

use snl_core::{Board, cell_of};
use snl_gen::{Family, Generator, Portal};

use super::boards::{crowded_boards, keeping, neighbours, nudged, of_side};

/// The least side and answer that are a clue. Below them, a bug may only lack the room to show.
const LEAST_LARGE_SIDE: usize = 5;
const LEAST_LONG_ANSWER: u32 = 4;
/// How many failures a feature is taken out of, and how many small boards are searched as well.
const TESTED_FAILURES: usize = 16;
const CROWDED_BOARDS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Impossible,
    SnakeNeeded,
    SixSnakes,
    OneMove,
    SelfLoop,
    Chain,
    ToFirst,
    ToLast,
    Snake,
    Ladder,
    NearFirst,
    NearLast,
    InTopRow,
    InLeftwardRow,
    AtRowEnd,
    OddSide,
    EvenSide,
    SideFrom(usize),
    AnswerFrom(u32),
    AnyPortal,
}

#[derive(Clone, Copy)]
enum Test {
    Board(fn(&Board) -> bool),
    /// The board has the feature if any of its portals passes this test.
    Portal(fn(&Board, Portal) -> bool),
}

/// The features that take no number. Of two that fit the same boards, the earlier is shown.
#[rustfmt::skip]
const FEATURES: &[(Feature, Test)] = &[
    (Feature::Impossible, Test::Board(|board| board.min_moves().is_none())),
    (Feature::SnakeNeeded, Test::Board(snl_gen::needs_snake)),
    (Feature::SixSnakes, Test::Board(has_six_snakes)),
    (Feature::OneMove, Test::Board(|board| board.min_moves() == Some(1))),
    (Feature::SelfLoop, Test::Portal(|_, (from, to)| from == to)),
    (Feature::Chain, Test::Portal(|board, (from, to)| from != to && board.portal(to).is_some())),
    (Feature::ToFirst, Test::Portal(|_, (_, to)| to == 1)),
    (Feature::ToLast, Test::Portal(|board, (_, to)| to == board.goal())),
    (Feature::Snake, Test::Portal(|_, (from, to)| to < from)),
    (Feature::Ladder, Test::Portal(|_, (from, to)| to > from)),
    (Feature::NearFirst, Test::Portal(|_, (from, _)| from <= 7)),
    (Feature::NearLast, Test::Portal(|board, (from, _)| from + 6 >= board.goal())),
    (Feature::InTopRow, Test::Portal(|board, (from, _)| from + board.side() as u32 > board.goal())),
    (Feature::InLeftwardRow, Test::Portal(|board, (from, _)| (from - 1) / board.side() as u32 % 2 == 1)),
    (Feature::AtRowEnd, Test::Portal(is_at_row_end)),
    (Feature::OddSide, Test::Board(|board| board.side() % 2 == 1)),
    (Feature::EvenSide, Test::Board(|board| board.side() % 2 == 0)),
];

impl Feature {
    /// The features that all of the boards have, with any number in them as high as it can be.
    pub(super) fn shared_by(boards: &[&Board]) -> Vec<Self> {
        let side = boards.iter().map(|board| board.side()).min();
        let answer = boards.iter().map(|board| board.min_moves()).min().flatten();
        let large = side.filter(|&side| side >= LEAST_LARGE_SIDE).map(Self::SideFrom);
        let long = answer.filter(|&moves| moves >= LEAST_LONG_ANSWER).map(Self::AnswerFrom);
        let all = FEATURES
            .iter()
            .map(|&(feature, _)| feature)
            .chain(large)
            .chain(long)
            .chain([Self::AnyPortal]);
        all.filter(|feature| boards.iter().all(|board| feature.is_on(board))).collect()
    }

    fn test(self) -> Option<Test> {
        FEATURES.iter().find(|&&(feature, _)| feature == self).map(|&(_, test)| test)
    }

    pub(super) fn is_on(self, board: &Board) -> bool {
        match (self, self.test()) {
            (_, Some(Test::Board(holds))) => holds(board),
            (_, Some(Test::Portal(holds))) => board.portals().any(|portal| holds(board, portal)),
            (Self::SideFrom(side), None) => board.side() >= side,
            (Self::AnswerFrom(moves), None) => board.min_moves() >= Some(moves),
            (_, None) => board.portals().next().is_some(),
        }
    }

    /// Boards without it that are as like the `failed` ones as can be. If it is the cause, they pass.
    /// Where boards cost next to nothing, many small ones find the rare exception.
    pub(super) fn counterexamples(self, failed: &[&Board], are_boards_cheap: bool) -> Vec<Board> {
        let mut boards: Vec<Board> = match self {
            Self::SideFrom(side) => of_side(side - 1),
            Self::AnswerFrom(moves) => (moves.saturating_sub(12)..moves)
                .flat_map(|fewer| Generator::new(Family::Moves(fewer), 2..=20, 0))
                .flat_map(|generator| [0, 1, 2].map(|index| generator.board(index)))
                .collect(),
            Self::AnyPortal => {
                return (2..=20).flat_map(|side| Board::from_portals(side, [])).collect();
            }
            _ => Vec::new(),
        };
        for board in failed.iter().step_by(failed.len().div_ceil(TESTED_FAILURES)) {
            if let Some(Test::Portal(holds)) = self.test() {
                let is_suspect = |portal: Portal| holds(board, portal);
                boards.push(keeping(board, |portal| !is_suspect(portal)));
                // In case any portal near there would do as well.
                boards.extend([1, -1].into_iter().filter_map(|by| nudged(board, by, is_suspect)));
            } else {
                boards
                    .extend(neighbours(board).take(60).filter(|other| !self.is_on(other)).take(2));
            }
        }
        if are_boards_cheap {
            boards.extend(crowded_boards().take(CROWDED_BOARDS));
        }
        boards.retain(|board| !self.is_on(board));
        boards
    }
}

fn is_at_row_end(board: &Board, (from, _): Portal) -> bool {
    cell_of(board.side(), from).is_some_and(|(_, column)| column == 0 || column == board.side() - 1)
}

fn has_six_snakes(board: &Board) -> bool {
    let snakes: Vec<u32> =
        board.portals().filter(|(from, to)| to < from).map(|(from, _)| from).collect();
    snakes.windows(6).any(|six| six[0] + 5 == six[5])
}
