//! The boards that are timed.

use std::collections::HashSet;
use std::fmt;

use snl_core::Board;
use snl_gen::{Family, Generator};

#[derive(Clone, Copy)]
pub enum Ends {
    Anywhere,
    SnakesOnly,
    TwoRows,
}

/// A side, the percentage of squares with a portal, and where those end.
#[derive(Clone, Copy)]
pub struct Workload(pub usize, pub u32, pub Ends);

pub const WORKLOADS: [Workload; 17] = [
    Workload(6, 10, Ends::Anywhere),
    Workload(10, 19, Ends::Anywhere),
    Workload(20, 0, Ends::Anywhere),
    Workload(20, 2, Ends::Anywhere),
    Workload(20, 10, Ends::Anywhere),
    Workload(20, 50, Ends::Anywhere),
    Workload(21, 10, Ends::Anywhere),
    Workload(24, 50, Ends::Anywhere),
    Workload(40, 10, Ends::Anywhere),
    Workload(1000, 0, Ends::Anywhere),
    Workload(1000, 10, Ends::Anywhere),
    Workload(20, 20, Ends::SnakesOnly),
    Workload(20, 60, Ends::SnakesOnly),
    Workload(40, 60, Ends::SnakesOnly),
    Workload(1000, 5, Ends::SnakesOnly),
    Workload(20, 20, Ends::TwoRows),
    Workload(1000, 20, Ends::TwoRows),
];

impl Workload {
    fn has_many_boards(self) -> bool {
        self.0 <= 40
    }

    /// Enough different boards that the branch predictor cannot learn them. At 0% there is only
    /// one board, so those are copies.
    pub fn boards(self) -> Vec<Board> {
        let mut seen = HashSet::new();
        let boards = self.endless().filter(|board| self.1 == 0 || seen.insert(board.clone()));
        let count = match self {
            _ if self.has_many_boards() => 1024,
            // Only here does the work vary much between large boards: a ladder may win early.
            Self(_, 1.., Ends::Anywhere) => 4,
            _ => 1,
        };
        boards.take(count).collect()
    }

    pub fn endless(self) -> impl Iterator<Item = Board> {
        let Self(side, percent, ends) = self;
        let family = Family::Uniform { density: Some(f64::from(percent) / 100.0) };
        let generator = Generator::new(family, side..=side, 909).expect("a valid workload");
        (0..).map(move |index| {
            let board = generator.board(index);
            let portals = board.portals().map(|(from, random)| {
                let rows = 2 * side as u32;
                let (lowest, highest) = match ends {
                    Ends::Anywhere => (1, board.goal()),
                    Ends::SnakesOnly => (1, from - 1),
                    Ends::TwoRows => {
                        (from.saturating_sub(rows).max(1), board.goal().min(from + rows))
                    }
                };
                (from, lowest + (random - 1) % (highest - lowest + 1))
            });
            Board::from_portals(side, portals).expect("ends are on the board")
        })
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = match self.2 {
            Ends::Anywhere => "anywhere",
            Ends::SnakesOnly => "snakes only",
            Ends::TwoRows => "within two rows",
        };
        write!(f, "{} at {}%, {ends}", self.0, self.1)
    }
}

/// The board whose answer is n² − 6.
pub fn longest(side: usize) -> Board {
    let snakes = (2..(side * side) as u32).map(|from| (from, from.saturating_sub(5).max(1)));
    Board::from_portals(side, snakes).expect("ends are on the board")
}
