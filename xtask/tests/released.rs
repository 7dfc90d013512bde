//! Uses the libraries as their docs show them, so that a break fails the build. That means all of
//! `snl-core`'s reference, and the front pages of the other two.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use snl_core::{Board, BoardError, Move, Track, TrackError};
use snl_gen::{Family, Generator, Judge};
use snl_oracle::{Mistake, WrongGame, WrongRule};

const ROWS: [[i32; 2]; 2] = [[-1, -1], [-1, 3]];

fn is_plain_data<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_value<T: Clone + Eq + Hash>() {}
fn is_error<T: Error + Clone + Eq>() {}
fn is_copy<T: Copy>() {}

/// Each compiles only if its types have those traits.
#[used]
static TRAITS: &[fn()] = &[
    is_plain_data::<(Board, BoardError, Move, Track, TrackError)>,
    is_value::<(Board, Move, Track)>,
    is_copy::<Move>,
    is_error::<BoardError>,
    is_error::<TrackError>,
];

#[test]
fn the_cores_boards_are_as_documented() {
    let sides: [usize; 2] = [snl_core::MIN_SIDE, snl_core::MAX_SIDE];
    assert_eq!(sides, [2, 4096]);
    let answer: Result<i32, BoardError> =
        snl_core::snakes_and_ladders(&[vec![-1, -1], vec![-1, 3]]);
    let violations: Vec<BoardError> = snl_core::violations(&ROWS).collect();
    assert_eq!((answer, violations), (Ok(1), vec![]));
    let cell_of: fn(usize, u32) -> Option<(usize, usize)> = snl_core::cell_of;
    let square_of: fn(usize, usize, usize) -> Option<u32> = snl_core::square_of;
    assert_eq!((cell_of(2, 2), square_of(2, 1, 1)), (Some((1, 1)), Some(2)));

    let built: Result<Board, BoardError> = Board::from_portals(2usize, [(2u32, 3u32)]);
    assert_eq!(built, Board::from_rows(&ROWS));
    let board = built.unwrap();
    let side: fn(&Board) -> usize = Board::side;
    let goal: fn(&Board) -> u32 = Board::goal;
    let portal: fn(&Board, u32) -> Option<u32> = Board::portal;
    let to_rows: fn(&Board) -> Vec<Vec<i32>> = Board::to_rows;
    let portals: Vec<(u32, u32)> = Board::portals(&board).collect();
    assert_eq!(
        (side(&board), goal(&board), portal(&board, 2), portals),
        (2, 4, Some(3), vec![(2, 3)])
    );
    assert_eq!(to_rows(&board), ROWS);

    let min_moves: fn(&Board) -> Option<u32> = Board::min_moves;
    let distances: fn(&Board) -> Vec<Option<u32>> = Board::distances;
    let route: fn(&Board) -> Option<Vec<Move>> = Board::shortest_route;
    let play: fn(&Board, u32, u32) -> Option<Move> = Board::play;
    let parts: [fn(Move) -> u32; 3] = [Move::roll, Move::landed, Move::ended];
    assert_eq!((min_moves(&board), distances(&board).len()), (Some(1), 4));
    assert_eq!(route(&board), Some(vec![play(&board, 1, 3).unwrap()]));
    assert_eq!(parts.map(|part| part(play(&board, 1, 1).unwrap())), [1, 2, 3]);
}

#[test]
fn the_cores_errors_can_be_made_as_documented() {
    let (row, column, side) = (0usize, 1usize, 2usize);
    let (square, goal, value) = (3u32, 4u32, 9i64);
    let errors = [
        BoardError::Empty,
        BoardError::TooSmall { side },
        BoardError::TooLarge { side },
        BoardError::NotSquare { rows: side, columns: column },
        BoardError::Ragged { row, length: column, side },
        BoardError::OutOfRange { row, column, square, value, goal },
        BoardError::PortalOnStart { row, column, square, value },
        BoardError::PortalOnGoal { row, column, square, value },
        BoardError::NoSuchSquare { square, goal },
        BoardError::SecondPortal { row, column, square, value },
    ];
    let messages: HashSet<String> = errors.iter().map(ToString::to_string).collect();
    assert_eq!(messages.len(), errors.len());
}

#[test]
fn the_cores_tracks_are_as_documented() {
    let limits: [u32; 2] = [snl_core::MIN_SQUARES, snl_core::MAX_SQUARES];
    assert_eq!(limits, [2, 4096 * 4096]);
    let track: Track = Track::off_board(7, [(1u32, 6u32)]).unwrap();
    let ends: [fn(&Track) -> u32; 2] = [Track::start, Track::goal];
    assert_eq!(ends.map(|end| end(&track)), [0, 7]);
    let numbers: [Option<u32>; 2] = [track.min_moves(), track.portal(1)];
    assert_eq!(
        (numbers, track.portals().collect::<Vec<(u32, u32)>>()),
        ([Some(2), Some(6)], vec![(1, 6)])
    );
    let distances: Vec<Option<u32>> = track.distances();
    let routes: [Option<Vec<Move>>; 2] = [track.shortest_route(), track.shortest_route_from(0)];
    let first: Move = track.play(0, 1).unwrap();
    assert_eq!((distances[5], &routes[0], first.started()), (Some(1), &routes[1], 0));
    assert_eq!(track.to_string(), "7 squares, starting off the board: 1→6");

    let error =
        |squares: u32, pairs: &[(u32, u32)]| Track::new(squares, pairs.to_vec()).unwrap_err();
    assert!(matches!(error(1, &[]), TrackError::Length { squares: 1, .. }));
    assert!(matches!(error(9, &[(2, 10)]), TrackError::OffTrack { from: 2, to: 10, goal: 9, .. }));
    assert!(matches!(error(9, &[(1, 2)]), TrackError::PortalOnStart { from: 1, to: 2, .. }));
    assert!(matches!(error(9, &[(9, 2)]), TrackError::PortalOnGoal { from: 9, to: 2, .. }));
    assert!(matches!(error(9, &[(2, 3), (2, 4)]), TrackError::SecondPortal { from: 2, to: 4, .. }));

    let board = Board::from_rows(&ROWS).unwrap();
    let borrowed: &Track = board.track();
    assert_eq!(board.shortest_route_from(1), borrowed.shortest_route());
    assert_eq!(Track::from(board.clone()), *borrowed);
}

#[test]
fn a_board_and_its_track_serve_a_search_alike() {
    let board = Board::from_rows(&ROWS).unwrap();
    let track: &Track = board.as_ref();
    let to_goal: [Vec<Option<u32>>; 2] = [board.moves_to_goal(), track.moves_to_goal()];
    assert_eq!(to_goal, [[Some(1), Some(1), Some(1), Some(0)]; 2]);

    let start: u32 = board.start();
    let moves: Vec<Move> = board.moves_from(start).collect();
    assert_eq!(moves.iter().map(|step| step.ended()).collect::<Vec<u32>>(), [3, 3, 4]);
    assert!(track.as_ref().moves_from(start).eq(moves));
    assert!(board.portals().clone().eq(track.portals().clone()));
}

#[test]
fn the_generators_are_as_their_front_page_shows() {
    let drawn: Board = Generator::new(Family::Moves(2), 5..=5, 1).unwrap().board(0);
    let small: Board = snl_gen::shrink(drawn, usize::MAX, |board| board.min_moves() == Some(2));
    assert_eq!(small.side(), 3);
    assert_eq!(snl_gen::small_board(0).map(|board| board.side()), Some(2));

    let suite: Vec<(&'static str, Board)> = Judge::Baekjoon.suite();
    assert!(suite.iter().all(|(_, board)| Judge::Baekjoon.allows(board)));
    assert_eq!(Judge::Baekjoon.violations(&small).len(), 1);
}

#[test]
fn the_oracle_is_as_its_front_page_shows() {
    assert_eq!(snl_oracle::min_moves(&ROWS), Ok(Some(1u32)));
    assert_eq!(snl_oracle::replay(&ROWS, [(3u32, 4u32, 4u32)]), Ok(()));
    assert_eq!(snl_oracle::certify(&ROWS, &[Some(0u32), None, Some(1), Some(1)]), Ok(()));

    let track = snl_oracle::Track::new(1u32, 2u32, []).unwrap();
    assert_eq!(track.min_moves(), Ok(Some(1u32)));
    assert_eq!(track.replay([(1u32, 2u32, 2u32)]), Ok(()));
    assert_eq!(track.certify(&[Some(0u32), Some(1)]), Ok(()));

    assert_eq!(Mistake::named("chains").unwrap().answer(&ROWS), Ok(1i32));
    let games: Vec<WrongGame> = WrongGame::ways(&[&WrongRule::all()[0]]);
    assert_eq!(games[0].answer(&ROWS), Ok(1i32));
}
