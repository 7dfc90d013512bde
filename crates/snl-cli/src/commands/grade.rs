use snl_core::Board;
use snl_oracle::{MAX_SIDE, Mistake};

use super::Finding;
use super::input::{Files, Input, tests_in};
use super::options::SiteChoice;
use crate::error::{Error, Result};
use crate::languages::Language;
use crate::output::{Output, note};
use crate::report::grade::{Grade, Miss};
use crate::text::shown;
use crate::verdict::mistakes::{exposed, shrunk, witness};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object, with the names of the mistakes caught and missed
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    chosen: SiteChoice,
}

/// A mistake that the judge's boards can show.
struct Score<'a> {
    mistake: &'static Mistake,
    witness: &'a Board,
    /// For each way to write it, whether a board has caught that.
    ways: Vec<bool>,
}

impl Score<'_> {
    fn is_caught(&self) -> bool {
        !self.ways.is_empty() && !self.ways.contains(&false)
    }

    fn add(&mut self, board: &Board) {
        let exposed = exposed(self.mistake, board);
        self.ways.resize(exposed.len(), false);
        for (is_caught, is_exposed) in self.ways.iter_mut().zip(exposed) {
            *is_caught |= is_exposed;
        }
    }
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let site = args.chosen.site;
    let suite = site.judge.suite();
    let mut scores = Vec::new();
    let mut cannot_show: Vec<&str> = Vec::new();
    for mistake in Mistake::all() {
        match witness(mistake, &suite) {
            Some(witness) => scores.push(Score { mistake, witness, ways: Vec::new() }),
            None => cannot_show.push(mistake.name()),
        }
    }
    let boards = read_boards(args, output, &mut scores)?;

    let (caught, missed): (Vec<&Score>, Vec<&Score>) =
        scores.iter().partition(|score| score.is_caught());
    let grade = Grade {
        site,
        boards,
        caught: caught.iter().map(|score| score.mistake.name()).collect(),
        missed: missed
            .iter()
            .map(|score| Miss {
                mistake: score.mistake,
                is_caught_sometimes: score.ways.contains(&true),
                board: shrunk(score.mistake, score.witness, site.judge),
            })
            .collect(),
        cannot_show,
    };
    let report = if args.json { grade.json() } else { grade.text() };
    Finding::reported(output.show(report), grade.missed.is_empty())
}

/// Adds each board to the scores, and counts them.
fn read_boards(args: &Args, output: &Output, scores: &mut [Score]) -> Result<u64> {
    let site = args.chosen.site;
    let advice = |path| {
        format!(
            "grade judges files of test boards. To mark solutions, use: snl score {}",
            shown(path)
        )
    };
    let mut paths = Vec::new();
    for path in &args.files.paths {
        let tests = tests_in(path);
        if tests.is_empty() {
            return Err(Error::new(format!(
                "{} has no .in files, and {}",
                shown(path),
                advice(path)
            )));
        }
        paths.extend(tests);
    }
    let mut boards = 0;
    let result =
        args.files.reading.matrices(&Input::all(&paths), site.format, Some(output), |matrix| {
            let board = matrix.board()?;
            boards += 1;
            // A board that the judge would never give cannot be a fair test.
            if site.format.is_list()
                && let Some(broken) = matrix.broken(site.judge.violations(&board)).next()
            {
                note(format_args!("Not counted: {broken}"));
                return Ok(());
            } else if board.side() > MAX_SIDE {
                let side = board.side();
                return Err(matrix
                    .error(format!("the side is {side}, but grade takes sides up to {MAX_SIDE}")));
            }
            scores
                .iter_mut()
                .filter(|score| !score.is_caught())
                .for_each(|score| score.add(&board));
            Ok(())
        });
    // Boards may be written in source code too, so such a file is read before it is doubted.
    match (result, args.files.paths.iter().find(|path| Language::of(path).is_some())) {
        (Err(Error::Message(error)), Some(source)) => {
            Err(Error::new(format!("{error}\n{}", advice(source))))
        }
        (Ok(()), Some(source)) => {
            note(advice(source));
            Ok(boards)
        }
        (result, _) => result.map(|()| boards),
    }
}
