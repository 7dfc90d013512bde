use std::fmt::Write;

use snl_core::Board;
use snl_oracle::Mistake;

use super::Finding;
use crate::error::Result;
use crate::formats::Files;
use crate::formats::{Format, judged};
use crate::output::Output;
use crate::suite::{self, exposed};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object, with the names of the mistakes caught and missed
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: Files,
}

/// A mistake, and for each way to write it, whether a board has caught that.
struct Score {
    mistake: &'static Mistake,
    ways: Vec<bool>,
}

impl Score {
    fn is_caught(&self) -> bool {
        !self.ways.is_empty() && !self.ways.contains(&false)
    }

    fn add(&mut self, board: &Board) {
        let exposed = exposed(self.mistake, board);
        self.ways.resize(exposed.len(), false);
        self.ways.iter_mut().zip(exposed).for_each(|(caught, now)| *caught |= now);
    }
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let mut scores: Vec<Score> =
        Mistake::all().iter().map(|mistake| Score { mistake, ways: Vec::new() }).collect();
    let mut boards = 0u64;
    args.files.reader.matrices(&args.files.paths, Some(output), |matrix| {
        let board = matrix.board()?;
        scores.iter_mut().filter(|score| !score.is_caught()).for_each(|score| score.add(&board));
        boards += 1;
        Ok(())
    })?;
    let (caught, missed): (Vec<&Score>, Vec<&Score>) = scores.iter().partition(|s| s.is_caught());
    let names = |scores: &[&Score]| scores.iter().map(|s| s.mistake.name()).collect::<Vec<&str>>();
    let report = output.show(if args.json {
        format!("{}\n", serde_json::json!({ "caught": names(&caught), "missed": names(&missed) }))
    } else {
        let boards = counted(boards, "board");
        let mut text =
            format!("Caught {} of {} known mistakes with {boards}.\n", caught.len(), scores.len());
        missed.iter().for_each(|score| describe(score, &mut text));
        text
    });
    Finding::reported(report, missed.is_empty())
}

fn describe(score: &Score, text: &mut String) {
    let (name, fault) = (score.mistake.name(), score.mistake.fault());
    let when = if score.ways.contains(&true) { " as some people write it" } else { "" };
    let board = suite::witness(score.mistake);
    let _ = write!(
        text,
        "\n{name} gets through{when}. {fault}\nAdd this board, whose answer is {}:\n{}",
        judged(board.min_moves()),
        Format::Json.input(&[board.clone()]),
    );
}
