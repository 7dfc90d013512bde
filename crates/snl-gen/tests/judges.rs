//! Each judge's constraints, boards and suite.

use snl_core::Board;
use snl_gen::{Family, Generator, Judge};
use snl_oracle::Mistake;

const JUDGES: [Judge; 4] =
    [Judge::LeetCode, Judge::Baekjoon, Judge::HackerRank, Judge::GeeksforGeeks];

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
        (Judge::GeeksforGeeks, 10, &wall, None),
        (Judge::GeeksforGeeks, 10, &many, None),
        (Judge::GeeksforGeeks, 2, &[(2, 4), (3, 1)], None),
        (Judge::GeeksforGeeks, 1000, &[(2, 25), (3, 25), (9, 1)], None),
        (Judge::GeeksforGeeks, 1001, &[], Some("at most 1000")),
        (Judge::GeeksforGeeks, 5, &[(2, 9)], Some("no snakes")),
        (Judge::GeeksforGeeks, 5, &[(2, 9), (9, 3)], Some("2→9 ends where one starts")),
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

#[test]
fn every_request_that_geeksforgeeks_accepts_gives_a_board() {
    let judge = Judge::GeeksforGeeks;
    let counts = [None, Some(0), Some(1), Some(3), Some(11), Some(98)];
    for side in 3..=20 {
        let mut families = vec![Family::Mixed, Family::Impossible];
        for (snakes, ladders) in counts.iter().flat_map(|&a| counts.map(|b| (a, b))) {
            families.push(Family::Classic { snakes, ladders });
            families
                .extend([2, 3, 4, 30].map(|moves| Family::classic_moves(moves, snakes, ladders)));
        }
        for family in families {
            if let Ok(generator) = Generator::for_judge_on_sides(judge, family, side..=side, 1) {
                assert!(judge.allows(&generator.board(0)), "{family:?}");
            }
        }
    }
}

#[test]
fn geeksforgeeks_is_tested_on_outer_ends_and_large_sides() {
    let judge = Judge::GeeksforGeeks;
    let suite: Vec<Board> = judge.suite().into_iter().map(|(_, board)| board).collect();
    for boards in [suite, judge.trials(1).take(500).collect()] {
        let matters = |board: &Board, end: u32| {
            let others = board.portals().filter(|&(_, to)| to != end);
            Board::from_portals(board.side(), others).unwrap().min_moves() != board.min_moves()
        };
        assert!(boards.iter().filter(|board| matters(board, 1)).count() >= 2);
        assert!(boards.iter().filter(|board| matters(board, board.goal())).count() >= 2);
        assert!((3..=10).contains(&boards.iter().filter(|board| board.side() > 20).count()));
        assert!(boards.iter().all(|board| board.side() <= 100));
    }
}

/// The right search, but with a ring for its queue.
fn with_ring(board: &Board, capacity: usize, rolls: [u32; 6]) -> Option<u32> {
    let mut moves = vec![None; board.goal() as usize + 1];
    moves[1] = Some(0);
    let mut ring = vec![1; capacity];
    let (mut head, mut tail) = (0, 1);
    while head < tail {
        let square = ring[head % capacity];
        head += 1;
        for end in rolls.iter().filter_map(|&roll| board.play(square, roll)).map(|m| m.ended()) {
            if moves[end as usize].is_none() {
                moves[end as usize] = moves[square as usize].map(|before| before + 1);
                ring[tail % capacity] = end;
                tail += 1;
            }
        }
    }
    moves[board.goal() as usize]
}

#[test]
fn the_suite_and_the_trials_overrun_a_short_queue() {
    let suite: Vec<Board> = Judge::LeetCode.suite().into_iter().map(|(_, board)| board).collect();
    for boards in [suite, Judge::LeetCode.trials(1).take(900).collect()] {
        for rolls in [[1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1]] {
            for (capacity, is_enough) in [(64, false), (128, false), (200, false), (400, true)] {
                let is_right =
                    |board: &Board| with_ring(board, capacity, rolls) == board.min_moves();
                assert_eq!(boards.iter().all(is_right), is_enough, "{capacity} {rolls:?}");
            }
        }
    }
}

#[test]
fn every_judge_has_ladders_that_help_only_a_search_that_strays() {
    let is_baited = |board: &Board| {
        let distances = board.distances();
        let can_land = |square: u32| {
            (square.saturating_sub(6).max(1)..square).any(|at| distances[at as usize - 1].is_some())
        };
        let mut ladders = board.portals().filter(|&(_, to)| to + 6 >= board.goal());
        board.min_moves() > Some(6) && ladders.any(|(from, _)| !can_land(from))
    };
    for judge in JUDGES {
        assert!(judge.suite().iter().any(|(_, board)| is_baited(board)), "{judge}");
        assert!(judge.trials(1).take(200).filter(is_baited).count() >= 5, "{judge}");
    }
}

#[test]
fn each_suite_has_a_board_that_is_too_slow_for_a_search_that_queues_every_ride() {
    // Counts the copies of each square in the queue, level by level.
    let queued = |board: &Board| {
        let goal = board.goal() as usize;
        let mut seen = vec![false; goal + 1];
        let mut level = vec![0f64; goal + 1];
        level[1] = 1.0;
        let mut total = 0.0;
        for _ in 0..board.min_moves().unwrap_or(0) {
            total += level.iter().sum::<f64>();
            let mut next = vec![0f64; goal + 1];
            for square in (1..goal).filter(|&square| level[square] > 0.0) {
                for landed in square + 1..=goal.min(square + 6) {
                    match board.portal(landed as u32) {
                        Some(end) => next[end as usize] += level[square],
                        None if !seen[landed] => next[landed] += 1.0,
                        None => {}
                    }
                    seen[landed] = true;
                }
            }
            level = next;
        }
        total
    };
    for judge in JUDGES {
        assert!(judge.suite().iter().any(|(_, board)| queued(board) > 1e10), "{judge}");
    }
}
