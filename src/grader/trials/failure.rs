//! Why a run failed its test.

use std::mem::{Discriminant, discriminant};

use crate::game::Game;
use crate::grader::compare::Difference;
use crate::grader::mistakes::Mistake;
use crate::grader::open::ReadingSummary;
use crate::grader::programs::Ending;
use crate::grader::referee::{Fault, Unfairness};
use crate::rulebook::{LineKind, Requirement, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) cause: Cause,
    /// If the program rolls its own dice: the number of the failed game, and the total number of games.
    pub(crate) game: Option<(usize, usize)>,
    pub(crate) hint: Option<SetupHint>,
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    BadEnding(BadEnding),
    /// The output is not exactly the transcript.
    Differs(Difference),
    Illegal(Fault),
    /// An illegal game in the program's own words. `game` has the players in the order that they moved.
    IllegalAsRead {
        fault: Fault,
        game: Game,
        how_read: HowRead,
    },
    /// The program's games, taken together, break this requirement.
    OverManyGames(Requirement, Pattern),
    /// The program follows the rules, but sets up the players with these `mistakes`. `symptom` is
    /// the test failure that the mistakes caused.
    WrongStart {
        mistakes: Vec<Mistake>,
        symptom: Box<Failure>,
    },
    /// The output has no line with the names and numbers of this expected closing line.
    NoResult(String),
}

/// The program crashed, exited with an error, or was stopped.
#[derive(Clone, Debug)]
pub(crate) struct BadEnding {
    pub(crate) ending: Ending,
    /// Whether the program had printed every move correctly before it ended.
    pub(crate) was_right: bool,
    /// The most useful lines of its standard error.
    pub(crate) errors: Vec<String>,
    /// A rule that the program broke before it was stopped.
    pub(crate) fault: Option<Fault>,
    pub(crate) last_line: Option<String>,
}

/// A bad ending of a program that asks questions. One of our answers may have caused it.
#[derive(Clone, Debug)]
pub(crate) struct Crash {
    pub(crate) ending: Ending,
    pub(crate) last_error: Option<String>,
    pub(crate) was_game_legal: bool,
}

/// A fault that can be seen only by looking at many games together.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    UnfairDie(Unfairness),
    /// Some games crash, although the same answers give whole games on other tests.
    Crashes(Crash),
    NoWinnerNamed,
    NoSnakeMet,
    NoLadderMet,
    SameBoard,
}

/// How a program with its own dice broke a requirement.
#[derive(Clone, Debug)]
pub(crate) enum Violation {
    InOneGame(Box<(Fault, Game)>),
    OverManyGames(Pattern),
}

/// How the grader parsed the output of a program that uses its own wording.
#[derive(Clone, Debug, Default)]
pub(crate) struct HowRead {
    /// Says which numbers in the output were read as the roll and as the square.
    pub(crate) summary: Option<ReadingSummary>,
    /// Whether the program asks whose turn it is. If so, the order of turns could not be judged.
    pub(crate) asks_for_turns: bool,
}

/// A likely cause of a failure that is not about the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SetupHint {
    ExpectsPlainForm,
    ExpectsShortForm,
    SeveralScanners,
    MovesOnStandardError,
}

/// Failures of one kind are reported together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FailureKind {
    /// The kind of ending, and the exit status if there is one.
    Ending(Discriminant<Ending>, Option<i32>),
    /// The kind of line that is worded wrongly, or `None` for a line that does not belong.
    Wording(Option<LineKind>),
    Rule(Requirement),
    WrongStart,
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, game: None, hint: None }
    }
}

impl HowRead {
    pub(crate) fn is_usual(&self) -> bool {
        self.summary.is_none() && !self.asks_for_turns
    }
}

impl Failure {
    /// Returns a copy of this failure that names `rule` as the broken rule. It is used when the
    /// output of all the tests has shown which rule the program gets wrong.
    pub(crate) fn known_to_be(&self, rule: Requirement) -> Self {
        let cause = match &self.cause {
            Cause::Illegal(fault) => Cause::Illegal(fault.known_to_be(rule)),
            Cause::IllegalAsRead { fault, game, how_read } => Cause::IllegalAsRead {
                fault: fault.known_to_be(rule),
                game: game.clone(),
                how_read: how_read.clone(),
            },
            Cause::Differs(difference) => {
                Cause::Differs(Difference { rule, fault: None, ..difference.clone() })
            }
            other => other.clone(),
        };
        Self { cause, ..*self }
    }

    pub(crate) fn bad_ending(&self) -> Option<&BadEnding> {
        if let Cause::BadEnding(ending) = &self.cause { Some(ending) } else { None }
    }

    pub(crate) fn kind(&self) -> FailureKind {
        match &self.cause {
            Cause::BadEnding(BadEnding { ending, .. }) => {
                let status = if let Ending::Exited(status) = ending { status.code() } else { None };
                FailureKind::Ending(discriminant(ending), status)
            }
            Cause::Differs(Difference { rule: Requirement::ExactLines, actual, .. }) => {
                FailureKind::Wording(actual.as_deref().and_then(LineKind::of))
            }
            Cause::Differs(difference) => FailureKind::Rule(difference.rule),
            Cause::Illegal(fault) | Cause::IllegalAsRead { fault, .. } => {
                FailureKind::Rule(fault.rule)
            }
            Cause::NoResult(_) => FailureKind::Rule(Rule::Places.into()),
            Cause::WrongStart { .. } => FailureKind::WrongStart,
            Cause::OverManyGames(rule, _) => FailureKind::Rule(*rule),
        }
    }
}
