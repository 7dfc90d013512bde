//! The moves in words, or what stops the player.

use std::fmt::{Formatter, Result};

use snl_core::{Board, Move};

use super::{Picture, Portal};

/// The most runs of reachable squares that are listed, and how many go on a line.
const MOST_RUNS: usize = 200;
const RUNS_A_LINE: usize = 8;

pub fn tell(picture: &Picture, f: &mut Formatter) -> Result {
    match &picture.reachable {
        Some(reachable) => dead_end(picture.board, reachable, f)?,
        None => moves(picture.board, &picture.route, f)?,
    }
    writeln!(f, "{}", picture.verdict)
}

fn moves(board: &Board, route: &[Move], f: &mut Formatter) -> Result {
    let width = route.len().to_string().len();
    for (number, step) in (1..).zip(route) {
        let (roll, landed, ended) = (step.roll(), step.landed(), step.ended());
        write!(f, "{number:>width$}. From {}, roll {roll}, land", landed - roll)?;
        if board.portal(landed).is_none() {
            writeln!(f, " and end on {ended}.")?;
            continue;
        }
        writeln!(
            f,
            " on {landed}, ride the {}, end on {ended}.",
            Portal::between(landed, ended).name()
        )?;
        if let Some(next) = board.portal(ended).filter(|_| ended != landed) {
            let name = Portal::between(ended, next).name();
            let why = "a move rides only once";
            writeln!(f, "{:width$}  The {name} from {ended} to {next} is not ridden: {why}.", "")?;
        }
    }
    if route.is_empty() { Ok(()) } else { writeln!(f) }
}

fn dead_end(board: &Board, reachable: &[u32], f: &mut Formatter) -> Result {
    write!(f, "The player can reach only these squares:")?;
    let mut runs = reachable.chunk_by(|low, high| low + 1 == *high);
    for (index, run) in runs.by_ref().take(MOST_RUNS).enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(f, "{comma}{}{}", if index % RUNS_A_LINE == 0 { "\n  " } else { " " }, run[0])?;
        if let [_, .., last] = run {
            write!(f, "-{last}")?;
        }
    }
    match runs.map(<[u32]>::len).sum() {
        0usize => writeln!(f)?,
        more => writeln!(f, " and {more} more")?,
    }

    // A plain square or a ladder within a roll of the furthest square would be further still.
    let furthest = reachable.last().copied().unwrap_or(1);
    writeln!(f, "The furthest is {furthest}, and every roll from there lands on a snake:")?;
    let wall = (1..=6).filter_map(|roll| board.play(furthest, roll));
    let wall: Vec<String> =
        wall.map(|step| format!("{} to {}", step.landed(), step.ended())).collect();
    writeln!(f, "  {}", wall.join(", "))?;
    writeln!(f, "No ladder that the player can land on crosses that wall.\n")
}
