use std::io::{self, Write};

use snl_core::{Track, snakes_and_ladders};

use super::Finding;
use crate::error::{Error, Result};
use crate::formats::{Files, judged, side_of};
use crate::output::Output;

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
    let Files { paths, reader } = &args.files;
    if args.json {
        reader
            .tracks(paths, output, |track| Ok(write_json(&track, reader.reads_pairs(), output)?))?;
    } else if reader.reads_pairs() {
        reader.tracks(paths, output, |track| {
            let moves = if args.oracle {
                ask_oracle(&track).map_err(Error::new)?
            } else {
                track.min_moves()
            };
            Ok(writeln!(output, "{}", judged(moves))?)
        })?;
    } else {
        reader.matrices(paths, Some(output), |matrix| {
            let rows = matrix.rows;
            let mut answer = snakes_and_ladders(rows).map_err(|error| matrix.locate(error))?;
            if args.oracle {
                answer = judged(snl_oracle::min_moves(rows).map_err(|error| matrix.error(error))?);
            }
            Ok(writeln!(output, "{answer}")?)
        })?;
    }
    Ok(Finding::Fine)
}

fn ask_oracle(track: &Track) -> Result<Option<u32>, snl_oracle::OracleError> {
    snl_oracle::Track::new(track.start(), track.goal(), track.portals())?.min_moves()
}

/// Written as it goes, because a route can have 16 million moves.
fn write_json(track: &Track, with_squares: bool, mut out: impl Write) -> io::Result<()> {
    write!(out, r#"{{"side":{},"#, serde_json::json!(side_of(track)))?;
    if with_squares {
        write!(out, r#""squares":{},"#, track.goal())?;
    }
    let Some(route) = track.shortest_route() else {
        return writeln!(out, r#""moves":-1,"route":null}}"#);
    };
    write!(out, r#""moves":{},"route":"#, route.len())?;
    for (index, step) in route.into_iter().enumerate() {
        let (roll, landed, ended) = (step.roll(), step.landed(), step.ended());
        let before = if index == 0 { '[' } else { ',' };
        write!(out, r#"{before}{{"roll":{roll},"landed":{landed},"ended":{ended}}}"#)?;
    }
    writeln!(out, "]}}")
}
