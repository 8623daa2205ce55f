//! Telling a slow program from a machine that gave it no time.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A gap this long between two looks at the clock means that the grader itself was not running.
const STALL: Duration = Duration::from_millis(500);

/// A clock that must be read often. It leaves out the time for which the grader was suspended.
pub(super) struct Stopwatch {
    last_read: Instant,
    counted: Duration,
    has_stalled: bool,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { last_read: Instant::now(), counted: Duration::ZERO, has_stalled: false }
    }

    pub(super) fn read(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_read, now);
        if gap < STALL {
            self.counted += gap;
        } else {
            self.has_stalled = true;
        }
        self.counted
    }

    pub(super) fn has_stalled(&self) -> bool {
        self.has_stalled
    }
}

/// Whether a process, or one that it started, wants the processor and is not waiting for
/// something. Only Linux says, so elsewhere it is taken to be so.
pub(super) fn wants_processor(leader: u32) -> bool {
    !cfg!(target_os = "linux")
        || threads_of(leader).iter().any(|(_, state)| state == "R" || state == "D")
}

/// Whether it is idle and watching some file, which may be its input. Elsewhere than on Linux, a
/// program that is quiet is taken to be so.
#[cfg(unix)]
pub(super) fn may_await_input(leader: u32) -> bool {
    let threads = threads_of(leader);
    let watches = |thread: &PathBuf| {
        std::fs::read_to_string(thread.join("wchan"))
            .is_ok_and(|call| call.contains("poll") || call.contains("select"))
    };
    // The sandbox itself always watches for its program to end.
    let is_sandbox = |thread: &PathBuf| {
        std::fs::read_to_string(thread.join("comm")).is_ok_and(|name| name.trim() == "bwrap")
    };
    let is_idle = threads.iter().all(|(_, state)| state != "R" && state != "D");
    !cfg!(target_os = "linux")
        || (is_idle && threads.iter().any(|(thread, _)| watches(thread) && !is_sandbox(thread)))
}

/// The folder in `/proc` and the state of each thread of a process, and of all that it started.
fn threads_of(leader: u32) -> Vec<(PathBuf, String)> {
    let folders = |path: String| std::fs::read_dir(path).into_iter().flatten().flatten();
    // After the name in brackets come the state and the parent.
    let state_and_parent = |folder: &std::fs::DirEntry| {
        let stat = std::fs::read_to_string(folder.path().join("stat")).ok()?;
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
        Some((fields.next()?.to_owned(), fields.next()?.parse::<u32>().ok()?))
    };
    let parents: Vec<(u32, u32)> = folders("/proc".into())
        .filter_map(|folder| {
            Some((folder.file_name().to_str()?.parse().ok()?, state_and_parent(&folder)?.1))
        })
        .collect();
    let (mut family, mut threads) = (vec![leader], Vec::new());
    while let Some(process) = family.pop() {
        threads.extend(
            folders(format!("/proc/{process}/task"))
                .filter_map(|thread| Some((thread.path(), state_and_parent(&thread)?.0))),
        );
        family.extend(parents.iter().filter(|(_, parent)| *parent == process).map(|(id, _)| id));
    }
    threads
}

/// Whether a thread that wants the processor gets it for less than 60% of the time.
#[cfg(unix)]
pub(super) fn is_busy() -> bool {
    use rustix::time::{ClockId, clock_gettime};
    const TRIAL: Duration = Duration::from_millis(100);
    let used = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let (began, before) = (Instant::now(), used());
    while began.elapsed() < TRIAL {
        std::hint::spin_loop();
    }
    used() - before < began.elapsed().mul_f64(0.6)
}

#[cfg(not(unix))]
pub(super) fn is_busy() -> bool {
    false
}
