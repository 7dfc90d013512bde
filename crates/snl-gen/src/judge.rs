use std::fmt;
use std::ops::RangeInclusive;

use snl_core::{Board, MIN_SIDE};

use crate::dice::Dice;
use crate::families::{traps, unshared};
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
    /// GeeksforGeeks' "Snake and Ladder Problem": side 2 to 1000, with a ladder and a snake at least.
    /// Its statement leaves chains open, so no portal may end where one starts.
    GeeksforGeeks,
}

/// How many ladders a judge that lists them allows, and how many snakes.
pub(crate) const LISTED: RangeInclusive<u32> = 1..=15;

/// One trial in this many is a trap. It shares no factor with the number of a judge's families.
const TRAP_EVERY: u64 = 13;

/// One trial of GeeksforGeeks in this many has one of these sides, which overrun a fixed array and
/// are still quick for a right solution.
const LARGE_EVERY: u64 = 50;
const LARGE_SIDES: RangeInclusive<u32> = 21..=100;

/// A promise of a judge that a board breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Violation(Broken);

impl Violation {
    /// The square that it is about, unless it is about the board as a whole.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(10, [(2, 100), (50, 40)])?;
    /// assert_eq!(snl_gen::Judge::Baekjoon.violations(&board)[0].square(), Some(2));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn square(&self) -> Option<u32> {
        match self.0 {
            Broken::Shared(square) | Broken::Chain(square, _) | Broken::Touches(square, ..) => {
                Some(square)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Broken {
    #[error("the side is {0}, but the judge allows at most {1}")]
    LargeSide(usize, usize),
    #[error("the side is {0}, but the judge's is always 10")]
    OtherSide(usize),
    #[error("the number of {0} is {1}, but the judge has from 1 to 15")]
    Count(&'static str, u32),
    #[error("there are no {0}, but the judge has at least one")]
    None(&'static str),
    #[error("square {0} is used more than once, but the judge's portals share no square")]
    Shared(u32),
    #[error(
        "the portal {0}→{1} ends where one starts, and the judge does not say what happens then"
    )]
    Chain(u32, u32),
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
            Self::GeeksforGeeks => MIN_SIDE..=1000,
        }
    }

    /// Those of its [`sides`](Self::sides) on which a [`Generator`] draws its boards.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_gen::Judge::GeeksforGeeks.drawn_sides(), 3..=20);
    /// ```
    #[must_use]
    pub fn drawn_sides(self) -> RangeInclusive<usize> {
        if self == Self::GeeksforGeeks { 3..=20 } else { self.sides() }
    }

    /// Whether a [`Generator`] may give the board. It draws again until this holds, so this is as
    /// frozen as a family is.
    pub(crate) fn may_draw(self, board: &Board) -> bool {
        let is_plain = || shared(board).is_empty() && touching(board).is_empty();
        self.allows(board) && (self != Self::GeeksforGeeks || is_plain())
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
            (_, false) => vec![Broken::LargeSide(side, *self.sides().end())],
            (Self::HackerRank, true) => [miscounted(board), shared(board)].concat(),
            (Self::Baekjoon, true) => {
                [miscounted(board), shared(board), touching(board), impossible(board)].concat()
            }
            (Self::GeeksforGeeks, true) => [lacking(board), chained(board)].concat(),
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
            let generator = &generators[(index % generators.len() as u64) as usize];
            let mut dice = Dice::new(seed, index);
            let special = if index % TRAP_EVERY == TRAP_EVERY - 1 {
                Some(self.trap(&mut dice))
            } else if self != Self::GeeksforGeeks {
                None
            } else if index % LARGE_EVERY == LARGE_EVERY - 1 {
                let side = dice.within(LARGE_SIDES);
                Some(unshared::draw(&mut dice, side).to_board())
            } else {
                Some(traps::with_outer_ends(&mut dice, &generator.board(index)))
            };
            special.filter(|board| self.allows(board)).unwrap_or_else(|| generator.board(index))
        })
    }

    /// Only LeetCode's boards can make a queue long.
    fn trap(self, dice: &mut Dice) -> Board {
        let (first, last) = self.drawn_sides().into_inner();
        let side = dice.within(traps::SMALLEST_SIDE.max(first as u32)..=last as u32);
        let is_wide = self == Self::LeetCode && dice.chance(0.5);
        if is_wide { traps::wide(dice, side) } else { traps::baited(dice, side) }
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

fn chained(board: &Board) -> Vec<Broken> {
    let chained = board.portals().filter(|&(_, to)| board.portal(to).is_some());
    chained.map(|(from, to)| Broken::Chain(from, to)).collect()
}

fn touching(board: &Board) -> Vec<Broken> {
    let touching = board.portals().filter(|&(_, to)| to == 1 || to == board.goal());
    touching.map(|(from, to)| Broken::Touches(from, to, board.goal())).collect()
}

fn impossible(board: &Board) -> Vec<Broken> {
    if board.min_moves().is_none() { vec![Broken::Impossible] } else { Vec::new() }
}
