//! Why marks were lost, ready to be shown.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::findings::{Finding, findings};
use super::judged::Judged;
use super::scheme::Scheme;
use super::test_case::TestCase;
use super::topics;
use crate::grader::mistakes::Suspect;
use crate::rulebook::{Requirement, Topic};
use crate::scenario::Visibility;
use crate::support::text::excerpt;

/// One reason for which tests failed, ready to be shown.
pub(crate) struct Reason {
    /// The known mistake behind it, as a sentence with no full stop.
    pub(crate) mistake: Option<String>,
    /// The same mistake in words that are the same for everyone who makes it.
    pub(crate) as_if: Option<String>,
    pub(crate) tests: usize,
    /// The smallest of them, unless they are all an assignment's hidden tests.
    pub(crate) example: Option<Example>,
    /// In an assignment: the topics that lost marks by it.
    pub(crate) topics: Vec<&'static str>,
    /// All that can be said of it without giving a hidden test away.
    pub(crate) summary: String,
}

pub(crate) struct Example {
    pub(crate) is_hidden: bool,
    /// `None` if the game cannot be played again from the file.
    pub(crate) path: Option<String>,
    pub(crate) name: String,
    pub(crate) input: Arc<str>,
    pub(crate) message: String,
}

/// Why a submission lost marks.
pub(super) fn reasons(
    tests: &[TestCase],
    judged: &[Judged],
    scheme: Option<&Scheme>,
) -> Vec<Reason> {
    let broken: BTreeSet<Requirement> =
        judged.iter().flat_map(|judged| judged.games().broken.keys().copied()).collect();
    if !scheme.is_some_and(|scheme| scheme.is_interactive) || broken.is_empty() {
        return findings(tests, judged).iter().map(|it| Reason::new(it, tests, judged)).collect();
    }
    let mut reasons: Vec<Reason> =
        broken.into_iter().map(|broken| Reason::of_open_task(broken, tests, judged)).collect();
    reasons.sort_by_key(|reason| std::cmp::Reverse(reason.tests));
    reasons
}

impl Reason {
    /// A game with its own board and dice cannot be played again, so its line is quoted.
    fn of_open_task(broken: Requirement, tests: &[TestCase], judged: &[Judged]) -> Self {
        let all = tests.iter().zip(judged);
        let all: Vec<_> =
            all.filter_map(|(test, it)| Some((test, it.games().broken.get(&broken)?))).collect();
        let game = &all[0].0.game;
        let visible = all.iter().find(|(test, _)| test.visibility == Visibility::Visible);
        let topic = topics::charged_for(broken).name(game.rules());
        Self {
            mistake: None,
            as_if: Some(format!("against this rule: {}", broken.in_words(game))),
            tests: all.len(),
            example: visible.map(|&(test, message)| Example {
                is_hidden: false,
                path: None,
                name: test.name.clone(),
                input: test.input.clone(),
                message: message.clone(),
            }),
            topics: vec![topic],
            summary: format!("A game broke this rule: {}", broken.in_words(game)),
        }
    }

    fn new(finding: &Finding, tests: &[TestCase], judged: &[Judged]) -> Self {
        let sentence = |(suspect, only_moves): &(Suspect, bool)| {
            let flag = suspect.mistake.option().filter(|_| suspect.alternatives.is_empty());
            let flag = flag.map_or(String::new(), |option| {
                format!(", as with `{}`", crate::rulebook::flag(option))
            });
            format!(
                "Your program {} {}{flag}",
                if *only_moves { "moves" } else { "behaves" },
                suspect.in_words()
            )
        };
        let (smallest, failure) = (&tests[finding.tests[0]], judged[finding.tests[0]].failure());
        let rule = finding.mistake.as_ref().map(|(suspect, _)| suspect.mistake.rule);
        let known = failure
            .zip(rule.filter(|rule| rule.is_in_force(&smallest.game)))
            .map(|(failure, rule)| failure.known_to_be(rule.into()));
        let failure = known.as_ref().or(failure);
        let is_secret = smallest.topic().is_some() && smallest.visibility != Visibility::Visible;
        let topic = |&test: &usize| match judged[test].outcome.failure() {
            Some(_) => tests[test].topic(),
            None => Some(Topic::Wording),
        };
        let topics: BTreeSet<Topic> = finding.tests.iter().filter_map(topic).collect();
        Self {
            mistake: finding.mistake.as_ref().map(sentence),
            as_if: finding.mistake.as_ref().map(|(suspect, _)| suspect.in_words()),
            tests: finding.tests.len(),
            example: failure.filter(|_| !is_secret).map(|failure| Example {
                is_hidden: smallest.visibility != Visibility::Visible,
                path: Some(excerpt(&smallest.path.to_string_lossy(), 500)),
                name: smallest.name.clone(),
                input: smallest.input.clone(),
                message: failure.in_words(&smallest.game),
            }),
            topics: topics.into_iter().map(|topic| topic.name(smallest.game.rules())).collect(),
            summary: failure
                .map(|failure| failure.likeness().in_words(&smallest.game))
                .unwrap_or_default(),
        }
    }
}
