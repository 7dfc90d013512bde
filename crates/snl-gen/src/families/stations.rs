//! Boards that test how a search ends.
//!
//! A *station* is a square from which all six rolls land on portals. The player can only go from
//! station to station, in whatever order the portals say.

use crate::dice::Dice;
use crate::draft::{Draft, Style};

/// Each station needs its own six squares, and none of them may be the last.
pub(super) fn most_stations(side: u32) -> u32 {
    (side * side - 2) / 6
}

/// The stations lead into one ring or two, so the squares where a move can end repeat for ever.
pub(super) fn periodic(dice: &mut Dice, side: u32) -> Draft {
    let mut draft = Draft::new(side);
    let mut stations = place(dice, side, 2);
    dice.shuffle(&mut stations[1..]);
    let count = stations.len() as u32;
    if count >= 5 && dice.chance(0.3) {
        // Two rings at once have the least common multiple of their lengths as the period.
        let (first, second) = stations[1..].split_at(dice.within(2..=count - 3) as usize);
        for ring in [first, second] {
            link(&mut draft, ring, ring[0]);
        }
        link(&mut draft, &[1], first[0]);
        draft.set(dice.within(2..=7), second[0]);
    } else {
        let lead_in = if dice.chance(0.5) { 0 } else { dice.within(0..=count - 2) };
        link(&mut draft, &stations, stations[lead_in as usize]);
    }
    let style = Style::any(dice);
    draft.filled(dice, style)
}

/// The first move goes to the highest station, and the route then visits all the lower ones.
pub(super) fn winding(dice: &mut Dice, side: u32) -> Draft {
    let mut draft = Draft::new(side);
    let mut stations = place(dice, side, 3);
    stations[1..].reverse();
    if dice.chance(0.5) {
        dice.shuffle(&mut stations[2..]);
    }
    link(&mut draft, &stations, dice.pick(&stations));
    draft.set(stations[stations.len() - 1] + dice.within(1..=6), draft.goal);
    let style = Style::any(dice);
    draft.filled(dice, style)
}

/// At least `fewest` stations, in rising order from square 1.
fn place(dice: &mut Dice, side: u32, fewest: u32) -> Vec<u32> {
    let most = most_stations(side);
    let counts = [dice.within(fewest..=most.min(8)), dice.within(fewest..=most), most];
    let count = dice.pick(&counts);
    let spare = side * side - 2 - 6 * count;
    let mut shifts: Vec<u32> = (1..count).map(|_| dice.within(0..=spare)).collect();
    shifts.push(0);
    shifts.sort_unstable();
    (0..).zip(shifts).map(|(index, shift)| 1 + 6 * index + shift).collect()
}

/// Makes each station lead to the next, and the last to `then`.
fn link(draft: &mut Draft, stations: &[u32], then: u32) {
    for (index, &station) in stations.iter().enumerate() {
        let next = stations.get(index + 1).copied().unwrap_or(then);
        for roll in 1..=6 {
            draft.set(station + roll, next);
        }
    }
}
