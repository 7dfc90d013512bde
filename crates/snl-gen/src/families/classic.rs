//! Boards like a printed game.
//!
//! No portal ends where another starts, so the player can walk to the goal on plain squares unless
//! six portals start in a row. That cannot happen if, wherever five used squares come in a row,
//! the last two are the same portal's start and end.

use crate::dice::Dice;
use crate::draft::Draft;

/// Each portal uses two squares. Square 1 can only end a snake, and n² a ladder.
pub(super) fn fits(side: u32, snakes: u32, ladders: u32) -> bool {
    let squares = side * side - 2 + u32::from(snakes > 0) + u32::from(ladders > 0);
    snakes.saturating_add(ladders) <= squares / 2
}

pub(super) fn draw(dice: &mut Dice, side: u32, snakes: Option<u32>, ladders: Option<u32>) -> Draft {
    let mut some = |others: u32| {
        let room = ((side * side - 2) / 2).saturating_sub(others);
        dice.within(side / 2..=side).min(room.div_ceil(2))
    };
    let snakes = snakes.unwrap_or_else(|| some(ladders.unwrap_or(0)));
    let ladders = ladders.unwrap_or_else(|| some(snakes));

    let mut draft = Draft::new(side);
    let needed = 2 * (snakes + ladders);
    let excess = needed.saturating_sub(draft.goal - 2);
    let to_goal = ladders > 0 && (excess > 0 || dice.chance(0.25));
    let to_start = excess > u32::from(to_goal);
    let mut used = dice.sample(draft.inner(), needed - u32::from(to_start) - u32::from(to_goal));
    used.sort_unstable();

    let (mut pairs, mut loose) = (Vec::new(), Vec::new());
    for run in used.chunk_by(|low, high| low + 1 == *high) {
        for five in run.chunks(5) {
            match *five {
                [a, b, c, low, high] => {
                    loose.extend([a, b, c]);
                    pairs.push((low, high));
                }
                _ => loose.extend(five),
            }
        }
    }
    dice.shuffle(&mut loose);
    for (end, wanted) in [(1, to_start), (draft.goal, to_goal)] {
        if wanted && let Some(from) = loose.pop() {
            draft.set(from, end);
        }
    }
    pairs.extend(loose.chunks(2).map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1]))));
    dice.shuffle(&mut pairs);
    let (down, up) = pairs.split_at((snakes - u32::from(to_start)) as usize);
    down.iter().for_each(|&(low, high)| draft.set(high, low));
    up.iter().for_each(|&(low, high)| draft.set(low, high));
    draft
}
