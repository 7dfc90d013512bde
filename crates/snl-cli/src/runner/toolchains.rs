//! Each language's toolchain, which is looked for only once.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::folder::Folder;
use super::sandbox::Reach;
use super::settings::Settings;
use crate::attempt::{Attempt, Note};
use crate::languages::{Language, ToolProbe, Toolchain};

pub fn find(language: &Language, settings: &Settings) -> Attempt<Toolchain> {
    static FOUND: Mutex<BTreeMap<&str, Toolchain>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().expect("no panic holds the lock");
    if !found.contains_key(language.name) {
        found.insert(language.name, inquire(settings, language.find_toolchain)?);
    }
    Ok(found[language.name].clone())
}

/// A note if its version is older than the judge's.
pub fn older_version(language: &Language, settings: &Settings) -> Attempt<Option<Note>> {
    let toolchain = find(language, settings)?;
    inquire(settings, |probe| (language.older_version)(probe, &toolchain))
}

/// The folder is empty, since a file in it could tell a version manager what to run.
fn inquire<T>(settings: &Settings, task: impl Fn(&ToolProbe) -> Attempt<T>) -> Attempt<T> {
    let folder = Folder::new()?;
    task(&ToolProbe(&|command| folder.run_tool(command, Reach::Everything, settings.build_time())))
}
