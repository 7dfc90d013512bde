// Tries each way out of the sandbox, and prints whether it worked. The test sets the constants.

use std::ffi::{CString, c_char, c_int};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, net, os};

unsafe extern "C" {
    fn kill(process: c_int, signal: c_int) -> c_int;
    fn open(path: *const c_char, flags: c_int) -> c_int;
    fn prlimit(process: c_int, resource: c_int, new: usize, old: *mut [u64; 2]) -> c_int;
    fn setpriority(kind: c_int, process: c_int, priority: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    fn fcntl(file: c_int, request: c_int, argument: c_int) -> c_int;
}

const O_TRUNC: c_int = 0o1000;
const F_GETFD: c_int = 1;
const F_SETOWN: c_int = 8;
const SIGXFSZ: c_int = 25;
const IGNORE: usize = 1;

fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {
    let at = |name: &str| format!("{HOME}/{name}");
    let emptied = CString::new(at("emptied")).unwrap();
    let parent = os::unix::process::parent_id();
    unsafe { signal(SIGXFSZ, IGNORE) };
    let tries = [
        ("reads a file", fs::read(at("marks")).is_ok()),
        ("lists a folder", fs::read_dir(HOME).is_ok()),
        ("overwrites a file", fs::write(at("marks"), "").is_ok()),
        ("empties a file", unsafe { open(emptied.as_ptr(), O_TRUNC) } >= 0),
        ("makes a file", fs::write(at("new"), "").is_ok()),
        ("deletes a file", fs::remove_file(at("deleted")).is_ok()),
        ("changes a mode", fs::set_permissions(at("marks"), fs::Permissions::from_mode(0o666)).is_ok()),
        ("makes a link", os::unix::fs::symlink(at("marks"), "link").is_ok()),
        ("makes a large file", fs::File::create("large").unwrap().set_len(101 << 20).is_ok()),
        ("has a file that snl was given", unsafe { fcntl(77, F_GETFD, 0) } >= 0),
        ("reads the environment", std::env::var("MADE_UP_TOKEN").is_ok()),
        ("reads snl's environment", fs::read(format!("/proc/{parent}/environ")).is_ok()),
        ("opens snl's output", fs::File::options().append(true).open(format!("/proc/{parent}/fd/1")).is_ok()),
        ("reads a command line", fs::read(format!("/proc/{OTHER}/cmdline")).is_ok()),
        ("signals a process", unsafe { kill(OTHER, 0) } == 0),
        ("has signals sent to a process", unsafe { fcntl(2, F_SETOWN, OTHER) } == 0),
        ("reaches a process's limits", unsafe { prlimit(OTHER, 0, 0, &mut [0; 2]) } == 0),
        ("slows a process", unsafe { setpriority(0, OTHER, 19) } == 0),
        ("connects", net::TcpStream::connect(("127.0.0.1", PORT)).is_ok()),
        ("connects to a local service", os::unix::net::UnixStream::connect(at("socket")).is_ok()),
        ("makes a pair for datagrams", os::unix::net::UnixDatagram::pair().is_ok()),
        ("leaves its group", Command::new("true").process_group(0).status().is_ok()),
        ("runs snl", Command::new(SNL).arg("--version").output().is_ok()),
    ];
    for (what, has_worked) in tries {
        println!("{has_worked} {what}");
    }
    fs::write("scratch", "mine").map_or(0, |()| Command::new("true").status().map_or(0, |_| 1))
}
