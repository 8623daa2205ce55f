//! All that is needed to run one student's programs.

use super::log::RunLog;
use crate::grader::open::answers::Answer;
use crate::grader::programs::{BuiltSubmission, Runner, Slots, Stage, Workshop};
use crate::grader::suite::{Suite, Task};

/// The suite lives longer than the rest, since the results refer to it.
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
    /// Where to run the program with this index, in the launch with this index.
    pub(crate) fn stage(&self, program: usize, launch: usize) -> Stage<'a> {
        self.workshop.stage(self.built, &self.built.programs[program].launches[launch])
    }

    /// Runs the program as the tests do.
    pub(crate) fn test_runner<'r>(&'r self, stage: &'r Stage) -> Runner<'r> {
        let argument = (self.suite.task == Task::Full).then_some("replay");
        self.runner(stage).with_argument(argument)
    }

    /// Runs the program with no argument.
    pub(crate) fn runner<'r>(&'r self, stage: &'r Stage) -> Runner<'r> {
        Runner::new(stage, self.workshop.timeout, self.slots)
    }
}
