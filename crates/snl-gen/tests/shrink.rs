//! Enumeration and shrinking.

use std::collections::HashSet;

use snl_core::Board;
use snl_gen::{Family, Generator, SMALL_BOARDS, shrink, small_board, try_shrink};
use snl_oracle::Mistake;

#[test]
fn small_boards_are_all_different_and_end_with_the_fullest() {
    let boards: HashSet<Board> = (0..20_025).filter_map(small_board).collect();
    assert_eq!(boards.len(), 20_025);
    assert_eq!(boards.iter().filter(|board| board.side() == 2).count(), 25);
    assert_eq!(small_board(25), Board::from_portals(3, []).ok());
    assert_eq!(small_board(SMALL_BOARDS - 1), Board::from_portals(3, (2..9).map(|s| (s, 9))).ok());
    assert_eq!((SMALL_BOARDS, small_board(SMALL_BOARDS)), (10_000_025, None));
}

#[test]
fn a_shrunk_failure_is_small_and_needs_every_portal() {
    let generator = Generator::new(Family::Mixed, 12..=20, 1).unwrap();
    for mistake in Mistake::all() {
        let fails = |board: &Board| {
            mistake.answer(&board.to_rows()).ok()
                != snl_core::snakes_and_ladders(&board.to_rows()).ok()
        };
        for board in (0..).map(|index| generator.board(index)).filter(fails).take(3) {
            let small = shrink(board, usize::MAX, fails);
            assert!(fails(&small) && small.side() <= 8, "{}: {small:?}", mistake.name());
            for portal in small.portals() {
                let others = small.portals().filter(|&other| other != portal);
                assert!(!fails(&Board::from_portals(small.side(), others).unwrap()));
            }
        }
    }
}

#[test]
fn ends_become_as_simple_as_the_predicate_allows() {
    let board = Board::from_portals(10, [(10, 77), (50, 23), (60, 90)]).unwrap();
    let small = shrink(board, usize::MAX, |board| {
        board.side() == 10
            && board.portal(10).is_some_and(|to| (30..90).contains(&to))
            && board.portal(50).is_some_and(|to| to < 50)
    });
    assert!(small.portals().eq([(10, 30), (50, 1)]), "{small:?}");
}

#[test]
fn shrinking_stops_when_its_tries_run_out() {
    let board = Generator::new(Family::Long, 20..=20, 1).unwrap().board(0);
    let mut asked = 0;
    let same = shrink(board.clone(), 7, |_| {
        asked += 1;
        false
    });
    assert_eq!((same, asked), (board, 7));
}

#[test]
fn a_failed_predicate_ends_the_shrinking() {
    let board = Generator::new(Family::Long, 20..=20, 1).unwrap().board(0);
    let mut asked = 0;
    let result = try_shrink(board, usize::MAX, |_| {
        asked += 1;
        if asked == 3 { Err("gone") } else { Ok(false) }
    });
    assert_eq!((result, asked), (Err("gone"), 3));
}
