//! Every family keeps its promise, as the oracle sees it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;

use snl_core::Board;
use snl_gen::{Family, GenError, Generator};
use snl_oracle::Mistake;

fn draw(family: Family, sides: RangeInclusive<usize>, count: u64) -> impl Iterator<Item = Board> {
    let generator = Generator::new(family, sides, 909).unwrap();
    (0..count).map(move |index| generator.board(index))
}

/// Small sides leave the least room, so they get extra boards.
fn boards(family: Family) -> impl Iterator<Item = Board> {
    draw(family, 2..=7, 4000).chain(draw(family, 2..=24, 1000))
}

fn answer(board: &Board) -> Option<u32> {
    snl_oracle::min_moves(&board.to_rows()).unwrap()
}

#[test]
fn uniform_boards_have_their_density() {
    for (density, expected) in [(0.0, 0..=0), (0.25, 9600..=10_300), (1.0, 39_800..=39_800)] {
        let boards = draw(Family::Uniform { density: Some(density) }, 20..=20, 100);
        let portals: usize = boards.map(|board| board.portals().count()).sum();
        assert!(expected.contains(&portals), "{portals} at {density}");
    }
}

fn assert_classic(board: &Board) {
    let squares: HashSet<u32> = board.portals().flat_map(<[u32; 2]>::from).collect();
    assert_eq!(squares.len(), 2 * board.portals().count(), "{board:?}");
    assert!(answer(board).is_some(), "{board:?}");
}

#[test]
fn classic_boards_are_winnable_and_share_no_square() {
    for (snakes, ladders) in [(None, None), (Some(4), None), (None, Some(12))] {
        boards(Family::Classic { snakes, ladders }).for_each(|board| assert_classic(&board));
    }
}

#[test]
fn classic_boards_have_any_counts_that_fit() {
    for side in 2..=7 {
        let goal = (side * side) as u32;
        for (snakes, ladders) in (0..goal).flat_map(|snakes| (0..goal).map(move |l| (snakes, l))) {
            let family = Family::Classic { snakes: Some(snakes), ladders: Some(ladders) };
            if 2 * (snakes + ladders) > goal - u32::from(snakes == 0) - u32::from(ladders == 0) {
                assert!(Generator::new(family, side..=side, 0).is_err());
                continue;
            }
            for board in draw(family, side..=side, 20) {
                assert_classic(&board);
                assert_eq!(board.portals().filter(|(from, to)| to < from).count() as u32, snakes);
                assert_eq!(board.portals().filter(|(from, to)| to > from).count() as u32, ladders);
            }
        }
    }
}

#[test]
fn hops_end_within_six_squares() {
    let portals = boards(Family::Hops).flat_map(|board| board.portals().collect::<Vec<_>>());
    assert_eq!(portals.map(|(from, to)| from.abs_diff(to)).max(), Some(6));
}

#[test]
fn chains_have_a_portal_that_ends_on_another() {
    for board in boards(Family::Chains) {
        assert!(board.portals().any(|(from, to)| from != to && board.portal(to).is_some()));
    }
}

#[test]
fn needs_snake_boards_are_longer_without_snakes() {
    let without_snakes = Mistake::named("avoids-snakes").unwrap();
    for board in boards(Family::NeedsSnake) {
        let moves = answer(&board).unwrap() as i32;
        assert_ne!(without_snakes.answer(&board.to_rows()), Ok(moves), "{board:?}");
    }
}

#[test]
fn impossible_boards_are_impossible() {
    boards(Family::Impossible).for_each(|board| assert_eq!(answer(&board), None, "{board:?}"));
}

#[test]
fn long_boards_are_longer_than_empty_ones() {
    for board in boards(Family::Long) {
        assert!(answer(&board) > Some((board.goal() - 1).div_ceil(6)), "{board:?}");
    }
}

#[test]
fn every_answer_that_a_side_allows_can_be_made_in_many_ways() {
    for side in (2..=10).chain([20]) {
        let most = (side * side).max(7) as u32 - 6;
        for moves in 1..=most {
            let boards: HashSet<Board> = draw(Family::Moves(moves), side..=side, 12).collect();
            assert!(boards.len() > 2, "{moves} moves on side {side}");
            boards.iter().for_each(|board| assert_eq!(answer(board), Some(moves), "{board:?}"));
        }
        for moves in [0, most + 1] {
            assert!(Generator::new(Family::Moves(moves), side..=side, 0).is_err());
        }
    }
}

#[test]
fn mixed_boards_include_the_edge_cases() {
    let boards: Vec<Board> = draw(Family::Mixed, 6..=20, 1000).collect();
    let snakes_in_a_row = |board: &Board| {
        let snakes: Vec<bool> =
            (1..board.goal()).map(|s| board.portal(s).unwrap_or(s) < s).collect();
        snakes.split(|snake| !snake).map(<[bool]>::len).max()
    };
    let any = |holds: &dyn Fn(&Board) -> bool| boards.iter().any(holds);
    assert!(any(&|board| board.portals().count() == 0));
    assert!(any(&|board| board.portals().count() as u32 == board.goal() - 2));
    assert!(any(&|board| board.portals().any(|(from, to)| from == to)));
    assert!(any(&|board| board.portals().any(|(_, to)| to == 1)));
    assert!(any(&|board| board.portals().any(|(_, to)| to == board.goal())));
    assert!(any(&|board| snakes_in_a_row(board) == Some(5)));
    assert!(any(&|board| snakes_in_a_row(board) == Some(6) && answer(board).is_some()));
    assert!(any(&|board| answer(board).is_none()));
    assert!(any(&|board| answer(board) == Some(board.goal() - 6)));
}

#[test]
fn the_first_200_mixed_boards_expose_every_way_to_write_every_mistake() {
    for seed in 0..20 {
        let generator = Generator::new(Family::Mixed, 2..=20, seed).unwrap();
        let boards: Vec<_> = (0..200).map(|index| generator.board(index)).collect();
        let right: Vec<_> = boards.iter().map(|b| answer(b).map_or(-1, |m| m as i32)).collect();
        for mistake in Mistake::all() {
            let wrong: Vec<_> =
                boards.iter().map(|b| mistake.answers(&b.to_rows()).unwrap()).collect();
            for way in 0..wrong[0].len() {
                let exposed = wrong.iter().zip(&right).any(|(wrong, &right)| wrong[way] != right);
                assert!(exposed, "{} gets through seed {seed}", mistake.name());
            }
        }
    }
}

#[test]
fn a_range_uses_all_of_the_sides_that_fit() {
    let sides: HashSet<usize> = draw(Family::Moves(20), 2..=8, 100).map(|b| b.side()).collect();
    assert_eq!(sides, HashSet::from([6, 7, 8]));
}

#[test]
fn an_impossible_request_says_what_is_possible() {
    let error = |family, first, last| Generator::new(family, first..=last, 0).unwrap_err();
    assert_eq!(
        error(Family::Moves(395), 2, 20).to_string(),
        "such boards need a side of 21 or more: side 20 allows answers from 1 to 394, and -1"
    );
    assert_eq!(
        error(Family::Long, 2, 2).to_string(),
        "such boards need a side of 3 or more: every board of side 2 has the answer 1"
    );
    for (first, last) in [(1, 5), (5, 4), (2, 4097)] {
        assert_eq!(error(Family::Mixed, first, last), GenError::Sides { first, last });
    }
    for density in [-0.1, 1.1, f64::NAN] {
        let family = Family::Uniform { density: Some(density) };
        assert!(matches!(error(family, 2, 2), GenError::Density(_)));
    }
}

/// The period with which the set of squares where a move can end comes to repeat.
fn period(board: &Board) -> usize {
    let mut seen = HashMap::new();
    let mut squares = BTreeSet::from([1]);
    while !seen.contains_key(&squares) {
        seen.insert(squares.clone(), seen.len());
        let moves =
            squares.iter().flat_map(|&from| (1..=6).filter_map(move |roll| board.play(from, roll)));
        squares = moves.map(|step| step.ended()).collect();
    }
    seen.len() - seen[&squares]
}

#[test]
fn periodic_boards_are_impossible_and_have_every_period_that_fits() {
    for board in boards(Family::Periodic) {
        assert!(answer(&board).is_none() && period(&board) > 1, "{board:?}");
    }
    let periods: HashSet<_> = draw(Family::Periodic, 20..=20, 2000).map(|b| period(&b)).collect();
    assert!((2..=66).all(|period| periods.contains(&period)));
    assert!(periods.iter().any(|&period| period > 400));
}

#[test]
fn winding_boards_get_no_further_between_the_first_move_and_the_last() {
    for board in boards(Family::Winding) {
        let route = board.shortest_route().unwrap();
        assert_eq!(answer(&board), Some(route.len() as u32));
        let furthest =
            board.distances()[..board.goal() as usize - 1].iter().rposition(Option::is_some);
        assert!(route.len() >= 3 && furthest == Some(route[0].ended() as usize - 1), "{board:?}");
    }
}

#[test]
fn classic_boards_have_any_answer_up_to_the_empty_boards() {
    for side in (2..=10).chain([20]) {
        let goal = (side * side) as u32;
        let most = (goal / 3).min(3 * side as u32);
        let counts =
            [(None, None), (Some(0), Some(most)), (Some(most - 1), None), (None, Some(most))];
        for moves in (1..=(goal - 1).div_ceil(6)).rev().step_by(if side == 20 { 11 } else { 1 }) {
            for (snakes, ladders) in counts {
                for board in draw(Family::classic_moves(moves, snakes, ladders), side..=side, 2) {
                    assert_classic(&board);
                    assert_eq!(answer(&board), Some(moves), "{board:?}");
                    let down = board.portals().filter(|(from, to)| to < from).count() as u32;
                    let up = board.portals().count() as u32 - down;
                    assert!(snakes.is_none_or(|n| n == down) && ladders.is_none_or(|n| n == up));
                }
            }
        }
    }
    for board in draw(Family::classic_moves(7, None, None), 10..=10, 50) {
        assert!((10..=16).contains(&board.portals().count()));
    }
    for (moves, ladders, side) in [(18, None, 10), (0, None, 10), (7, Some(0), 10), (7, None, 51)] {
        assert!(
            Generator::new(Family::classic_moves(moves, None, ladders), side..=side, 0).is_err()
        );
    }
}
