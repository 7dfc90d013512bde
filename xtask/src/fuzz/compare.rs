//! Everything that must agree on one board.

use std::fmt::Display;
use std::panic::catch_unwind;

use snl_core::{Board, Move, Track};
use snl_oracle::{MAX_SIDE, Mistake, OracleError, certify, min_moves, replay};

use super::cases::Cut;

/// The board's answer, or a sentence on who disagrees. A `mistake` answers in the core's place.
pub fn compare(
    board: &Board,
    cut: Option<Cut>,
    mistake: Option<&Mistake>,
) -> Result<Option<u32>, String> {
    let compare = || {
        if let Some(track) = cut.map(|cut| cut.of(board)) {
            compare_on_track(&track)
                .map_err(|problem| format!("On its track of {track}. {problem}"))?;
        }
        compare_on_board(board, mistake)
    };
    catch_unwind(compare).unwrap_or_else(|_| Err("A solver panics.".to_owned()))
}

fn compare_on_board(board: &Board, mistake: Option<&Mistake>) -> Result<Option<u32>, String> {
    let rows = board.to_rows();
    let right = compare_searches(
        board.track(),
        |distances| certify(&rows, distances),
        |route| replay(&rows, route),
    )?;
    if board.side() <= MAX_SIDE {
        agrees(right, "the oracle", min_moves(&rows).map(as_answer))?;
    }
    match mistake {
        Some(mistake) => agrees(right, mistake.name(), mistake.answer(&rows))?,
        None => agrees(right, "snakes_and_ladders", snl_core::snakes_and_ladders(&rows))?,
    }
    Ok(right)
}

fn compare_on_track(track: &Track) -> Result<(), String> {
    let oracle = snl_oracle::Track::new(track.start(), track.goal(), track.portals())
        .map_err(|error| error.to_string())?;
    let right = compare_searches(
        track,
        |distances| oracle.certify(distances),
        |route| oracle.replay(route),
    )?;
    if track.goal() as usize <= MAX_SIDE * MAX_SIDE {
        agrees(right, "the oracle", oracle.min_moves().map(as_answer))?;
    }
    Ok(())
}

/// The certified answer, if the route and both searches have it.
fn compare_searches(
    track: &Track,
    certify: impl Fn(&[Option<u32>]) -> Result<(), OracleError>,
    replay: impl Fn(Vec<(u32, u32, u32)>) -> Result<(), OracleError>,
) -> Result<Option<u32>, String> {
    let distances = track.distances();
    certify(&distances).map_err(|error| format!("The distances are wrong: {error}."))?;
    let right = distances[distances.len() - 1];
    let route = track.shortest_route();
    if let Some(route) = &route {
        let moves = route.iter().map(|step: &Move| (step.roll(), step.landed(), step.ended()));
        replay(moves.collect()).map_err(|error| format!("The route is wrong: {error}."))?;
    }
    for (search, answer) in [
        ("the plain search", route.map(|route| route.len() as u32)),
        ("the tuned search", track.min_moves()),
    ] {
        agrees(right, search, Ok::<i32, OracleError>(as_answer(answer)))?;
    }
    Ok(right)
}

fn agrees(
    right: Option<u32>,
    solver: &str,
    answer: Result<i32, impl Display>,
) -> Result<(), String> {
    match answer {
        Ok(answer) if answer == as_answer(right) => Ok(()),
        Ok(answer) => {
            Err(format!("The answer is {}, but {solver} gives {answer}.", as_answer(right)))
        }
        Err(error) => Err(format!("The board is valid, but {solver} says: {error}.")),
    }
}

fn as_answer(moves: Option<u32>) -> i32 {
    moves.map_or(-1, |moves| moves as i32)
}
