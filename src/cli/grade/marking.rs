//! Runs the grader and shows its progress.

use std::sync::mpsc;
use std::thread;

use crate::cli::interrupt;
use crate::cli::screen::Screen;
use crate::grader::class::Submission;
use crate::grader::gradebook::{self, Keep, StudentResult};
use crate::grader::pipeline::{GradedSubmission, Grader};
use crate::grader::trials::RunEvent;

/// The largest number of finished runs that may wait in a queue to be saved. (`--keep` saves each
/// run of a student's program to disk.) A longer queue would use more memory, and would not be
/// faster.
const MOST_WAITING_RUNS: usize = 16;

pub(super) struct Marking<'a> {
    pub(super) grader: &'a Grader<'a>,
    pub(super) keep: Option<&'a Keep>,
    pub(super) screen: &'a Screen,
}

impl Marking<'_> {
    /// Marks the work of `students`. Calls `take` with each student's result as soon as that result
    /// is ready.
    pub(super) fn run(
        &self,
        students: &[Submission],
        mut take: impl FnMut(&GradedSubmission, StudentResult),
    ) {
        let Self { grader, keep, screen } = *self;
        let bar = screen.progress_bar((students.len() * grader.runs_each()) as u64, "runs");
        let (run_sender, runs) = mpsc::sync_channel(MOST_WAITING_RUNS);
        let (graded_sender, graded) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            scope.spawn(|| grader.grade_class(students, run_sender, graded_sender));
            scope.spawn(|| {
                for event in runs {
                    match event {
                        RunEvent::Progress(runs) => bar.inc(runs as u64),
                        RunEvent::Kept(run) => {
                            keep.iter().for_each(|keep| keep.write(&run, &grader.suite.tests))
                        }
                    }
                }
            });
            for one in graded {
                take(&one, gradebook::describe(&one, grader));
            }
        });
        bar.finish_and_clear();
        interrupt::exit_if_signalled();
    }
}
