//! The result of one run, or of all the runs on one test.

use std::collections::BTreeMap;

use super::failure::{Cause, Crash, Failure, HowRead, Pattern, Violation};
use crate::grader::compare::CapturedOutput;
use crate::grader::open::ReadGame;
use crate::grader::open::answers::AnswersGiven;
use crate::grader::programs::{Ending, Run, Trouble};
use crate::grader::referee::{Evidence, Unreadable};
use crate::grader::suite::TestCase;
use crate::rulebook::Requirement;

/// The evidence is kept for at most this many games on one test, to limit the memory used.
const MOST_GAMES: usize = 200;

pub(crate) struct TestResult {
    pub(crate) outcome: TestOutcome,
    /// In an assignment, a run that ends badly after all the right moves still passes its test. The
    /// bad ending is stored here, and costs marks in the topic `results`.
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
    /// The program could not be started. `None` means that it was never built.
    NotStarted(Option<Ending>),
    /// The run could not be judged. Holds the reason, and the answers that the program was given.
    NotJudged(Unjudged, AnswersGiven),
}

/// Why a run has no verdict.
#[derive(Clone, Debug)]
pub(crate) enum Unjudged {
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
    /// The program broke a rule, but the grader's answer to this question may be the cause. With
    /// another answer, the game could not be judged.
    OurAnswer(String),
    /// The output stops before the game's end, and has no fault that is certain.
    Incomplete,
}

/// What the output showed, apart from the outcome.
pub(crate) enum Observations {
    Nothing,
    /// The moves were right in a test of an assignment, so the wording of the output can be marked.
    RightMoves {
        is_exact: bool,
    },
    OwnGames(Box<OwnGames>),
}

/// Games that a program played with its own dice.
#[derive(Default)]
pub(crate) struct OwnGames {
    /// The rolls and the rules seen in each game whose output could be parsed.
    pub(crate) evidence: Vec<Evidence>,
    /// Each requirement that the games broke, with the first example of breaking it.
    pub(crate) broken: BTreeMap<Requirement, Violation>,
    /// Each whole game that got a verdict.
    pub(crate) read: Vec<ReadGame>,
    pub(crate) how_read: HowRead,
    pub(crate) answers: AnswersGiven,
    pub(crate) crash: Option<Crash>,
    /// Whether every game ended without naming a winner.
    pub(crate) lacks_a_winner: bool,
    /// Whether the program repeated a game even after a wait of one second.
    pub(crate) has_fixed_seed: bool,
    /// Whether a game was stopped for hanging or for printing too much. If so, another game would
    /// probably take just as long.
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

    /// Whether the grader could parse and judge the program's own games. They may be legal or illegal.
    pub(crate) fn was_understood(&self) -> bool {
        self.has_passed() || !self.games().broken.is_empty()
    }

    /// Whether a run was stopped, for example for hanging or for printing too much. This might not
    /// happen on a less busy machine.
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

    /// Like [`Self::note_broken`], but also fails the test unless it has failed already.
    pub(super) fn fail_for(&mut self, requirement: Requirement, pattern: &Pattern) {
        self.note_broken(requirement, pattern);
        if self.outcome.failure().is_none() {
            self.outcome = Cause::OverManyGames(requirement, pattern.clone()).into();
        }
    }

    /// Adds the result of a later game on the same test. The combined outcome comes from the first
    /// game that failed or, if none failed, from the first game that could not be judged.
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

/// The indexes of the tests whose output is not exactly right. The best examples come first:
/// visible tests before hidden tests, and then shorter inputs before longer inputs.
pub(super) fn differing(tests: &[TestCase], results: &[TestResult]) -> Vec<usize> {
    let mut differing: Vec<usize> =
        (0..tests.len()).filter(|&test| results[test].differs()).collect();
    differing.sort_by_key(|&test| (!tests[test].is_visible(), tests[test].input.len()));
    differing
}
