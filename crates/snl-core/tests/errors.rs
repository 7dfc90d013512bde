//! Each way to be invalid has its own error.

use snl_core::{Board, BoardError, cell_of, snakes_and_ladders, square_of, violations};

fn error(rows: &[&[i32]]) -> BoardError {
    Board::from_rows(rows).unwrap_err()
}

#[test]
fn each_wrong_shape_has_its_own_error() {
    assert_eq!(error(&[]), BoardError::Empty);
    assert_eq!(error(&[&[-1]]), BoardError::TooSmall { side: 1 });
    assert_eq!(error(&[&[]]), BoardError::NotSquare { rows: 1, columns: 0 });
    assert_eq!(error(&[&[-1; 3], &[-1; 3]]), BoardError::NotSquare { rows: 2, columns: 3 });
    assert_eq!(error(&[&[-1; 2], &[-1]]), BoardError::Ragged { row: 1, length: 1, side: 2 });
    assert_eq!(error(&[&[-1; 4097][..]; 4097]), BoardError::TooLarge { side: 4097 });
}

#[test]
fn a_value_out_of_range_is_named_with_its_cell() {
    for value in [0, -2, 5, i32::MIN, i32::MAX] {
        assert_eq!(
            error(&[&[-1, value], &[-1, -1]]),
            BoardError::OutOfRange { row: 0, column: 1, square: 3, value: value.into(), goal: 4 }
        );
    }
}

#[test]
fn the_first_and_last_squares_take_no_portal() {
    let start = BoardError::PortalOnStart { row: 1, column: 0, square: 1, value: 2 };
    let goal = BoardError::PortalOnGoal { row: 0, column: 0, square: 4, value: 3 };
    assert_eq!(error(&[&[-1, -1], &[2, -1]]), start);
    assert_eq!(error(&[&[3, -1], &[-1, -1]]), goal);
    assert_eq!(Board::from_portals(2, [(1, 2)]), Err(start));
    assert_eq!(Board::from_portals(2, [(4, 3)]), Err(goal));
}

#[test]
fn pairs_must_start_on_different_squares_of_the_board() {
    let from = |side, portals: &[(u32, u32)]| Board::from_portals(side, portals.to_vec());
    assert_eq!(from(usize::MAX, &[]), Err(BoardError::TooLarge { side: usize::MAX }));
    assert_eq!(from(0, &[]), Err(BoardError::TooSmall { side: 0 }));
    assert_eq!(from(2, &[(0, 2)]), Err(BoardError::NoSuchSquare { square: 0, goal: 4 }));
    assert_eq!(from(3, &[(10, 2)]), Err(BoardError::NoSuchSquare { square: 10, goal: 9 }));
    assert!(matches!(from(2, &[(2, u32::MAX)]), Err(BoardError::OutOfRange { square: 2, .. })));
    assert_eq!(
        from(2, &[(2, 3), (2, 4)]),
        Err(BoardError::SecondPortal { row: 1, column: 1, square: 2, value: 4 })
    );
}

#[test]
fn every_violation_is_listed_from_the_top() {
    let found: Vec<_> = violations(&[vec![0, -1, 1], vec![-1], vec![-1, 10, -1]]).collect();
    assert_eq!(
        found.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "board[0][0] (square 7) is 0, but must be -1 or from 1 to 9",
            "board[0][2] (square 9) is 1, but must be -1: no portal starts on the last square",
            "row board[1] has length 1, but 3 rows need 3 cells each",
            "board[2][1] (square 2) is 10, but must be -1 or from 1 to 9",
        ]
    );
}

#[test]
fn what_is_off_the_board_is_none() {
    let board = Board::from_portals(3, [(2, 9)]).unwrap();
    for (from, roll) in [(0, 1), (1, 0), (1, 7), (4, 6), (u32::MAX, 1), (1, u32::MAX)] {
        assert_eq!(board.play(from, roll), None);
    }
    assert_eq!([0, 10, u32::MAX].map(|square| board.portal(square)), [None; 3]);
    for (side, square) in [(3, 0), (3, 10), (0, 1), (1, 1), (usize::MAX, 1)] {
        assert_eq!(cell_of(side, square), None);
    }
    for (side, row, column) in [(3, 3, 0), (3, 0, 3), (1, 0, 0), (usize::MAX, 0, 0)] {
        assert_eq!(square_of(side, row, column), None);
    }
}

#[test]
fn debug_shows_the_side_and_portals() {
    let board = Board::from_portals(3, [(2, 9)]).unwrap();
    assert_eq!(format!("{board:?}"), "Board { side: 3, portals: [(2, 9)] }");
}

#[test]
fn a_bad_cell_is_found_however_the_walk_ends() {
    let wall: Vec<(u32, u32)> = (3..9).map(|from| (from, 1)).collect();
    for (side, portals) in [20, 21, 40]
        .into_iter()
        .flat_map(|side| [(side, &[][..]), (side, &wall), (side, &[(3, 99)])])
    {
        let goal = (side * side) as u32;
        for (square, value) in
            [(1, 2), (2, 0), (22, -2), (200, i32::MAX), (goal - 1, goal as i32 + 1), (goal, 2)]
        {
            let mut rows = Board::from_portals(side, portals.to_vec()).unwrap().to_rows();
            let (row, column) = cell_of(side, square).unwrap();
            rows[row][column] = value;
            assert_eq!(snakes_and_ladders(&rows), Err(violations(&rows).next().unwrap()));
            rows[row].remove(column);
            assert_eq!(
                snakes_and_ladders(&rows),
                Err(BoardError::Ragged { row, length: side - 1, side })
            );
        }
    }
}

#[test]
fn a_small_matrix_gets_the_same_errors_without_a_board() {
    for side in 2..=21 {
        let goal = (side * side) as u32;
        for (square, value) in [(1, 2), (goal, 2), (2, 0), (goal - 1, goal as i32 + 1)] {
            let mut rows = vec![vec![-1; side]; side];
            let (row, column) = cell_of(side, square).unwrap();
            rows[row][column] = value;
            assert_eq!(snakes_and_ladders(&rows), Err(Board::from_rows(&rows).unwrap_err()));
        }
    }
}

#[test]
fn a_ladder_on_the_first_square_points_to_the_track_that_allows_it() {
    let error = Board::from_portals(10, [(1, 38)]).unwrap_err();
    assert!(error.to_string().contains("`Track::off_board`"), "{error}");
}
