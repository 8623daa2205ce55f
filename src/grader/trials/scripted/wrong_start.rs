//! Judging a program that ignores where the players begin. That mistake would fail nearly every
//! test, so the output is judged on copies of the tests that begin as the program does.

use std::collections::BTreeSet;

use super::result::{ScriptedResult, judge_all};
use crate::grader::mistakes::{self, GameWithMistakes, Mistake, Played};
use crate::grader::programs::Run;
use crate::grader::reading::MoveFormat;
use crate::grader::suite::{Suite, TestCase};
use crate::grader::trials::failure::Cause;
use crate::rulebook::Topic;

pub(super) struct FromWrongStart {
    pub(super) tests: Vec<TestCase>,
    pub(super) results: Vec<ScriptedResult>,
    /// The topics whose rules never come up in the games of these tests.
    pub(super) untested_topics: Vec<Topic>,
}

/// Returns `None` if the program begins its games rightly. `as_set` has its results on the tests as
/// they were set. The mistake itself fails only the topics that are about the start.
pub(super) fn judge(
    suite: &Suite,
    runs: &[Vec<&Run>],
    as_set: &[ScriptedResult],
    format: &MoveFormat,
) -> Option<FromWrongStart> {
    if !ignores_the_start(&suite.tests, as_set) {
        return None;
    }
    // The first of these mistakes ignores the players' starting squares, and the second ignores
    // their starting items.
    let mut about_the_start = mistakes::catalogue(suite.rules(), None);
    about_the_start.retain(Mistake::is_about_the_start);
    let with_first = |count: usize| {
        let mistakes = &about_the_start[..count];
        let tests: Vec<TestCase> =
            suite.tests.iter().map(|test| begun_with(test, mistakes)).collect::<Option<_>>()?;
        Some((judge_all(suite.task, &tests, runs, format), tests, mistakes))
    };
    let exact = |results: &[ScriptedResult]| results.iter().filter(|it| !it.differs()).count();
    let tried = (1..=about_the_start.len()).rev().filter_map(with_first);
    let (results, tests, mistakes) = tried.max_by_key(|(results, ..)| exact(results))?;

    let charged = |(index, result): (usize, ScriptedResult)| {
        let is_charged = matches!(tests[index].topic(), Some(Topic::Turns | Topic::Together));
        match as_set[index].outcome.failure() {
            Some(failure) if is_charged && result.outcome.has_passed() => {
                let (mistakes, symptom) = (mistakes.into(), failure.clone().into());
                ScriptedResult { outcome: Cause::WrongStart { mistakes, symptom }.into(), ..result }
            }
            _ => result,
        }
    };
    let results = results.into_iter().enumerate().map(charged).collect();
    Some(FromWrongStart { untested_topics: untested_topics(&tests), tests, results })
}

/// Whether the program prints the first move from the usual start square in every test where the
/// first player should begin on another square.
fn ignores_the_start(tests: &[TestCase], results: &[ScriptedResult]) -> bool {
    let is_from_start = |(test, result): (&TestCase, &ScriptedResult)| {
        let start = test.game.rules().start();
        let first = result.output.as_ref()?.moves.first()?;
        let counts = test.topic().is_some() && test.game.players()[0].square() != start;
        counts.then_some(first.from == Some(start.number().into()))
    };
    tests.iter().zip(results).filter_map(is_from_start).reduce(|a, b| a && b).unwrap_or(false)
}

fn begun_with(test: &TestCase, mistakes: &[Mistake]) -> Option<TestCase> {
    let begin = |game, mistake| Some(GameWithMistakes::new(&game, &[mistake])?.game().clone());
    test.played_from(mistakes.iter().try_fold(test.game.clone(), begin)?)
}

fn untested_topics(tests: &[TestCase]) -> Vec<Topic> {
    let rules_met =
        |test: &TestCase| Played::rules_met(&test.game, test.rolls().unwrap_or_default());
    let met: BTreeSet<Topic> = tests.iter().flat_map(rules_met).map(|rule| rule.topic()).collect();
    let topics: BTreeSet<Topic> = tests.iter().filter_map(TestCase::topic).collect();
    topics.difference(&met).copied().filter(|&topic| topic != Topic::Together).collect()
}
