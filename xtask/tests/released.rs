//! Uses every released public item of the libraries as a dependent crate would, so that a break
//! fails the build. Add to it with each release, and change nothing that is here.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};

use snl_core::{Board, BoardError, Move};
use snl_gen::{Family, GenError, Generator};
use snl_oracle::{Mistake, OracleError};

const ROWS: [[i32; 2]; 2] = [[-1, -1], [-1, 3]];

fn is_plain_data<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_value<T: Clone + Eq + Hash>() {}
fn is_error<T: Error + Clone + PartialEq>() {}
fn is_copy<T: Copy + PartialEq>() {}
fn is_eq<T: Eq>() {}

/// Each compiles only if its types have those traits.
#[used]
static TRAITS: &[fn()] = &[
    is_plain_data::<(Board, BoardError, Move, Family, GenError, Generator, Mistake, OracleError)>,
    is_value::<(Board, Move)>,
    is_copy::<(Move, Family)>,
    is_error::<BoardError>,
    is_error::<GenError>,
    is_error::<OracleError>,
    is_eq::<(BoardError, OracleError)>,
];

#[test]
fn the_core_is_as_released() {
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
fn the_errors_can_be_made_as_released() {
    let (row, column, side, number) = (0usize, 1usize, 2usize, 1usize);
    let (square, goal, value) = (3u32, 4u32, 9i64);
    let errors: [&dyn Error; 20] = [
        &BoardError::Empty,
        &BoardError::TooSmall { side },
        &BoardError::TooLarge { side },
        &BoardError::NotSquare { rows: side, columns: column },
        &BoardError::Ragged { row, length: column, side },
        &BoardError::OutOfRange { row, column, square, value, goal },
        &BoardError::PortalOnStart { row, column, square, value },
        &BoardError::PortalOnGoal { row, column, square, value },
        &BoardError::NoSuchSquare { square, goal },
        &BoardError::SecondPortal { row, column, square, value },
        &GenError::Sides { first: side, last: side },
        &GenError::Density(2.0f64),
        &GenError::NoRoom { family: Family::Long, side },
        &OracleError::InvalidBoard,
        &OracleError::TooLarge { side },
        &OracleError::IllegalRoll { number },
        &OracleError::WrongMove { number, landed: side, ended: side },
        &OracleError::Unfinished { square: side },
        &OracleError::WrongLength { distances: side, squares: side },
        &OracleError::WrongDistance { square: side },
    ];
    let messages: std::collections::HashSet<String> =
        errors.iter().map(ToString::to_string).collect();
    assert_eq!(messages.len(), errors.len());
}

#[test]
fn the_generators_are_as_released() {
    let named: &'static [Family] = Family::NAMED;
    let released = [
        Family::Uniform { density: None::<f64> },
        Family::Classic { snakes: None::<u32>, ladders: None::<u32> },
        Family::Hops,
        Family::Chains,
        Family::NeedsSnake,
        Family::Impossible,
        Family::Long,
        Family::Mixed,
    ];
    assert_eq!(named[..released.len()], released);
    let name: fn(Family) -> &'static str = Family::name;
    assert_eq!(name(Family::Moves(2u32)), "moves");

    type Made = Result<Generator, GenError>;
    let new: fn(Family, RangeInclusive<usize>, u64) -> Made = Generator::new;
    let board: fn(&Generator, u64) -> Board = Generator::board;
    let drawn = board(&Generator::clone(&new(Family::Moves(2), 5..=5, 1).unwrap()), 0);
    let small: Board =
        snl_gen::shrink(drawn, usize::MAX, |board: &Board| board.min_moves() == Some(2));
    assert_eq!(small.side(), 3);
    let small_board: fn(u64) -> Option<Board> = snl_gen::small_board;
    assert!(small_board(snl_gen::SMALL_BOARDS - 1).is_some());
}

#[test]
fn the_oracle_is_as_released() {
    let side: usize = snl_oracle::MAX_SIDE;
    let answer: Result<Option<u32>, OracleError> = snl_oracle::min_moves(&ROWS);
    let replayed: Result<(), OracleError> = snl_oracle::replay(&ROWS, [(3u32, 4u32, 4u32)]);
    let certified: Result<(), OracleError> =
        snl_oracle::certify(&ROWS, &[Some(0u32), None, Some(1), Some(1)]);
    assert_eq!((side, answer, replayed, certified), (100, Ok(Some(1)), Ok(()), Ok(())));

    let all: &'static [Mistake] = Mistake::all();
    let chains: &'static Mistake = Mistake::named("chains").unwrap();
    let texts: [fn(&Mistake) -> &'static str; 3] = [Mistake::name, Mistake::fault, Mistake::fix];
    assert_eq!(texts.map(|text| text(&all[0])), texts.map(|text| text(chains)));
    let one: Result<i32, OracleError> = chains.answer(&ROWS);
    let each: Result<Vec<i32>, OracleError> = chains.answers(&ROWS);
    assert_eq!((one, each), (Ok(1), Ok(vec![1; 4])));
}

#[test]
fn the_second_releases_core_is_as_released() {
    use snl_core::{Track, TrackError};

    is_plain_data::<Track>();
    is_plain_data::<TrackError>();
    is_value::<Track>();
    is_error::<TrackError>();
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
fn the_second_releases_generators_and_oracle_are_as_released() {
    use snl_gen::{Judge, ParseFamilyError, Violation};

    is_plain_data::<Violation>();
    is_error::<Violation>();
    is_error::<ParseFamilyError>();
    is_value::<Judge>();
    is_copy::<Judge>();
    let judges = [Judge::LeetCode, Judge::Baekjoon, Judge::HackerRank];
    assert_eq!(judges.map(|judge| judge.to_string()), ["leetcode", "baekjoon", "hackerrank"]);
    let sides: RangeInclusive<usize> = Judge::Baekjoon.sides();
    let suite: Vec<(&'static str, Board)> = Judge::LeetCode.suite();
    let violations: Vec<Violation> = Judge::Baekjoon.violations(&suite[0].1);
    assert_eq!((sides, violations.len()), (10..=10, 1));
    assert!(
        Judge::HackerRank.trials(1u64).take(1).all(|board: Board| Judge::HackerRank.allows(&board))
    );

    let parsed: Result<Family, ParseFamilyError> = "periodic".parse();
    assert_eq!((parsed, Family::Winding.to_string()), (Ok(Family::Periodic), "winding".to_owned()));
    let classic: Family = Family::classic_moves(7u32, Some(2u32), None);
    assert!(matches!(
        classic,
        Family::ClassicMoves { moves: 7, snakes: Some(2), ladders: None, .. }
    ));
    let for_judge: fn(Judge, Family, u64) -> Result<Generator, GenError> = Generator::for_judge;
    let board: Board = for_judge(Judge::Baekjoon, classic, 1).unwrap().boards().next().unwrap();
    let refused = for_judge(Judge::Baekjoon, Family::Hops, 1);
    assert!(matches!(refused, Err(GenError::NotForJudge { judge: Judge::Baekjoon, .. })));
    assert_eq!(snl_gen::try_shrink(board, 1usize, |_: &Board| Err("stop")), Err("stop"));

    is_plain_data::<snl_oracle::Track>();
    let track: snl_oracle::Track = snl_oracle::Track::new(1u32, 2u32, [(0u32, 0u32); 0]).unwrap();
    let answer: Result<Option<u32>, OracleError> = snl_oracle::Track::clone(&track).min_moves();
    let checks: [Result<(), OracleError>; 2] =
        [track.replay([(1u32, 2u32, 2u32)]), track.certify(&[Some(0u32), Some(1)])];
    assert_eq!((answer, checks), (Ok(Some(1)), [Ok(()), Ok(())]));
    assert!(matches!(snl_oracle::Track::new(2, 9, []), Err(OracleError::InvalidTrack)));
}

#[test]
fn the_third_release_is_as_released() {
    use snl_core::Track;
    use snl_gen::{Judge, Portal};
    use snl_oracle::{WrongGame, WrongRule};

    let board = Board::from_rows(&ROWS).unwrap();
    let of_board: fn(&Board) -> Vec<Option<u32>> = Board::moves_to_goal;
    let of_track: fn(&Track) -> Vec<Option<u32>> = Track::moves_to_goal;
    assert_eq!(of_board(&board), [Some(1), Some(1), Some(1), Some(0)]);
    assert_eq!(of_track(board.track()), of_board(&board));

    let portals: Vec<Portal> = board.portals().collect();
    let needs_snake: fn(&Board) -> bool = snl_gen::needs_snake;
    let shuffled: fn(RangeInclusive<u32>, u64, u64) -> Option<u32> = snl_gen::shuffled_moves;
    assert_eq!((portals, needs_snake(&board)), (vec![(2u32, 3u32)], false));
    assert_eq!(shuffled(5..=5, 1, 0), Some(5));
    type Made = Result<Generator, GenError>;
    let on_sides: fn(Judge, Family, RangeInclusive<usize>, u64) -> Made =
        Generator::for_judge_on_sides;
    let drawn = on_sides(Judge::GeeksforGeeks, Family::Mixed, 20..=50, 1).unwrap().board(0);
    assert_eq!((drawn.side(), Judge::GeeksforGeeks.to_string()), (20, "geeksforgeeks".to_owned()));

    is_plain_data::<WrongRule>();
    is_plain_data::<WrongGame>();
    let all: &'static [WrongRule] = WrongRule::all();
    let short_die: &'static WrongRule = &all[0];
    let texts: [fn(&WrongRule) -> &'static str; 2] = [WrongRule::name, WrongRule::text];
    assert_eq!(texts.map(|text| text(short_die)), ["die", "plays with a die of 1 to 5"]);
    let mistake: Option<&'static Mistake> = short_die.mistake();
    let cell: Option<(usize, usize)> = short_die.cell_of(2usize, 1usize);
    assert_eq!((mistake.map(Mistake::name), cell), (Some("five-sided-die"), None));
    let ways: Vec<WrongGame> = WrongGame::ways(&[short_die]);
    let rules: &[&'static WrongRule] = ways[0].rules();
    let right: WrongGame = WrongGame::clone(&ways[0]).without(short_die);
    let answer: Result<i32, OracleError> = right.answer(&ROWS);
    assert_eq!((rules, answer, WrongGame::NO_COUNT), (&[short_die][..], Ok(1), i32::MAX));
}
