//! Boards that pull a failure's possible causes apart.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::RangeInclusive;

use snl_core::Board;
use snl_gen::{Family, Generator, Judge, Portal, shrink};

use super::parts::{LARGEST_SMALL_SIDE, Part};

/// A random board has every feature at once, so most are cut down. Each cut is given a number that
/// differs from board to board.
const CUTS: [fn(&Board, usize) -> Board; 7] = [
    |board, _| board.clone(),
    |board, _| keeping(board, |(_, to)| board.portal(to).is_none()),
    few_portals,
    |board, _| only_what_matters(board),
    |board, _| board.clone(),
    |board, number| keeping(board, |(from, to)| (to > from) == number.is_multiple_of(2)),
    few_portals,
];
/// The step between the portals that a cut picks. It is a prime, so that few are picked twice.
const PICK_STRIDE: usize = 37;
/// How many boards may be drawn for each one that a part needs.
const DRAWS_PER_BOARD: usize = 12;
/// How many boards of a part are searched for one that tells two games apart.
const POOL_PER_PART: usize = 300;

/// Whether following portals from some square never ends. A self-loop is such a cycle.
pub fn has_cycle(board: &Board) -> bool {
    // For each square, the start of the first ride that came to it.
    let mut ridden_from = vec![0; board.goal() as usize + 1];
    board.portals().any(|(start, _)| {
        let mut square = start;
        while let Some(end) = board.portal(square).filter(|_| ridden_from[square as usize] == 0) {
            ridden_from[square as usize] = start;
            square = end;
        }
        ridden_from[square as usize] == start
    })
}

fn without_cycles(board: &Board) -> Board {
    let is_on_cycle = |from: u32| {
        let rides = std::iter::successors(board.portal(from), |&square| board.portal(square));
        rides.take(board.goal() as usize).any(|square| square == from)
    };
    if has_cycle(board) { keeping(board, |(from, _)| !is_on_cycle(from)) } else { board.clone() }
}

pub fn keeping(board: &Board, keeps: impl Fn(Portal) -> bool) -> Board {
    let portals = board.portals().filter(|&portal| keeps(portal));
    Board::from_portals(board.side(), portals).expect("they are on the board already")
}

/// The same portals on another side, as far as they fit. One to the last square still goes there.
pub fn resized(board: &Board, side: usize) -> Option<Board> {
    let goal = (side * side) as u32;
    let portals = board.portals().filter(|&(from, _)| from < goal);
    Board::from_portals(
        side,
        portals.map(|(from, to)| (from, if to == board.goal() { goal } else { to.min(goal - 1) })),
    )
    .ok()
}

/// Boards that differ from this one by a little: in their side, or by one portal.
pub fn neighbours(board: &Board) -> impl Iterator<Item = Board> {
    let sides =
        [board.side() - 1, board.side() + 1].into_iter().filter_map(|side| resized(board, side));
    sides.chain(board.portals().map(|portal| keeping(board, |other| other != portal)))
}

/// The board with each suspect portal moved along a square, or dropped if it would still be one.
pub fn nudged(board: &Board, by: i32, is_suspect: impl Fn(Portal) -> bool) -> Option<Board> {
    let moved = |(from, to): Portal| {
        let fits = |&(start, end): &Portal| {
            let is_free = start == from || board.portal(start).is_none();
            is_free
                && (2..board.goal()).contains(&start)
                && (1..=board.goal()).contains(&end)
                && !is_suspect((start, end))
        };
        [(from, to.saturating_add_signed(by)), (from.saturating_add_signed(by), to)]
            .into_iter()
            .find(fits)
    };
    let portals = board
        .portals()
        .filter_map(|portal| if is_suspect(portal) { moved(portal) } else { Some(portal) });
    Board::from_portals(board.side(), portals).ok()
}

/// Boards of the judge's for each part, of which any first few dozen are a fair sample.
pub struct Supply {
    judge: Judge,
    waiting: BTreeMap<Part, VecDeque<Board>>,
    made: HashSet<Board>,
    /// A generator, if the judge has such sides, and how many boards it has given.
    small_sides: Option<(Generator, usize)>,
    large_sides: Option<(Generator, usize)>,
}

impl Supply {
    pub fn new(judge: Judge) -> Self {
        let generator = |sides: RangeInclusive<usize>| {
            Some((Generator::for_judge_on_sides(judge, Family::Mixed, sides, 0).ok()?, 0))
        };
        let mut supply = Self {
            judge,
            waiting: BTreeMap::new(),
            made: HashSet::new(),
            small_sides: generator(3..=LARGEST_SMALL_SIDE),
            large_sides: generator(LARGEST_SMALL_SIDE + 1..=20),
        };
        let suite = judge.suite().into_iter().map(|(_, board)| board);
        let empty = (2..=20).flat_map(|side| Board::from_portals(side, []));
        // No mix has these, and a search that does not end may fail on no others.
        let stations = [Family::Periodic, Family::Winding]
            .into_iter()
            .flat_map(|family| Generator::new(family, 5..=LARGEST_SMALL_SIDE, 0))
            .flat_map(|generator| generator.boards().filter(|board| !has_cycle(board)).take(6));
        suite
            .chain(empty)
            .chain(with_one_portal())
            .chain(stations)
            .for_each(|board| supply.add(board));
        supply
    }

    fn add(&mut self, board: Board) {
        if self.judge.allows(&board) && self.made.insert(board.clone()) {
            self.waiting.entry(Part::of(&board)).or_default().push_back(board);
        }
    }

    /// Up to `count` boards that have not been given before.
    pub fn take(&mut self, part: Part, count: usize) -> Vec<Board> {
        let draws = if part == Part::Empty { 0 } else { DRAWS_PER_BOARD * count };
        for _ in 0..draws {
            let is_enough = self.waiting.get(&part).is_some_and(|boards| boards.len() >= count);
            let generator = if part == Part::Large {
                self.large_sides.as_mut()
            } else {
                self.small_sides.as_mut()
            };
            let Some((generator, drawn)) = generator.filter(|_| !is_enough) else { break };
            let whole = without_cycles(&generator.board(*drawn as u64));
            let cut = CUTS[*drawn % CUTS.len()](&whole, *drawn);
            *drawn += 1;
            self.add(if self.judge.allows(&cut) { cut } else { whole });
        }
        let waiting = self.waiting.entry(part).or_default();
        waiting.drain(..count.min(waiting.len())).collect()
    }
}

/// A ladder to the goal on every cell of three sides, which shows how they are numbered. On side 5
/// only sixes win in time, so there one square too far or too short costs a move.
fn with_one_portal() -> impl Iterator<Item = Board> {
    let to_goal = |side: u32| (2..side * side).map(move |from| (side, (from, side * side)));
    let tight = [(7, 1), (13, 12), (19, 3), (2, 19), (2, 18), (7, 13), (7, 12), (8, 19), (13, 24)];
    let portals =
        to_goal(3).chain(tight.map(|portal| (5, portal))).chain(to_goal(4)).chain(to_goal(5));
    portals.flat_map(|(side, portal)| Board::from_portals(side as usize, [portal]))
}

/// A further supply of boards, which are made only as far as a search of them goes.
pub struct Pool {
    judge: Judge,
    supply: Option<Supply>,
    boards: BTreeMap<Part, Vec<Board>>,
}

impl Pool {
    pub fn new(judge: Judge) -> Self {
        Self { judge, supply: None, boards: BTreeMap::new() }
    }

    /// Up to `count` boards without cycles for which `is_so` holds, from the first parts with any.
    pub fn find(
        &mut self,
        through: Part,
        count: usize,
        is_so: impl Fn(&Board) -> bool,
    ) -> Vec<Board> {
        let supply = self.supply.get_or_insert_with(|| Supply::new(self.judge));
        let parts: Vec<Part> =
            supply.waiting.keys().copied().filter(|&part| part <= through).collect();
        let mut found = Vec::new();
        for part in parts {
            if found.len() < count {
                let boards =
                    self.boards.entry(part).or_insert_with(|| supply.take(part, POOL_PER_PART));
                let suitable = boards.iter().filter(|board| is_so(board) && !has_cycle(board));
                found.extend(suitable.take(count - found.len()).cloned());
            }
        }
        found
    }
}

/// The empty board of that side, and a mix of others.
pub fn of_side(side: usize) -> Vec<Board> {
    let mixed = Generator::new(Family::Mixed, side..=side, 0).expect("the side is a board's");
    Board::from_portals(side, []).into_iter().chain(mixed.boards().take(30)).collect()
}

/// Small and crowded boards, on which portals meet in every way.
pub fn crowded_boards() -> impl Iterator<Item = Board> {
    let generators = [(Family::Mixed, 4..=6), (Family::Hops, 5..=8)]
        .map(|(family, sides)| Generator::new(family, sides, 1).expect("the sides fit"));
    (0..).flat_map(move |index| {
        generators.each_ref().map(|generator| without_cycles(&generator.board(index)))
    })
}

/// The board without the portals that make no difference to the answer.
fn only_what_matters(full: &Board) -> Board {
    let is_part = |board: &Board| board.portals().all(|(from, to)| full.portal(from) == Some(to));
    let answer = full.min_moves();
    shrink(full.clone(), 150, |board| {
        board.side() == full.side() && is_part(board) && board.min_moves() == answer
    })
}

/// The board with one to three of its portals, and now and then those that they lead onto.
fn few_portals(board: &Board, index: usize) -> Board {
    let all: Vec<Portal> = board.portals().collect();
    let count = index % 3 + 1;
    let places = (index..).step_by(PICK_STRIDE).take(count);
    let picked: Vec<Portal> =
        places.filter_map(|place| Some(all[place.checked_rem(all.len())?])).collect();
    let follows = |from: u32| index.is_multiple_of(2) && picked.iter().any(|&(_, to)| to == from);
    keeping(board, |(from, to)| picked.contains(&(from, to)) || follows(from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycles_and_self_loops_are_found_and_removed() {
        let board = |portals: &[Portal]| Board::from_portals(4, portals.to_vec()).unwrap();
        let looped = board(&[(2, 3), (3, 4), (4, 3), (5, 5), (6, 7), (7, 8), (9, 6)]);
        assert_eq!(without_cycles(&looped), board(&[(2, 3), (6, 7), (7, 8), (9, 6)]));
        assert!(
            has_cycle(&looped)
                && has_cycle(&board(&[(5, 5)]))
                && has_cycle(&board(&[(2, 3), (3, 4), (4, 3)]))
        );
        assert!(!has_cycle(&without_cycles(&looped)));
    }
}
