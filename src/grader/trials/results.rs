//! The results of all the tests, as one pure function of the runs.

use super::failure::Failure;
use super::outcome::{KnownMistake, TestOutcome};
use super::own_dice::OwnDiceResults;
use super::scripted::ScriptedResults;
use super::test_run::TestRun;
use crate::grader::programs::Refusal;
use crate::grader::suite::{Suite, TestCase};

/// The results of running one program on all the tests.
pub(crate) enum Trials<'a> {
    Scripted(ScriptedResults<'a>),
    OwnDice(OwnDiceResults<'a>),
}

/// What both kinds of result say about one test.
#[derive(Clone, Copy)]
pub(crate) struct TestSummary<'a> {
    pub(crate) test: &'a TestCase,
    pub(crate) outcome: &'a TestOutcome,
    /// Why the test failed, or else why a run that passed ended badly.
    pub(crate) any_failure: Option<&'a Failure>,
    /// Whether the test passed with nothing wrong at all.
    pub(crate) is_perfect: bool,
    /// Whether any move could be read in the output.
    pub(crate) has_moves: bool,
    /// Whether a run had to be stopped. That might not happen on a less busy machine.
    pub(crate) was_stopped: bool,
    /// What the sandbox refused in a run that went wrong.
    pub(crate) refusal: Option<Refusal>,
}

impl<'a> Trials<'a> {
    /// Finds what the runs show. This starts no program, and the order of `runs` does not matter.
    pub(crate) fn new(suite: &'a Suite, runs: &[TestRun]) -> Self {
        match suite.task.has_own_dice() {
            true => Self::OwnDice(OwnDiceResults::new(suite, runs)),
            false => Self::Scripted(ScriptedResults::new(suite, runs)),
        }
    }

    /// A summary of each test, in the order of the suite.
    pub(crate) fn tests(&self) -> Vec<TestSummary<'_>> {
        match self {
            Self::Scripted(all) => {
                Vec::from_iter(all.tests.iter().zip(&all.results).map(|(test, it)| TestSummary {
                    test,
                    outcome: &it.outcome,
                    any_failure: it.any_failure(),
                    is_perfect: it.outcome.has_passed() && !it.differs(),
                    has_moves: it.has_moves,
                    was_stopped: it.was_stopped,
                    refusal: it.refusal,
                }))
            }
            Self::OwnDice(all) => {
                Vec::from_iter(all.tests.iter().zip(&all.results).map(|(test, it)| TestSummary {
                    test,
                    outcome: &it.outcome,
                    any_failure: it.outcome.failure(),
                    is_perfect: it.outcome.has_passed(),
                    has_moves: it.has_moves,
                    was_stopped: it.was_stopped,
                    refusal: it.refusal,
                }))
            }
        }
    }

    pub(crate) fn mistakes(&self) -> &[KnownMistake] {
        match self {
            Self::Scripted(all) => &all.mistakes,
            Self::OwnDice(all) => all.mistake.as_slice(),
        }
    }
}
