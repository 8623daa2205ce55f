//! Judging an assignment's saved output again, when one repeated mistake would fail nearly every
//! test. One mistake should cost the marks of only one topic. No program is run again for this.

use std::collections::BTreeSet;

use super::failure::Cause;
use super::judge::{Knowledge, judge};
use super::result::TestResult;
use crate::grader::mistakes::{self, GameWithMistakes, Mistake, Played};
use crate::grader::reading::{KnownGame, MoveFormat};
use crate::grader::suite::{Suite, Task, TestCase};
use crate::rulebook::Topic;
use crate::support::text::encoding::plain_text;

/// Learns what the program's move line looks like. If more tests pass with that format, the new results
/// replace the first ones.
pub(super) fn with_own_move_lines(suite: &Suite, results: &mut [TestResult]) -> MoveFormat {
    let passed = |results: &[TestResult]| results.iter().filter(|it| it.has_passed()).count();
    let has_failures = passed(results) < results.len();
    if !has_failures && suite.task != Task::Full {
        return MoveFormat::default();
    }
    let outputs =
        Vec::from_iter(results.iter().map(|it| it.run.as_ref().map(|run| plain_text(&run.output))));
    let games = suite.tests.iter().zip(&outputs).filter_map(|(test, output)| {
        let (output, played) = (output.as_deref()?, Played::right(&test.game, test.rolls()?));
        Some(KnownGame { game: &test.game, events: played.events().cloned().collect(), output })
    });
    let move_format = MoveFormat::learn(&Vec::from_iter(games));
    if has_failures {
        let again = judge_again(suite.task, &suite.tests, results, &move_format);
        let passed_again = again.iter().flatten().filter(|it| it.has_passed()).count();
        if move_format.has_own_words() || passed_again > passed(results) {
            replace(results, again);
        }
    }
    move_format
}

/// If the program ignores where the players begin, judges its output again on tests that begin as
/// the program does. This mistake then costs only the topics that are about the start. Returns the
/// changed tests, or `None` if no test was changed.
pub(super) fn from_wrong_start(
    suite: &Suite,
    results: &mut [TestResult],
    move_format: &MoveFormat,
) -> Option<Vec<TestCase>> {
    if !ignores_the_start(&suite.tests, results) {
        return None;
    }
    // Find the known mistakes about the start of a game. The first mistake ignores the players'
    // starting squares, and the second ignores their starting items.
    let mut about_the_start = mistakes::catalogue(suite.rules(), None);
    about_the_start.retain(Mistake::is_about_the_start);
    let with_first = |count: usize| {
        let mistakes = &about_the_start[..count];
        let tests: Vec<TestCase> =
            suite.tests.iter().map(|test| begun_with(test, mistakes)).collect::<Option<_>>()?;
        Some((judge_again(suite.task, &tests, results, move_format), tests, mistakes))
    };
    let exact =
        |again: &[Option<TestResult>]| again.iter().flatten().filter(|it| !it.differs()).count();
    let tried = (1..=about_the_start.len()).rev().filter_map(with_first);
    let (mut again, tests, mistakes) = tried.max_by_key(|(again, ..)| exact(again))?;

    for ((test, first), again) in tests.iter().zip(&*results).zip(&mut again) {
        if let (Some(Topic::Turns | Topic::Together), Some(failure), Some(again)) =
            (test.topic(), first.outcome.failure(), again)
            && again.has_passed()
        {
            again.outcome =
                Cause::WrongStart { mistakes: mistakes.into(), symptom: failure.clone().into() }
                    .into();
        }
    }
    replace(results, again);
    Some(tests)
}

/// Whether the program prints the first move from the usual start square in every test where the
/// first player should begin on another square.
fn ignores_the_start(tests: &[TestCase], results: &[TestResult]) -> bool {
    let is_from_start = |(test, result): (&TestCase, &TestResult)| {
        let start = test.game.rules().start();
        let first = result.outputs.first()?.moves.first()?;
        let counts = test.topic().is_some() && test.game.players()[0].square() != start;
        counts.then_some(first.from == Some(start.number().into()))
    };
    tests.iter().zip(results).filter_map(is_from_start).reduce(|a, b| a && b).unwrap_or(false)
}

fn begun_with(test: &TestCase, mistakes: &[Mistake]) -> Option<TestCase> {
    let begin = |game, mistake| Some(GameWithMistakes::new(&game, &[mistake])?.game().clone());
    test.played_from(mistakes.iter().try_fold(test.game.clone(), begin)?)
}

/// A new result for each test whose run was kept.
fn judge_again(
    task: Task,
    tests: &[TestCase],
    results: &[TestResult],
    move_format: &MoveFormat,
) -> Vec<Option<TestResult>> {
    let known = Knowledge { move_format: move_format.clone(), ..Knowledge::default() };
    tests
        .iter()
        .zip(results)
        .map(|(test, first)| Some(judge(task, test, first.run.as_ref()?, &known)))
        .collect()
}

fn replace(results: &mut [TestResult], again: Vec<Option<TestResult>>) {
    for (result, again) in results.iter_mut().zip(again) {
        if let Some(again) = again {
            *result = again;
        }
    }
}

/// The topics whose rules never come up in the games of these tests.
pub(super) fn untested_topics(tests: &[TestCase]) -> Vec<Topic> {
    let rules_met =
        |test: &TestCase| Played::rules_met(&test.game, test.rolls().unwrap_or_default());
    let met: BTreeSet<Topic> = tests.iter().flat_map(rules_met).map(|rule| rule.topic()).collect();
    let topics: BTreeSet<Topic> = tests.iter().filter_map(TestCase::topic).collect();
    topics.difference(&met).copied().filter(|&topic| topic != Topic::Together).collect()
}
