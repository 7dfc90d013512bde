//! Whether a failure is the solution's own. Nothing here runs until something has failed.

use std::collections::BTreeMap;
use std::sync::Mutex;

use snl_core::Board;

use super::build::Build;
use super::driver::Driver;
use super::loading::Source;
use super::{Outcome, Place, Program, Reply, Settings};
use crate::error::{Blame, Error, Result, Unbuilt};
use crate::formats::Format;
use crate::judges::LEETCODE;
use crate::languages::Language;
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

#[derive(Clone)]
enum Toolchain {
    /// With a sentence on its version, if that is older than the judge's.
    Works(Option<String>),
    /// With what went wrong for the control.
    Broken(String),
}

/// Fails if a small right solution fails here too. Otherwise gives any doubt about the version.
pub fn check_toolchain(
    language: &'static Language,
    is_function: bool,
    settings: &Settings,
) -> Result<Option<String>> {
    static CHECKED: Mutex<BTreeMap<(&str, bool), Toolchain>> = Mutex::new(BTreeMap::new());
    let mut checked = CHECKED.lock().expect("no panic holds the lock");
    let toolchain = match checked.get(&(language.name, is_function)) {
        Some(known) => known.clone(),
        None => run_control(language, is_function, settings)?,
    };
    checked.insert((language.name, is_function), toolchain.clone());
    match toolchain {
        Toolchain::Works(doubt) => Ok(doubt),
        Toolchain::Broken(log) => {
            let name = language.name;
            let problem = format!("was not run, because even a right {name} solution fails here");
            Err(Error::Unbuilt(Unbuilt { log, ..Unbuilt::new(Blame::Toolchain, problem) }))
        }
    }
}

fn run_control(
    language: &'static Language,
    is_function: bool,
    settings: &Settings,
) -> Result<Toolchain> {
    // An empty folder, so that no file of the user's can be taken for a neighbour.
    let folder =
        platform::private_folder().map_err(Error::cannot("write into", std::env::temp_dir()))?;
    let path = folder.path().join("control").with_extension(language.extensions[0]);
    let code = if is_function { language.control.function } else { language.control.program };
    let settings =
        Settings { site: LEETCODE, to: Some(Format::Json), is_watched: true, ..*settings };
    let call = LEETCODE.call.filter(|_| is_function);
    let board = Board::from_portals(2, []).expect("the side is allowed");
    let tried = Source { place: &Place::alone(&path), language, code }
        .load(call, settings)
        .and_then(|program| {
            let outcome = program.session(true).ask(&board, settings.timeout)?;
            Ok((program, outcome))
        });
    let log = match tried {
        Ok((program, Outcome { reply: Reply::Answer(1), .. })) => {
            let build = program.build().expect("it came from a source");
            let older = build.with_job(&settings, language.older_version)?;
            let doubt =
                older.map(|older| format!("This machine has {older}. That may be the cause."));
            return Ok(Toolchain::Works(doubt));
        }
        Ok((_, Outcome { reply, stdout, stderr, .. })) => match reply {
            Reply::Crash(crash) => format!("{stdout}{stderr}\n{}", crash.cause),
            Reply::Timeout => {
                format!("{stdout}{stderr}\nit gives no answer within {:?}", settings.timeout)
            }
            _ => format!("{stdout}{stderr}\nit does not give its answer"),
        },
        Err(Error::Unbuilt(unbuilt)) if unbuilt.log.trim().is_empty() => {
            format!("it {}", unbuilt.problem)
        }
        Err(Error::Unbuilt(unbuilt)) => unbuilt.log,
        Err(error) => return Err(error),
    };
    Ok(Toolchain::Broken(log.replace(&folder.path().join("").display().to_string(), "")))
}

impl Program {
    /// Fails if this failure is not the solution's own. Otherwise notes what may explain it.
    pub fn check_blame(&self, board: &Board, reply: &Reply) -> Result<()> {
        let Some(build) = self.build() else { return Ok(()) };
        let lacks_name = matches!(reply, Reply::Crash(crash)
            if MISSING_NAMES.iter().any(|words| crash.cause.contains(words)));
        if lacks_name || !self.record().has_answered {
            let doubt = check_toolchain(build.language, self.is_function(), &self.settings)?;
            if let Some(doubt) = doubt.filter(|_| lacks_name) {
                self.add_note(doubt);
            }
        }
        if let Some((dialect, variable)) = build.launch.dialect.filter(|_| !reply.is_runaway())
            && self.gist(build, board, None)? != self.gist(build, board, Some(variable))?
        {
            return Err(Error::unbuilt(Blame::Unsupported, super::build::needs(dialect)));
        }
        if !self.is_function()
            && !self.record().has_read_input
            && let Some(file) = named_input_file(&build.code)
        {
            self.add_note(format!(
                "It names {file}, but the judge gives no file: read standard input."
            ));
        }
        Ok(())
    }

    /// A fresh process's reply with `variable` set, less the details of any crash.
    fn gist(&self, build: &Build, board: &Board, variable: Option<&str>) -> Result<Reply> {
        let mut command = build.command(false);
        command.envs(variable.map(|variable| (variable, "1")));
        let (driver, _) = Driver::start_with(command, build, &self.settings, false)?;
        let (outcome, _) = driver.ask(build, board, &self.settings, self.timeout())?;
        Ok(match outcome.reply {
            Reply::Crash(crash) => Reply::BadOutput(crash.cause),
            reply => reply,
        })
    }
}

/// The first text in quotes that looks like the name of a file of input.
fn named_input_file(code: &str) -> Option<&str> {
    let is_name = |text: &&str| text.ends_with(".txt") || text.ends_with(".in");
    code.split(['"', '\'', '`']).filter(|text| !text.contains(char::is_whitespace)).find(is_name)
}
