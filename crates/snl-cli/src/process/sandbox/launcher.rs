//! Starts a program inside the sandbox.
//!
//! A process can only confine itself, and a thread of ours must never do so: its children could
//! then write to our memory. So we start a copy of `snl` under another name. That copy gives up its
//! rights and then becomes the program, which keeps its process id.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::fs;
use std::os::fd::RawFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::process::{DumpableBehavior, Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::{LARGEST_FILE_MB, MOST_PROCESSES, Policy, Role, filter};
use crate::output::note;

/// The name under which the copy is started. Its arguments are the role, the readable paths, the
/// writable paths and the program's own words, with `SEPARATOR` after each of the first three.
const NAME: &str = "snl-launcher";
const SEPARATOR: &str = "--";
const COMPILER: &str = "compiler";
/// The newest version that the rules were written for. An older kernel enforces what it knows of.
const LANDLOCK: ABI = ABI::V6;

/// Root keeps its own files' rights in the sandbox, and `/etc` has passwords and keys.
static PUBLIC_SETTINGS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| public_part(Path::new("/etc")));

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub fn is_available() -> bool {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    required.handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok()
}

pub(super) fn confined(command: Command, policy: &Policy) -> Command {
    // Even without Landlock, the child then cannot open our memory, environment or output.
    let _ = rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable);
    let role = if policy.role == Role::Compiler { COMPILER } else { "solution" };
    let mut launcher = Command::new("/proc/self/exe");
    launcher.arg0(NAME).args([role, SEPARATOR]);
    launcher
        .args(&policy.readable)
        .args(&*PUBLIC_SETTINGS)
        .arg(SEPARATOR)
        .args(&policy.writable)
        .arg(SEPARATOR);
    launcher.arg(command.get_program()).args(command.get_args());
    launcher.env_clear().envs(policy.environment.clone());
    launcher.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    launcher.current_dir(command.get_current_dir().expect("it runs in the build folder"));
    launcher
}

/// The fewest paths that cover just what everyone may read in and below `path`.
fn public_part(path: &Path) -> Vec<PathBuf> {
    let Ok(facts) = path.symlink_metadata() else { return Vec::new() };
    let needed = if facts.is_dir() { Mode::ROTH | Mode::XOTH } else { Mode::ROTH };
    if !Mode::from_raw_mode(facts.mode()).contains(needed) {
        return Vec::new();
    }
    // A link is allowed wherever its end is.
    let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let inside: Vec<PathBuf> = entries.filter(|entry| !entry.is_symlink()).collect();
    let public: Vec<PathBuf> = inside.iter().flat_map(|entry| public_part(entry)).collect();
    if public == inside { vec![path.to_owned()] } else { public }
}

/// Does nothing unless this process is the copy, which returns only if it fails.
pub fn launch_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os();
    arguments.next().filter(|name| name == NAME)?;
    let arguments: Vec<OsString> = arguments.collect();
    let lists: Vec<&[OsString]> = arguments.splitn(4, |word| word == SEPARATOR).collect();
    let [[role], readable, writable, [program, words @ ..]] = lists[..] else { return None };
    let role = if role == COMPILER { Role::Compiler } else { Role::Solution };
    let error = match confine(role, readable, writable) {
        Ok(()) => Command::new(program).args(words).exec().into(),
        Err(error) => error,
    };
    note(format_args!("error: cannot start {} in the sandbox: {error}", program.display()));
    Some(ExitCode::FAILURE)
}

fn confine(role: Role, readable: &[OsString], writable: &[OsString]) -> Result {
    close_inherited_files()?;
    set_limits()?;
    // With any capability, root could get round the rest.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    rustix::thread::set_no_new_privs(true)?;
    let landlock = restrict_files(readable, writable)?;
    match filter::apply(role, landlock == RulesetStatus::FullyEnforced) {
        // A system without Landlock gets whichever layers it has.
        Err(_) if landlock == RulesetStatus::NotEnforced => Ok(()),
        result => result,
    }
}

fn close_inherited_files() -> Result {
    let entries = fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<RawFd> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // One of them was the listing's own, and is closed already.
        let _ = nix::unistd::close(descriptor);
    }
    Ok(())
}

fn set_limits() -> Result {
    let mut limits = vec![(Resource::Core, 0), (Resource::Fsize, LARGEST_FILE_MB << 20)];
    // The kernel counts all of the user's processes, so there must be room for those that exist.
    limits.extend(processes_on_system().map(|count| (Resource::Nproc, count + MOST_PROCESSES)));
    for (resource, wanted) in limits {
        let limit = rustix::process::getrlimit(resource).current.unwrap_or(wanted).min(wanted);
        rustix::process::setrlimit(
            resource,
            Rlimit { current: Some(limit), maximum: Some(limit) },
        )?;
    }
    Ok(())
}

/// The number of processes, which is 80 in the line `0.20 0.18 0.12 1/80 11206`.
fn processes_on_system() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_once('/')?.1.split(' ').next()?.parse().ok().filter(|&count| count > 0)
}

fn restrict_files(readable: &[OsString], writable: &[OsString]) -> Result<RulesetStatus> {
    // A rule holds for one inode, and those of `/proc` last only while they are open.
    for path in readable.iter().filter(|path| Path::new(path).starts_with("/proc")) {
        std::mem::forget(rustix::fs::open(path, OFlags::PATH, Mode::empty()));
    }
    let ours = env::current_exe()?;
    let readable = readable.iter().flat_map(|path| without_snl(path.into(), &ours));
    // We open files in the build folder with all our rights, so none may be a link or a pipe.
    let special: BitFlags<AccessFs> = AccessFs::MakeSym
        | AccessFs::MakeFifo
        | AccessFs::MakeSock
        | AccessFs::MakeChar
        | AccessFs::MakeBlock;
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(LANDLOCK) & !special))?;
    Ok(ruleset.restrict_self()?.ruleset)
}

/// `snl` knows every answer, so no copy of it may be run. Landlock cannot leave a file out of a
/// folder, so the rest of such a folder is allowed one entry at a time.
fn without_snl(path: PathBuf, ours: &Path) -> Vec<PathBuf> {
    if !ours.starts_with(&path) && !path.join("snl").is_file() {
        return vec![path];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    // A link is allowed wherever its end is.
    let others = entries.filter(|entry| entry.file_name() != "snl" && !entry.path().is_symlink());
    others.flat_map(|entry| without_snl(entry.path(), ours)).collect()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn only_what_everyone_may_read_is_public() {
        let top = tempfile::tempdir().unwrap();
        let at = |name: &str| top.path().join(name);
        for (name, mode) in [
            ("", 0o755),
            ("open/", 0o755),
            ("open/a", 0o644),
            ("closed/", 0o750),
            ("closed/a", 0o644),
            ("mixed/", 0o755),
            ("mixed/a", 0o644),
            ("mixed/key", 0o640),
        ] {
            if name.ends_with('/') {
                fs::create_dir(at(name)).unwrap();
            } else if !name.is_empty() {
                fs::write(at(name), "").unwrap();
            }
            fs::set_permissions(at(name), fs::Permissions::from_mode(mode)).unwrap();
        }
        std::os::unix::fs::symlink("key", at("mixed/link")).unwrap();
        let mut public = public_part(top.path());
        public.sort();
        assert_eq!(public, [at("mixed/a"), at("open")]);
    }
}
