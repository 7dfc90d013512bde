//! The kinds of board, in the order in which a solution is examined. Every board is in exactly one.

use snl_core::Board;
use snl_gen::Judge;

pub const LARGEST_SMALL_SIDE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Empty,
    OnePortal,
    ManyPortals,
    Chains,
    Impossible,
    Large,
}

/// How a solution did on the boards of one part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub part: Part,
    pub passed: usize,
    /// How many boards were tried, or zero if the part was not examined.
    pub total: usize,
}

impl Tally {
    pub fn all_passed(&self) -> bool {
        self.passed == self.total
    }
}

impl Part {
    pub fn of(board: &Board) -> Self {
        if board.side() > LARGEST_SMALL_SIDE {
            Self::Large
        } else if board.min_moves().is_none() {
            Self::Impossible
        } else if board.portals().any(|(_, to)| board.portal(to).is_some()) {
            Self::Chains
        } else {
            match board.portals().count() {
                0 => Self::Empty,
                1 => Self::OnePortal,
                _ => Self::ManyPortals,
            }
        }
    }

    /// The parts that the boards are in, in order.
    pub fn all_of<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Vec<Self> {
        let mut parts: Vec<Self> = boards.into_iter().map(Self::of).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// The parts that a judge's boards can be in, all of which its suite has.
    pub fn of_judge(judge: Judge) -> Vec<Self> {
        Self::all_of(judge.suite().iter().map(|(_, board)| board))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::OnePortal => "one-portal",
            Self::ManyPortals => "many-portals",
            Self::Chains => "chains",
            Self::Impossible => "impossible",
            Self::Large => "large",
        }
    }
}
