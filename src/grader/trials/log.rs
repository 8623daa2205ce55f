//! Reporting each run as it ends, for the progress bar and for `--keep`.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::SyncSender;

use super::failure::Failure;
use super::outcome::TestOutcome;
use crate::game::Game;
use crate::grader::class::Submission;
use crate::grader::programs::Run;
use crate::grader::suite::TestCase;

pub(crate) enum RunEvent {
    /// The number of expected runs that have just finished, or are no longer needed.
    Progress(usize),
    Kept(Box<KeptRun>),
}

pub(crate) struct KeptRun {
    /// The student's name as a file name.
    pub(crate) student: String,
    pub(crate) name: RunName,
    pub(crate) input: String,
    pub(crate) run: Run,
    pub(crate) verdict: RunVerdict,
}

pub(crate) enum RunVerdict {
    /// The run's outcome, and the test's game.
    Judged(Box<(TestOutcome, Game)>),
    /// The moves were right, so the test passed, but then the run ended badly in this way.
    PassedThenFailed(Box<(Failure, Game)>),
    /// The machine or one of our answers spoilt the run, so it is not part of the mark.
    SetAside,
    /// Live runs are judged together.
    Live,
}

#[derive(Clone, Copy)]
pub(crate) enum RunName {
    /// The test's index. `game` is the run's number from 1, if the test may have several runs.
    Test { test: usize, game: Option<usize> },
    /// The run's number from 1, among the live games and their replays.
    Live(usize),
}

/// The log of one student's runs.
pub(crate) struct RunLog<'a> {
    student: &'a Submission,
    runs_left: AtomicUsize,
    pub(crate) keeps_runs: bool,
    events: SyncSender<RunEvent>,
}

impl<'a> RunLog<'a> {
    pub(crate) fn new(
        student: &'a Submission,
        expected_runs: usize,
        keeps_runs: bool,
        events: SyncSender<RunEvent>,
    ) -> Self {
        Self { student, runs_left: expected_runs.into(), keeps_runs, events }
    }

    pub(crate) fn count_run(&self) {
        let counted = self
            .runs_left
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
        self.send(RunEvent::Progress(counted.is_ok().into()));
    }

    pub(super) fn keep_test(&self, test: &TestCase, name: RunName, run: &Run, verdict: RunVerdict) {
        if self.keeps_runs {
            let input = if run.typed.is_empty() { &test.input } else { run.typed.as_str() };
            self.keep(name, input, run, verdict);
        }
    }

    /// Keeps the live games and their replays. Each run comes with its input.
    pub(crate) fn keep_live<'r>(&self, runs: impl Iterator<Item = &'r (String, Run)>) {
        for (number, (input, run)) in (1..).zip(runs) {
            self.keep(RunName::Live(number), input, run, RunVerdict::Live);
        }
    }

    fn keep(&self, name: RunName, input: &str, run: &Run, verdict: RunVerdict) {
        let (student, input, run) = (self.student.file_name.clone(), input.into(), run.clone());
        self.send(RunEvent::Kept(Box::new(KeptRun { student, name, input, run, verdict })));
    }

    fn send(&self, event: RunEvent) {
        // Sending fails only if the receiver has panicked, which is reported there.
        let _ = self.events.send(event);
    }
}

impl Drop for RunLog<'_> {
    fn drop(&mut self) {
        self.send(RunEvent::Progress(self.runs_left.load(Ordering::Relaxed)));
    }
}
