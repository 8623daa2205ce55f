//! The limits on one run: its time, its memory and its processes.

use std::time::{Duration, Instant};

use super::family::{self, Family};
use super::run::{Ending, Excess};

const MOST_MEMORY: u64 = 2 << 30;
const MOST_PROCESSES: usize = 256;
/// How often memory and processes are counted.
const COUNT_EVERY: Duration = Duration::from_millis(25);
/// If this much time passes between two readings of the clock, we assume that the grader itself was
/// suspended.
const STALL: Duration = Duration::from_millis(500);
/// Time spent waiting for a free processor does not count towards the timeout. But a run is always
/// stopped after this many times its timeout, and the busy machine is blamed, not the program.
const PATIENCE: u32 = 5;

/// Tracks one run against its limits. Call `check` often: a long gap between calls is taken to mean
/// that the grader was suspended, and is not counted as the program's time.
pub(super) struct RunLimits {
    time: Duration,
    last_read: Instant,
    taken: Duration,
    next_count: Duration,
}

impl RunLimits {
    pub(super) fn start(time: Duration) -> Self {
        Self { time, last_read: Instant::now(), taken: Duration::ZERO, next_count: COUNT_EVERY }
    }

    pub(super) fn time_taken(&mut self) -> Duration {
        let gap = std::mem::replace(&mut self.last_read, Instant::now()).elapsed();
        self.taken += if gap < STALL { gap } else { Duration::ZERO };
        self.taken
    }

    /// Returns the reason to stop the program now, or `None` if the program is within its limits.
    pub(super) fn check(&mut self, program: u32) -> Option<Ending> {
        let taken = self.time_taken();
        if taken < self.next_count {
            return None;
        }
        self.next_count = taken + COUNT_EVERY;
        let family = Family::of(program);
        let timed_out = |was_held_up| Ending::TimedOut {
            limit: self.time,
            pauses: Duration::ZERO,
            was_held_up,
            was_asleep: family::IS_VISIBLE && family.is_idle(),
        };
        if family.processes() > MOST_PROCESSES {
            Some(Ending::RanAway(Excess::Processes))
        } else if family.memory() > MOST_MEMORY {
            Some(Ending::RanAway(Excess::Memory))
        } else if taken < self.time {
            None
        } else if taken >= self.time + family.time_held_up() {
            Some(timed_out(!family::IS_VISIBLE && is_busy()))
        } else {
            (taken >= self.time * PATIENCE).then(|| timed_out(true))
        }
    }
}

/// Whether a thread that wants the processor gets it for less than 60% of the time.
#[cfg(unix)]
fn is_busy() -> bool {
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
fn is_busy() -> bool {
    false
}
