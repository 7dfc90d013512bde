//! What a board may have that a program trips on. Each is one row, and gives one clue.

use snl_core::{Board, cell_of};
use snl_gen::{Family, Generator};

use super::boards::{Portal, keeping, neighbours, nudged, of_side};

#[derive(Clone, Copy)]
enum Test {
    Board(fn(&Board) -> bool),
    /// Some portal is so.
    Portal(fn(&Board, Portal) -> bool),
    AnyPortal,
    SideFrom(usize),
    AnswerFrom(u32),
}

#[derive(Clone, Copy)]
pub struct Feature {
    pub name: &'static str,
    /// The boards that have it, with `{}` for a number.
    boards: &'static str,
    /// Where to look.
    pub advice: &'static str,
    test: Test,
}

/// Of two that fit the same boards, the earlier is shown.
pub const FEATURES: &[Feature] = &[
    Feature {
        name: "only-impossible",
        boards: "impossible boards",
        advice: "Check what happens when the queue runs out, and that it does: only a visited set ends every search.",
        test: Test::Board(|board| board.min_moves().is_none()),
    },
    Feature {
        name: "only-snake-needed",
        boards: "boards where every shortest route rides a snake",
        advice: "Check that a move may go backwards, and that the search goes on from there.",
        test: Test::Board(needs_snake),
    },
    Feature {
        name: "only-six-snakes",
        boards: "boards with six snakes in a row",
        advice: "Such a wall can still be crossed, by a ladder or by a snake that ends inside it.",
        test: Test::Board(has_six_snakes),
    },
    Feature {
        name: "only-one-move",
        boards: "boards that one move wins",
        advice: "Check how the first move is made and counted.",
        test: Test::Board(|board| board.min_moves() == Some(1)),
    },
    Feature {
        name: "only-with-self-loops",
        boards: "boards where a portal ends on its own square",
        advice: "Landing there is an ordinary move that ends there.",
        test: Test::Portal(|_, (from, to)| from == to),
    },
    Feature {
        name: "only-with-chains",
        boards: "boards where a portal ends on another's start",
        advice: "A move rides once. Check that landing on a square and ending on it are kept apart.",
        test: Test::Portal(|board, (from, to)| from != to && board.portal(to).is_some()),
    },
    Feature {
        name: "only-portals-to-first",
        boards: "boards with a portal to square 1",
        advice: "Check that square 1 starts out visited, and that the value 1 counts as a portal.",
        test: Test::Portal(|_, (_, to)| to == 1),
    },
    Feature {
        name: "only-portals-to-last",
        boards: "boards with a portal to the last square",
        advice: "Check that a ride can win: test for the goal after the ride, and let the value n² count.",
        test: Test::Portal(|board, (_, to)| to == board.goal()),
    },
    Feature {
        name: "only-with-snakes",
        boards: "boards with a snake",
        advice: "Check what happens when a move ends behind where it landed.",
        test: Test::Portal(|_, (from, to)| to < from),
    },
    Feature {
        name: "only-with-ladders",
        boards: "boards with a ladder",
        advice: "Check where a ride ends, what it costs and what is marked visited.",
        test: Test::Portal(|_, (from, to)| to > from),
    },
    Feature {
        name: "only-portals-near-first",
        boards: "boards with a portal within one roll of square 1",
        advice: "Check that the first move is made like any other.",
        test: Test::Portal(|_, (from, _)| from <= 7),
    },
    Feature {
        name: "only-portals-near-last",
        boards: "boards with a portal on the six squares before the last",
        advice: "Check the end of the search: those squares have portals like any other.",
        test: Test::Portal(|board, (from, _)| from + 6 >= board.goal()),
    },
    Feature {
        name: "only-portals-in-top-row",
        boards: "boards with a portal in the top row",
        advice: "Check that row 0 is read, and in which direction.",
        test: Test::Portal(|board, (from, _)| from + board.side() as u32 > board.goal()),
    },
    Feature {
        name: "only-portals-in-leftward-rows",
        boards: "boards with a portal in a row that counts leftwards",
        advice: "Check the column that a square maps to in every second row from the bottom.",
        test: Test::Portal(|board, (from, _)| (from - 1) / board.side() as u32 % 2 == 1),
    },
    Feature {
        name: "only-portals-at-row-ends",
        boards: "boards with a portal at either end of a row",
        advice: "Check the mapping from squares to cells for an off-by-one: use square - 1.",
        test: Test::Portal(|board, (from, _)| {
            cell_of(board.side(), from)
                .is_some_and(|(_, column)| column == 0 || column == board.side() - 1)
        }),
    },
    Feature {
        name: "only-odd-sides",
        boards: "boards of odd side",
        advice: "Take a row's direction from the bottom. For an odd side, the last square is at the top right.",
        test: Test::Board(|board| board.side() % 2 == 1),
    },
    Feature {
        name: "only-even-sides",
        boards: "boards of even side",
        advice: "Take a row's direction from the bottom. For an even side, the last square is at the top left.",
        test: Test::Board(|board| board.side() % 2 == 0),
    },
];

pub const WITH_PORTALS: Feature = Feature {
    name: "only-with-portals",
    boards: "boards with a portal",
    advice: "The search is right without them, so check how a cell is found and how a ride is made.",
    test: Test::AnyPortal,
};

/// Below these, a bug may only lack the room to show.
const LEAST_LARGE_SIDE: usize = 5;
const LEAST_LONG_ANSWER: u32 = 4;

impl Feature {
    /// Those that every one of the boards has, with any number in them as high as it can be.
    pub fn shared_by(boards: &[&Board], is_slow: bool) -> Vec<Self> {
        let mut features = FEATURES.to_vec();
        let side =
            boards.iter().map(|board| board.side()).min().filter(|&side| side >= LEAST_LARGE_SIDE);
        features.extend(side.map(|side| Self {
            name: "only-large-sides",
            boards: "boards of side {} or more",
            advice: if is_slow {
                "Its work grows too fast. Check that each square is marked when it is queued, and so queued only once."
            } else {
                "Look for a fixed size, a narrow type or a comparison that holds only for small numbers."
            },
            test: Test::SideFrom(side),
        }));
        let answer = boards
            .iter()
            .map(|board| board.min_moves())
            .min()
            .flatten()
            .filter(|&moves| moves >= LEAST_LONG_ANSWER);
        features.extend(answer.map(|moves| Self {
            name: "only-long-answers",
            boards: "boards whose answer is {} or more",
            advice: if is_slow {
                "Its work grows with each move. Check that a square is queued only once."
            } else {
                "Look for a limit on the moves or rounds, or an \"infinity\" that is too small: answers reach 394."
            },
            test: Test::AnswerFrom(moves),
        }));
        features.retain(|feature| boards.iter().all(|board| feature.is_on(board)));
        features
    }

    pub fn is_on(&self, board: &Board) -> bool {
        match self.test {
            Test::Board(holds) => holds(board),
            Test::Portal(holds) => board.portals().any(|portal| holds(board, portal)),
            Test::AnyPortal => board.portals().next().is_some(),
            Test::SideFrom(side) => board.side() >= side,
            Test::AnswerFrom(moves) => board.min_moves() >= Some(moves),
        }
    }

    pub fn boards(&self) -> String {
        match self.test {
            Test::SideFrom(side) => self.boards.replace("{}", &side.to_string()),
            Test::AnswerFrom(moves) => self.boards.replace("{}", &moves.to_string()),
            _ => self.boards.to_owned(),
        }
    }

    /// Boards without it that are as like the `failed` ones as can be. If it is the cause, they pass.
    pub fn counterexamples(&self, failed: &[&Board]) -> Vec<Board> {
        let mut boards: Vec<Board> = match self.test {
            Test::SideFrom(side) => of_side(side - 1),
            Test::AnswerFrom(moves) => (moves.saturating_sub(12)..moves)
                .flat_map(|fewer| Generator::new(Family::Moves(fewer), 2..=20, 0))
                .flat_map(|generator| [0, 1, 2].map(|index| generator.board(index)))
                .collect(),
            Test::AnyPortal => {
                return (2..=20).flat_map(|side| Board::from_portals(side, [])).collect();
            }
            Test::Board(_) | Test::Portal(_) => Vec::new(),
        };
        for board in failed {
            if let Test::Portal(holds) = self.test {
                boards.push(keeping(board, |portal| !holds(board, portal)));
                // In case any portal near there would do as well.
                boards.extend(
                    [1, -1]
                        .into_iter()
                        .filter_map(|by| nudged(board, by, |portal| holds(board, portal))),
                );
            } else {
                boards
                    .extend(neighbours(board).take(60).filter(|other| !self.is_on(other)).take(2));
            }
        }
        boards.retain(|board| !self.is_on(board));
        boards
    }
}

/// A snake to square 1 is on no shortest route, so sending them all there forbids them.
fn needs_snake(board: &Board) -> bool {
    let portals = board.portals().map(|(from, to)| (from, if to < from { 1 } else { to }));
    let without =
        Board::from_portals(board.side(), portals).ok().and_then(|board| board.min_moves());
    board.min_moves().is_some() && without != board.min_moves()
}

fn has_six_snakes(board: &Board) -> bool {
    let snakes: Vec<u32> =
        board.portals().filter(|(from, to)| to < from).map(|(from, _)| from).collect();
    snakes.windows(6).any(|six| six[0] + 5 == six[5])
}
