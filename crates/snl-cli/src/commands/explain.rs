use std::io::Write;
use std::path::{Path, PathBuf};

use snl_core::{Move, Track};

use super::Finding;
use super::input::{Input, Reading};
use crate::error::{Error, Result};
use crate::files;
use crate::output::Output;
use crate::report::picture::{self, MAX_DRAWN_SIDE, MOST_PER_SHEET, Picture};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A file of boards [default: standard input]
    file: Option<PathBuf>,
    /// Play your own rolls, such as 1,2,6, and say whether they are a shortest win
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_parser = roll)]
    rolls: Option<Vec<i64>>,
    /// Hide the route and the answer, for an exercise
    #[arg(long, conflicts_with = "rolls")]
    no_answer: bool,
    /// Also write the picture as SVG, with up to 30 boards on a page. With -, print only that
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

fn roll(text: &str) -> Result<i64, &'static str> {
    text.trim().parse().map_err(|_| "give whole numbers with commas between them, such as 1,2,6")
}

impl Args {
    /// The picture, and whether it shows no fault.
    fn picture<'a>(&self, track: &'a Track) -> (Picture<'a>, bool) {
        match &self.rolls {
            Some(rolls) => play(track, rolls),
            None if self.no_answer => (Picture::of_question(track), true),
            None => (Picture::of_answer(track), true),
        }
    }
}

pub fn run(args: &Args, mut output: &Output) -> Result<Finding> {
    let mut gap = "";
    let mut show = |picture: &Picture| {
        let result = output.show(format_args!("{gap}{picture}"));
        gap = "\n";
        result
    };
    if args.rolls.is_none() && args.svg.is_none() {
        args.reading.tracks(&Input::all(args.file.as_slice()), output, |track| {
            show(&args.picture(&track).0)
        })?;
        return Ok(Finding::Fine);
    }
    let svg_file = args.svg.as_deref().filter(|&path| path != Path::new("-"));
    if let Some(path) = svg_file {
        files::refuse_input(path, args.file.as_deref())?;
        files::refuse_all_but_svg(path)?;
    }
    let tracks = read_all(args, output)?;
    let (pictures, are_fine): (Vec<Picture>, Vec<bool>) =
        tracks.iter().map(|track| args.picture(track)).unzip();

    let mut report = Ok(());
    if args.svg.is_none() || svg_file.is_some() {
        report = pictures.iter().try_for_each(show);
    }
    if args.svg.is_some() {
        if !pictures.iter().all(Picture::can_be_drawn) {
            return Err(Error::new(format!(
                "no SVG was written: it takes sides up to {MAX_DRAWN_SIDE}"
            )));
        }
        let svg = picture::svg(&pictures);
        match svg_file {
            Some(path) => files::write_whole(path, &svg)?,
            None => report = output.write_all(svg.as_bytes()).map_err(Error::from),
        }
    }
    Finding::reported(report, !are_fine.contains(&false))
}

fn read_all(args: &Args, output: &Output) -> Result<Vec<Track>> {
    let mut tracks = Vec::new();
    args.reading.tracks(&Input::all(args.file.as_slice()), output, |track| {
        if args.rolls.is_some() && tracks.len() == 1 {
            return Err(Error::new("the input has a second board, but --rolls takes one"));
        } else if tracks.len() == MOST_PER_SHEET {
            return Err(Error::new(format!(
                "no SVG was written: it takes up to {MOST_PER_SHEET} boards"
            )));
        }
        tracks.push(track);
        Ok(())
    })?;
    Ok(tracks)
}

/// The picture of the user's rolls, and whether they are a shortest win.
fn play<'a>(track: &'a Track, rolls: &[i64]) -> (Picture<'a>, bool) {
    let goal = track.goal();
    let mut square = track.start();
    let mut route: Vec<Move> = Vec::new();
    for &roll in rolls {
        let Some(step) = u32::try_from(roll).ok().and_then(|roll| track.play(square, roll)) else {
            break;
        };
        square = step.ended();
        route.push(step);
    }
    let played = route.len() as u32;
    let fewest = track.min_moves();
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
    (Picture::of_route(track, route, verdict), fine)
}
