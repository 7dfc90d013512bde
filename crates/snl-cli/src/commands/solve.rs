use std::io::Write;

use snl_core::{Track, snakes_and_ladders};

use super::Finding;
use super::input::{Files, Input};
use crate::error::{Error, Result};
use crate::formats::{Format, as_answer};
use crate::output::Output;
use crate::report::json;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON object for each board, with a shortest route
    #[arg(long)]
    json: bool,
    /// Answer with the slow, independent oracle, for sides up to 100
    #[arg(long, conflicts_with = "json")]
    oracle: bool,
    #[command(flatten)]
    files: Files,
}

pub fn run(args: &Args, mut output: &Output) -> Result<Finding> {
    let (inputs, reading) = (&Input::all(&args.files.paths), args.files.reading);
    if args.json {
        reading.tracks(inputs, output, |track| {
            Ok(json::write_route(&track, reading.reads_pairs(), output)?)
        })?;
    } else if reading.reads_pairs() {
        reading.tracks(inputs, output, |track| {
            let moves = if args.oracle {
                ask_oracle(&track).map_err(Error::new)?
            } else {
                track.min_moves()
            };
            Ok(writeln!(output, "{}", as_answer(moves))?)
        })?;
    } else {
        reading.matrices(inputs, Format::Json, Some(output), |matrix| {
            let rows = matrix.rows;
            let mut answer = snakes_and_ladders(rows).map_err(|error| matrix.locate(error))?;
            if args.oracle {
                answer =
                    as_answer(snl_oracle::min_moves(rows).map_err(|error| matrix.error(error))?);
            }
            Ok(writeln!(output, "{answer}")?)
        })?;
    }
    Ok(Finding::Fine)
}

fn ask_oracle(track: &Track) -> Result<Option<u32>, snl_oracle::OracleError> {
    snl_oracle::Track::new(track.start(), track.goal(), track.portals())?.min_moves()
}
