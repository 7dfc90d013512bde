//! The judges, on right claims and on wrong ones.

use snl_oracle::{OracleError, Track, certify, min_moves, replay};

/// 2 leads to 8, 8 to 9, and 5 to 1.
const ROWS: [[i32; 3]; 3] = [[-1, 9, -1], [-1, 1, -1], [-1, 8, -1]];

#[test]
fn the_answer_follows_the_zigzag() {
    let mut rows = [[-1; 4]; 4];
    assert_eq!(min_moves(&rows), Ok(Some(3)));
    rows[2][0] = 16;
    assert_eq!(min_moves(&rows), Ok(Some(2)), "the left of the second row is square 8");
    rows[2][1] = 16;
    assert_eq!(min_moves(&rows), Ok(Some(1)));
    assert_eq!(min_moves(&[[1, 1, -1], [1, 1, 1], [-1, 1, 1]]), Ok(None));
}

#[test]
fn only_the_search_has_a_side_limit() {
    assert_eq!(min_moves(&vec![[-1; 100]; 100]), Ok(Some(1667)));
    let mut rows = vec![[-1; 101]; 101];
    rows[100][1] = 10201;
    assert_eq!(min_moves(&rows), Err(OracleError::TooLarge { side: 101 }));
    assert_eq!(replay(&rows, [(1, 2, 10201)]), Ok(()));
}

#[test]
fn invalid_rows_are_refused() {
    let boards: [&[&[i32]]; 9] = [
        &[],
        &[&[-1]],
        &[&[-1, -1], &[-1]],
        &[&[-1, -1, -1], &[-1, -1, -1]],
        &[&[-1, 0], &[-1, -1]],
        &[&[-1, -2], &[-1, -1]],
        &[&[-1, 5], &[-1, -1]],
        &[&[2, -1], &[-1, -1]],
        &[&[-1, -1], &[2, -1]],
    ];
    for rows in boards {
        assert_eq!(min_moves(rows), Err(OracleError::InvalidBoard), "{rows:?}");
        assert_eq!(replay(rows, []), Err(OracleError::InvalidBoard));
        assert_eq!(certify(rows, &[]), Err(OracleError::InvalidBoard));
    }
}

#[test]
fn replay_accepts_any_legal_win() {
    assert_eq!(replay(&ROWS, [(1, 2, 8), (1, 9, 9)]), Ok(()));
    assert_eq!(replay(&ROWS, [(4, 5, 1), (6, 7, 7), (1, 8, 9)]), Ok(()));
}

#[test]
fn replay_rejects_each_illegal_route() {
    use OracleError::{IllegalRoll, Unfinished, WrongMove};
    let cases: [(&[_], _); 10] = [
        (&[], Unfinished { square: 1 }),
        (&[(1, 2, 8)], Unfinished { square: 8 }),
        (&[(0, 1, 1)], IllegalRoll { number: 1 }),
        (&[(7, 8, 9)], IllegalRoll { number: 1 }),
        (&[(u32::MAX, 0, 0)], IllegalRoll { number: 1 }),
        (&[(1, 2, 8), (2, 10, 10)], IllegalRoll { number: 2 }),
        (&[(1, 2, 8), (1, 9, 9), (1, 10, 10)], IllegalRoll { number: 3 }),
        (&[(1, 2, 9)], WrongMove { number: 1, landed: 2, ended: 8 }),
        (&[(1, 3, 8)], WrongMove { number: 1, landed: 2, ended: 8 }),
        (&[(4, 5, 5)], WrongMove { number: 1, landed: 5, ended: 1 }),
    ];
    for (route, error) in cases {
        assert_eq!(replay(&ROWS, route.iter().copied()), Err(error));
    }
}

#[test]
fn a_certificate_fails_if_any_distance_is_changed() {
    let right = [Some(0), None, Some(1), Some(1), None, Some(1), Some(1), Some(1), Some(2)];
    assert_eq!(certify(&ROWS, &right), Ok(()));
    assert_eq!(
        certify(&ROWS, &right[1..]),
        Err(OracleError::WrongLength { distances: 8, squares: 9 })
    );
    for index in 0..9 {
        for claim in [None, Some(0), Some(1), Some(2), Some(3), Some(u32::MAX)] {
            let mut claims = right;
            claims[index] = claim;
            assert_eq!(certify(&ROWS, &claims).is_ok(), claims == right, "{claims:?}");
        }
    }
}

#[test]
fn a_track_is_judged_from_either_start() {
    let on = Track::new(1, 7, []).unwrap();
    let off = Track::new(0, 7, [(1, 3)]).unwrap();
    assert_eq!((on.min_moves(), off.min_moves()), (Ok(Some(1)), Ok(Some(2))));
    assert_eq!(off.replay([(1, 1, 3), (4, 7, 7)]), Ok(()));
    assert!(on.replay([(1, 1, 3), (4, 7, 7)]).is_err());
    let distances = [None, Some(1), Some(1), Some(1), Some(1), Some(1), Some(2)];
    assert_eq!(off.certify(&distances), Ok(()));
    assert_eq!(on.certify(&distances), Err(OracleError::WrongDistance { square: 1 }));
    assert_eq!(Track::new(1, 10_000, []).unwrap().min_moves(), Ok(Some(1667)));
    let too_long = Track::new(1, 10_001, []).unwrap().min_moves();
    assert!(matches!(too_long, Err(OracleError::TooLong { squares: 10_001, .. })));
}

#[test]
fn invalid_tracks_are_refused() {
    for (start, squares, pairs) in [
        (2, 9, &[][..]),
        (0, 1, &[]),
        (0, 4096 * 4096 + 1, &[]),
        (1, 9, &[(1, 5)]),
        (0, 9, &[(0, 5)]),
        (0, 9, &[(9, 5)]),
        (0, 9, &[(5, 0)]),
        (0, 9, &[(5, 10)]),
        (0, 9, &[(5, 2), (5, 3)]),
    ] {
        let error = Track::new(start, squares, pairs.iter().copied()).err();
        assert_eq!(error, Some(OracleError::InvalidTrack), "{start} {squares} {pairs:?}");
    }
}
