//! Boards with a chosen answer, made by running the search and deciding each square as it is met.
//!
//! The search lasts as long as every move lands on some fresh square. So each move gets an
//! allowance of fresh squares for the next, at least one and small enough to leave one for every
//! later move. A square keeps its random portal, or stays plain, if the allowance covers the rolls
//! from there. Otherwise it leads back to old ground.

use std::mem;

use crate::dice::Dice;
use crate::draft::{Draft, Style};

/// The squares that some move lands on.
struct Ground {
    landed: Vec<bool>,
    /// The lowest square that none does.
    lowest: u32,
    /// Those that the coming move is the first to land on.
    fresh: Vec<u32>,
}

impl Ground {
    fn fresh_from(&self, end: u32) -> impl Iterator<Item = u32> {
        (end + 1..=end + 6).filter(|&square| self.landed.get(square as usize) == Some(&false))
    }

    fn roll_from(&mut self, end: u32) {
        for square in end + 1..=end + 6 {
            if let Some(landed @ false) = self.landed.get_mut(square as usize) {
                *landed = true;
                self.fresh.push(square);
            }
        }
        while self.landed.get(self.lowest as usize) == Some(&true) {
            self.lowest += 1;
        }
    }
}

/// A board whose search takes `moves` moves, and then wins or runs out of squares.
///
/// `moves` is at most n² − 6 if it wins, and n² − 7 if not.
pub(super) fn draw(dice: &mut Dice, side: u32, moves: u32, wins: bool) -> Draft {
    let mut draft = Draft::new(side);
    let (goal, style) = (draft.goal, Style::any(dice));
    let mut ground = Ground { landed: vec![false; goal as usize + 1], lowest: 2, fresh: vec![] };
    ground.roll_from(1);
    // The fresh squares that are left once every move after the first has had one.
    let mut spare = (goal + u32::from(wins)).saturating_sub(moves + 7);

    for moves_left in (u32::from(wins)..moves).rev() {
        let highest = if wins && moves_left == 1 { goal - 1 } else { goal - 7 };
        let allowance = if moves_left == 0 { 0 } else { 1 + extra(dice, spare, moves_left) };
        let mut landings = mem::take(&mut ground.fresh);
        dice.shuffle(&mut landings);
        while let Some(square) = landings.pop() {
            let most = allowance - ground.fresh.len() as u32;
            let least = u32::from(landings.is_empty() && ground.fresh.is_empty()).min(most);
            let suits = |&end: &u32| {
                end <= highest && (least..=most).contains(&(ground.fresh_from(end).count() as u32))
            };
            let portal = style.portal(dice, side, square, goal);
            let end = portal.into_iter().chain([square]).find(suits).unwrap_or_else(|| {
                // From here, the rolls stop just short of fresh ground.
                let edge = ground.lowest - 7;
                match least {
                    0 if dice.chance(0.5) => dice.within(1..=edge),
                    0 => dice.within(edge.saturating_sub(5).max(1)..=edge),
                    _ => (edge + dice.within(1..=most.min(6))).min(highest),
                }
            });
            if end != square {
                draft.set(square, end);
            }
            ground.roll_from(end);
        }
        spare -= (ground.fresh.len() as u32).saturating_sub(1);
    }

    if wins && !ground.landed[goal as usize] {
        draft.set(dice.pick(&ground.fresh), goal);
    }
    let unmet = draft.inner().filter(|&square| !ground.landed[square as usize]);
    let last_met = ground.fresh.iter().copied().filter(|&square| square != goal);
    draft.scatter(dice, style, unmet.chain(last_met), goal);
    draft
}

/// One move's share of the spare squares, now and then with enough more for a ladder.
fn extra(dice: &mut Dice, spare: u32, moves_left: u32) -> u32 {
    let share = (dice.within(0..=2 * spare) + dice.within(0..=moves_left - 1)) / moves_left;
    (share + if dice.chance(0.1) { 6 } else { 0 }).min(spare)
}
