use std::io::{self, Write};

use snl_core::Board;

use super::Finding;
use crate::error::Result;
use crate::formats::Files;
use crate::formats::judged;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON object a board, with a shortest route
    #[arg(long)]
    json: bool,
    /// Answer with the slow, independent oracle, for sides up to 100
    #[arg(long, conflicts_with = "json")]
    oracle: bool,
    #[command(flatten)]
    files: Files,
}

pub fn run(args: &Args, mut output: &Output) -> Result<Finding> {
    args.files.read(output, |matrix| {
        let board = matrix.board()?;
        if args.json {
            return Ok(write_json(&board, output)?);
        }
        let moves = match args.oracle {
            true => snl_oracle::min_moves(&matrix.rows()).map_err(|error| matrix.error(error))?,
            false => board.min_moves(),
        };
        Ok(writeln!(output, "{}", judged(moves))?)
    })?;
    Ok(Finding::Fine)
}

/// Written as it goes, because a route can have 16 million moves.
fn write_json(board: &Board, mut out: impl Write) -> io::Result<()> {
    write!(out, r#"{{"side":{},"moves":"#, board.side())?;
    let Some(route) = board.shortest_route() else { return writeln!(out, r#"-1,"route":null}}"#) };
    write!(out, r#"{},"route":"#, route.len())?;
    for (index, step) in route.into_iter().enumerate() {
        let (roll, landed, ended) = (step.roll(), step.landed(), step.ended());
        let before = if index == 0 { '[' } else { ',' };
        write!(out, r#"{before}{{"roll":{roll},"landed":{landed},"ended":{ended}}}"#)?;
    }
    writeln!(out, "]}}")
}
