use std::path::PathBuf;

use snl_core::{Board, Move};

use super::Finding;
use crate::error::{Error, Result};
use crate::formats::Reader;
use crate::output::{Output, write_whole};
use crate::report::picture::{MAX_DRAWN_SIDE, Picture};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A file of boards [default: standard input]
    file: Option<PathBuf>,
    /// Play your own rolls, such as 1,2,6, and say whether they are a shortest win
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_parser = roll)]
    rolls: Option<Vec<i64>>,
    /// Also write the picture as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    reader: Reader,
}

fn roll(text: &str) -> Result<i64, &'static str> {
    text.trim().parse().map_err(|_| "give whole numbers with commas between them, such as 1,2,6")
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let needs_one_board = args.rolls.is_some() || args.svg.is_some();
    let (mut only, mut gap): (Option<Board>, &str) = (None, "");
    args.reader.matrices(args.file.as_slice(), Some(output), |matrix| {
        let board = matrix.board()?;
        if !needs_one_board {
            let before = std::mem::replace(&mut gap, "\n");
            return output.show(format_args!("{before}{}", Picture::of_answer(&board)));
        }
        match only.replace(board) {
            Some(_) => Err(matrix.error("this is a second board, but --rolls and --svg take one")),
            None => Ok(()),
        }
    })?;
    let Some(board) = only else { return Ok(Finding::Fine) };

    let (picture, fine) = match &args.rolls {
        Some(rolls) => play(&board, rolls),
        None => (Picture::of_answer(&board), true),
    };
    let report = output.show(&picture);
    if let Some(path) = &args.svg {
        let limit =
            || Error::new(format!("no SVG was written: it takes sides up to {MAX_DRAWN_SIDE}"));
        write_whole(path, &picture.svg().ok_or_else(limit)?)?;
    }
    Finding::reported(report, fine)
}

/// The picture of the user's rolls, and whether they are a shortest win.
fn play<'a>(board: &'a Board, rolls: &[i64]) -> (Picture<'a>, bool) {
    let (goal, mut square, mut route) = (board.goal(), 1, Vec::<Move>::new());
    for &roll in rolls {
        let Some(step) = u32::try_from(roll).ok().and_then(|roll| board.play(square, roll)) else {
            break;
        };
        square = step.ended();
        route.push(step);
    }
    let (played, fewest) = (route.len() as u32, board.min_moves());
    let answer = match fewest {
        Some(fewest) => format!("The answer is {fewest}."),
        None => "The answer is -1: no rolls win.".to_owned(),
    };
    let fine = route.len() == rolls.len() && square == goal && fewest == Some(played);
    let verdict = match (rolls.get(route.len()), fewest) {
        (Some(roll), _) => {
            let why = match roll {
                _ if square == goal => "the game is already won".to_owned(),
                1..=6 => format!("a {roll} from square {square} passes {goal}"),
                _ => format!("a die has no {roll}"),
            };
            format!("Roll {} is illegal: {why}. {answer}", played + 1)
        }
        _ if fine => format!("These rolls are a shortest win. {answer}"),
        (None, Some(fewest)) if square == goal => {
            let wasted = counted(played - fewest, "move");
            format!("These rolls win in {played}, and waste {wasted}. {answer}")
        }
        (None, _) => format!("These rolls stop on square {square}, short of {goal}. {answer}"),
    };
    (Picture::of_route(board, route, verdict), fine)
}
