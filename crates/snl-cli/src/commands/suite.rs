use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Finding;
use crate::error::{Error, Result};
use crate::formats::{Format, judged};
use crate::output::{Output, note};
use crate::{interrupt, suite};

#[derive(clap::Args)]
pub struct Args {
    /// How to write boards
    #[arg(long, value_name = "FORMAT", value_enum, default_value = "json")]
    to: Format,
    /// Write NN-name.in and NN-name.out files into a new or empty folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let cases = suite::cases();
    let Some(folder) = &args.out else {
        cases.iter().try_for_each(|(_, board)| args.to.write([board.clone()], output))?;
        return Ok(Finding::Fine);
    };
    let mut files = Vec::new();
    for (number, (name, board)) in (1..).zip(&cases) {
        let moves = snl_oracle::min_moves(&board.to_rows()).map_err(Error::new)?;
        files.push((format!("{number:02}-{name}.in"), args.to.input(std::slice::from_ref(board))));
        files.push((format!("{number:02}-{name}.out"), format!("{}\n", judged(moves))));
    }
    interrupt::held(|| write_all_or_none(folder, &files))?;
    note(format_args!("Wrote {} tests to {}", cases.len(), folder.display()));
    Ok(Finding::Fine)
}

fn write_all_or_none(folder: &Path, files: &[(String, String)]) -> Result<()> {
    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    if entries.map_err(Error::cannot("write into", folder))?.next().is_some() {
        return Err(Error::new(format!(
            "{} is not empty: name a new or empty folder",
            folder.display()
        )));
    }
    let mut written = Vec::new();
    let result = files.iter().try_for_each(|(name, contents)| {
        let path = folder.join(name);
        let mut file = File::create_new(&path).map_err(Error::cannot("write", &path))?;
        written.push(path.clone());
        file.write_all(contents.as_bytes()).map_err(Error::cannot("write", path))
    });
    if result.is_err() {
        written.iter().for_each(|path| drop(fs::remove_file(path)));
    }
    result
}
