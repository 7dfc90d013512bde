use std::io::Write;

use snl_core::{Board, violations};
use snl_gen::Judge;

use super::Finding;
use super::input::{Files, Input};
use super::options::SiteChoice;
use crate::error::Result;
use crate::formats::Matrix;
use crate::output::{Output, note};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    chosen: SiteChoice,
}

pub fn run(args: &Args, mut output: &Output) -> Result<Finding> {
    let site = args.chosen.site;
    let mut boards: u64 = 0;
    let mut found: u64 = 0;
    let result = args.files.reading.matrices(
        &Input::all(&args.files.paths),
        site.format,
        Some(output),
        |matrix| {
            boards += 1;
            let remarks =
                matrix.remarks.iter().filter(|_| site.format.is_list()).map(ToString::to_string);
            let invalid =
                violations(matrix.rows).map(|violation| matrix.locate(violation).to_string());
            for violation in remarks.chain(broken_promises(site.judge, matrix)).chain(invalid) {
                found += 1;
                writeln!(output, "{violation}")?;
            }
            Ok(())
        },
    );
    let report = result.and_then(|()| Ok(output.flush()?));
    if report.is_ok() {
        note(format_args!("{} in {}", counted(found, "violation"), counted(boards, "board")));
    }
    Finding::reported(report, found == 0)
}

/// Of an invalid matrix, only the side can be judged.
fn broken_promises(judge: Judge, matrix: &Matrix) -> Vec<String> {
    let side = matrix.rows.len();
    let board = if judge.sides().contains(&side) {
        matrix.board().ok()
    } else {
        Board::from_portals(side, []).ok()
    };
    let violations = board.map(|board| judge.violations(&board)).unwrap_or_default();
    matrix.broken(violations).map(|error| error.to_string()).collect()
}
