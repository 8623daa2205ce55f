//! What came of one test, or of one game.

use super::failure::{Cause, Crash, Failure};
use crate::grader::compare::LinePair;
use crate::grader::mistakes::Suspect;
use crate::grader::open::answers::AnswersGiven;
use crate::grader::programs::{Ending, Trouble};
use crate::grader::referee::Unreadable;

#[derive(Clone, Debug)]
pub(crate) enum TestOutcome {
    Passed,
    Failed(Box<Failure>),
    /// The program could not be started. `None` means that it was never built.
    NotStarted(Option<Ending>),
    /// The run could not be judged. Holds the reason, and the answers that the program was given.
    NotJudged(Unjudged, AnswersGiven),
}

/// Why a test has no verdict.
#[derive(Clone, Debug)]
pub(crate) enum Unjudged {
    /// The test was not run, because the program had to be stopped in every run before it.
    NotRun,
    Trouble(Trouble),
    /// The program was stopped at a question that the grader could not answer.
    AtQuestion(Ending),
    Crashed(Crash),
    /// The program's moves could not be parsed. `line` is a sample of its output.
    Unreadable {
        reason: Unreadable,
        line: String,
    },
    /// The order of turns was wrong, but the program asks whose turn it is. So the grader's answers
    /// may be the cause.
    WeChoseTheTurns,
    /// A game had this `failure`, but our answer to `question` may be the cause. Games with another
    /// answer neither showed the fault again nor cleared the program.
    OurAnswer {
        question: String,
        failure: Box<Failure>,
    },
    /// The output stops before the game's end, and has no fault that is certain.
    Incomplete,
}

/// A mistake from the catalogue that the program makes.
pub(crate) struct KnownMistake {
    pub(crate) suspect: Suspect,
    /// Whether the mistake explains only the move lines, and not the rest of the output.
    pub(crate) only_moves: bool,
    /// The indexes of the tests in which the mistake shows, the best example first.
    pub(crate) tests: Vec<usize>,
    /// The first line that the mistake changes in `tests[0]`. Only set if that test gives the rolls.
    pub(crate) changed_line: Option<LinePair>,
}

impl From<Cause> for TestOutcome {
    fn from(cause: Cause) -> Self {
        Self::Failed(Box::new(cause.into()))
    }
}

impl From<Unjudged> for TestOutcome {
    fn from(reason: Unjudged) -> Self {
        Self::NotJudged(reason, AnswersGiven::default())
    }
}

impl TestOutcome {
    pub(crate) fn has_passed(&self) -> bool {
        matches!(self, Self::Passed)
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }

    /// Whether the test passed or failed.
    pub(crate) fn is_judged(&self) -> bool {
        matches!(self, Self::Passed | Self::Failed(_))
    }
}
