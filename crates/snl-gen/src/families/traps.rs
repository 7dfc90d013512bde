//! Boards for mistakes that no family catches. Only suites and trials have them, so unlike the
//! families they may change.

use snl_core::Board;

use super::list::List;
use crate::dice::Dice;
use crate::draft::Draft;

pub(crate) const SMALLEST_SIDE: u32 = 8;

/// The queue grows to 36 squares, or from side 17 up to 216.
///
/// The player stands on 1, 7, 13 and so on. Each roll from there lands on a portal with an end of its
/// own, and a wall keeps all of those ends from the goal. One of the last portals is the way out, so
/// a search that loses squares from its queue misses it.
pub(crate) fn wide(dice: &mut Dice, side: u32) -> Board {
    let mut draft = Draft::new(side);
    let (stations, last_level) = if side >= 17 { (1 + 6 + 36, 36) } else { (1 + 6, 6) };
    let last_landing = 1 + 6 * stations;
    let later_stations = (1..stations).map(|station| 1 + 6 * station);
    let mut dead_ends: Vec<u32> = (2..last_landing).filter(|square| square % 6 != 1).collect();
    dead_ends.push(last_landing);
    dice.shuffle(&mut dead_ends);
    for (from, to) in (2..=last_landing).zip(later_stations.chain(dead_ends)) {
        draft.set(from, to);
    }
    for from in last_landing + 1..=last_landing + 6 {
        draft.set(from, 1);
    }
    // The station that is searched last depends on whether rolls are tried from 1 or from 6.
    let (first, last) = (stations - last_level, stations - 1);
    let any = dice.within(first..=last);
    let station = dice.pick(&[first, last, any]);
    draft.set(1 + 6 * station + dice.within(1..=6), draft.goal);
    draft.to_board()
}

/// Six ladders in a row carry the player over a gap. The ladders in the gap lead nearly to the goal,
/// and help only a search that strays there. No square is used twice.
pub(crate) fn baited(dice: &mut Dice, side: u32) -> Board {
    let goal = side * side;
    let mut list = List::new(side);
    let anywhere = dice.within(2..=goal / 4);
    let first = dice.pick(&[2, anywhere]);
    let gap = first + 6..=first + 5 + dice.within(3..=10);
    list.add_row(dice, first..=first + 5, gap.end() + 1..=gap.end() + 8);
    let baits = dice.within(1..=3);
    for (from, short) in dice.sample(gap, baits).into_iter().zip(1..) {
        list.add(from, goal - short);
    }
    let snake = dice.within(goal - 12..=goal - 6);
    list.add(snake, snake - dice.within(1..=6));
    list.draft.to_board()
}

/// The board, perhaps with some of its snakes sent to square 1, or else some of its ladders to the goal.
pub(crate) fn with_outer_ends(dice: &mut Dice, board: &Board) -> Board {
    let mut draft = Draft::new(board.side() as u32);
    let (snakes, ladders) = dice.pick(&[(0.0, 0.0), (0.0, 0.0), (0.5, 0.0), (0.0, 0.3)]);
    for (from, to) in board.portals() {
        let (chance, outer_end) = if to < from { (snakes, 1) } else { (ladders, draft.goal) };
        draft.set(from, if dice.chance(chance) { outer_end } else { to });
    }
    draft.to_board()
}
