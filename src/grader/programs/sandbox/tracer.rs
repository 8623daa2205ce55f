//! Watching a program under Landlock, as a debugger does, to see what the sandbox refuses.
//!
//! The kernel does not tell us about a refusal, and the program may print nothing about it. So
//! `seccomp` pauses the program at a few rare system calls, and a thread here looks at each call.
//! The sandbox does not depend on this thread: a call that it lets go on is still checked.

use std::collections::HashMap;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread::{self, JoinHandle};

use nix::sys::ptrace::{self, Options};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{WaitOptions, wait};

use super::call::Call;
use super::landlock::ABOUT_ITSELF;
use super::seccomp::{PROGRAM_MODE, SETS_MODE, WRITES};
use crate::grader::programs::refusal::{Refusal, SHARED_FOLDERS};

/// Java tries to write here whenever it starts, and runs just as well if it cannot.
const JAVA_STATISTICS: &str = "/tmp/hsperfdata_";

/// The thread that watches one program. Only this thread may wait for the program.
pub(crate) struct Tracer {
    status: Arc<OnceLock<ExitStatus>>,
    thread: JoinHandle<Option<Refusal>>,
}

impl Tracer {
    /// Calls `spawn` on a new thread, because Linux reports only to the thread that started the
    /// program. `own` is the folder that the program may write in.
    pub(crate) fn start(
        own: &Path,
        spawn: impl FnOnce() -> io::Result<Child> + Send + 'static,
    ) -> io::Result<(Child, Self)> {
        let status = Arc::new(OnceLock::new());
        let (sender, started) = mpsc::channel();
        let (own, ended) = (own.to_owned(), status.clone());
        let thread = thread::Builder::new().spawn(move || {
            let child = spawn();
            let leader = child.as_ref().ok().map(|it| Pid::from_raw(it.id().cast_signed()));
            sender.send(child).ok()?;
            Watch { own, refusal: None, redirected: HashMap::new() }.follow(leader?, &ended)
        })?;
        Ok((started.recv().map_err(io::Error::other)??, Self { status, thread }))
    }

    pub(crate) fn exit_status(&self) -> Option<ExitStatus> {
        self.status.get().copied()
    }

    /// Waits until every process of the program has ended, and returns the first refusal.
    pub(crate) fn finish(self) -> Option<Refusal> {
        self.thread.join().ok().flatten()
    }
}

struct Watch {
    own: PathBuf,
    refusal: Option<Refusal>,
    /// For each thread whose call we changed: the argument's position, and the value to put back.
    redirected: HashMap<Pid, (usize, u64)>,
}

impl Watch {
    fn follow(mut self, leader: Pid, ended: &OnceLock<ExitStatus>) -> Option<Refusal> {
        // Wait for every thread of this program, and for no program of another thread.
        let ours = WaitOptions::from_bits_retain((libc::__WALL | libc::__WNOTHREAD) as u32);
        // Linux may forget a file in `/proc` that nobody has open, and its Landlock rule with it.
        let _held = ABOUT_ITSELF.map(|name| File::open(format!("/proc/{leader}/{name}")));
        let mut has_started = false;
        loop {
            let (thread, status) = match wait(ours) {
                Ok(Some((thread, status))) => (Pid::from_raw(thread.as_raw_pid()), status),
                Err(Errno::INTR) => continue,
                _ => return self.refusal,
            };
            // Errors are ignored below, because a program may be killed at any moment.
            let Some(signal) = status.stopping_signal() else {
                if thread == leader {
                    let _ = ended.set(ExitStatus::from_raw(status.as_raw()));
                }
                continue;
            };
            let to_deliver = if has_started {
                self.paused(thread, signal, status.as_raw() >> 16)
            } else {
                has_started = true;
                let _ = ptrace::setoptions(thread, FOLLOW_EVERYTHING);
                None
            };
            let _ = match self.redirected.contains_key(&thread) {
                true => ptrace::syscall(thread, to_deliver),
                false => ptrace::cont(thread, to_deliver),
            };
        }
    }

    /// Handles one pause of a thread. Returns the signal that the thread should then get.
    fn paused(&mut self, thread: Pid, signal: i32, event: i32) -> Option<Signal> {
        const CALL_RETURNED: i32 = libc::SIGTRAP | 0x80;
        /// The `si_code` of a signal that `seccomp` sent.
        const FROM_SECCOMP: i32 = 1;
        let is_from_seccomp =
            || ptrace::getsiginfo(thread).is_ok_and(|it| it.si_code == FROM_SECCOMP);
        match (signal, event) {
            (_, libc::PTRACE_EVENT_SECCOMP) => self.about_to_write(Call::of(thread)?)?,
            // Each new thread or process causes an event, and starts with `SIGSTOP`.
            (_, 1..) | (libc::SIGSTOP, _) => {}
            (CALL_RETURNED, _) => {
                let (position, value) = self.redirected.remove(&thread)?;
                Call::of(thread)?.set_argument(position, value);
            }
            (libc::SIGSYS, _) if is_from_seccomp() => self.answer_skipped(Call::of(thread)?),
            _ => match Signal::try_from(signal) {
                Ok(signal) => return Some(signal),
                // `nix` cannot pass on a real-time signal, so the program loses it.
                Err(_) => self.note(Refusal::SystemCall),
            },
        }
        None
    }

    /// Looks at a call that is about to create or write a file.
    fn about_to_write(&mut self, mut call: Call) -> Option<()> {
        let write = WRITES.iter().find(|it| it.call == call.number())?;
        let path = call.path(write.path)?;
        let is_unnamed = write
            .flags
            .is_some_and(|at| call.argument(at) as i32 & libc::O_TMPFILE == libc::O_TMPFILE);
        if path.to_string_lossy().starts_with(JAVA_STATISTICS) {
            return None;
        }
        if SHARED_FOLDERS.iter().any(|it| path == Path::new(it)) {
            // C's `tmpfile` ignores `TMPDIR`. Its file has no name, so any folder will do.
            if is_unnamed {
                self.redirected.insert(call.thread, (write.path, call.argument(write.path)));
                call.use_current_folder(write.path);
            }
        } else if SHARED_FOLDERS.iter().any(|it| path.starts_with(it))
            // A program that creates a whole path also tries to create the folders above its own.
            && !(path.starts_with(&self.own) || self.own.starts_with(&path))
        {
            self.note(Refusal::TemporaryFile);
        }
        Some(())
    }

    /// Gives a result to a call that `seccomp` did not let the kernel run.
    fn answer_skipped(&mut self, mut call: Call) {
        let result = match SETS_MODE.iter().find(|(number, _)| *number == call.number()) {
            Some(&(number, mode)) => {
                let file = match number {
                    libc::SYS_fchmod => Some(call.open_file(0)),
                    _ => call.path(mode - 1),
                };
                let _ = file.map(|file| self.make_runnable(&file));
                0
            }
            None => {
                self.note(Refusal::SystemCall);
                -libc::EPERM
            }
        };
        call.set_result(result);
    }

    /// Makes a file executable if it is the program's own. Landlock does not check `chmod`, so a
    /// program that called `chmod` itself could leave a message in the modes of other files.
    fn make_runnable(&self, path: &Path) -> io::Result<()> {
        // Open the file first, so that the program cannot swap it for a link after the check.
        let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let opened = format!("/proc/self/fd/{}", file.as_raw_fd());
        if fs::read_link(&opened)?.starts_with(&self.own) {
            fs::set_permissions(opened, Permissions::from_mode(PROGRAM_MODE))?;
        }
        Ok(())
    }

    fn note(&mut self, refusal: Refusal) {
        self.refusal.get_or_insert(refusal);
    }
}

const FOLLOW_EVERYTHING: Options = Options::PTRACE_O_TRACESECCOMP
    .union(Options::PTRACE_O_TRACESYSGOOD)
    .union(Options::PTRACE_O_TRACECLONE)
    .union(Options::PTRACE_O_TRACEFORK)
    .union(Options::PTRACE_O_TRACEVFORK)
    .union(Options::PTRACE_O_TRACEEXEC)
    .union(Options::PTRACE_O_EXITKILL);
