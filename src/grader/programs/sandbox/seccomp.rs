//! Blocks the system calls that Landlock, or an older version of Landlock, does not restrict.
//!
//! Landlock does not restrict UDP, named sockets, shared memory, scheduling, or changes to a file's
//! owner, mode and dates. It restricts truncating only from version 3, and signals only from version 6.
//! The filters here also choose the calls at which `tracer` looks at a program.

use std::collections::BTreeMap;
use std::error::Error;

use landlock::ABI;
use libc::c_long;
use rustix::fs::Mode;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// Maps each system call to the cases in which it is blocked. An empty list means always blocked.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The only file mode that `chmod` may set. A linker must make its output executable, and with the
/// `umask` in `restrict_calls` it asks for this mode. The mode gives no rights to other users.
pub(super) const PROGRAM_MODE: u32 = 0o700;
/// The calls that set a file's mode, each with the position of the mode among its arguments.
pub(super) const SETS_MODE: &[(c_long, usize)] = &[
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
];
/// The kernel's store of keys, which a program shares with the process that started it.
const KEYRINGS: [c_long; 3] = [libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl];

/// A call that can create or write a file, with the positions of its arguments.
pub(super) struct Write {
    pub(super) call: c_long,
    pub(super) path: usize,
    /// Only calls that open a file have flags.
    pub(super) flags: Option<usize>,
}

pub(super) const WRITES: &[Write] = &[
    Write { call: libc::SYS_openat, path: 1, flags: Some(2) },
    Write { call: libc::SYS_mkdirat, path: 1, flags: None },
    Write { call: libc::SYS_mknodat, path: 1, flags: None },
    #[cfg(target_arch = "x86_64")]
    Write { call: libc::SYS_open, path: 0, flags: Some(1) },
    #[cfg(target_arch = "x86_64")]
    Write { call: libc::SYS_creat, path: 0, flags: None },
    #[cfg(target_arch = "x86_64")]
    Write { call: libc::SYS_mkdir, path: 0, flags: None },
];

/// Installs the system call filters, for this process and every process that it starts. `version`
/// is the kernel's version of Landlock.
pub(super) fn restrict_calls(version: ABI, is_watched: bool) -> Result<()> {
    rustix::process::umask(Mode::RWXG | Mode::RWXO);
    let (mut refused, mut noticed) = (refused()?, refused_and_noticed(version)?);
    let mut filters = vec![filter(passed_over()?, SeccompAction::Errno(0))?];
    if is_watched {
        for &(call, mode) in SETS_MODE {
            noticed
                .insert(call, vec![rule([(mode as u8, SeccompCmpOp::Eq, PROGRAM_MODE.into())])?]);
        }
        // `Trap` skips the call, and `Trace` only pauses before it.
        filters.push(filter(noticed, SeccompAction::Trap)?);
        filters.push(filter(writes()?, SeccompAction::Trace(0))?);
    } else {
        refused.extend(noticed);
    }
    filters.push(without_newer_calls(filter(refused, NOT_PERMITTED)?));
    // If several filters match a call, the kernel takes the strictest action.
    Ok(filters.iter().try_for_each(|it| seccompiler::apply_filter(it))?)
}

/// Installs the one filter that bubblewrap needs. Without it, a run could leave a key for the next.
pub(super) fn refuse_keyrings() -> Result<()> {
    /// On x86-64, each call has a second number, for programs with 32-bit pointers.
    const X32: c_long = 0x4000_0000;
    if seccompiler::TargetArch::try_from(std::env::consts::ARCH).is_err() {
        // We cannot write a filter for this processor, and bubblewrap is still better than nothing.
        return Ok(());
    }
    let calls = always(&[&KEYRINGS, &KEYRINGS.map(|call| call | X32)]);
    Ok(seccompiler::apply_filter(&filter(calls, NOT_PERMITTED)?)?)
}

const NOT_PERMITTED: SeccompAction = SeccompAction::Errno(libc::EPERM.unsigned_abs());

fn always(calls: &[&[c_long]]) -> Calls {
    calls.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

/// Matches a call whose first argument is a process other than this one.
fn on_another_process() -> Result<Vec<SeccompRule>> {
    let us = std::process::id();
    let ours = [0, us, us.wrapping_neg()];
    Ok(vec![rule(ours.map(|process| (0, SeccompCmpOp::Ne, process.into())))?])
}

/// The cases in which a call creates or writes a file.
fn writes() -> Result<Calls> {
    let cases = |write: &Write| {
        let has = |at: usize, flag: i32| {
            rule([(at as u8, SeccompCmpOp::MaskedEq(flag as u64), flag as u64)])
        };
        let flags = [libc::O_WRONLY, libc::O_RDWR, libc::O_CREAT];
        let cases = write.flags.into_iter().flat_map(|at| flags.map(|flag| has(at, flag)));
        Ok((write.call, cases.collect::<Result<_>>()?))
    };
    WRITES.iter().map(cases).collect()
}

/// The system calls that fail here but work under bubblewrap, and that a program makes only if its
/// author wanted them.
fn refused_and_noticed(version: ABI) -> Result<Calls> {
    use libc::*;
    let mut calls = always(&[
        // Calls that could move a process out of the process group that we kill when the run ends.
        &[SYS_setsid, SYS_setpgid],
        // Calls that reach resources shared with other programs, such as memory and message queues.
        &[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl],
        &[SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink],
        &[SYS_inotify_add_watch, SYS_setpriority, SYS_sched_setscheduler, SYS_sched_setparam],
    ]);
    if version < ABI::V3 {
        calls.insert(SYS_truncate, Vec::new());
    }
    if version < ABI::V6 {
        calls.insert(SYS_tkill, Vec::new());
        for call in [SYS_kill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
            calls.insert(call, on_another_process()?);
        }
    }
    Ok(calls)
}

/// The other system calls that are made to fail with an error.
fn refused() -> Result<Calls> {
    use libc::*;
    let mut calls = always(&[
        // The network, and the machine's own services.
        &[SYS_socket, SYS_connect, SYS_bind],
        &KEYRINGS,
        &[SYS_unshare, SYS_setns, SYS_fanotify_mark, SYS_ioprio_set, SYS_sched_setattr],
        &[SYS_bpf, SYS_perf_event_open],
    ]);
    for call in [SYS_prlimit64, SYS_sched_setaffinity] {
        calls.insert(call, on_another_process()?);
    }
    // These `fcntl` and `ioctl` commands are blocked. The first three choose a process that gets a
    // file's signals. The last two can change a file that is only open for reading.
    const F_SETOWN_EX: u64 = 15;
    const FIOSETOWN: u64 = 0x8901;
    const SIOCSPGRP: u64 = 0x8902;
    const FS_IOC_SETFLAGS: u64 = 0x4008_6602;
    const FS_IOC_FSSETXATTR: u64 = 0x401c_5820;
    let with_commands = |commands: &[u64]| {
        commands.iter().map(|&it| rule([(1, SeccompCmpOp::Eq, it)])).collect::<Result<_>>()
    };
    calls.insert(SYS_fcntl, with_commands(&[F_SETOWN as u64, F_SETOWN_EX])?);
    calls.insert(
        SYS_ioctl,
        with_commands(&[FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR])?,
    );

    // Language runtimes use pairs of stream sockets internally, so stream sockets are allowed.
    // Datagram and raw sockets are blocked, because they could send data to any address.
    const SOCKET_TYPE: u64 = 0xf;
    let of_type = |kind: c_int| rule([(1, SeccompCmpOp::MaskedEq(SOCKET_TYPE), kind as u64)]);
    calls.insert(SYS_socketpair, vec![of_type(SOCK_DGRAM)?, of_type(SOCK_RAW)?]);

    // Opening a file with O_TRUNC empties it, even if it is not opened for writing.
    let empties = |flags: u8| {
        let mask = SeccompCmpOp::MaskedEq((O_ACCMODE | O_TRUNC) as u64);
        let modes = [O_RDONLY, O_ACCMODE].into_iter();
        modes
            .map(|mode| rule([(flags, mask.clone(), (mode | O_TRUNC) as u64)]))
            .collect::<Result<_>>()
    };
    calls.insert(SYS_openat, empties(2)?);
    #[cfg(target_arch = "x86_64")]
    calls.insert(SYS_open, empties(1)?);
    Ok(calls)
}

/// The system calls that report success but do nothing. They must not fail, because a program makes
/// these calls when it copies one of its own files.
fn passed_over() -> Result<Calls> {
    use libc::*;
    let mut calls = always(&[
        &[SYS_fchown, SYS_fchownat, SYS_utimensat],
        &[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr],
        &[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr],
        #[cfg(target_arch = "x86_64")]
        &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat],
    ]);
    for &(call, mode) in SETS_MODE {
        calls.insert(call, vec![rule([(mode as u8, SeccompCmpOp::Ne, PROGRAM_MODE.into())])?]);
    }
    Ok(calls)
}

/// Builds a rule that matches when all the `conditions` are true. Each condition is the position of
/// a system call's argument, a comparison, and the value to compare the argument with.
fn rule<const N: usize>(conditions: [(u8, SeccompCmpOp, u64); N]) -> Result<SeccompRule> {
    let condition = |(argument, test, value)| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)
    };
    let conditions = conditions.into_iter().map(condition).collect::<std::result::Result<_, _>>();
    Ok(SeccompRule::new(conditions?)?)
}

fn filter(calls: Calls, action: SeccompAction) -> Result<BpfProgram> {
    #[allow(clippy::useless_conversion, reason = "a call's number is smaller on 32-bit machines")]
    let calls = calls.into_iter().map(|(call, cases)| (i64::from(call), cases)).collect();
    let machine = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(calls, SeccompAction::Allow, action, machine)?.try_into()?)
}

/// Makes system calls added after Linux 5.0 fail as "not implemented", so that libraries use the
/// older calls. This also blocks `io_uring`, the x32 call numbers, and any future call that could
/// bypass the filters above.
fn without_newer_calls(rest: BpfProgram) -> BpfProgram {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};
    use libc::{ENOSYS, SECCOMP_RET_ERRNO, SYS_close_range, SYS_pidfd_send_signal};
    let step = |code: u32, k: u32, jt: u8, jf: u8| sock_filter { code: code as u16, jt, jf, k };
    let first = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0, 0),
        // Allow `close_range`. Without it, starting a child process would close every possible file
        // descriptor one by one, which is slow.
        step(BPF_JMP | BPF_JEQ | BPF_K, SYS_close_range as u32, 2, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, SYS_pidfd_send_signal as u32, 0, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0, 0),
    ];
    first.into_iter().chain(rest).collect()
}
