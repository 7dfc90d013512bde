//! Whether a failure is the solution's own. Nothing here runs until something has failed.

use snl_core::Board;

use super::build::Build;
use super::function::Function;
use super::outcome::Reply;
use super::{Program, control};
use crate::attempt::{Attempt, NotRun, Note, Problem};

/// How often a dialect must be seen to put an answer right. Chance would hardly do so.
const DIALECT_TRIES: usize = 8;

/// Fails if this failure is not the solution's own, and otherwise notes what may explain it.
/// `is_right` judges other replies to the board.
pub fn check_failure(
    program: &Program,
    board: &Board,
    reply: &Reply,
    is_right: &dyn Fn(&Reply) -> bool,
) -> Attempt<()> {
    // No pass will be reported, so the check of a shortcut would only slow the report.
    drop(program.build().and_then(Build::take_check));
    match program {
        Program::Function(function) => {
            let older = check_toolchain(&function.build, reply, function.has_answered())?;
            check_load(function, reply, older)?;
            if !reply.is_runaway() {
                check_dialect(function, board, is_right)?;
            }
        }
        Program::Whole(whole) => {
            let Some(build) = whole.build() else { return Ok(()) };
            let has_answered = whole.record().has_answered;
            check_toolchain(build, reply, has_answered)?;
            if !whole.record().has_read_input
                && let Some(file) = named_input_file(build)
            {
                build.add_note(Note::NamesInputFile(file.to_owned()));
            }
        }
    }
    Ok(())
}

fn lacks_name(build: &Build, reply: &Reply) -> bool {
    matches!(reply, Reply::Crash(crash) if crash.cause.mentions(build.language.errors.missing_name))
}

/// Fails if the control does. Gives the note on an old version, if that may be why a name is missing.
fn check_toolchain(build: &Build, reply: &Reply, has_answered: bool) -> Attempt<Option<Note>> {
    let lacks_name = lacks_name(build, reply);
    if has_answered && !lacks_name {
        return Ok(None);
    }
    let older = control::check(build.language, build.call.is_some(), &build.settings)?;
    let older = older.filter(|_| lacks_name);
    older.iter().for_each(|note| build.add_note(note.clone()));
    Ok(older)
}

/// Fails if the part of the file that never ran may have been meant to set a missing name. But if
/// the load ended at this very line, the file's own test has only met the crash first.
fn check_load(function: &Function, reply: &Reply, older: Option<Note>) -> Attempt<()> {
    if let (Reply::Crash(crash), Some(failed_load)) = (reply, &function.failed_load)
        && lacks_name(&function.build, reply)
        && crash.line.as_ref().map(|&(number, _)| number) != failed_load.line
    {
        return Err(NotRun { notes: Vec::from_iter(older), ..failed_load.clone() }.into());
    }
    Ok(())
}

/// Fails if the solution is written in an older dialect of its language, which the judge has and we
/// do not: fresh processes always pass the board in that dialect, and never otherwise.
fn check_dialect(
    function: &Function,
    board: &Board,
    is_right: &dyn Fn(&Reply) -> bool,
) -> Attempt<()> {
    let build = &function.build;
    let Some(dialect) = &build.launch.dialect else { return Ok(()) };
    for _ in 0..DIALECT_TRIES {
        let mut in_dialect = build.command(false);
        in_dialect.env(dialect.variable, "1");
        if !is_right(&function.ask_once(in_dialect, board)?)
            || is_right(&function.ask_once(build.command(false), board)?)
        {
            return Ok(());
        }
    }
    Err(Problem::NotProvided(dialect.name).into())
}

/// The first string in the code that looks like the name of a file of input.
fn named_input_file(build: &Build) -> Option<&str> {
    let tokens = build.language.syntax.tokens(&build.code);
    let texts = tokens.0.into_iter().map(|token| token.text.trim_matches(['"', '\'', '`']));
    let is_name = |text: &&str| text.ends_with(".txt") || text.ends_with(".in");
    texts.filter(|text| !text.contains(char::is_whitespace)).find(is_name)
}
