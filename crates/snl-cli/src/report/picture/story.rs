//! The moves in words, or what stops the player.

use std::fmt::{Formatter, Result, Write};

use snl_core::{Move, Track};

use super::{Picture, PortalKind};

/// The most runs of reachable squares that are listed, and how many go on a line.
const MOST_RUNS: usize = 200;
const RUNS_PER_LINE: usize = 8;

pub fn tell(picture: &Picture, f: &mut Formatter) -> Result {
    if let (Some(reachable), Some(furthest)) = (&picture.reachable, picture.furthest()) {
        dead_end(picture.track, reachable, furthest, f)?;
    } else if !picture.route.is_empty() {
        list_moves(picture.track, &picture.route, f)?;
        writeln!(f)?;
    }
    writeln!(f, "{}", picture.verdict)
}

pub fn list_moves(track: &Track, route: &[Move], out: &mut impl Write) -> Result {
    let width = route.len().to_string().len();
    for (number, step) in (1..).zip(route) {
        let (landed, ended) = (step.landed(), step.ended());
        match step.started() {
            0 => write!(out, "{number:>width$}. From off the board")?,
            square => write!(out, "{number:>width$}. From {square}")?,
        }
        if track.portal(landed).is_none() {
            writeln!(out, ", roll {}, land and end on {ended}.", step.roll())?;
            continue;
        }
        let ridden = PortalKind::between(landed, ended).name();
        writeln!(
            out,
            ", roll {}, land on {landed}, ride the {ridden}, end on {ended}.",
            step.roll()
        )?;
        if let Some(next) = track.portal(ended).filter(|_| ended != landed) {
            let name = PortalKind::between(ended, next).name();
            let why = "a move rides only once";
            writeln!(
                out,
                "{:width$}  The {name} from {ended} to {next} is not ridden: {why}.",
                ""
            )?;
        }
    }
    Ok(())
}

/// Sorted squares as "1-4" and "9", and then how many more there are past `most` of those.
pub fn runs(squares: &[u32], most: usize) -> Vec<String> {
    let mut runs = squares.chunk_by(|low, high| low + 1 == *high);
    let name = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let mut names: Vec<String> = runs.by_ref().take(most).map(name).collect();
    let more: usize = runs.map(<[u32]>::len).sum();
    if more > 0 {
        names.push(format!("and {more} more"));
    }
    names
}

fn dead_end(track: &Track, reachable: &[u32], furthest: u32, f: &mut Formatter) -> Result {
    let runs = runs(reachable, MOST_RUNS);
    let lines: Vec<String> = runs.chunks(RUNS_PER_LINE).map(|line| line.join(", ")).collect();
    writeln!(f, "The player can reach only these squares:\n  {}", lines.join(",\n  "))?;

    // A plain square or a ladder within a roll of the furthest square would be further still.
    writeln!(f, "The furthest is {furthest}, and every roll from there lands on a snake:")?;
    let wall = (1..=6).filter_map(|roll| track.play(furthest, roll));
    let wall: Vec<String> =
        wall.map(|step| format!("{} to {}", step.landed(), step.ended())).collect();
    writeln!(f, "  {}", wall.join(", "))?;
    writeln!(f, "No ladder that the player can land on crosses that wall.\n")
}
