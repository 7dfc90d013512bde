use std::ops::RangeInclusive;

use snl_core::{Board, MAX_SIDE, MIN_SIDE};

use crate::Family;
use crate::dice::Dice;
use crate::families;

/// An endless, seeded sequence of boards.
///
/// A board depends only on the family, the sides, the seed and its index, on every platform and in
/// every release.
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
        Ok(Self { family, sides: smallest..=last as u32, seed })
    }

    /// The board at `index`, counted from 0. Takes O(n²) time for any index.
    pub fn board(&self, index: u64) -> Board {
        let mut dice = Dice::new(self.seed, index);
        let side = dice.within(self.sides.clone());
        families::draw(self.family, &mut dice, side).to_board()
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
        _ if side == 2 => "every board of side 2 has the answer 1".to_owned(),
        _ => format!("side {side} allows answers from 1 to {}, and -1", families::most_moves(side)),
    };
    match (side..=MAX_SIDE as u32).find(|&side| families::fits(family, side)) {
        Some(needed) => format!("such boards need a side of {needed} or more: {limit}"),
        None => format!("no side has such boards: {limit}"),
    }
}
