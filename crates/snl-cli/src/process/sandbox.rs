//! What a compiler or a solution may reach. This is the whole policy, with `filter`'s list of
//! system calls. `launcher` enforces it, on Linux alone.

#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

#[cfg(target_os = "linux")]
mod filter;
#[cfg(target_os = "linux")]
mod launcher;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::text::has_word;
pub use launcher::{is_available, launch_if_asked};

/// The system's folders that have program folders, as the folder above a toolchain's `bin` does.
const SYSTEM_INSTALLATIONS: [&str; 3] = ["/", "/usr", "/usr/local"];
/// The only parts of an installation that are allowed, since it may be a home folder or a course's.
const PROGRAM_FOLDERS: [&str; 7] =
    ["bin", "include", "lib", "lib32", "lib64", "libexec", "pyvenv.cfg"];
/// The end of the name of a folder in which a C compiler keeps its own copy of the system's library.
const TARGET_FOLDER: &str = "-linux-gnu";
/// Most of `/proc` is left out, because it shows other processes. `launcher` adds the public part
/// of `/etc`.
const SYSTEM_FILES: [&str; 14] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cgroups",
    "/proc/cpuinfo",
    "/proc/loadavg",
    "/proc/meminfo",
    "/proc/self",
    "/proc/stat",
    "/proc/sys/vm",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/usr/share",
];
/// The variables that are passed on, beside those that start with `LC_` and a part of the `PATH`.
/// A solution gets its own folder as `HOME`.
const KEPT_VARIABLES: [&str; 3] = ["HOME", "LANG", "LD_LIBRARY_PATH"];
const LARGEST_FILE_MB: u64 = 100;
/// How many processes and threads a child may start. The kernel does not hold root to this.
const MOST_PROCESSES: u64 = 1024;

#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// The process can reach all that the user can.
    Everything,
    /// The process can read the system and the tools, and write in the folder.
    Confined { role: Role, folder: &'a Path, tools: &'a Tools },
}

/// Where a compiler or an interpreter is installed.
#[derive(Clone, Default)]
pub struct Tools {
    pub programs: Vec<PathBuf>,
    /// Folders that belong to the tools from top to bottom.
    pub folders: Vec<PathBuf>,
    /// A folder that a compiler writes to.
    pub cache: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A compiler may also write in its cache, and change the modes of files, as a linker must.
    Compiler,
    Solution,
}

/// A confined reach, spelt out.
struct Policy {
    role: Role,
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
    environment: Vec<(OsString, OsString)>,
}

/// Whether an error's text is the system's way of refusing something that the sandbox stops.
pub fn is_refusal(error: &str) -> bool {
    let phrases =
        ["permission denied", "operation not permitted", "accessdenied", "file too large"];
    let lowercase = error.to_lowercase();
    let has_phrase = phrases.iter().any(|phrase| lowercase.contains(phrase));
    cfg!(target_os = "linux")
        && (has_phrase || has_word(error, "EPERM") || has_word(error, "EACCES"))
}

/// A command that does the same, within that reach. Its standard streams must be set afterwards.
pub fn limited(command: Command, reach: Reach) -> Command {
    let Reach::Confined { role, folder, tools } = reach else { return command };
    let mut writable: Vec<PathBuf> = vec![folder.to_owned(), "/dev/null".into()];
    if role == Role::Compiler {
        writable.extend(tools.cache.clone());
    }
    let readable = readable(tools);
    let mut environment = environment(&tools.programs, &readable);
    if role == Role::Solution {
        environment.push(("HOME".into(), folder.into()));
    }
    launcher::confined(command, &Policy { role, readable, writable, environment })
}

/// The folders that a program is installed in. A link to it may lie among private files, so that
/// counts only if it is part of a virtual environment.
fn installations_of(program: &Path) -> Vec<PathBuf> {
    let above_bin = |path: &Path| Some(path.parent()?.parent()?.to_owned());
    let real = above_bin(&program.canonicalize().unwrap_or(program.to_owned()));
    let environment = above_bin(program).filter(|folder| folder.join("pyvenv.cfg").is_file());
    real.into_iter().chain(environment).collect()
}

fn readable(Tools { programs, folders, .. }: &Tools) -> Vec<PathBuf> {
    let mut installations: Vec<PathBuf> = SYSTEM_INSTALLATIONS.map(PathBuf::from).into();
    installations.extend(programs.iter().flat_map(|program| installations_of(program)));
    installations.sort_unstable();
    installations.dedup();
    let entries = installations.iter().flat_map(fs::read_dir).flatten().flatten();
    let program_folders = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        PROGRAM_FOLDERS.contains(&&*name) || name.ends_with(TARGET_FOLDER)
    });
    let mut paths: Vec<PathBuf> = program_folders.map(|entry| entry.path()).collect();
    paths.extend(programs.iter().chain(folders).cloned());
    let mut readable: Vec<PathBuf> = paths.iter().flat_map(|path| path.canonicalize()).collect();
    readable.extend(SYSTEM_FILES.map(PathBuf::from));
    readable.sort_unstable();
    readable.dedup();
    readable
}

fn environment(programs: &[PathBuf], readable: &[PathBuf]) -> Vec<(OsString, OsString)> {
    let is_kept = |name: &str| KEPT_VARIABLES.contains(&name) || name.starts_with("LC_");
    let mut kept: Vec<(OsString, OsString)> =
        env::vars_os().filter(|(name, _)| is_kept(&name.to_string_lossy())).collect();
    // The folder of a link to a program stays, or `rustc` would silently take another `cc`.
    let own_folders: Vec<&Path> = programs.iter().filter_map(|program| program.parent()).collect();
    let mut folders: Vec<PathBuf> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    folders.retain(|folder| {
        let real = folder.canonicalize().unwrap_or_default();
        own_folders.contains(&&**folder) || readable.iter().any(|allowed| real.starts_with(allowed))
    });
    folders.extend(own_folders.into_iter().map(PathBuf::from));
    kept.push(("PATH".into(), env::join_paths(folders).unwrap_or_default()));
    kept
}

/// No other system has a sandbox that we can use.
#[cfg(not(target_os = "linux"))]
mod launcher {
    use std::process::{Command, ExitCode};

    pub fn is_available() -> bool {
        false
    }

    pub fn launch_if_asked() -> Option<ExitCode> {
        None
    }

    pub(super) fn confined(command: Command, _: &super::Policy) -> Command {
        command
    }
}
