//! Everything that must agree on one board.

use std::panic::catch_unwind;

use snl_core::Board;
use snl_oracle::{MAX_SIDE, Mistake, certify, min_moves, replay};

/// The answer, or a sentence on who disagrees. A `mistake` answers in the core's place.
pub fn judge(board: &Board, mistake: Option<&Mistake>) -> Result<Option<u32>, String> {
    catch_unwind(|| compare(board, mistake)).unwrap_or_else(|_| Err("A solver panics.".to_owned()))
}

fn compare(board: &Board, mistake: Option<&Mistake>) -> Result<Option<u32>, String> {
    let rows = board.to_rows();
    let distances = board.distances();
    certify(&rows, &distances).map_err(|error| format!("The distances are wrong: {error}."))?;
    let certified = distances[distances.len() - 1];
    let route = board.shortest_route();
    if let Some(route) = &route {
        let moves = route.iter().map(|step| (step.roll(), step.landed(), step.ended()));
        replay(&rows, moves).map_err(|error| format!("The route is wrong: {error}."))?;
    }

    let as_judged = |moves: Option<u32>| moves.map_or(-1, |moves| moves as i32);
    let right = as_judged(certified);
    let agrees = |solver: &str, answer: Result<i32, String>| match answer {
        Ok(answer) if answer == right => Ok(()),
        Ok(answer) => Err(format!("The answer is {right}, but {solver} gives {answer}.")),
        Err(error) => Err(format!("The board is valid, but {solver} says: {error}.")),
    };
    if board.side() <= MAX_SIDE {
        agrees("the oracle", min_moves(&rows).map(as_judged).map_err(|e| e.to_string()))?;
    }
    agrees("the plain search", Ok(as_judged(route.map(|route| route.len() as u32))))?;
    match mistake {
        Some(mistake) => agrees(mistake.name(), mistake.answer(&rows).map_err(|e| e.to_string())),
        None => {
            let answer = snl_core::snakes_and_ladders(&rows);
            agrees("the tuned search", answer.map_err(|e| e.to_string()))
        }
    }?;
    Ok(certified)
}
