//! Running a student's program on the tests. Only this stage decides what is run again.
//!
//! [`run`] does these in order:
//!
//! 1. `launches` chooses which program to mark, and how to start it. For each choice, `schedule` makes
//!    the runs, `answering` finds answers to the program's questions, and `judge` gives each run's result.
//! 2. `second_look` judges the same output again, if one repeated mistake made most tests fail.
//! 3. `many_games` looks for faults that show only over many games, such as an unfair die.
//! 4. `known_mistakes` and `wording` explain the tests whose output is not exactly right.

mod answering;
mod bench;
mod failure;
mod judge;
mod known_mistakes;
mod launches;
mod log;
mod many_games;
mod result;
mod schedule;
mod second_look;
mod wording;

use std::borrow::Cow;

pub(crate) use bench::Bench;
pub(crate) use failure::{
    BadEnding, Cause, Crash, Failure, FailureKind, HowRead, Pattern, SetupHint, Violation,
};
#[cfg(test)]
pub(crate) use judge::{Knowledge, judge};
pub(crate) use known_mistakes::KnownMistake;
pub(crate) use log::{KeptRun, RunEvent, RunLog, RunName};
pub(crate) use many_games::ManyGames;
pub(crate) use result::{Observations, TestOutcome, TestResult, Unjudged};
pub(crate) use wording::WordingErrors;

use crate::grader::reading::MoveFormat;
use crate::grader::suite::{Suite, TestCase};
use crate::rulebook::Topic;

/// The results of running one program on all the tests.
pub(crate) struct Trials<'a> {
    /// The index of the program that was marked. `launch` is the index of the way it was started.
    pub(crate) program: usize,
    pub(crate) launch: usize,
    /// The tests that were used for judging. These are the suite's tests, unless the program ignores
    /// where the players begin. In that case they are copies that begin as the program does.
    pub(crate) tests: Cow<'a, [TestCase]>,
    /// One result for each test, in the same order as `tests`.
    pub(crate) results: Vec<TestResult>,
    pub(crate) move_format: MoveFormat,
    pub(crate) many_games: ManyGames,
    pub(crate) mistakes: Vec<KnownMistake>,
    pub(crate) wording_errors: WordingErrors,
    /// If `tests` were changed to begin as the program does: the topics that they no longer test.
    pub(crate) untested_topics: Vec<Topic>,
}

/// Runs the student's program on all the tests. Returns `None` if no program that plays the game
/// was built.
pub(crate) fn run<'a>(bench: &Bench<'a, '_>) -> Option<Trials<'a>> {
    let chosen = launches::choose(bench)?;
    let trials = Trials::new(bench.suite, chosen.results);
    for (test, result) in trials.results.iter().enumerate() {
        if let Some(run) = &result.run {
            bench.log.keep_test(
                &trials.tests[test],
                RunName::Test { test, game: None },
                run,
                &result.outcome,
            );
        }
    }
    Some(Trials { program: chosen.program, launch: chosen.launch, ..trials })
}

impl<'a> Trials<'a> {
    /// Analyses the results of the runs: steps 2 to 4 in the list at the top of this file.
    pub(crate) fn new(suite: &'a Suite, mut results: Vec<TestResult>) -> Self {
        let move_format = second_look::with_own_move_lines(suite, &mut results);
        let restarted = second_look::from_wrong_start(suite, &mut results, &move_format);
        let untested_topics = restarted.as_deref().map_or(Vec::new(), second_look::untested_topics);
        let tests = restarted.map_or(Cow::Borrowed(&suite.tests[..]), Cow::Owned);
        let many_games = many_games::review(suite, &mut results);
        let mistakes = match suite.task.has_own_dice() {
            true => known_mistakes::in_own_games(&mut results),
            false => known_mistakes::in_scripted_games(&tests, &results),
        };
        let wording_errors = wording::errors(&tests, &results, &mistakes);
        Self {
            program: 0,
            launch: 0,
            tests,
            results,
            move_format,
            many_games,
            mistakes,
            wording_errors,
            untested_topics,
        }
    }

    /// The indexes of the tests whose output is not exactly right. See [`result::differing`].
    pub(crate) fn differing(&self) -> Vec<usize> {
        result::differing(&self.tests, &self.results)
    }
}
