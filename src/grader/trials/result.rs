//! What came of one run, or of all the runs on one test.

use std::collections::BTreeMap;

use super::failure::{Cause, Crash, Failure, HowRead, Pattern, Violation};
use crate::grader::compare::CapturedOutput;
use crate::grader::open::ReadGame;
use crate::grader::open::answers::AnswersGiven;
use crate::grader::programs::{Ending, Run, Trouble};
use crate::grader::referee::{Evidence, Unreadable};
use crate::grader::suite::TestCase;
use crate::rulebook::Requirement;

/// The evidence of at most this many games on one test is kept, which bounds the memory.
const MOST_GAMES: usize = 200;

pub(crate) struct TestResult {
    pub(crate) outcome: TestOutcome,
    /// In an assignment, a run that ends badly after all the right moves still passes. This failure is
    /// charged to the topic `results`.
    pub(crate) late_failure: Option<Box<Failure>>,
    /// What a scripted run printed, in which to look for a known mistake.
    pub(crate) outputs: Vec<CapturedOutput>,
    pub(crate) observations: Observations,
    /// The run of an assignment's scripted test, so that it can be judged again.
    pub(crate) run: Option<Run>,
}

#[derive(Clone, Debug)]
pub(crate) enum TestOutcome {
    Passed,
    Failed(Box<Failure>),
    /// The program could not be started. With no ending, it was never built.
    NotStarted(Option<Ending>),
    /// The run says nothing sure about the program. The answers are those that it was given.
    NotJudged(Unjudged, AnswersGiven),
}

/// Why a run has no verdict.
#[derive(Clone, Debug)]
pub(crate) enum Unjudged {
    Trouble(Trouble),
    /// It was stopped at a question that we could not answer.
    AtQuestion(Ending),
    Crashed(Crash),
    /// Its moves could not be read. `line` is a sample of its output.
    Unreadable {
        reason: Unreadable,
        line: String,
    },
    /// It asks whose turn it is, and the order of turns was wrong.
    WeChoseTheTurns,
    /// It broke a rule, and with another answer to this question its game could not be judged.
    OurAnswer(String),
    /// The output stops before the game's end, with no sure fault in it.
    Incomplete,
}

/// What the output showed, apart from the outcome.
pub(crate) enum Observations {
    Nothing,
    /// An assignment's test has the right moves, so its wording counts.
    RightMoves {
        is_exact: bool,
    },
    OwnGames(Box<OwnGames>),
}

/// Games that a program played with its own dice.
#[derive(Default)]
pub(crate) struct OwnGames {
    /// One for each game that could be read.
    pub(crate) evidence: Vec<Evidence>,
    /// Each requirement that the games broke, with the first time that they did.
    pub(crate) broken: BTreeMap<Requirement, Violation>,
    /// Each whole game that got a verdict.
    pub(crate) read: Vec<ReadGame>,
    pub(crate) how_read: HowRead,
    pub(crate) answers: AnswersGiven,
    pub(crate) crash: Option<Crash>,
    /// Whether every game ended without naming a winner.
    pub(crate) lacks_a_winner: bool,
    /// Whether the same game came again a second later.
    pub(crate) has_fixed_seed: bool,
    /// Whether a game hung or flooded, so that another would take as long.
    pub(crate) was_stopped: bool,
}

impl From<TestOutcome> for TestResult {
    fn from(outcome: TestOutcome) -> Self {
        Self {
            outcome,
            late_failure: None,
            outputs: Vec::new(),
            observations: Observations::Nothing,
            run: None,
        }
    }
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
    pub(crate) fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }
}

impl TestResult {
    pub(crate) fn has_passed(&self) -> bool {
        matches!(self.outcome, TestOutcome::Passed)
    }

    /// Why the test failed, or else why a run that passed ended badly.
    pub(crate) fn any_failure(&self) -> Option<&Failure> {
        self.outcome.failure().or(self.late_failure.as_deref())
    }

    /// Whether the run failed in any way, or its output is not worded rightly.
    pub(crate) fn differs(&self) -> bool {
        self.any_failure().is_some()
            || matches!(self.observations, Observations::RightMoves { is_exact: false })
    }

    /// Whether any move could be read in the output.
    pub(crate) fn has_moves(&self) -> bool {
        self.games().evidence.iter().any(|game| !game.rolls.is_empty())
            || self.any_failure().and_then(Failure::bad_ending).is_some_and(|it| it.was_right)
            || !self.games().how_read.is_usual()
            || !self.games().read.is_empty()
            || self.outputs.iter().any(|output| !output.moves.is_empty())
    }

    /// Whether the program's own games were understood, be they legal or not.
    pub(crate) fn was_understood(&self) -> bool {
        self.has_passed() || !self.games().broken.is_empty()
    }

    /// Whether a run hung or flooded. On a quieter machine it may not.
    pub(crate) fn was_stopped(&self) -> bool {
        let ending = self.any_failure().and_then(Failure::bad_ending);
        self.games().was_stopped || ending.is_some_and(|it| it.ending.was_stopped())
    }

    /// The games with the program's own dice. A scripted test has none.
    pub(crate) fn games(&self) -> &OwnGames {
        static NONE: std::sync::LazyLock<OwnGames> = std::sync::LazyLock::new(OwnGames::default);
        if let Observations::OwnGames(games) = &self.observations { games } else { &NONE }
    }

    /// Notes a requirement that the program's games break when they are taken together.
    pub(super) fn note_broken(&mut self, requirement: Requirement, pattern: &Pattern) {
        if let Observations::OwnGames(games) = &mut self.observations {
            games.broken.entry(requirement).or_insert(Violation::OverManyGames(pattern.clone()));
        }
    }

    /// The same, and fails the test unless it has failed already.
    pub(super) fn fail_for(&mut self, requirement: Requirement, pattern: &Pattern) {
        self.note_broken(requirement, pattern);
        if self.outcome.failure().is_none() {
            self.outcome = Cause::OverManyGames(requirement, pattern.clone()).into();
        }
    }

    /// Adds a later game on the same test. The outcome is that of the first illegal game, or else
    /// of the first that had no verdict.
    pub(super) fn add(&mut self, later: Self) {
        let has_room = self.games().evidence.len().max(self.games().read.len()) < MOST_GAMES;
        self.outputs.extend(later.outputs);
        let is_first_failure =
            self.outcome.failure().is_none() && later.outcome.failure().is_some();
        if self.has_passed() || is_first_failure {
            (self.outcome, self.late_failure, self.run) =
                (later.outcome, later.late_failure, later.run);
        }
        match (&mut self.observations, later.observations) {
            (Observations::OwnGames(games), Observations::OwnGames(later)) => {
                games.add(*later, has_room || is_first_failure)
            }
            (Observations::Nothing, observations) => self.observations = observations,
            _ => {}
        }
    }
}

impl OwnGames {
    fn add(&mut self, later: Self, keeps_evidence: bool) {
        self.evidence.extend(later.evidence.into_iter().filter(|_| keeps_evidence));
        if self.how_read.is_usual() {
            self.how_read = later.how_read;
        }
        self.read.extend(later.read.into_iter().filter(|_| keeps_evidence));
        self.answers.add(later.answers.0);
        self.crash = self.crash.take().or(later.crash);
        self.lacks_a_winner &= later.lacks_a_winner;
        self.has_fixed_seed |= later.has_fixed_seed;
        self.was_stopped |= later.was_stopped;
        for (requirement, violation) in later.broken {
            self.broken.entry(requirement).or_insert(violation);
        }
    }
}

/// The indexes of the tests whose output is not exactly right. The best examples come first: the
/// visible tests, and among those the shortest.
pub(super) fn differing(tests: &[TestCase], results: &[TestResult]) -> Vec<usize> {
    let mut differing: Vec<usize> =
        (0..tests.len()).filter(|&test| results[test].differs()).collect();
    differing.sort_by_key(|&test| (!tests[test].is_visible(), tests[test].input.len()));
    differing
}
