use std::io::Write;

use snl_core::violations;

use super::Finding;
use crate::error::Result;
use crate::formats::Files;
use crate::output::{Output, note};
use crate::suite::JUDGE_MAX_SIDE;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
}

pub fn run(args: &Args, mut output: &Output) -> Result<Finding> {
    let (mut boards, mut found) = (0u64, 0u64);
    let result = args.files.reader.matrices(&args.files.paths, Some(output), |matrix| {
        boards += 1;
        let (rows, side) = (matrix.rows(), matrix.rows().len());
        let too_large = (side > JUDGE_MAX_SIDE).then(|| {
            matrix
                .error(format!("the side is {side}, but the judge allows at most {JUDGE_MAX_SIDE}"))
        });
        for violation in too_large.into_iter().chain(violations(&rows).map(|v| matrix.locate(v))) {
            found += 1;
            writeln!(output, "{violation}")?;
        }
        Ok(())
    });
    let report = result.and_then(|()| Ok(output.flush()?));
    if report.is_ok() {
        note(format_args!("{} in {}", counted(found, "violation"), counted(boards, "board")));
    }
    Finding::reported(report, found == 0)
}
