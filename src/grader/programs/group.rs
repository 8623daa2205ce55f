//! A program together with all that it starts, so that they can be ended together.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, RwLock};

use crate::support::threads::lock;

pub(super) use platform::has_unread_input;

/// The leaders of the groups that are running.
static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Held shared while a program starts or ends, and alone by [`end_all`].
static GATE: RwLock<()> = RwLock::new(());

/// A running program. Dropping this ends it and everything that it started.
pub(super) struct Group(Child);

impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        let _open = GATE.read();
        platform::lead_own_group(command);
        let child = command.spawn()?;
        leaders().push(child.id());
        Ok(Self(child))
    }

    pub(super) fn leader(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _open = GATE.read();
        platform::end_group(&mut self.0);
        leaders().retain(|&leader| leader != self.0.id());
        // A leader may have moved to another group.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// No program starts while this is held. One that did would inherit the files being written, and
/// Linux refuses to run a file that is open for writing.
pub(super) fn pause_starts() -> impl Drop {
    GATE.write().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Ends every running program, just before this one exits. The gate stays shut for good, so no
/// other program starts, and no run that was cut short is marked.
pub(crate) fn end_all() {
    static SHUT: Once = Once::new();
    SHUT.call_once(|| std::mem::forget(GATE.write()));
    leaders().iter().copied().for_each(platform::end_by_id);
}

fn leaders() -> MutexGuard<'static, Vec<u32>> {
    lock(&LEADERS)
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub(super) fn lead_own_group(command: &mut Command) {
        command.process_group(0);
    }

    pub(super) fn end_group(leader: &mut Child) {
        end_by_id(leader.id());
    }

    /// It is no error if the group has ended already.
    pub(super) fn end_by_id(leader: u32) {
        if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    /// Only the reading end is asked, as the writing end does not know on every system.
    pub(crate) fn has_unread_input(pipe: &std::io::PipeReader) -> bool {
        rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0)
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    pub(super) fn lead_own_group(command: &mut Command) {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    /// `taskkill` finds the others through the leader, so it can only help while that runs.
    pub(super) fn end_group(leader: &mut Child) {
        if matches!(leader.try_wait(), Ok(None)) {
            end_by_id(leader.id());
        }
    }

    pub(super) fn end_by_id(leader: u32) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
    }

    /// Windows has no safe way to ask.
    pub(crate) fn has_unread_input(_: &std::io::PipeReader) -> bool {
        false
    }
}
