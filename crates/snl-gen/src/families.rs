//! How each family is built.
//!
//! Users store seeds, so every draw from the dice in here is frozen, and so is their order. For
//! other boards, add a family.

mod classic;
pub(crate) mod classic_moves;
mod impossible;
mod list;
pub(crate) mod listed;
mod mixed;
pub(crate) mod needs_snake;
mod planted;
mod stations;
pub(crate) mod traps;
pub(crate) mod unshared;

use crate::Family;
use crate::dice::Dice;
use crate::draft::{Draft, Reach, Style};

/// Whether `side`, and so any larger one, can keep the family's promise, up to its [`largest_side`].
pub(crate) fn fits(family: Family, side: u32) -> bool {
    match family {
        Family::Uniform { .. } | Family::Hops | Family::Chains | Family::Mixed => true,
        Family::NeedsSnake | Family::Impossible | Family::Long => side >= 3,
        Family::Classic { snakes, ladders } => {
            classic::fits(side, snakes.unwrap_or(0), ladders.unwrap_or(0))
        }
        Family::Moves(moves) => (1..=most_moves(side)).contains(&moves),
        Family::Periodic => stations::most_stations(side) >= 2,
        Family::Winding => stations::most_stations(side) >= 3,
        Family::ClassicMoves { moves, snakes, ladders } => {
            classic_moves::fits(side, moves, snakes, ladders)
        }
    }
}

pub(crate) fn largest_side(family: Family) -> u32 {
    match family {
        Family::ClassicMoves { .. } => classic_moves::LARGEST_SIDE,
        _ => snl_core::MAX_SIDE as u32,
    }
}

/// A board of the family, on a side that [`fits`].
pub(crate) fn draw(family: Family, dice: &mut Dice, side: u32) -> Draft {
    match family {
        Family::Uniform { density: Some(density) } => {
            Draft::new(side).filled(dice, Style { density, reach: Reach::Anywhere })
        }
        Family::Uniform { density: None } => scattered(dice, side, Reach::Anywhere),
        Family::Classic { snakes, ladders } => classic::draw(dice, side, snakes, ladders),
        Family::Hops => scattered(dice, side, Reach::SixSquares),
        Family::Chains => chains(dice, side),
        Family::NeedsSnake => needs_snake::draw(dice, side),
        Family::Impossible => impossible::draw(dice, side),
        Family::Long => long(dice, side),
        Family::Mixed => mixed::draw(dice, side),
        Family::Moves(moves) => planted::draw(dice, side, moves, true),
        Family::Periodic => stations::periodic(dice, side),
        Family::Winding => stations::winding(dice, side),
        Family::ClassicMoves { moves, snakes, ladders } => {
            classic_moves::draw(dice, side, moves, snakes, ladders)
        }
    }
}

pub(crate) fn most_moves(side: u32) -> u32 {
    (side * side).saturating_sub(6).max(1)
}

fn scattered(dice: &mut Dice, side: u32, reach: Reach) -> Draft {
    let style = Style::reaching(dice, reach);
    Draft::new(side).filled(dice, style)
}

fn chains(dice: &mut Dice, side: u32) -> Draft {
    let mut draft = Draft::new(side);
    let length = dice.within(2..=(side + 2).min(draft.goal - 2));
    let mut links = dice.sample(draft.inner(), length);
    // A chain of ladders is one that the best route wants to use.
    if dice.chance(0.5) {
        links.sort_unstable();
    }
    let anywhere = dice.within(1..=draft.goal);
    links.push(dice.pick(&[anywhere, anywhere, draft.goal, links[0]]));
    links.windows(2).for_each(|link| draft.set(link[0], link[1]));
    let style = Style::any(dice);
    draft.filled(dice, style)
}

fn long(dice: &mut Dice, side: u32) -> Draft {
    let most = most_moves(side);
    let fewest = (side * side - 1).div_ceil(6) + 1;
    let moves = if dice.chance(0.1) { most } else { dice.within(fewest..=most) };
    planted::draw(dice, side, moves, true)
}
