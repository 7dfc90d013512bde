//! Each judge's constraints, boards and suite.

use snl_core::Board;
use snl_gen::{Family, Generator, Judge};
use snl_oracle::Mistake;

const JUDGES: [Judge; 3] = [Judge::LeetCode, Judge::Baekjoon, Judge::HackerRank];

/// For each way to write the mistake, whether the board catches it.
fn exposed(mistake: &Mistake, board: &Board) -> Vec<bool> {
    let rows = board.to_rows();
    let right = snl_oracle::min_moves(&rows).unwrap().map_or(-1, |moves| moves as i32);
    mistake.answers(&rows).unwrap().into_iter().map(|answer| answer != right).collect()
}

#[test]
fn every_promise_is_checked() {
    let broken = |judge: Judge, side, portals: &[(u32, u32)]| -> Vec<String> {
        let board = Board::from_portals(side, portals.iter().copied()).unwrap();
        judge.violations(&board).iter().map(ToString::to_string).collect()
    };
    let wall = [(2, 30), (94, 4), (95, 5), (96, 6), (97, 7), (98, 8), (99, 9)];
    let many: Vec<_> = (2..18).map(|from| (from, from + 50)).chain([(40, 30)]).collect();
    for (judge, side, portals, expected) in [
        (Judge::LeetCode, 20, &[][..], None),
        (Judge::LeetCode, 21, &[], Some("the side is 21")),
        (Judge::HackerRank, 9, &[], Some("always 10")),
        (Judge::HackerRank, 10, &[(2, 30)], Some("snakes is 0")),
        (Judge::HackerRank, 10, &many, Some("ladders is 16")),
        (Judge::HackerRank, 10, &many[1..], None),
        (Judge::HackerRank, 10, &[(2, 30), (40, 30)], Some("square 30")),
        (Judge::HackerRank, 10, &[(2, 30), (40, 3), (5, 5)], Some("square 5")),
        (Judge::HackerRank, 10, &[(2, 100), (40, 1)], None),
        (Judge::HackerRank, 10, &wall, None),
        (Judge::Baekjoon, 10, &[(2, 100), (40, 3)], Some("2→100")),
        (Judge::Baekjoon, 10, &[(2, 99), (40, 1)], Some("40→1")),
        (Judge::Baekjoon, 10, &wall, Some("impossible")),
    ] {
        let found = broken(judge, side, portals);
        assert_eq!(found.len(), usize::from(expected.is_some()), "{found:?}");
        assert!(expected.is_none_or(|text| found[0].contains(text)), "{found:?}");
    }
}

#[test]
fn every_board_keeps_its_judges_promises() {
    for judge in JUDGES {
        assert!(judge.trials(1).take(2000).all(|board| judge.allows(&board)));
        assert!(judge.suite().iter().all(|(_, board)| judge.allows(board)));
        let classic = Family::Classic { snakes: Some(15), ladders: None };
        for family in [classic, Family::classic_moves(2, None, Some(15))] {
            let generator = Generator::for_judge(judge, family, 1).unwrap();
            assert!(generator.boards().take(10).all(|board| judge.allows(&board)));
        }
    }
    let impossible = Generator::for_judge(Judge::HackerRank, Family::Impossible, 1).unwrap();
    assert!(impossible.boards().take(20).all(|board| board.min_moves().is_none()));
    let none = Family::Classic { snakes: Some(0), ladders: None };
    for family in [Family::Impossible, Family::Hops, none, Family::classic_moves(1, None, None)] {
        assert!(Generator::for_judge(Judge::Baekjoon, family, 1).is_err(), "{family:?}");
    }
}

#[test]
fn a_suite_catches_twice_every_mistake_that_its_judges_boards_show() {
    for judge in JUDGES {
        let suite = judge.suite();
        for mistake in Mistake::all() {
            let catches =
                suite.iter().filter(|(_, board)| !exposed(mistake, board).contains(&false));
            if catches.count() < 2 {
                let shows = |board: &Board| exposed(mistake, board).contains(&true);
                assert_eq!(judge.trials(2).take(2000).find(shows), None, "{judge}: {mistake}");
            }
        }
    }
}

#[test]
fn a_few_hundred_trials_catch_a_search_that_may_decline_a_ladder() {
    // It differs from the right answer wherever taking a ladder off the board would help.
    let shows = |board: &Board| {
        board.portals().filter(|(from, to)| to > from).any(|ladder| {
            let others = board.portals().filter(|&portal| portal != ladder);
            Board::from_portals(10, others).unwrap().min_moves() < board.min_moves()
        })
    };
    assert!(Judge::Baekjoon.trials(3).take(200).filter(shows).count() >= 10);
}
