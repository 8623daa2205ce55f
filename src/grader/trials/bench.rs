//! All that is needed to run one student's programs.

use super::log::RunLog;
use super::runner::Runner;
use crate::grader::open::answers::Answer;
use crate::grader::programs::{BuiltSubmission, Slots, Stage, Workshop};
use crate::grader::suite::{Suite, Task};

/// Everything needed to run one student's programs. `suite` has its own, longer lifetime, because
/// the results borrow from it.
pub(crate) struct Bench<'suite, 'a> {
    pub(crate) suite: &'suite Suite,
    pub(crate) workshop: &'a Workshop,
    /// The teacher's `--answer` flags.
    pub(crate) answers: &'a [Answer],
    pub(crate) built: &'a BuiltSubmission,
    pub(crate) slots: &'a Slots,
    /// How many of this student's runs may be made at once.
    pub(crate) threads: usize,
    pub(crate) log: &'a RunLog<'a>,
}

impl<'a> Bench<'_, 'a> {
    /// The place in which to run a program. `program` and `launch` are indexes: which program to
    /// run, and which way to start it.
    pub(crate) fn stage(&self, program: usize, launch: usize) -> Stage<'a> {
        self.workshop.stage(self.built, &self.built.programs[program].launches[launch])
    }

    /// The argument with which the program is started for a test.
    pub(crate) fn test_argument(&self) -> Option<&'static str> {
        (self.suite.task == Task::Full).then_some("replay")
    }

    pub(crate) fn runner<'r>(&'r self, stage: &'r Stage) -> Runner<'r> {
        Runner::new(stage, self.workshop.timeout, self.slots)
    }
}
