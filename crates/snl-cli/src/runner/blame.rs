//! Whether a failure is the solution's own. Nothing here runs until something has failed.

use std::collections::BTreeMap;
use std::sync::Mutex;

use snl_core::Board;

use super::build::{Build, Source};
use super::driver::Driver;
use super::place::Place;
use super::program::Program;
use super::reply::{Crash, Outcome, Reply};
use super::run::{Detail, Run};
use super::settings::Settings;
use super::subject::{RealSubject, Subject};
use crate::error::Error;
use crate::formats::Format;
use crate::judges::LEETCODE;
use crate::languages::{Attempt, Cause, Language, NotRun, Note, Problem, RunError};
use crate::platform;

/// Text that marks an error for a name, or a use of one, that a newer version may have.
const MISSING_NAMES: [&str; 7] = [
    "NameError",
    "AttributeError",
    "ImportError",
    "unexpected keyword argument",
    "unsupported operand type(s) for |",
    "is not a function",
    "is not defined",
];

/// How often an older dialect must be seen to put an answer right. Chance would hardly do so.
const DIALECT_TRIES: usize = 8;

/// How the control went: a note on an old version, or else why no solution can be judged.
type Toolchain = Result<Option<Note>, NotRun>;

/// Fails if a small right solution fails here too. Otherwise gives any note on the version.
pub fn check_toolchain(
    language: &'static Language,
    is_function: bool,
    settings: &Settings,
) -> Attempt<Option<Note>> {
    static CHECKED: Mutex<BTreeMap<(&str, bool), Toolchain>> = Mutex::new(BTreeMap::new());
    let mut checked = CHECKED.lock().expect("no panic holds the lock");
    let toolchain = match checked.get(&(language.name, is_function)) {
        Some(known) => known.clone(),
        None => run_control(language, is_function, settings)?,
    };
    checked.insert((language.name, is_function), toolchain.clone());
    Ok(toolchain?)
}

fn run_control(
    language: &'static Language,
    is_function: bool,
    settings: &Settings,
) -> Attempt<Toolchain> {
    // An empty folder, so that no file of the user's can be taken for a neighbour.
    let folder =
        platform::private_folder().map_err(Error::cannot("write into", std::env::temp_dir()))?;
    let place = Place::alone(&folder.path().join("control").with_extension(language.extensions[0]));
    let code = if is_function { language.control.function } else { language.control.program };
    let settings = Settings { site: LEETCODE, to: Some(Format::Json), ..*settings };
    let call = LEETCODE.call.filter(|_| is_function);
    let board = Board::from_portals(2, []).expect("the side is allowed");
    let source = Source { place: &place, language, code };
    let tried = Program::from_source(source, call, settings).and_then(|program| {
        let run = Run::ongoing(settings.timeout).with(Detail::Full);
        let Outcome { reply, stdout, stderr, .. } =
            RealSubject::new(&program).run(&[board], run)?.remove(0);
        let build = program.build().expect("it came from a source");
        let cause = match reply {
            Reply::Answer(1) => return build.with_job(language.older_version),
            Reply::Crash(crash) => Some(crash.cause),
            _ => None,
        };
        Err(NotRun::new(Problem::NoAnswer(cause), stdout + &stderr).into())
    });
    let Err(RunError::NotRun(failed)) = tried else { return tried.map(Ok) };
    let problem =
        Problem::BrokenToolchain { language: language.name, control: Box::new(failed.problem) };
    let log = failed.log.replace(&folder.path().join("").display().to_string(), "");
    Ok(Err(NotRun::new(problem, log)))
}

/// Fails if this failure is not the solution's own. Otherwise notes what may explain it.
pub fn check_failure(
    program: &Program,
    board: &Board,
    reply: &Reply,
    is_right: &dyn Fn(&Reply) -> bool,
) -> Attempt<()> {
    let Some(build) = program.build() else { return Ok(()) };
    let settings = &program.settings;
    let lacks_name = matches!(reply, Reply::Crash(crash) if crash.cause.mentions(&MISSING_NAMES));
    let mut older = None;
    if lacks_name || !program.record().has_answered {
        older = check_toolchain(build.language, program.is_function(), settings)?;
    }
    if let Reply::Crash(Crash { cause: Cause::Reported(error), .. }) = reply
        && let Some(mut failed_load) = program.record().skipped.cause_of(error, build)
    {
        failed_load.notes.extend(older);
        return Err(failed_load.into());
    }
    if let Some(note) = older.filter(|_| lacks_name) {
        program.add_note(note);
    }
    if let Some((dialect, variable)) = build.launch.dialect.filter(|_| !reply.is_runaway())
        && is_right_only_with(variable, build, settings, board, is_right)?
    {
        return Err(Problem::NotProvided(dialect).into());
    }
    if !program.is_function()
        && !program.record().has_read_input
        && let Some(file) = named_input_file(&build.code)
    {
        program.add_note(Note::NamesInputFile(file.to_owned()));
    }
    Ok(())
}

/// Whether fresh processes always pass the board with `variable` set, and never without it.
fn is_right_only_with(
    variable: &str,
    build: &Build,
    settings: &Settings,
    board: &Board,
    is_right: &dyn Fn(&Reply) -> bool,
) -> Attempt<bool> {
    let passes = |variable: Option<&str>| -> Attempt<bool> {
        let mut command = build.command(Detail::Reply);
        command.envs(variable.map(|variable| (variable, "1")));
        let driver = Driver::start(command, build, Detail::Reply)?;
        Ok(is_right(&driver.ask(build, board, settings.timeout)?.0.reply))
    };
    for _ in 0..DIALECT_TRIES {
        if !passes(Some(variable))? || passes(None)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The first text in quotes that looks like the name of a file of input.
fn named_input_file(code: &str) -> Option<&str> {
    let is_name = |text: &&str| text.ends_with(".txt") || text.ends_with(".in");
    code.split(['"', '\'', '`']).filter(|text| !text.contains(char::is_whitespace)).find(is_name)
}
