//! One run of a program, as it happened.

use std::time::Instant;

use crate::grader::programs::Run;

/// If a run did not end well, only this many bytes of its output are kept. A program that loops
/// can print 16 MiB in every run.
const MOST_KEPT: usize = 1 << 20;

/// A run, and when it was made. A record is never changed.
#[derive(Clone)]
pub(crate) struct RunRecord {
    pub(crate) run: Run,
    pub(crate) began: Instant,
    pub(crate) ended: Instant,
    /// Whether no other program was running. A run is made alone after the machine disturbed the
    /// run before it.
    pub(crate) was_alone: bool,
}

impl RunRecord {
    /// Records a run that has just ended.
    pub(crate) fn new(mut run: Run, began: Instant, was_alone: bool) -> Self {
        if !run.ended_well() {
            run.output.truncate(MOST_KEPT);
            run.output.shrink_to_fit();
        }
        Self { run, began, ended: Instant::now(), was_alone }
    }

    /// Whether the run says anything about the program. It does not if the machine disturbed it,
    /// or if we stopped it to give it more time. In both cases another run was made.
    pub(crate) fn counts(&self) -> bool {
        !self.run.fell_asleep() && (self.was_alone || !self.run.was_disturbed())
    }
}
