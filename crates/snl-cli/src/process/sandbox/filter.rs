//! The system calls that are refused, because Landlock does not check them on every kernel.
//!
//! A refusal is an error and never a kill, since runtimes try some of these for a right solution.

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, process};

use nix::libc::{self, c_long};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use super::Role;

/// Every call from this number up is answered as Linux 5.0 would, which had none of them. So the
/// lists here cannot be outgrown. That covers `io_uring`, `clone3`, `openat2` and `pidfd_getfd`.
const FIRST_NEW_CALL: u32 = 424;

#[rustfmt::skip]
const FOR_ALL: &[c_long] = &[
    // The network, and the sockets of the machine's own services.
    libc::SYS_socket,
    // Leaving the process group, which is what is measured and ended.
    libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_unshare, libc::SYS_setns,
    // Looking into other processes, the kernel, or folders that cannot be read.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev,
    libc::SYS_perf_event_open, libc::SYS_bpf, libc::SYS_userfaultfd, libc::SYS_syslog,
    libc::SYS_inotify_add_watch, libc::SYS_fanotify_init,
    // What is shared with other processes, outlives this one, or holds memory that is not counted.
    libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl, libc::SYS_memfd_create,
    libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl,
    libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl,
    libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl,
    libc::SYS_mq_open, libc::SYS_mq_unlink,
];

#[rustfmt::skip]
const FOR_SOLUTION: &[c_long] = &[
    // Changing a file without opening it to write.
    libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_truncate, libc::SYS_utimensat,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr,
    // Reading what is attached to one.
    libc::SYS_getxattr, libc::SYS_lgetxattr, libc::SYS_fgetxattr,
    libc::SYS_listxattr, libc::SYS_llistxattr, libc::SYS_flistxattr,
    // Filling a disk faster than its use is measured.
    libc::SYS_fallocate,
    // Slowing other processes.
    libc::SYS_setpriority, libc::SYS_ioprio_set, libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr, libc::SYS_sched_setparam, libc::SYS_sched_setscheduler,
];

/// Older forms of the calls in `FOR_SOLUTION`, which newer processors never had.
#[cfg(target_arch = "x86_64")]
const OLDER_FOR_SOLUTION: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FOR_SOLUTION: &[c_long] = &[];

/// The calls that open a file, each with the place of the argument that holds its flags.
const OPENS: &[(c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// The calls that send a signal. Their first argument is the process that gets it.
const SIGNALS: [c_long; 5] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

const SOCKET_TYPE: u64 = 0xf;
const F_SETOWN_EX: i32 = 15;
/// The requests of `ioctl` that are allowed: those with which runtimes set up their streams.
/// Others can type into a terminal, or change a file that is only read.
const STREAM_REQUESTS: [libc::Ioctl; 7] = [
    libc::TCGETS,
    libc::TCGETS2,
    libc::TIOCGWINSZ,
    libc::FIONREAD,
    libc::FIONBIO,
    libc::FIOCLEX,
    libc::FIONCLEX,
];

/// The place of an argument, and how it compares with a value.
type Condition = (u8, SeccompCmpOp, i32);

/// Each call is refused if all of the conditions beside it hold.
fn refusals_by_argument(are_signals_scoped: bool) -> Vec<(c_long, Vec<Condition>)> {
    let mut refusals = vec![
        // Datagrams can be sent to any socket. Python's `asyncio` needs a pair of streams.
        (libc::SYS_socketpair, vec![(1, MaskedEq(SOCKET_TYPE), libc::SOCK_DGRAM)]),
        (libc::SYS_socketpair, vec![(1, MaskedEq(SOCKET_TYPE), libc::SOCK_RAW)]),
        (libc::SYS_clone, vec![(0, MaskedEq(libc::CLONE_NEWUSER as u64), libc::CLONE_NEWUSER)]),
        (libc::SYS_prlimit64, vec![(0, Ne, 0)]),
        // We could no longer see the process's open files, whose size counts towards its memory.
        (libc::SYS_prctl, vec![(0, Eq, libc::PR_SET_DUMPABLE)]),
        // A file's owner is sent signals.
        (libc::SYS_fcntl, vec![(1, Eq, libc::F_SETOWN)]),
        (libc::SYS_fcntl, vec![(1, Eq, F_SETOWN_EX)]),
        (libc::SYS_ioctl, STREAM_REQUESTS.map(|request| (1, Ne, request as i32)).to_vec()),
    ];
    if !are_signals_scoped {
        refusals.extend(SIGNALS.map(|call| (call, vec![(0, Ne, process::id().cast_signed())])));
    }
    let mode = libc::O_ACCMODE as u64;
    for &(call, place) in OPENS {
        // Landlock does not check a file that is opened for neither reading nor writing.
        refusals.push((call, vec![(place, MaskedEq(mode), libc::O_ACCMODE)]));
        // Before version 3, it lets a file be emptied when it is opened only to read.
        let emptied =
            (place, MaskedEq(mode | libc::O_TRUNC as u64), libc::O_RDONLY | libc::O_TRUNC);
        refusals.push((call, vec![emptied]));
    }
    refusals
}

/// `are_signals_scoped` is whether Landlock keeps signals among the program's own processes. If it
/// does not, the program may signal only itself.
pub fn apply(role: Role, are_signals_scoped: bool) -> Result<(), Box<dyn Error>> {
    let mut calls = FOR_ALL.to_vec();
    if role == Role::Solution {
        calls.extend([FOR_SOLUTION, OLDER_FOR_SOLUTION].concat());
    }
    // A call with no rule is always refused.
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> =
        calls.into_iter().map(|call| (call, Vec::new())).collect();
    let condition = |(place, comparison, value): Condition| {
        SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value as u64)
    };
    for (call, conditions) in refusals_by_argument(are_signals_scoped) {
        let conditions = conditions.into_iter().map(condition).collect::<Result<Vec<_>, _>>()?;
        rules.entry(call).or_default().push(SeccompRule::new(conditions)?);
    }
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, env::consts::ARCH.try_into()?)?;
    let program: BpfProgram = [new_calls_refused(), filter.try_into()?].concat();
    Ok(seccompiler::apply_filter(&program)?)
}

/// `seccompiler` has no rule for a range of calls, so these three instructions go before its own.
fn new_calls_refused() -> BpfProgram {
    let instruction = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load_number = instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0);
    let skip_if_old = sock_filter {
        jf: 1,
        ..instruction(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FIRST_NEW_CALL)
    };
    let refuse =
        instruction(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32);
    vec![load_number, skip_if_old, refuse]
}
