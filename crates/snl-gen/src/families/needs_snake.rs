//! Boards on which every shortest route rides a snake.
//!
//! A skeleton keeps the promise by construction. Random portals are added only if it still holds.

use snl_core::Board;

use crate::dice::Dice;
use crate::draft::{Draft, Style};

/// The fewest squares that hold a [`detour`].
const DETOUR_SQUARES: u32 = 40;

pub(super) fn draw(dice: &mut Dice, side: u32) -> Draft {
    let mut skeleton = Draft::new(side);
    let fence = if skeleton.goal >= DETOUR_SQUARES && dice.chance(0.5) {
        detour(dice, &mut skeleton)
    } else {
        leaky_wall(dice, &mut skeleton)
    };
    let mut style = Style::any(dice);
    for _ in 0..4 {
        let mut draft = skeleton.clone();
        draft.scatter(dice, style, 2..fence, fence - 1);
        draft.scatter(dice, style, fence..draft.goal, draft.goal);
        if needs_snake(&draft.to_board()) {
            return draft;
        }
        style.density /= 3.0;
    }
    skeleton
}

/// Six snakes in a row, one of which ends among them, within a roll of the far side.
/// Returns the square that earlier portals must stay below.
fn leaky_wall(dice: &mut Dice, draft: &mut Draft) -> u32 {
    let first = dice.within(2..=draft.goal - 6);
    draft.wall(dice, first..=first + 5);
    let leak = dice.within(first + 1..=first + 5);
    draft.set(leak, dice.within(first..=leak - 1));
    first
}

/// Up a ladder, down a snake and up a second ladder. Those last two moves save at least three of
/// walking, whether to the second ladder's start or from the first one's end.
/// Returns the square that earlier portals must stay below.
fn detour(dice: &mut Dice, draft: &mut Draft) -> u32 {
    let mut slack = [(); 4].map(|()| dice.within(0..=draft.goal - DETOUR_SQUARES));
    slack.sort_unstable();
    let first = (slack[0] + 2, slack[2] + 22);
    let second = (slack[1] + 21, slack[3] + DETOUR_SQUARES);
    let snake = (first.1 + dice.within(1..=6), second.0 - dice.within(1..=6));
    [first, snake, second].into_iter().for_each(|(from, to)| draft.set(from, to));
    snake.1
}

/// Whether the board can be won, and every shortest route rides a snake. Takes O(n²) time.
///
/// # Examples
///
/// ```
/// let detour = snl_core::Board::from_portals(7, [(2, 28), (30, 20), (22, 49)])?;
/// assert!(snl_gen::needs_snake(&detour));
/// # Ok::<(), snl_core::BoardError>(())
/// ```
#[must_use]
pub fn needs_snake(board: &Board) -> bool {
    // A snake to square 1 is on no shortest route, so sending them all there forbids them.
    let portals = board.portals().map(|(from, to)| (from, if to < from { 1 } else { to }));
    let without = Board::from_portals(board.side(), portals).ok().and_then(|b| b.min_moves());
    board.min_moves().is_some_and(|moves| without.is_none_or(|without| without > moves))
}
