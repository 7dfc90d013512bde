//! The code that is compiled for only one kind of operating system.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

pub use system::{
    Connection, END_OF_INPUT_KEYS, PYTHONS, closing_signals, deleted_files, disk_bytes, group_of,
    link_standard_input,
};

/// A temporary folder that only this user can open.
pub fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    system::make_private(builder.prefix("snl-"));
    builder.tempdir()
}

/// Makes the child, and all that it starts, a group that can be ended as one.
pub fn in_own_group(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    system::in_own_group(&mut command);
    command
}

/// The signals at which runtimes print their stacks.
#[derive(Clone, Copy)]
pub enum StackSignal {
    Quit,
    Abort,
}

/// Whether it could be sent. Windows has no such signals.
pub fn send(child: &dyn ChildWrapper, signal: StackSignal) -> bool {
    system::send(child, signal)
}

/// Whether any thread of the process is running or ready to. Only Linux says.
pub fn wants_processor(id: u32) -> Option<bool> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let threads = std::fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let mut states = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("stat")));
    // The state follows the thread's name, which is in brackets and may have some of its own.
    Some(states.any(|line| line.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with('R'))))
}

/// The name of a pipe that any language can open as it would a file. Dropping it wakes a
/// [`Listener`] that is still waiting.
pub struct PipeName(pub PathBuf);

/// Our end of a named pipe, before the child has opened its own.
pub struct Listener(system::Listener);

/// `name` must not have been used in `folder` before.
pub fn named_pipe(folder: &Path, name: &str) -> io::Result<(PipeName, Listener)> {
    let (path, listener) = system::named_pipe(folder, name)?;
    Ok((PipeName(path), Listener(listener)))
}

impl Listener {
    /// Waits for the child.
    pub fn connect(self, we_write: bool) -> io::Result<Connection> {
        system::connect(self.0, we_write)
    }
}

impl Drop for PipeName {
    fn drop(&mut self) {
        // Opening for both reading and writing never waits. The name goes while that is open, so
        // that a listener that comes late fails too.
        let _open = std::fs::File::options().read(true).write(true).open(&self.0);
        let _ = std::fs::remove_file(&self.0);
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::fs::{self, File, Metadata, Permissions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::path::{Path, PathBuf};
    use std::process::Command;

    use nix::sys::stat::Mode;
    use nix::unistd::Pid;
    use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
    use signal_hook::consts::{SIGABRT, SIGHUP, SIGQUIT};

    use super::StackSignal;

    pub const END_OF_INPUT_KEYS: &str = "Ctrl-D";
    pub const PYTHONS: &[&str] = &["python3", "python"];

    pub type Listener = PathBuf;
    pub type Connection = File;

    /// Ctrl-\, and a hang-up unless we were started with that ignored, as `nohup` does.
    pub fn closing_signals() -> Vec<c_int> {
        // Safe code cannot ask the kernel, but a child inherits what is ignored.
        let probe = Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
        let is_ignored = probe.is_ok_and(|probe| probe.status.success());
        if is_ignored { vec![SIGQUIT] } else { vec![SIGQUIT, SIGHUP] }
    }

    pub fn group_of(process: u32) -> Option<u32> {
        let group = nix::unistd::getpgid(Some(Pid::from_raw(process.cast_signed()))).ok()?;
        Some(group.as_raw().cast_unsigned())
    }

    pub fn disk_bytes(facts: &Metadata) -> u64 {
        facts.blocks() * 512
    }

    /// The inode and the size of each deleted file that the process has open. Only Linux says.
    pub fn deleted_files(process: u32) -> Vec<(u64, u64)> {
        let open = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
        let files = open.flat_map(|descriptor| fs::metadata(descriptor.path()));
        let deleted = files.filter(|facts| facts.is_file() && facts.nlink() == 0);
        deleted.map(|facts| (facts.ino(), disk_bytes(&facts))).collect()
    }

    /// Baekjoon runs programs in the root folder, so `dev/stdin` is their input there.
    pub fn link_standard_input(folder: &Path) -> io::Result<()> {
        let link = folder.join("dev/stdin");
        fs::create_dir_all(folder.join("dev"))?;
        // A student may keep an input of their own under that name.
        let _ = fs::remove_file(&link);
        std::os::unix::fs::symlink("/dev/stdin", link)
    }

    pub fn send(child: &dyn ChildWrapper, signal: StackSignal) -> bool {
        let number = match signal {
            StackSignal::Quit => SIGQUIT,
            StackSignal::Abort => SIGABRT,
        };
        child.signal(number).is_ok()
    }

    pub fn make_private(builder: &mut tempfile::Builder) {
        builder.permissions(Permissions::from_mode(0o700));
    }

    pub fn in_own_group(command: &mut CommandWrap) {
        command.wrap(ProcessGroup::leader());
    }

    pub fn named_pipe(folder: &Path, name: &str) -> io::Result<(PathBuf, Listener)> {
        let path = folder.join(name);
        nix::unistd::mkfifo(&path, Mode::S_IRUSR | Mode::S_IWUSR)?;
        Ok((path.clone(), path))
    }

    pub fn connect(path: Listener, we_write: bool) -> io::Result<Connection> {
        File::options().read(!we_write).write(we_write).open(path)
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::c_int;
    use std::io;
    use std::path::{Path, PathBuf};

    use interprocess::os::windows::named_pipe::pipe_mode::Bytes;
    use interprocess::os::windows::named_pipe::{
        DuplexPipeStream, PipeListener, PipeListenerOptions,
    };
    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

    use super::StackSignal;

    pub const END_OF_INPUT_KEYS: &str = "Ctrl-Z and Enter";
    /// `python` may be only a shortcut to the store.
    pub const PYTHONS: &[&str] = &["py", "python"];

    pub type Listener = PipeListener<Bytes, Bytes>;
    pub type Connection = DuplexPipeStream<Bytes>;

    /// Ctrl-Break.
    pub fn closing_signals() -> Vec<c_int> {
        vec![signal_hook::consts::SIGBREAK]
    }

    pub fn send(_: &dyn ChildWrapper, _: StackSignal) -> bool {
        false
    }

    pub fn group_of(_: u32) -> Option<u32> {
        None
    }

    pub fn disk_bytes(facts: &std::fs::Metadata) -> u64 {
        facts.len()
    }

    pub fn deleted_files(_: u32) -> Vec<(u64, u64)> {
        Vec::new()
    }

    /// There is no such file to link to.
    pub fn link_standard_input(_: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The temporary folder is inside the user's own profile already.
    pub fn make_private(_: &mut tempfile::Builder) {}

    pub fn in_own_group(command: &mut CommandWrap) {
        command.wrap(JobObject);
    }

    pub fn named_pipe(folder: &Path, name: &str) -> io::Result<(PathBuf, Listener)> {
        let folder = folder.file_name().unwrap_or_default().display();
        let path = PathBuf::from(format!(r"\\.\pipe\{folder}-{name}"));
        let listener = PipeListenerOptions::new().path(path.as_path()).create_duplex()?;
        Ok((path, listener))
    }

    pub fn connect(listener: Listener, _we_write: bool) -> io::Result<Connection> {
        listener.accept()
    }
}
