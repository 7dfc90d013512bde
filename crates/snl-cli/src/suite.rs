//! The fixed test set, and what it means for a board to catch a mistake.

use snl_core::Board;
use snl_gen::{Family, Generator, shrink};
use snl_oracle::Mistake;

use crate::formats::judged;

pub const JUDGE_MAX_SIDE: usize = 20;

type Portals = &'static [(u32, u32)];

/// Small boards that each make one point: a name, the side and the portals.
const BUILT: &[(&str, usize, Portals)] = &[
    ("empty-2", 2, &[]),
    ("ladder-2", 2, &[(2, 3)]),
    ("snakes-2", 2, &[(2, 1), (3, 1)]),
    ("self-loop-2", 2, &[(2, 2)]),
    ("cycle-2", 2, &[(2, 3), (3, 2)]),
    ("empty-3", 3, &[]),
    ("ladder-to-the-goal", 3, &[(2, 9)]),
    ("roll-a-six", 3, &[(7, 9)]),
    ("chained-ladders", 3, &[(7, 8), (8, 9)]),
    ("land-on-a-ladders-end", 3, &[(2, 4), (4, 9), (5, 4)]),
    ("wall-of-five", 3, &[(3, 1), (4, 1), (5, 1), (6, 1), (7, 1)]),
    ("snake-onto-a-snake", 3, &[(3, 1), (4, 1), (5, 1), (6, 5), (7, 1)]),
    ("wall-of-six", 3, &[(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1)]),
    ("longest-3", 3, &[(2, 1), (3, 2), (4, 1), (5, 1), (6, 1), (7, 1), (8, 3)]),
    ("self-loops-3", 3, &[(2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)]),
    ("cycle-3", 3, &[(2, 5), (5, 7), (7, 2)]),
    ("zigzag", 4, &[(13, 16)]),
    ("nearer-ladder-wins", 4, &[(5, 9), (9, 16)]),
    ("slow-start", 4, &[(3, 1), (4, 1), (5, 1), (6, 1), (7, 1), (8, 3)]),
    ("ladder-over-a-wall", 4, &[(2, 12), (5, 1), (6, 1), (7, 1), (8, 1), (9, 1), (10, 1)]),
    ("snake-to-open-ground", 5, &[(2, 3), (3, 13), (13, 5), (17, 14), (20, 1), (23, 13)]),
    ("snake-as-a-shortcut", 7, &[(2, 28), (30, 20), (22, 49)]),
    ("ladder-into-a-trap", 7, &[(2, 40), (41, 9), (42, 9), (43, 9), (44, 9), (45, 9), (46, 9)]),
    ("empty-19", 19, &[]),
    ("empty-20", 20, &[]),
];

const SPARSE: Family = Family::Uniform { density: Some(0.1) };
const FULL: Family = Family::Uniform { density: Some(1.0) };
const CLASSIC: Family = Family::Classic { snakes: None, ladders: None };

/// Larger boards, for mistakes that nobody has listed: a name, the family, the side and the seed.
/// Seeds other than 1 are the first whose board catches `memoised-dfs`, which few boards do.
const DRAWN: &[(&str, Family, usize, u64)] = &[
    ("hops-5", Family::Hops, 5, 1),
    ("long-5", Family::Long, 5, 1),
    ("chains-6", Family::Chains, 6, 1),
    ("impossible-6", Family::Impossible, 6, 1),
    ("full-7", FULL, 7, 1),
    ("needs-snake-8", Family::NeedsSnake, 8, 1),
    ("hops-9", Family::Hops, 9, 1),
    ("classic-10", CLASSIC, 10, 116),
    ("long-11", Family::Long, 11, 1),
    ("chains-12", Family::Chains, 12, 55),
    ("impossible-13", Family::Impossible, 13, 1),
    ("sparse-14", SPARSE, 14, 1),
    ("needs-snake-15", Family::NeedsSnake, 15, 11),
    ("hops-16", Family::Hops, 16, 1),
    ("classic-17", CLASSIC, 17, 1),
    ("chains-18", Family::Chains, 18, 1),
    ("sparse-19", SPARSE, 19, 10),
    ("impossible-19", Family::Impossible, 19, 1),
    ("longest-19", Family::Moves(355), 19, 1),
    ("classic-20", CLASSIC, 20, 29),
    ("needs-snake-20", Family::NeedsSnake, 20, 1),
    ("full-20", FULL, 20, 1),
    ("impossible-20", Family::Impossible, 20, 1),
    ("long-20", Family::Long, 20, 1),
];

/// The suite's boards with their names, smallest first.
pub fn cases() -> Vec<(&'static str, Board)> {
    let built = BUILT.iter().map(|&(name, side, portals)| (name, board(side, portals.to_vec())));
    let drawn = DRAWN.iter().map(|&(name, family, side, seed)| {
        (name, Generator::new(family, side..=side, seed).expect("the side fits").board(0))
    });
    let longest = board(20, (2..400u32).map(|from| (from, from.saturating_sub(5).max(1))));
    let mut cases: Vec<_> = built.chain(drawn).chain([("longest-20", longest)]).collect();
    cases.sort_by_key(|(_, board)| board.side());
    cases
}

/// The suite's boards without their names.
pub fn boards() -> impl Iterator<Item = Board> {
    cases().into_iter().map(|(_, board)| board)
}

fn board(side: usize, portals: impl IntoIterator<Item = (u32, u32)>) -> Board {
    Board::from_portals(side, portals).expect("the portals are on the board")
}

/// What each way to write the mistake answers.
pub fn answers(mistake: &Mistake, board: &Board) -> Vec<i32> {
    mistake.answers(&board.to_rows()).expect("a board's rows are valid")
}

/// For each way to write the mistake, whether the board catches it.
pub fn exposed(mistake: &Mistake, board: &Board) -> Vec<bool> {
    let right = judged(board.min_moves());
    answers(mistake, board).into_iter().map(|answer| answer != right).collect()
}

/// A small board without portal cycles that catches the mistake, however it is written.
pub fn witness(mistake: &Mistake) -> Board {
    let catches = |board: &Board| !has_cycle(board) && !exposed(mistake, board).contains(&false);
    let first = boards().find(catches);
    shrink(first.expect("the suite catches every mistake"), usize::MAX, catches)
}

/// Whether following portals from some square never ends. A self-loop is such a cycle.
pub fn has_cycle(board: &Board) -> bool {
    board.portals().any(|(from, _)| is_on_cycle(board, from))
}

pub fn without_cycles(full: &Board) -> Board {
    board(full.side(), full.portals().filter(|&(from, _)| !is_on_cycle(full, from)))
}

fn is_on_cycle(board: &Board, from: u32) -> bool {
    let rides = std::iter::successors(board.portal(from), |&square| board.portal(square));
    rides.take(board.goal() as usize).any(|square| square == from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_without_cycles_catch_every_way_to_write_every_mistake_twice() {
        let boards: Vec<_> = cases().into_iter().filter(|(_, board)| !has_cycle(board)).collect();
        for mistake in Mistake::all() {
            let catches = boards.iter().filter(|(_, b)| !exposed(mistake, b).contains(&false));
            assert!(catches.count() >= 2, "{}", mistake.name());
            assert!(witness(mistake).side() <= 5);
        }
    }

    #[test]
    fn cycles_and_self_loops_are_found_and_removed() {
        let looped = board(4, [(2, 3), (3, 4), (4, 3), (5, 5), (6, 7), (7, 8)]);
        assert!(has_cycle(&looped));
        assert_eq!(without_cycles(&looped), board(4, [(2, 3), (6, 7), (7, 8)]));
        assert!(!has_cycle(&without_cycles(&looped)));
    }
}
