//! Finds each language's toolchain, only once, and runs its tools.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use crate::attempt::{Attempt, Note, Problem};
use crate::error::Error;
use crate::languages::{Language, Log, ToolProbe, Toolchain};
use crate::process::sandbox::{Reach, Tools};
use crate::process::{Event, Folder, Limits, Process};
use crate::solution::Settings;

pub const BUILD_MEMORY_MB: u64 = 4096;

pub fn find(language: &Language, settings: &Settings) -> Attempt<Toolchain> {
    static FOUND: Mutex<BTreeMap<&str, Toolchain>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().expect("no panic holds the lock");
    if !found.contains_key(language.name) {
        found.insert(language.name, with_probe(settings, language.find_toolchain)?);
    }
    Ok(found[language.name].clone())
}

/// A note if the toolchain's version is older than LeetCode's.
pub fn older_version(language: &Language, settings: &Settings) -> Attempt<Option<Note>> {
    let toolchain = find(language, settings)?;
    with_probe(settings, |probe| (language.older_version)(probe, &toolchain))
}

/// The probe's folder is empty, since a file in it could tell a version manager what to run.
fn with_probe<T>(settings: &Settings, task: impl Fn(&ToolProbe) -> Attempt<T>) -> Attempt<T> {
    let folder = Folder::new()?;
    task(&ToolProbe(&|command| run(command, &folder, Reach::Everything, settings.build_time())))
}

/// What the sandbox must allow for the toolchain to work.
pub fn reach_of(toolchain: &Toolchain) -> Tools {
    Tools {
        programs: toolchain.helpers.iter().chain([&toolchain.program]).cloned().collect(),
        folders: toolchain.folders.clone(),
        cache: toolchain.cache.clone(),
    }
}

/// Starts a tool or a solution, whose temporary files then go into `folder`.
pub fn start(
    mut command: Command,
    folder: &Folder,
    reach: Reach,
    stdin: Stdio,
    keeps_stdout: bool,
) -> Attempt<Process> {
    let name = command.get_program().to_owned();
    command.env("TMPDIR", folder.path());
    Process::start(command, reach, stdin, keeps_stdout).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Problem::MissingTool(name).into(),
        _ => Error::cannot("run", name)(error).into(),
    })
}

/// Runs a tool in `folder` until it ends.
pub fn run(mut command: Command, folder: &Folder, reach: Reach, time: Duration) -> Attempt<Log> {
    command.current_dir(folder.path());
    let mut process = start(command, folder, reach, Stdio::null(), true)?;
    match process.wait(Limits { time, memory_mb: BUILD_MEMORY_MB }, None)? {
        Event::Exit(status) => {
            let (stdout, stderr) = process.stop();
            Ok(Log { succeeded: status.success(), text: stdout + &stderr })
        }
        Event::OutOfMemory { .. } => Err(Problem::BuildMemory { limit_mb: BUILD_MEMORY_MB }.into()),
        Event::Timeout | Event::Line(_) => Err(Problem::BuildTime(time).into()),
    }
}
