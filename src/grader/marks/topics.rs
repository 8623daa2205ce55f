//! An assignment's marks, topic by topic.

use super::stages::StageResults;
use crate::grader::suite::{Scheme, Suite, TestCase};
use crate::grader::trials::{KnownMistake, Observations, TestOutcome, TestResult, Trials};
use crate::rulebook::{Requirement, Topic};

/// Each kind of line that is worded wrongly costs one of this many parts of `wording`.
const WORDING_PARTS: usize = 5;

pub(crate) struct TopicScore {
    pub(crate) topic: Topic,
    /// The part of it that is earned, from 0 to 1.
    pub(crate) share: f64,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
}

pub(super) fn scores(suite: &Suite, stages: &StageResults) -> Vec<TopicScore> {
    let Some(scheme) = &suite.scheme else { return Vec::new() };
    let score = |&(topic, weight): &(Topic, f64)| {
        let share =
            stages.trials.as_ref().map_or(0.0, |trials| share(topic, scheme, trials, stages));
        TopicScore { topic, share, score: hundredths(weight * share), max_score: weight }
    };
    scheme.marks.iter().map(score).collect()
}

/// The score and the maximum: of the topics, or of the tests if there are no topics.
pub(super) fn total(
    topics: &[TopicScore],
    tests: &[TestCase],
    results: &[TestResult],
) -> (f64, f64) {
    let of_test = |(test, result): (&TestCase, &TestResult)| {
        (if result.has_passed() { test.points } else { 0.0 }, test.points)
    };
    let parts: Vec<(f64, f64)> = match topics {
        [] => tests.iter().zip(results).map(of_test).collect(),
        _ => topics.iter().map(|topic| (topic.score, topic.max_score)).collect(),
    };
    // Rounding makes 0.1 and 0.2 add up to 0.3.
    let sum =
        |part: fn(&(f64, f64)) -> f64| (parts.iter().map(part).sum::<f64>() * 1e6).round() / 1e6;
    (sum(|part| part.0), sum(|part| part.1))
}

/// Marks have two decimals at the most.
pub(crate) fn hundredths(mark: f64) -> f64 {
    (mark * 100.0).round() / 100.0
}

/// The share of a topic that is earned, from 0 to 1.
fn share(topic: Topic, scheme: &Scheme, trials: &Trials, stages: &StageResults) -> f64 {
    match topic {
        Topic::Design => stages.design.as_ref().map_or(0.0, |design| design.share()),
        Topic::Wording if !scheme.task.has_own_dice() => wording_share(trials),
        _ if scheme.task.has_own_dice() => open_share(topic, &trials.results),
        _ if !scheme.has_tests_of(topic) => {
            f64::from(stages.live.as_ref().is_some_and(|it| it.earns(topic)))
        }
        _ => {
            let results = || trials.tests.iter().zip(&trials.results);
            let its_own = || results().filter(|(test, _)| test.topic() == Some(topic));
            // A bad ending after the right moves of another topic's test counts as a failed test here.
            let late_failures =
                results().filter(|(_, it)| topic == Topic::Results && it.late_failure.is_some());
            partial_credit(
                its_own().filter(|(_, it)| it.has_passed()).count(),
                its_own().count() + late_failures.count(),
            )
        }
    }
}

/// All of a topic if all its tests pass, and otherwise half times the share that did.
fn partial_credit(passed: usize, tests: usize) -> f64 {
    if passed == tests { 1.0 } else { passed as f64 / tests as f64 / 2.0 }
}

fn wording_share(trials: &Trials) -> f64 {
    let only_in_wording = trials.mistakes.iter().filter(|mistake| !fails_a_test(mistake, trials));
    let parts_left =
        WORDING_PARTS.saturating_sub(trials.wording_errors.len() + only_in_wording.count());
    if has_right_moves(trials) { parts_left as f64 / WORDING_PARTS as f64 } else { 0.0 }
}

/// Whether any test has the right moves. Without one, the wording cannot be compared.
pub(super) fn has_right_moves(trials: &Trials) -> bool {
    trials.results.iter().any(|it| matches!(it.observations, Observations::RightMoves { .. }))
}

/// A mistake that fails no test changes only lines that `wording` is for.
pub(super) fn fails_a_test(mistake: &KnownMistake, trials: &Trials) -> bool {
    mistake.tests.iter().any(|&test| trials.results[test].outcome.failure().is_some())
}

/// In the open form of an assignment, every game counts for every topic.
fn open_share(topic: Topic, results: &[TestResult]) -> f64 {
    let keeps_topic = |it: &&TestResult| {
        it.was_understood() && it.games().broken.keys().all(|&it| charged_for(it) != topic)
    };
    // A test that needs a look says nothing of any topic.
    let counts =
        |it: &&TestResult| it.was_understood() || !matches!(it.outcome, TestOutcome::NotJudged(..));
    partial_credit(
        results.iter().filter(keeps_topic).count(),
        results.iter().filter(counts).count().max(1),
    )
}

/// The topic that loses marks by a fault in the open form. An unknown board cannot tell items from
/// snakes and ladders.
pub(super) fn charged_for(requirement: Requirement) -> Topic {
    match requirement {
        Requirement::Rule(rule) => match rule.topic() {
            Topic::PickUps | Topic::Biscuits | Topic::BigSticks => Topic::SnakesAndLadders,
            topic => topic,
        },
        Requirement::FairDie => Topic::Dice,
        Requirement::WholeGame => Topic::Finishing,
        Requirement::RandomBoard => Topic::Board,
        _ => Topic::Turns,
    }
}
