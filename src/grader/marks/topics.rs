//! An assignment's marks, topic by topic.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;
use similar::TextDiff;

use super::test_case::{Judged, Outcome, TestCase};
use super::{Scheme, open_task};
use crate::rulebook::{LineKind, Topic};
use crate::support::text::compare::lines;

/// The kinds of line that are wrong, missing or stray. `None` is any line of a program's own.
pub(super) type WrongLines = BTreeSet<Option<LineKind>>;

#[derive(Clone, Debug, Serialize)]
pub(super) struct TopicMark {
    pub(super) name: String,
    pub(super) score: f64,
    pub(super) max_score: f64,
}

pub(super) fn marks(scheme: &Scheme, tests: &[TestCase], judged: &[Judged]) -> Vec<TopicMark> {
    let share = |topic: Topic| {
        if scheme.is_interactive {
            // A test that needs a look says nothing of any topic.
            let is_judged = |judged: &&Judged| {
                !matches!(judged.outcome, Outcome::NotJudged(_)) || !judged.broken.is_empty()
            };
            let passed = judged.iter().filter(|judged| open_task::passes(judged, topic)).count();
            return partial_credit(passed, judged.iter().filter(is_judged).count().max(1));
        }
        if topic == Topic::Wording {
            let mut compared =
                judged.iter().filter_map(|judged| judged.wrong_lines.as_ref()).peekable();
            let is_compared = compared.peek().is_some();
            let kinds = compared.flatten().collect::<BTreeSet<_>>().len();
            return if is_compared { 5usize.saturating_sub(kinds) as f64 / 5.0 } else { 0.0 };
        }
        let own = || tests.iter().zip(judged).filter(|(test, _)| test.topic == Some(topic));
        partial_credit(
            own().filter(|(_, judged)| matches!(judged.outcome, Outcome::Passed(_))).count(),
            own().count(),
        )
    };
    let mark = |&(topic, weight): &(Topic, f64)| {
        TopicMark::new(topic.name(scheme.rules), weight, share(topic))
    };
    scheme.marks.iter().map(mark).collect()
}

/// All of a topic if all its tests pass, and otherwise half times the share that did.
pub(super) fn partial_credit(passed: usize, tests: usize) -> f64 {
    if passed == tests { 1.0 } else { passed as f64 / tests as f64 / 2.0 }
}

impl TopicMark {
    pub(super) fn new(name: &str, weight: f64, share: f64) -> Self {
        Self {
            name: name.into(),
            score: (weight * share * 100.0).round() / 100.0,
            max_score: weight,
        }
    }
}

pub(super) fn wrong_lines(transcript: &str, output: &str) -> WrongLines {
    let expected: Vec<&str> = lines(transcript).collect();
    let actual: Vec<&str> = lines(output).take(4 * expected.len() + 1000).collect();
    let diff =
        TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&expected, &actual);
    let mut kinds = WrongLines::new();
    for change in diff.ops().iter().filter(|change| change.tag() != similar::DiffTag::Equal) {
        let (missing, extra) = (&expected[change.old_range()], &actual[change.new_range()]);
        kinds.extend(missing.iter().map(|line| LineKind::of(line)));
        // A line in the place of a missing one is that line, worded wrongly. The rest are stray.
        if extra.len() > missing.len() {
            kinds.insert(None);
        }
    }
    kinds
}
