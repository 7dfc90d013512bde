use std::ops::RangeInclusive;

use snl_core::{Board, MAX_SIDE, MIN_SIDE};

use crate::dice::Dice;
use crate::families::{self, classic_moves, listed, unshared};
use crate::judge::LISTED;
use crate::{Family, Judge};

/// An endless, seeded sequence of boards.
///
/// A board depends only on the family, the sides, the seed and its index, on every platform and in
/// every release.
///
/// # Examples
///
/// ```
/// use snl_gen::{Family, Generator};
///
/// let boards = Generator::new(Family::Moves(50), 2..=20, 7)?;
/// assert_eq!(boards.board(1_000_000).min_moves(), Some(50));
/// # Ok::<(), snl_gen::GenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    family: Family,
    sides: RangeInclusive<u32>,
    seed: u64,
    /// A judge that lists portals, whose promises the boards also keep.
    judge: Option<Judge>,
}

/// Why no board can be made as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenError {
    /// The range of sides is empty, or goes past the limits.
    #[error("sides must run upwards within {MIN_SIDE}..{MAX_SIDE}, but are {first}..{last}")]
    Sides {
        /// The range's start.
        first: usize,
        /// The range's end.
        last: usize,
    },
    /// The density is not from 0 to 1.
    #[error("the density must be from 0 to 1, but is {0}")]
    Density(f64),
    /// No side in the range can keep the family's promise.
    #[error("{}", no_room(*family, *side))]
    NoRoom {
        /// The family.
        family: Family,
        /// The largest side in the range.
        side: usize,
    },
    /// The family's boards do not keep the judge's promises.
    #[error(
        "{judge} has no such boards: it has mixed and classic ones, with {}",
        match judge {
            Judge::Baekjoon => "1 to 15 portals of each kind and an answer of 2 or more",
            Judge::GeeksforGeeks => "a portal of each kind and an answer of 2 or more, and impossible ones",
            _ => "1 to 15 portals of each kind, and impossible ones",
        }
    )]
    #[non_exhaustive]
    NotForJudge {
        /// The judge.
        judge: Judge,
    },
}

impl Generator {
    /// Draws from `family`, on those of `sides` that can keep its promise.
    ///
    /// # Errors
    ///
    /// If none can, or the sides or the density are out of range.
    pub fn new(family: Family, sides: RangeInclusive<usize>, seed: u64) -> Result<Self, GenError> {
        let (first, last) = sides.into_inner();
        if first < MIN_SIDE || first > last || last > MAX_SIDE {
            return Err(GenError::Sides { first, last });
        }
        if let Family::Uniform { density: Some(density) } = family
            && !(0.0..=1.0).contains(&density)
        {
            return Err(GenError::Density(density));
        }
        let smallest = (first as u32..=last as u32).find(|&side| families::fits(family, side));
        let smallest = smallest.ok_or(GenError::NoRoom { family, side: last })?;
        let largest = families::largest_side(family).min(last as u32);
        Ok(Self { family, sides: smallest..=largest, seed, judge: None })
    }

    /// Draws from `family`, on the judge's [`drawn_sides`](Judge::drawn_sides) and within its promises.
    ///
    /// For every judge but LeetCode, [`Family::Mixed`] is a mix of its own.
    ///
    /// # Errors
    ///
    /// If the family has no such boards.
    ///
    /// # Examples
    ///
    /// ```
    /// use snl_gen::{Family, Generator, Judge};
    ///
    /// assert!(Judge::Baekjoon.allows(&Generator::for_judge(Judge::Baekjoon, Family::Mixed, 7)?.board(0)));
    /// assert!(Generator::for_judge(Judge::Baekjoon, Family::Chains, 7).is_err());
    /// # Ok::<(), snl_gen::GenError>(())
    /// ```
    pub fn for_judge(judge: Judge, family: Family, seed: u64) -> Result<Self, GenError> {
        Self::for_judge_on_sides(judge, family, judge.sides(), seed)
    }

    /// As [`for_judge`](Self::for_judge), on those of `sides` that it would draw on.
    ///
    /// # Errors
    ///
    /// If the family has no such boards on any of them.
    ///
    /// # Examples
    ///
    /// ```
    /// use snl_gen::{Family, Generator, Judge};
    ///
    /// let boards = Generator::for_judge_on_sides(Judge::GeeksforGeeks, Family::Mixed, 5..=5, 7)?;
    /// assert_eq!(boards.board(0).side(), 5);
    /// # Ok::<(), snl_gen::GenError>(())
    /// ```
    pub fn for_judge_on_sides(
        judge: Judge,
        family: Family,
        sides: RangeInclusive<usize>,
        seed: u64,
    ) -> Result<Self, GenError> {
        let allowed = judge.drawn_sides();
        let sides = *sides.start().max(allowed.start())..=*sides.end().min(allowed.end());
        if judge == Judge::LeetCode {
            return Self::new(family, sides, seed);
        }
        let sides = sides.filter(|&side| has_family(judge, family, side as u32));
        match sides.clone().min().zip(sides.max()) {
            Some((first, last)) => {
                Ok(Self { judge: Some(judge), ..Self::new(family, first..=last, seed)? })
            }
            None => Err(GenError::NotForJudge { judge }),
        }
    }

    /// The board at `index`, counted from 0. It takes no longer for a high index.
    #[must_use]
    pub fn board(&self, index: u64) -> Board {
        let mut dice = Dice::new(self.seed, index);
        let side = dice.within(self.sides.clone());
        let Some(judge) = self.judge else {
            return families::draw(self.family, &mut dice, side).to_board();
        };
        loop {
            let board = match self.family {
                Family::Mixed | Family::Impossible if judge == Judge::GeeksforGeeks => {
                    unshared::draw(&mut dice, side).to_board()
                }
                Family::Mixed | Family::Impossible => listed::draw(&mut dice).to_board(),
                family => families::draw(family, &mut dice, side).to_board(),
            };
            if judge.may_draw(&board)
                && (self.family != Family::Impossible || board.min_moves().is_none())
            {
                return board;
            }
        }
    }

    /// Every board, from index 0 on, without end.
    ///
    /// # Examples
    ///
    /// ```
    /// let generator = snl_gen::Generator::new(snl_gen::Family::Long, 5..=9, 7)?;
    /// assert_eq!(generator.boards().nth(3), Some(generator.board(3)));
    /// # Ok::<(), snl_gen::GenError>(())
    /// ```
    pub fn boards(&self) -> impl Iterator<Item = Board> + use<> {
        let generator = self.clone();
        (0..=u64::MAX).map(move |index| generator.board(index))
    }
}

/// The answer to give the board at `index`, so that the boards of one seed differ in theirs.
///
/// Every answer of the range comes once, in a shuffled order, before any comes again. The order is
/// the same in every release. `None` if the range is empty or goes past what any board can have.
///
/// # Examples
///
/// ```
/// let mut answers: Vec<u32> = (0..4).flat_map(|index| snl_gen::shuffled_moves(5..=8, 1, index)).collect();
/// answers.sort();
/// assert_eq!(answers, [5, 6, 7, 8]);
/// ```
#[must_use]
pub fn shuffled_moves(moves: RangeInclusive<u32>, seed: u64, index: u64) -> Option<u32> {
    if moves.is_empty() || *moves.end() > families::most_moves(MAX_SIDE as u32) {
        return None;
    }
    let count = u64::from(moves.end() - moves.start()) + 1;
    // Counted from the far end, so that these are not the dice of the first boards.
    let mut dice = Dice::new(seed, u64::MAX - index / count);
    dice.sample(moves, (index % count) as u32 + 1).pop()
}

/// Whether enough of the family's boards keep the promises of a judge that lists portals, so that
/// drawing again and again soon finds one.
fn has_family(judge: Judge, family: Family, side: u32) -> bool {
    let can_list = |snakes: Option<u32>, ladders: Option<u32>| {
        let counts = [snakes.unwrap_or(1), ladders.unwrap_or(1)];
        if judge == Judge::GeeksforGeeks {
            let most = (side * side - 2) / 2;
            !counts.contains(&0) && counts[0].saturating_add(counts[1]) <= most
        } else {
            counts.iter().all(|count| LISTED.contains(count))
        }
    };
    match family {
        Family::Mixed => true,
        // A wall takes twelve squares, and a ladder two more.
        Family::Impossible => judge != Judge::Baekjoon && side >= 4,
        Family::Classic { snakes, ladders } => can_list(snakes, ladders),
        // Only a ladder to the last square wins in one move.
        Family::ClassicMoves { moves: 1, .. } if judge != Judge::HackerRank => false,
        Family::ClassicMoves { snakes, ladders, .. } => side >= 5 && can_list(snakes, ladders),
        _ => false,
    }
}

/// Says what `side` allows, and which side would allow the rest.
fn no_room(family: Family, side: usize) -> String {
    let side = side.clamp(MIN_SIDE, MAX_SIDE) as u32;
    let limit = match family {
        Family::Classic { .. } => {
            let portals = side * side / 2;
            format!("side {side} holds at most {portals} classic portals, fewer if of one kind")
        }
        Family::ClassicMoves { .. } if side > classic_moves::LARGEST_SIDE => {
            format!(
                "classic boards with a chosen answer have sides up to {}",
                classic_moves::LARGEST_SIDE
            )
        }
        Family::ClassicMoves { .. } => format!(
            "classic boards of side {side} have answers from 1 to {}, with a ladder and at most {} portals",
            classic_moves::most_moves(side),
            classic_moves::most_portals(side),
        ),
        Family::Periodic | Family::Winding => format!("side {side} has too few squares"),
        _ if side == 2 => "every board of side 2 has the answer 1".to_owned(),
        _ => format!("side {side} allows answers from 1 to {}, and -1", families::most_moves(side)),
    };
    match (side..=MAX_SIDE as u32).find(|&side| families::fits(family, side)) {
        Some(needed) => format!("such boards need a side of {needed} or more: {limit}"),
        None => format!("no side has such boards: {limit}"),
    }
}
