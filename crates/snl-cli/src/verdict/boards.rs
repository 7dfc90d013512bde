//! Boards that pull a failure's possible causes apart.

use snl_core::Board;
use snl_gen::{Family, Generator, Judge, shrink};

pub type Portal = (u32, u32);

/// Every side, in an order of which any start has both small and large ones.
const EMPTY_SIDES: [usize; 19] =
    [3, 8, 4, 13, 5, 6, 2, 10, 7, 20, 9, 12, 15, 11, 19, 14, 17, 16, 18];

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

/// With each portal that `is_suspect` moved along a square, or dropped if it would still be so.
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

/// An endless mix, of which any first few dozen are a fair sample.
///
/// A large random board has every feature at once, so most are cut down. Few have portal cycles,
/// on which solutions that make the same mistake differ.
pub fn for_survey(judge: Judge) -> impl Iterator<Item = Board> {
    let mut suite = judge.suite().into_iter().map(|(_, board)| board);
    let mut empty_boards = EMPTY_SIDES.into_iter().flat_map(|side| Board::from_portals(side, []));
    let boards = judge.trials(0).enumerate().map(move |(index, drawn)| {
        // Every third is moved to a side from 3 to 8, where one portal matters more.
        let small = resized(&drawn, 3 + index / 3 % 6)
            .filter(|small| index.is_multiple_of(3) && judge.allows(small));
        let board = small.unwrap_or(drawn);
        match (index % 7, index % 4) {
            (0 | 4, _) => suite.next().unwrap_or_else(|| without_cycles(&board)),
            (1, _) => only_what_matters(&without_cycles(&board)),
            (2, _) => empty_boards.next().unwrap_or_else(|| few_portals(&board, index)),
            (3, _) => without_cycles(&board),
            (5, _) => few_portals(&board, index),
            (_, 0) => keeping(&board, |(from, to)| to > from),
            (_, 1) => keeping(&board, |(from, to)| to < from),
            _ => board,
        }
    });
    boards.filter(move |board| judge.allows(board))
}

/// The empty board of that side, and a mix of others.
pub fn of_side(side: usize) -> Vec<Board> {
    let mixed = Generator::new(Family::Mixed, side..=side, 0).expect("the side is a board's");
    Board::from_portals(side, []).into_iter().chain(mixed.boards().take(30)).collect()
}

/// Small and crowded boards, on which portals meet in every way.
pub fn small_boards() -> impl Iterator<Item = Board> {
    let generators = [(Family::Mixed, 4..=6), (Family::Hops, 5..=8)]
        .map(|(family, sides)| Generator::new(family, sides, 1).expect("the sides fit"));
    (0..).flat_map(move |index| {
        generators.each_ref().map(|generator| without_cycles(&generator.board(index)))
    })
}

/// Without the portals that make no difference to the answer.
fn only_what_matters(full: &Board) -> Board {
    let is_part = |board: &Board| board.portals().all(|(from, to)| full.portal(from) == Some(to));
    let answer = full.min_moves();
    shrink(full.clone(), 150, |board| {
        board.side() == full.side() && is_part(board) && board.min_moves() == answer
    })
}

/// One to three of its portals, and now and then those that they lead onto.
fn few_portals(board: &Board, index: usize) -> Board {
    let all: Vec<Portal> = board.portals().collect();
    let picks = (0..=index % 3).filter_map(|pick| all.get((index + 37 * pick) % all.len().max(1)));
    let picked: Vec<Portal> = picks.copied().collect();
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
