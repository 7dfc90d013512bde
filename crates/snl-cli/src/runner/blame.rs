//! Whether a failure is the solution's own. Nothing here runs until something has failed.

use snl_core::Board;

use super::program::Program;
use super::reply::Reply;
use super::{control, dialect};
use crate::attempt::{Attempt, NotRun, Note};

/// Fails if this failure is not the solution's own. Otherwise notes what may explain it.
pub fn check_failure(
    program: &Program,
    board: &Board,
    reply: &Reply,
    is_right: &dyn Fn(&Reply) -> bool,
) -> Attempt<()> {
    let Some(build) = program.build() else { return Ok(()) };
    let settings = &program.settings;
    let lacks_name = matches!(reply, Reply::Crash(crash) if crash.cause.mentions(build.language.errors.missing_name));
    let mut older = None;
    if lacks_name || !program.record().has_answered {
        older = control::check(build.language, program.is_function(), settings)?;
    }
    // The part of the file that never ran may have been meant to set that name. But if the load
    // ended at this very line, the file's own test has only met the crash first.
    if let (Reply::Crash(crash), Some(failed_load)) = (reply, &program.failed_load)
        && lacks_name
        && crash.line.as_ref().map(|&(number, _)| number) != failed_load.line
    {
        return Err(NotRun { notes: Vec::from_iter(older), ..failed_load.clone() }.into());
    }
    if let Some(note) = older.filter(|_| lacks_name) {
        program.add_note(note);
    }
    if !reply.is_runaway() {
        dialect::check(build, board, is_right)?;
    }
    if !program.is_function()
        && !program.record().has_read_input
        && let Some(file) = named_input_file(&build.code)
    {
        program.add_note(Note::NamesInputFile(file.to_owned()));
    }
    Ok(())
}

/// The first text in quotes that looks like the name of a file of input.
fn named_input_file(code: &str) -> Option<&str> {
    let is_name = |text: &&str| text.ends_with(".txt") || text.ends_with(".in");
    code.split(['"', '\'', '`']).filter(|text| !text.contains(char::is_whitespace)).find(is_name)
}
