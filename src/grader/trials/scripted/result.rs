//! The result of one run on a test that gives the rolls.

use crate::grader::compare::{self, CapturedOutput};
use crate::grader::mistakes::Played;
use crate::grader::programs::{End, Refusal, Run};
use crate::grader::reading::{self, MoveFormat, ObservedMove};
use crate::grader::referee::{self, Fault};
use crate::grader::suite::{Matching, Mode, RightGame, Task, TestCase};
use crate::grader::trials::failure::{BadEnding, Cause, Failure, whole_lines};
use crate::grader::trials::outcome::{TestOutcome, Unjudged};
use crate::rulebook::Topic;
use crate::support::text::compare::{first_difference, lines};
use crate::support::text::encoding::plain_text;

pub(crate) struct ScriptedResult {
    pub(crate) outcome: TestOutcome,
    /// In an assignment, a run that ends badly after all the right moves still passes its test. The
    /// bad ending is stored here, and costs marks in the topic `results`.
    pub(crate) late_failure: Option<Box<Failure>>,
    /// Set if the moves were right, so that the wording can be marked.
    pub(crate) right_moves: Option<RightMoves>,
    /// What the run printed, in which to look for a known mistake.
    pub(super) output: Option<CapturedOutput>,
    pub(crate) has_moves: bool,
    pub(crate) was_stopped: bool,
    /// What the sandbox refused, if the run went wrong.
    pub(crate) refusal: Option<Refusal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RightMoves {
    Exactly,
    InOtherWords,
}

impl ScriptedResult {
    /// Judges a run. `format` says what the program's move lines look like.
    pub(in crate::grader::trials) fn new(
        task: Task,
        test: &TestCase,
        run: &Run,
        format: &MoveFormat,
    ) -> Self {
        let (Mode::GivenRolls(matching), Some(right)) = (test.mode, &test.right_game) else {
            unreachable!("every test of a scripted task gives its rolls")
        };
        let judge = Judge { task, test, matching, right, run, format };
        let result = match run.end() {
            End::NotStarted => TestOutcome::NotStarted(Some(run.ending.clone())).into(),
            End::Trouble(trouble) => TestOutcome::from(Unjudged::Trouble(trouble)).into(),
            End::Well => judge.whole_run(&plain_text(&run.output)),
            End::Badly | End::AtQuestion => {
                judge.bad_ending(whole_lines(run, &plain_text(&run.output)))
            }
        };
        let refusal = run.refusal().filter(|_| !result.outcome.has_passed() || result.differs());
        Self { was_stopped: run.was_stopped(), refusal, ..result }
    }

    /// Why the test failed, or else why a run that passed ended badly.
    pub(crate) fn any_failure(&self) -> Option<&Failure> {
        self.outcome.failure().or(self.late_failure.as_deref())
    }

    /// Whether the run failed in any way, or its output is not worded rightly.
    pub(crate) fn differs(&self) -> bool {
        self.any_failure().is_some() || self.right_moves == Some(RightMoves::InOtherWords)
    }
}

impl From<TestOutcome> for ScriptedResult {
    fn from(outcome: TestOutcome) -> Self {
        Self {
            outcome,
            late_failure: None,
            right_moves: None,
            output: None,
            has_moves: false,
            was_stopped: false,
            refusal: None,
        }
    }
}

/// One run, and all that is needed to judge it.
struct Judge<'a> {
    task: Task,
    test: &'a TestCase,
    matching: Matching,
    right: &'a RightGame,
    run: &'a Run,
    format: &'a MoveFormat,
}

impl Judge<'_> {
    fn whole_run(&self, text: &str) -> ScriptedResult {
        let (RightGame { rolls, transcript, captured }, game) = (self.right, &self.test.game);
        if first_difference(transcript, text).is_none() {
            let capture =
                || CapturedOutput::new(game, text, &reading::move_lines(game, text), rolls);
            return ScriptedResult {
                right_moves: Some(RightMoves::Exactly),
                output: captured.get_or_init(capture).clone(),
                has_moves: !rolls.is_empty(),
                ..TestOutcome::Passed.into()
            };
        }
        let (moves, fault) = self.moves_and_fault(text);
        // A line break that is left out can hide a move, but it is only a fault in the wording.
        let letters = |text: &str| String::from_iter(text.split_whitespace());
        let is_only_spacing = self.test.topic().is_some() && letters(text) == letters(transcript);
        let has_right_moves = is_only_spacing || (fault.is_none() && self.test.topic().is_some());
        let outcome = match self.cause(text, &moves, fault).filter(|_| !is_only_spacing) {
            Some(cause) => TestOutcome::Failed(self.failure(cause)),
            None => TestOutcome::Passed,
        };
        ScriptedResult {
            right_moves: has_right_moves.then_some(RightMoves::InOtherWords),
            output: CapturedOutput::new(game, text, &moves, rolls),
            has_moves: !moves.is_empty(),
            ..outcome.into()
        }
    }

    /// Why output that is not exactly the transcript fails the test. `None` if it passes.
    fn cause(&self, text: &str, moves: &[ObservedMove], fault: Option<Fault>) -> Option<Cause> {
        let game = &self.test.game;
        let right = || Played::right(game, &self.right.rolls);
        let wrong_move = |fault: Fault| {
            let only_moves = self.matching == Matching::Moves;
            let difference = compare::wrong_move(game, &right(), text, moves, &fault, only_moves);
            difference.map_or(Cause::Illegal(fault), Cause::Differs)
        };
        match self.matching {
            Matching::Exact => {
                compare::difference(game, &right(), text, fault.is_none()).map(Cause::Differs)
            }
            Matching::Topic(Topic::Results) => self
                .missing_closing_line(text, moves)
                .map(|line| fault.map_or(Cause::NoResult(line), wrong_move)),
            Matching::Moves | Matching::Topic(_) => fault.map(wrong_move),
        }
    }

    /// Judges a run that crashed or was stopped. In an assignment, if the moves before that were
    /// right, the test passes and its wording is marked.
    fn bad_ending(&self, text: &str) -> ScriptedResult {
        let (moves, fault) = self.moves_and_fault(text);
        let was_right = fault.is_none()
            && match self.matching {
                Matching::Topic(_) => !moves.is_empty(),
                _ if self.run.was_stopped() => false,
                Matching::Exact => self.missing_closing_line(text, &moves).is_none(),
                Matching::Moves => true,
            };
        let failure =
            self.failure(Cause::BadEnding(BadEnding::new(self.run, text, fault, was_right)));
        let has_moves = !moves.is_empty();
        let Some(topic) = self.test.topic().filter(|_| was_right) else {
            return ScriptedResult { has_moves, ..TestOutcome::Failed(failure).into() };
        };
        let is_exact = lines(text).zip(lines(&self.right.transcript)).all(|(a, b)| a == b);
        let (outcome, late_failure) = match topic {
            Topic::Results => (TestOutcome::Failed(failure), None),
            _ => (TestOutcome::Passed, Some(failure)),
        };
        ScriptedResult {
            late_failure,
            right_moves: Some(if is_exact {
                RightMoves::Exactly
            } else {
                RightMoves::InOtherWords
            }),
            output: CapturedOutput::new(&self.test.game, text, &moves, &self.right.rolls),
            has_moves,
            ..outcome.into()
        }
    }

    fn moves_and_fault(&self, text: &str) -> (Vec<ObservedMove>, Option<Fault>) {
        let moves = self.format.read(&self.test.game, text);
        let verdict = referee::judge_moves(&self.test.game, &moves, text, Some(&self.right.rolls));
        (moves, verdict.fault)
    }

    fn missing_closing_line(&self, text: &str, moves: &[ObservedMove]) -> Option<String> {
        let closing = Played::right(&self.test.game, &self.right.rolls).closing();
        compare::missing_closing_line(&self.test.game, &closing, text, moves).cloned()
    }

    fn failure(&self, cause: Cause) -> Box<Failure> {
        Box::new(Failure::of(cause, self.task, self.test, self.run))
    }
}

/// The indexes of the tests whose output is not exactly right. The best examples come first:
/// visible tests before hidden tests, and then shorter inputs before longer inputs.
pub(super) fn differing(tests: &[TestCase], results: &[ScriptedResult]) -> Vec<usize> {
    let mut differing = Vec::from_iter((0..tests.len()).filter(|&test| results[test].differs()));
    differing.sort_by_key(|&test| (!tests[test].is_visible(), tests[test].input.len()));
    differing
}

/// Judges each test by its worst run, so that a good run never excuses a bad one. `runs` has the
/// runs of each test.
pub(super) fn judge_all(
    task: Task,
    tests: &[TestCase],
    runs: &[Vec<&Run>],
    format: &MoveFormat,
) -> Vec<ScriptedResult> {
    let goodness = |it: &ScriptedResult| {
        (
            it.outcome.failure().is_none(),
            it.outcome.has_passed(),
            it.late_failure.is_none(),
            !it.differs(),
        )
    };
    let worst = |(test, runs): (&TestCase, &Vec<&Run>)| {
        let results = runs.iter().map(|run| ScriptedResult::new(task, test, run, format));
        results.min_by_key(goodness).unwrap_or_else(|| TestOutcome::from(Unjudged::NotRun).into())
    };
    tests.iter().zip(runs).map(worst).collect()
}
