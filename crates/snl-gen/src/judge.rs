use std::fmt;
use std::ops::RangeInclusive;

use snl_core::{Board, MIN_SIDE};

use crate::dice::Dice;
use crate::families::traps;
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
    /// GeeksforGeeks' "Snake and Ladder Problem": side 3 to 20, with a ladder and a snake at least.
    /// Its statement leaves chains open, so no square is used twice, and no portal touches 1 or n².
    GeeksforGeeks,
}

/// How many ladders a judge that lists them allows, and how many snakes.
pub(crate) const LISTED: RangeInclusive<u32> = 1..=15;

/// One trial in this many is a trap. It shares no factor with the number of a judge's families.
const TRAP_EVERY: u64 = 13;

/// A promise of a judge that a board breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Violation(Broken);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Broken {
    #[error("the side is {0}, but the judge allows at most 20")]
    LargeSide(usize),
    #[error("the side is {0}, which has no room for a ladder and a snake")]
    SmallSide(usize),
    #[error("the side is {0}, but the judge's is always 10")]
    OtherSide(usize),
    #[error("the number of {0} is {1}, but the judge has from 1 to 15")]
    Count(&'static str, u32),
    #[error("there are no {0}, but the judge has at least one")]
    None(&'static str),
    #[error("square {0} is used more than once, but the judge's portals share no square")]
    Shared(u32),
    #[error("the portal {0}→{1} ends on square {1}, but the judge's never touch 1 or {2}")]
    Touches(u32, u32, u32),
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
            Self::GeeksforGeeks => 3..=20,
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
            (Self::Baekjoon | Self::HackerRank, false) => vec![Broken::OtherSide(side)],
            (_, false) if side < *self.sides().start() => vec![Broken::SmallSide(side)],
            (_, false) => vec![Broken::LargeSide(side)],
            (Self::HackerRank, true) => [miscounted(board), shared(board)].concat(),
            (Self::Baekjoon, true) => {
                [miscounted(board), shared(board), touching(board), impossible(board)].concat()
            }
            (Self::GeeksforGeeks, true) => {
                [lacking(board), shared(board), touching(board)].concat()
            }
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
            Self::GeeksforGeeks => suite::unshared(),
        }
    }

    /// An endless supply of its boards, from every family that can find a bug. Unlike those of a
    /// [`Generator`], a seed's boards may change in later releases.
    pub fn trials(self, seed: u64) -> impl Iterator<Item = Board> {
        let families = match self {
            Self::LeetCode => {
                [vec![Family::Mixed; 14], vec![Family::Periodic, Family::Winding]].concat()
            }
            _ => vec![Family::Mixed],
        };
        let generators: Vec<Generator> = families
            .into_iter()
            .map(|family| {
                Generator::for_judge(self, family, seed).expect("the judge has this family")
            })
            .collect();
        (0..).map(move |index: u64| {
            let trap = (index % TRAP_EVERY == TRAP_EVERY - 1).then(|| self.trap(seed, index));
            let generator = &generators[(index % generators.len() as u64) as usize];
            trap.filter(|board| self.allows(board)).unwrap_or_else(|| generator.board(index))
        })
    }

    /// Only LeetCode's boards can make a queue long.
    fn trap(self, seed: u64, index: u64) -> Board {
        let mut dice = Dice::new(seed, index);
        let smallest = traps::SMALLEST_SIDE.max(*self.sides().start() as u32);
        let side = dice.within(smallest..=*self.sides().end() as u32);
        let is_wide = self == Self::LeetCode && dice.chance(0.5);
        if is_wide { traps::wide(&mut dice, side) } else { traps::baited(&mut dice, side) }
    }
}

/// Its name in lower case, such as `leetcode`.
impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LeetCode => "leetcode",
            Self::Baekjoon => "baekjoon",
            Self::HackerRank => "hackerrank",
            Self::GeeksforGeeks => "geeksforgeeks",
        })
    }
}

/// How many ladders there are, and how many snakes.
fn counts(board: &Board) -> [(&'static str, u32); 2] {
    let ladders = board.portals().filter(|(from, to)| to > from).count() as u32;
    let snakes = board.portals().filter(|(from, to)| to < from).count() as u32;
    [("ladders", ladders), ("snakes", snakes)]
}

fn miscounted(board: &Board) -> Vec<Broken> {
    let wrong = counts(board).into_iter().filter(|(_, count)| !LISTED.contains(count));
    wrong.map(|(kind, count)| Broken::Count(kind, count)).collect()
}

fn lacking(board: &Board) -> Vec<Broken> {
    let absent = counts(board).into_iter().filter(|&(_, count)| count == 0);
    absent.map(|(kind, _)| Broken::None(kind)).collect()
}

fn shared(board: &Board) -> Vec<Broken> {
    let mut uses = vec![0; board.goal() as usize + 1];
    for (from, to) in board.portals() {
        uses[from as usize] += 1;
        uses[to as usize] += 1;
    }
    (1..=board.goal()).filter(|&square| uses[square as usize] > 1).map(Broken::Shared).collect()
}

fn touching(board: &Board) -> Vec<Broken> {
    let touching = board.portals().filter(|&(_, to)| to == 1 || to == board.goal());
    touching.map(|(from, to)| Broken::Touches(from, to, board.goal())).collect()
}

fn impossible(board: &Board) -> Vec<Broken> {
    if board.min_moves().is_none() { vec![Broken::Impossible] } else { Vec::new() }
}
