//! One run of a program on one test.

use std::sync::OnceLock;

use super::own_dice::game::GameResult;
use super::record::RunRecord;
use crate::grader::open::answers::{Dialogue, Talk};

/// The facts of one run: its test, its answers, who may see it, and what happened.
pub(crate) struct TestRun {
    /// The index of the test in the suite.
    pub(crate) test: usize,
    /// Whether a student may be shown what the program read and printed.
    pub(crate) is_visible: bool,
    pub(crate) plan: Plan,
    pub(crate) talk: Talk,
    pub(crate) record: RunRecord,
    /// A cache of the game's result, if the program rolls its own dice. Reading a game is slow.
    pub(super) read_alone: OnceLock<GameResult>,
    /// Like `read_alone`, for a game that can be read only with the help of other games.
    pub(super) read_with_help: OnceLock<GameResult>,
}

/// How we meant to answer the program's questions in a run.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    /// The number of this way of answering. Way 0 has the likeliest answers. Each time that we
    /// change an answer on purpose, the new way gets the next number.
    pub(crate) way: usize,
    pub(crate) dialogue: Dialogue,
    /// Whether the run was made only to see what these answers do.
    pub(crate) is_experiment: bool,
}

impl TestRun {
    pub(crate) fn new(
        test: usize,
        is_visible: bool,
        plan: Plan,
        talk: Talk,
        record: RunRecord,
    ) -> Self {
        let (read_alone, read_with_help) = Default::default();
        Self { test, is_visible, plan, talk, record, read_alone, read_with_help }
    }
}

/// The runs that count, in the order in which they began.
pub(super) fn counted(runs: &[TestRun]) -> Vec<&TestRun> {
    let mut runs = Vec::from_iter(runs.iter().filter(|it| it.record.counts()));
    runs.sort_by_key(|it| it.record.began);
    runs
}
