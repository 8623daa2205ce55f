//! An assignment's marks, topic by topic.

use serde::{Deserialize, Serialize};

use super::judged::{Judged, Outcome};
use super::scheme::Scheme;
use super::test_case::TestCase;
use crate::rulebook::{Requirement, Topic};

/// Each kind of line that is worded wrongly costs one of this many parts of `wording`.
const WORDING_PARTS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TopicMark {
    pub(crate) name: String,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
}

/// `wording_faults` is `None` if no test's moves are right.
pub(super) fn marks(
    scheme: &Scheme,
    tests: &[TestCase],
    judged: &[Judged],
    wording_faults: Option<usize>,
    shares: &[(Topic, f64)],
) -> Vec<TopicMark> {
    let share = |topic: Topic| match topic {
        _ if topic != Topic::Wording && !scheme.has_tests_of(topic) => {
            shares.iter().find(|it| it.0 == topic).map_or(0.0, |it| it.1)
        }
        _ if scheme.is_interactive => open_share(topic, judged),
        Topic::Wording => wording_faults
            .map_or(0.0, |it| WORDING_PARTS.saturating_sub(it) as f64 / WORDING_PARTS as f64),
        _ => {
            let own = || tests.iter().zip(judged).filter(|(test, _)| test.topic() == Some(topic));
            partial_credit(own().filter(|(_, judged)| judged.has_passed()).count(), own().count())
        }
    };
    let mark = |&(topic, weight): &(Topic, f64)| TopicMark {
        name: topic.name(scheme.rules).into(),
        score: hundredths(weight * share(topic)),
        max_score: weight,
    };
    scheme.marks.iter().map(mark).collect()
}

/// Marks have two decimals at the most.
pub(crate) fn hundredths(mark: f64) -> f64 {
    (mark * 100.0).round() / 100.0
}

/// All of a topic if all its tests pass, and otherwise half times the share that did.
fn partial_credit(passed: usize, tests: usize) -> f64 {
    if passed == tests { 1.0 } else { passed as f64 / tests as f64 / 2.0 }
}

/// In the open form of an assignment, every game counts for every topic.
fn open_share(topic: Topic, judged: &[Judged]) -> f64 {
    let keeps_topic = |judged: &&Judged| {
        was_read(judged) && judged.games().broken.keys().all(|&it| charged_for(it) != topic)
    };
    // A test that needs a look says nothing of any topic.
    let counts =
        |judged: &&Judged| was_read(judged) || !matches!(judged.outcome, Outcome::NotJudged(_));
    partial_credit(
        judged.iter().filter(keeps_topic).count(),
        judged.iter().filter(counts).count().max(1),
    )
}

/// Whether a program's own games were understood, be they legal or not.
pub(super) fn was_read(judged: &Judged) -> bool {
    judged.has_passed() || !judged.games().broken.is_empty()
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
