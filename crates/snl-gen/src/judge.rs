use std::fmt;
use std::ops::RangeInclusive;

use snl_core::{Board, MIN_SIDE};

use crate::{Family, Generator, suite};

/// A site that sets the problem, with what it promises about its boards.
///
/// # Examples
///
/// ```
/// use snl_gen::Judge;
///
/// let chain = snl_core::Board::from_portals(10, [(2, 30), (30, 4)])?;
/// assert!(Judge::LeetCode.allows(&chain));
/// let violations = Judge::Baekjoon.violations(&chain);
/// assert!(violations[0].to_string().starts_with("square 30 is used more than once"));
/// assert!(Judge::Baekjoon.suite().iter().all(|(_, board)| Judge::Baekjoon.allows(board)));
/// assert!(Judge::HackerRank.trials(1).take(9).all(|board| board.side() == 10));
/// # Ok::<(), snl_core::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judge {
    /// LeetCode 909: any valid board of side 2 to 20.
    LeetCode,
    /// Baekjoon 16928: as for HackerRank, but always winnable, and no portal touches 1 or 100.
    Baekjoon,
    /// HackerRank's "The Quickest Way Up": side 10, with 1 to 15 ladders and 1 to 15 snakes, and no
    /// square used twice.
    HackerRank,
}

/// How many ladders a judge that lists them allows, and how many snakes.
pub(crate) const LISTED: RangeInclusive<u32> = 1..=15;

/// A promise of a judge that a board breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Violation(Broken);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Broken {
    #[error("the side is {0}, but the judge allows at most 20")]
    LargeSide(usize),
    #[error("the side is {0}, but the judge's is always 10")]
    OtherSide(usize),
    #[error("the number of {0} is {1}, but the judge has from 1 to 15")]
    Count(&'static str, u32),
    #[error("square {0} is used more than once, but the judge's portals share no square")]
    Shared(u32),
    #[error("the portal {0}→{1} ends on square {1}, but the judge's never touch 1 or 100")]
    Touches(u32, u32),
    #[error("the board is impossible, but the judge's can always be won")]
    Impossible,
}

impl Judge {
    /// The sides of its boards.
    #[must_use]
    pub fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::LeetCode => MIN_SIDE..=20,
            Self::Baekjoon | Self::HackerRank => 10..=10,
        }
    }

    /// Whether the board keeps all of its promises. Takes O(n²) time.
    #[must_use]
    pub fn allows(self, board: &Board) -> bool {
        self.violations(board).is_empty()
    }

    /// Every promise that the board breaks. A board of the wrong side has only that violation.
    #[must_use]
    pub fn violations(self, board: &Board) -> Vec<Violation> {
        let side = board.side();
        let broken = match (self, self.sides().contains(&side)) {
            (Self::LeetCode, true) => Vec::new(),
            (Self::LeetCode, false) => vec![Broken::LargeSide(side)],
            (_, false) => vec![Broken::OtherSide(side)],
            (Self::HackerRank, true) => broken_by_list(board),
            (Self::Baekjoon, true) => [broken_by_list(board), broken_for_baekjoon(board)].concat(),
        };
        broken.into_iter().map(Violation).collect()
    }

    /// A few dozen named boards that catch every known mistake that this judge's boards can show,
    /// simplest first. Later releases may improve them.
    #[must_use]
    pub fn suite(self) -> Vec<(&'static str, Board)> {
        match self {
            Self::LeetCode => suite::any_side(),
            Self::Baekjoon | Self::HackerRank => suite::listed(self),
        }
    }

    /// An endless supply of its boards, from every family that can find a bug. Unlike those of a
    /// [`Generator`], a seed's boards may change in later releases.
    pub fn trials(self, seed: u64) -> impl Iterator<Item = Board> {
        let families = match self {
            Self::LeetCode => {
                [vec![Family::Mixed; 14], vec![Family::Periodic, Family::Winding]].concat()
            }
            Self::Baekjoon | Self::HackerRank => vec![Family::Mixed],
        };
        let generators: Vec<Generator> = families
            .into_iter()
            .map(|family| {
                Generator::for_judge(self, family, seed).expect("the judge has this family")
            })
            .collect();
        (0..).map(move |index: u64| {
            generators[(index % generators.len() as u64) as usize].board(index)
        })
    }
}

/// Its name in lower case, such as `leetcode`.
impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LeetCode => "leetcode",
            Self::Baekjoon => "baekjoon",
            Self::HackerRank => "hackerrank",
        })
    }
}

fn broken_by_list(board: &Board) -> Vec<Broken> {
    let ladders = board.portals().filter(|(from, to)| to > from).count() as u32;
    let snakes = board.portals().filter(|(from, to)| to < from).count() as u32;
    let mut broken = Vec::new();
    for (kind, count) in [("ladders", ladders), ("snakes", snakes)] {
        if !LISTED.contains(&count) {
            broken.push(Broken::Count(kind, count));
        }
    }
    let mut uses = vec![0; board.goal() as usize + 1];
    for (from, to) in board.portals() {
        uses[from as usize] += 1;
        uses[to as usize] += 1;
    }
    broken
        .extend((1..=board.goal()).filter(|&square| uses[square as usize] > 1).map(Broken::Shared));
    broken
}

fn broken_for_baekjoon(board: &Board) -> Vec<Broken> {
    let touching = board.portals().filter(|&(_, to)| to == 1 || to == board.goal());
    let mut broken: Vec<Broken> = touching.map(|(from, to)| Broken::Touches(from, to)).collect();
    if board.min_moves().is_none() {
        broken.push(Broken::Impossible);
    }
    broken
}
