//! Where a language's tools are installed, as they say themselves.
//!
//! What is on the PATH may be only a launcher, which needs the user's settings and can double the
//! time of every start. So it is asked once for the real program, and that is what is run.

use std::cmp::Reverse;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use super::Log;
use crate::attempt::{Attempt, RunError};
use crate::error::Error;

#[derive(Clone, Default)]
pub struct Toolchain {
    pub program: PathBuf,
    /// The options that the program is always given.
    pub flags: String,
    /// Any other programs that it runs.
    pub helpers: Vec<PathBuf>,
    /// Folders that are its own from top to bottom.
    pub folders: Vec<PathBuf>,
    /// A folder that its compiler writes to.
    pub cache: Option<PathBuf>,
    /// The variables that the program needs.
    pub environment: Vec<(&'static str, OsString)>,
}

/// Runs the user's tools with the user's rights, in an empty folder. They are given no solution.
pub struct ToolProbe<'a>(pub &'a dyn Fn(Command) -> Attempt<Log>);

impl Toolchain {
    /// The folders that it is installed in, other than the system's own. The deepest come first.
    pub fn private_folders(&self) -> Vec<PathBuf> {
        let programs = self.helpers.iter().chain([&self.program]);
        let programs =
            programs.flat_map(|path| [path.clone(), path.canonicalize().unwrap_or_default()]);
        let mut folders: Vec<PathBuf> =
            programs.filter_map(|path| Some(path.parent()?.parent()?.to_owned())).collect();
        folders.extend(self.folders.clone());
        folders.retain(|folder| folder.parent().is_some() && !folder.starts_with("/usr"));
        folders.sort_by_key(|folder| Reverse(folder.as_os_str().len()));
        folders
    }

    /// The toolchain that a tool has named, or else the one on the PATH. If that is broken, the
    /// build will say how.
    pub(super) fn of(named: Option<PathBuf>, name: impl AsRef<OsStr>) -> Self {
        let name = Path::new(&name);
        let program = named.filter(|path| path.is_file()).or_else(|| on_path(name));
        Self { program: program.unwrap_or(name.to_owned()), ..Self::default() }
    }
}

pub(super) fn on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let mut paths = env::split_paths(&folders).map(|folder| program_in(&folder, &name));
    path::absolute(paths.find(|path| path.is_file())?).ok()
}

pub(super) fn program_in(folder: &Path, name: impl AsRef<Path>) -> PathBuf {
    let mut path = folder.join(name).into_os_string();
    path.push(env::consts::EXE_SUFFIX);
    path.into()
}

impl ToolProbe<'_> {
    pub(super) fn ask(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Attempt<Log> {
        let mut command = Command::new(program);
        command.args(arguments);
        self.0(command)
    }

    /// The first of the programs that takes `arguments`, with what it printed. If none does, the
    /// first that is installed has the last word.
    pub(super) fn first_that_runs<Name: AsRef<OsStr> + Clone>(
        &self,
        programs: &[Name],
        arguments: &[&str],
    ) -> Attempt<(Name, Log)> {
        let mut failures = Vec::new();
        for program in programs {
            match self.ask(program, arguments) {
                Ok(log) if log.succeeded => return Ok((program.clone(), log)),
                Err(RunError::Other(Error::Interrupted)) => return Err(Error::Interrupted.into()),
                failure => failures.push(failure.map(|log| (program.clone(), log))),
            }
        }
        let installed = failures.iter().position(Result::is_ok);
        failures.swap_remove(installed.unwrap_or(0))
    }
}
