//! A program and all the processes that it starts, grouped so that they can be killed together.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, Once, RwLock};

use super::refusal::Refusal;
#[cfg(target_os = "linux")]
use super::sandbox::Tracer;
use crate::support::threads::lock;

/// The process id of the leader (the first process) of each running group.
static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Read-locked while a program starts or ends. [`pause_starts`] and [`end_all`] take the write lock.
static GATE: RwLock<()> = RwLock::new(());

/// A running program. Dropping this value kills the program and every process that it started.
pub(super) struct Group {
    leader: Child,
    #[cfg(target_os = "linux")]
    tracer: Option<Tracer>,
    has_ended: bool,
}

impl Group {
    pub(super) fn spawn(mut command: Command, watched: Option<&Path>) -> io::Result<Self> {
        Self::led_by(move || platform::spawn_leader(&mut command), watched)
    }

    /// `spawn` must make its child the leader of a new group. `watched` is the program's own folder,
    /// if we must see what its sandbox refuses.
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub(super) fn led_by(
        spawn: impl FnOnce() -> io::Result<Child> + Send + 'static,
        watched: Option<&Path>,
    ) -> io::Result<Self> {
        let _open = GATE.read();
        #[cfg(target_os = "linux")]
        let (leader, tracer) = match watched {
            Some(own) => Tracer::start(own, spawn).map(|(child, it)| (child, Some(it)))?,
            None => (spawn()?, None),
        };
        #[cfg(not(target_os = "linux"))]
        let leader = spawn()?;
        leaders().push(leader.id());
        Ok(Self {
            leader,
            #[cfg(target_os = "linux")]
            tracer,
            has_ended: false,
        })
    }

    /// The process id of the leader.
    pub(super) fn id(&self) -> u32 {
        self.leader.id()
    }

    /// The leader's exit status, or `None` while it is running.
    pub(super) fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        #[cfg(target_os = "linux")]
        if let Some(tracer) = &self.tracer {
            return Ok(tracer.exit_status());
        }
        self.leader.try_wait()
    }

    /// Kills every process in the group. Returns what the sandbox was seen to refuse.
    pub(super) fn end(&mut self) -> Option<Refusal> {
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        let _open = GATE.read();
        platform::end_group(self.id());
        leaders().retain(|&leader| leader != self.id());
        #[cfg(target_os = "linux")]
        if let Some(tracer) = self.tracer.take() {
            return tracer.finish();
        }
        // Also kill the leader directly, because it may have moved to another process group.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        None
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

/// Returns a lock guard that stops programs from starting. Hold it while copying a file: a program that
/// started then would inherit the open file, and Linux refuses to run a file that is open for writing.
pub(super) fn pause_starts() -> impl Drop {
    GATE.write().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Kills every running program, just before the grader exits. `GATE` is never unlocked again, so no
/// new program starts, and no interrupted run is marked.
pub(crate) fn end_all() {
    static SHUT: Once = Once::new();
    SHUT.call_once(|| std::mem::forget(GATE.write()));
    leaders().iter().copied().for_each(platform::end_group);
}

fn leaders() -> MutexGuard<'static, Vec<u32>> {
    lock(&LEADERS)
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub(super) fn spawn_leader(command: &mut Command) -> std::io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// It is no error if the group has ended already.
    pub(super) fn end_group(leader: u32) {
        if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::Mutex;

    use win32job::{ExtendedLimitInfo, Job};

    use crate::support::threads::lock;

    /// The Windows job object of each group, with the leader's process id. When a job is dropped,
    /// or the grader is killed, Windows kills every process in that job.
    static JOBS: Mutex<Vec<(u32, Job)>> = Mutex::new(Vec::new());

    pub(super) fn spawn_leader(command: &mut Command) -> io::Result<Child> {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // This fails for a program that has ended already.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        lock(&JOBS).push((child.id(), job));
        Ok(child)
    }

    pub(super) fn end_group(leader: u32) {
        lock(&JOBS).retain(|(other, _)| *other != leader);
    }
}
