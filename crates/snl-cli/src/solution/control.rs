//! The control: a small right solution. If it fails here, then so would any other in its language.

use std::collections::BTreeMap;
use std::sync::Mutex;

use snl_core::Board;

use super::build::{Source, older_version};
use super::outcome::{Outcome, Reply};
use super::subject::{Detail, Run};
use super::{Neighbours, Place, Program, Settings};
use crate::attempt::{Attempt, NotRun, Note, Problem, RunError};
use crate::formats::Format;
use crate::judges::LEETCODE;
use crate::languages::Language;
use crate::process::Folder;

/// How the control went: a note on an old version, or else why no solution can be judged.
type Checked = Result<Option<Note>, NotRun>;

/// Fails if a small right solution fails here too. Otherwise gives any note on the version.
pub fn check(
    language: &'static Language,
    is_function: bool,
    settings: &Settings,
) -> Attempt<Option<Note>> {
    static CHECKED: Mutex<BTreeMap<(&str, bool), Checked>> = Mutex::new(BTreeMap::new());
    let mut checked = CHECKED.lock().expect("no panic holds the lock");
    let finding = match checked.get(&(language.name, is_function)) {
        Some(known) => known.clone(),
        None => find(language, is_function, settings)?,
    };
    checked.insert((language.name, is_function), finding.clone());
    // We know the versions of no other judge.
    Ok(finding?.filter(|_| settings.site.judge == LEETCODE.judge && is_function))
}

/// Only the control, which is our own code, is ever tried outside the sandbox.
fn find(language: &'static Language, is_function: bool, settings: &Settings) -> Attempt<Checked> {
    let finding = run_control(language, is_function, settings)?;
    let unconfined = Settings { is_confined: false, ..*settings };
    match finding {
        Err(failure) if settings.is_confined => {
            let problem = Problem::BrokenInSandbox { language: language.name };
            let outside = run_control(language, is_function, &unconfined)?;
            Ok(outside.and(Err(NotRun { problem, ..failure })))
        }
        finding => Ok(finding),
    }
}

fn run_control(
    language: &'static Language,
    is_function: bool,
    settings: &Settings,
) -> Attempt<Checked> {
    // An empty folder, so that no file of the user's can be taken for it.
    let folder = Folder::new()?;
    let path = folder.path().join("control").with_extension(language.extensions[0]);
    let place = Place::new(&path, Neighbours::None);
    let code = if is_function { language.control.function } else { language.control.program };
    let settings =
        Settings { site: LEETCODE, to: Some(Format::Json), checks_shortcut: false, ..*settings };
    let call = LEETCODE.call.filter(|_| is_function);
    let board = Board::from_portals(2, []).expect("the side is allowed");
    let source = Source { place: &place, language, code };
    let tried = Program::from_source(source, call, settings).and_then(|program| {
        let run = Run::ongoing(settings.timeout).with(Detail::Full);
        let Outcome { reply, stdout, stderr, .. } = program.subject().run(&[board], run)?.remove(0);
        let problem = match reply {
            Reply::Answer(1) => return older_version(language, &settings),
            Reply::Crash(crash) => Problem::ControlCrashes(crash.cause),
            Reply::Timeout => Problem::ControlTimesOut,
            _ => Problem::ControlIsWrong,
        };
        Err(NotRun::new(problem, stdout + &stderr).into())
    });
    let Err(RunError::NotRun(failed)) = tried else { return tried.map(Ok) };
    let problem =
        Problem::BrokenToolchain { language: language.name, control: Box::new(failed.problem) };
    let log = failed.log.replace(&folder.path().join("").display().to_string(), "");
    Ok(Err(NotRun::new(problem, log)))
}
