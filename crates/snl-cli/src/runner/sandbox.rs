//! What a compiler or a solution may reach. This is the whole policy, with `filter`'s list of
//! system calls. `launcher` enforces it, on Linux alone.

#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

#[cfg(target_os = "linux")]
mod filter;
#[cfg(target_os = "linux")]
mod launcher;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::languages::Toolchain;
pub use launcher::{is_available, launch_if_asked};

/// Each of these has program folders, as the folder above a toolchain's `bin` does.
const SYSTEM_INSTALLATIONS: [&str; 3] = ["/", "/usr", "/usr/local"];
/// Only these are taken from an installation, since it may be a home folder or a course's.
const PROGRAM_FOLDERS: [&str; 7] =
    ["bin", "include", "lib", "lib32", "lib64", "libexec", "pyvenv.cfg"];
/// Ends the name of a folder in which a C compiler keeps its own copy of the system's library.
const TARGET_FOLDER: &str = "-linux-gnu";
/// Most of `/proc` is left out, because it shows other processes.
const SYSTEM_FILES: [&str; 15] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc",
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
/// With those that start with `LC_`, and a part of the `PATH`.
const KEPT_VARIABLES: [&str; 3] = ["HOME", "LANG", "LD_LIBRARY_PATH"];
const LARGEST_FILE_MB: u64 = 100;
/// Threads count too. The kernel does not hold root to this.
const MOST_PROCESSES: u64 = 1024;

#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// All that the user can.
    Everything,
    /// The system and the toolchain to read, and the build folder to write in.
    Confined { role: Role, folder: &'a Path, toolchain: &'a Toolchain },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It may also write in its cache, and change the modes of files, as a linker must.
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

/// A command that does the same, within that reach. Its standard streams must be set afterwards.
pub fn limited(command: Command, reach: Reach) -> Command {
    let Reach::Confined { role, folder, toolchain } = reach else { return command };
    let mut writable: Vec<PathBuf> = vec![folder.to_owned(), "/dev/null".into()];
    if role == Role::Compiler {
        writable.extend(toolchain.cache.clone());
    }
    let programs = programs(toolchain);
    let readable = readable(&programs, &toolchain.folders);
    let environment = environment(&programs, &readable);
    launcher::confined(command, &Policy { role, readable, writable, environment })
}

/// Each as it is named, and at the end of its links.
fn programs(toolchain: &Toolchain) -> Vec<PathBuf> {
    let named = toolchain.helpers.iter().chain([&toolchain.program]);
    named.flat_map(|path| [path.clone(), path.canonicalize().unwrap_or(path.clone())]).collect()
}

fn readable(programs: &[PathBuf], own_folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut installations: Vec<&Path> = SYSTEM_INSTALLATIONS.iter().map(Path::new).collect();
    installations.extend(programs.iter().filter_map(|program| program.parent()?.parent()));
    installations.sort_unstable();
    installations.dedup();
    let entries = installations.into_iter().flat_map(Path::read_dir).flatten().flatten();
    let program_folders = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        PROGRAM_FOLDERS.contains(&&*name) || name.ends_with(TARGET_FOLDER)
    });
    let paths = program_folders.map(|entry| entry.path()).chain([programs, own_folders].concat());
    let mut readable: Vec<PathBuf> = paths.flat_map(|path| path.canonicalize()).collect();
    readable.extend(SYSTEM_FILES.map(PathBuf::from));
    readable.sort_unstable();
    readable.dedup();
    readable
}

fn environment(programs: &[PathBuf], readable: &[PathBuf]) -> Vec<(OsString, OsString)> {
    let is_kept = |name: &str| KEPT_VARIABLES.contains(&name) || name.starts_with("LC_");
    let mut kept: Vec<(OsString, OsString)> =
        env::vars_os().filter(|(name, _)| is_kept(&name.to_string_lossy())).collect();
    let mut folders: Vec<PathBuf> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    folders.extend(programs.iter().filter_map(|program| Some(program.parent()?.to_owned())));
    folders.retain(|folder| {
        let real = folder.canonicalize().unwrap_or_default();
        readable.iter().any(|allowed| real.starts_with(allowed))
    });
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

    /// The tools of these systems need their environment, but colour would spoil an answer.
    pub(super) fn confined(mut command: Command, _: &super::Policy) -> Command {
        command.env_remove("FORCE_COLOR");
        command
    }
}
