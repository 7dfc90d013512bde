//! Seeded property tests.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use snl_core::{Board, cell_of, snakes_and_ladders, square_of, violations};

/// The largest side that the dense search takes.
const DENSE: usize = 24;

fn boards_up_to(largest_side: usize) -> impl Strategy<Value = Board> {
    (2..=largest_side).prop_flat_map(|side| {
        let goal = (side * side) as u32;
        let anywhere = (2..goal, 1..=goal);
        let down = anywhere.clone().prop_map(|(from, to)| (from, to % from + 1));
        // With short ladders the search must cross every block, and may still meet a wall.
        let near = (2..goal, -30..10)
            .prop_map(move |(from, by)| (from, from.saturating_add_signed(by).clamp(1, goal)));
        let count = 0..goal as usize;
        let lists =
            prop_oneof![vec(anywhere, count.clone()), vec(down, count.clone()), vec(near, count)];
        lists.prop_map(move |mut portals| {
            portals.sort_by_key(|&(from, _)| from);
            portals.dedup_by_key(|&mut (from, _)| from);
            Board::from_portals(side, portals).unwrap()
        })
    })
}

/// Values that are no cell, among them those that look like one in fewer bits. `None` stands for
/// the square after the last.
fn bad_cells() -> impl Strategy<Value = Option<i32>> {
    let edges =
        [0, -2, -128, -129, -257, -65_537, 65_535, 65_538, i32::MIN, i32::MIN + 1, i32::MAX];
    proptest::option::weighted(
        0.8,
        prop_oneof![select(edges.to_vec()), i32::MIN..-1, 10_000..i32::MAX],
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(909),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn labels_and_cells_map_both_ways(side in 2..=4096usize, a in 0..4096usize, b in 0..4096usize) {
        let (row, column) = (a % side, b % side);
        let square = square_of(side, row, column).unwrap();
        prop_assert_eq!(cell_of(side, square), Some((row, column)));
        if let Some((next_row, next_column)) = cell_of(side, square + 1) {
            prop_assert_eq!(row - next_row + column.abs_diff(next_column), 1);
        }
        prop_assert_eq!(cell_of(side, 1), Some((side - 1, 0)));
    }

    #[test]
    fn rows_and_portals_give_the_board_back(board in boards_up_to(DENSE)) {
        let rows = board.to_rows();
        for (from, to) in board.portals() {
            let (row, column) = cell_of(board.side(), from).unwrap();
            prop_assert_eq!(rows[row][column], to as i32);
        }
        prop_assert_eq!(&Board::from_rows(&rows).unwrap(), &board);
        prop_assert_eq!(Board::from_portals(board.side(), board.portals()).unwrap(), board);
    }

    #[test]
    fn validation_agrees_with_the_oracle(
        board in boards_up_to(DENSE),
        damage in btree_map((0..24usize, 0..24usize), prop_oneof![-3..600, any::<i32>()], 0..3),
        length in proptest::option::weighted(0.2, 0..26usize),
    ) {
        let (mut rows, side) = (board.to_rows(), board.side());
        for ((row, column), value) in damage {
            rows[row % side][column % side] = value;
        }
        rows[side / 2].resize(length.unwrap_or(side), -1);
        let error = Board::from_rows(&rows).err();
        prop_assert_eq!(error.is_some(), snl_oracle::min_moves(&rows).is_err());
        prop_assert_eq!(&error, &snakes_and_ladders(&rows).err());
        prop_assert_eq!(error, violations(&rows).next());
    }

    #[test]
    fn a_damaged_board_of_any_size_gives_its_first_violation(
        board in boards_up_to(3 * DENSE),
        damage in vec((any::<Index>(), any::<Index>(), bad_cells()), 1..3),
    ) {
        let (mut rows, side) = (board.to_rows(), board.side());
        for (row, column, cell) in damage {
            rows[row.index(side)][column.index(side)] = cell.unwrap_or(board.goal() as i32 + 1);
        }
        let first = violations(&rows).next();
        prop_assert!(first.is_some());
        prop_assert_eq!(&snakes_and_ladders(&rows).err(), &first);
        prop_assert_eq!(Board::from_rows(&rows).err(), first);
    }

    #[test]
    fn every_search_agrees_with_the_oracle(board in boards_up_to(2 * DENSE)) {
        let expected = snl_oracle::min_moves(&board.to_rows()).unwrap();
        prop_assert_eq!(board.min_moves(), expected);
        prop_assert_eq!(snakes_and_ladders(&board.to_rows()), Ok(expected.map_or(-1, |moves| moves as i32)));
        prop_assert_eq!(board.shortest_route().map(|route| route.len() as u32), expected);
        prop_assert_eq!(snl_oracle::certify(&board.to_rows(), &board.distances()), Ok(()));
    }

    #[test]
    fn one_search_gives_every_squares_moves_to_the_goal(board in boards_up_to(DENSE)) {
        let route = |square| board.shortest_route_from(square).map(|route| route.len() as u32);
        prop_assert_eq!(board.moves_to_goal(), (1..=board.goal()).map(route).collect::<Vec<_>>());
    }

    #[test]
    fn no_smaller_roll_wins_as_fast(board in boards_up_to(DENSE)) {
        let route = board.shortest_route().unwrap_or_default();
        // The squares that win within the moves left, growing from the last move back.
        let mut winning = vec![false; board.goal() as usize + 1];
        winning[board.goal() as usize] = true;
        for step in route.iter().rev() {
            let wins = |from, roll| board.play(from, roll).is_some_and(|m| winning[m.ended() as usize]);
            prop_assert!(!(1..step.roll()).any(|roll| wins(step.landed() - step.roll(), roll)));
            winning = (0..=board.goal()).map(|from| (1..=6).any(|roll| wins(from, roll))).collect();
        }
    }
}
