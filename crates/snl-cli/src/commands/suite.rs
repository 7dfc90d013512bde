use std::path::PathBuf;
use std::slice;

use super::Finding;
use super::options::SiteChoice;
use crate::error::{Error, Result};
use crate::files;
use crate::formats::{Format, as_answer};
use crate::output::{Output, note};
use crate::text::shown;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    chosen: SiteChoice,
    /// How to write boards [default: as the judge does]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Write NN-name.in and NN-name.out files into a new or empty folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let site = args.chosen.site;
    let format = args.to.unwrap_or(site.format);
    let cases = site.judge.suite();
    let Some(folder) = &args.out else {
        format.write(cases.into_iter().map(|(_, board)| board), output)?;
        return Ok(Finding::Fine);
    };
    let mut tests = Vec::new();
    for (number, (name, board)) in (1..).zip(&cases) {
        let moves = snl_oracle::min_moves(&board.to_rows()).map_err(Error::new)?;
        tests.push((format!("{number:02}-{name}.in"), format.input(slice::from_ref(board))));
        tests.push((format!("{number:02}-{name}.out"), format!("{}\n", as_answer(moves))));
    }
    files::claim_folder(folder)?;
    files::write_all_or_none(folder, &tests)?;
    note(format_args!("Wrote {} tests to {}", cases.len(), shown(folder)));
    Ok(Finding::Fine)
}
