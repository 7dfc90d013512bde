//! Tracks of every length and both starts, and routes from any square.

use snl_core::{Board, MAX_SQUARES, Track};

fn track(start: u32, squares: u32, pairs: &[(u32, u32)]) -> Track {
    let pairs = pairs.iter().copied();
    if start == 0 { Track::off_board(squares, pairs) } else { Track::new(squares, pairs) }.unwrap()
}

#[track_caller]
fn assert_agrees_with_oracle(start: u32, squares: u32, pairs: &[(u32, u32)]) {
    let track = track(start, squares, pairs);
    let oracle = snl_oracle::Track::new(start, squares, pairs.iter().copied()).unwrap();
    let expected = oracle.min_moves().unwrap();
    assert_eq!(track.min_moves(), expected, "{track}");
    assert_eq!(oracle.certify(&track.distances()), Ok(()), "{track}");
    let route = track.shortest_route();
    assert_eq!(route.as_ref().map(|route| route.len() as u32), expected, "{track}");
    if let Some(route) = route {
        let moves = route.iter().map(|step| (step.roll(), step.landed(), step.ended()));
        assert_eq!(oracle.replay(moves), Ok(()), "{track}");
    }
}

#[test]
fn every_length_works_empty_walled_and_full_of_snakes() {
    for start in [0, 1] {
        for squares in 2..=480u32 {
            let inner = start + 1..squares;
            let snakes: Vec<_> = inner.map(|from| (from, from.saturating_sub(5).max(1))).collect();
            let wall: Vec<_> = snakes.iter().rev().take(6).map(|&(from, _)| (from, 1)).collect();
            for pairs in [&[][..], &snakes, &wall] {
                assert_agrees_with_oracle(start, squares, pairs);
            }
        }
    }
}

#[test]
fn a_portal_works_between_any_two_squares_of_a_short_track() {
    for start in [0, 1] {
        for squares in 2..=21 {
            for from in start + 1..squares {
                (1..=squares)
                    .for_each(|to| assert_agrees_with_oracle(start, squares, &[(from, to)]));
            }
        }
    }
}

#[test]
fn a_route_from_a_square_does_not_ride_the_portal_on_it() {
    let track = track(1, 30, &[(10, 30), (12, 8)]);
    let rolls = |square| -> Option<Vec<u32>> {
        Some(track.shortest_route_from(square)?.iter().map(|step| step.roll()).collect())
    };
    assert_eq!(rolls(10), Some(vec![2, 2]));
    assert_eq!(rolls(12), Some(vec![6, 6, 6]));
    assert_eq!(rolls(30), Some(vec![]));
    assert_eq!([0, 31, u32::MAX].map(rolls), [None, None, None]);
}

#[test]
fn errors_speak_of_pairs_and_squares() {
    let error = |squares, pairs: &[_]| Track::new(squares, pairs.to_vec()).unwrap_err().to_string();
    assert_eq!(error(1, &[]), "a track has from 2 to 16777216 squares, not 1");
    assert!(error(MAX_SQUARES + 1, &[]).ends_with("not 16777217"));
    for pair in [(0, 5), (10, 5), (5, 0), (5, 10)] {
        assert!(error(9, &[pair]).ends_with("off the track, whose squares run from 1 to 9"));
    }
    assert_eq!(
        error(9, &[(1, 5)]),
        "the pair 1→5 starts on square 1, where play starts: for play that starts before it, use `Track::off_board`"
    );
    assert!(error(9, &[(9, 5)]).contains("9→5 starts on the last square"));
    assert!(error(9, &[(2, 5), (2, 6)]).contains("2→6 is the second on square 2"));
}

#[test]
fn boards_tracks_and_moves_convert_and_print() {
    let board = Board::try_from(vec![vec![-1, 1], vec![-1, 3]]).unwrap();
    assert_eq!(board.to_string(), "[[-1,1],[-1,3]]");
    assert_eq!(board.play(1, 3).unwrap().to_string(), "from 1, roll 3, land on 4");
    assert_eq!(Track::from(board), track(1, 4, &[(2, 3), (3, 1)]));
    let off = track(0, 9, &[(1, 4)]);
    assert_eq!(off.to_string(), "9 squares, starting off the board: 1→4");
    assert_eq!(format!("{off:?}"), "Track { start: 0, goal: 9, portals: [(1, 4)] }");
}

#[test]
fn the_moves_from_a_square_are_those_of_every_roll_that_can_be_played() {
    let track = track(0, 10, &[(1, 8), (9, 2)]);
    let ends = |square| track.moves_from(square).map(|step| step.ended()).collect::<Vec<_>>();
    assert_eq!((ends(0), ends(7)), (vec![8, 2, 3, 4, 5, 6], vec![8, 2, 10]));
    assert!(ends(10).is_empty() && ends(u32::MAX).is_empty());
    let board = Board::from_portals(3, [(2, 9)]).unwrap();
    assert_eq!(board.moves_from(0).count(), 0);
    let portals = board.portals();
    assert!(portals.clone().eq(portals));
}
