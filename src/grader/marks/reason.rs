//! Why marks were lost, ready to be shown. Every lost mark has a reason, and a mistake has one.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::failure::{Cause, Failure, Likeness, side_by_side};
use super::findings::{Finding, findings};
use super::judged::{Judged, Shown};
use super::scheme::Scheme;
use super::test_case::TestCase;
use super::topics;
use super::wording::{self, Slip};
use crate::rulebook::{self, Requirement, Topic};
use crate::scenario::Visibility;
use crate::support::text::{Keyword, excerpt};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Reason {
    /// The known mistake behind it, as a sentence with no full stop.
    pub(crate) mistake: Option<String>,
    /// The same mistake in words that are the same for everyone who makes it.
    pub(crate) as_if: Option<String>,
    /// The flag under which it would be no mistake. An assignment's rules are not to be changed.
    pub(crate) flag: Option<String>,
    pub(crate) tests: usize,
    /// The smallest of them, unless they are all an assignment's hidden tests.
    pub(crate) example: Option<Example>,
    /// In an assignment: the topics that lost marks by it.
    pub(crate) topics: Vec<String>,
    /// All that can be said of it without giving a hidden test away.
    pub(crate) summary: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Example {
    pub(crate) is_hidden: bool,
    /// `None` if the game cannot be played again from the file.
    pub(crate) path: Option<String>,
    pub(crate) name: String,
    pub(crate) input: Arc<str>,
    pub(crate) message: String,
}

pub(super) struct Review {
    pub(super) reasons: Vec<Reason>,
    /// How many of them cost a part of `wording`, or `None` if no test's moves are right.
    pub(super) wording_faults: Option<usize>,
}

/// One program's tests, and what came of each.
#[derive(Clone, Copy)]
struct Results<'a> {
    tests: &'a [TestCase],
    judged: &'a [Judged],
}

impl Reason {
    /// A reason that comes from no test.
    pub(super) fn apart(topics: &[Topic], summary: String, details: String) -> Self {
        let example = Example {
            is_hidden: false,
            path: None,
            name: String::new(),
            input: "".into(),
            message: details,
        };
        let topics = topics.iter().map(|topic| topic.word().into()).collect();
        Self { summary, topics, example: Some(example), ..Self::default() }
    }

    /// The known mistake, with the flag that would allow it.
    pub(crate) fn for_teacher(&self) -> Option<String> {
        let flag = self.flag.as_ref().map_or(String::new(), |flag| format!(", as with `{flag}`"));
        Some(self.mistake.clone()? + &flag)
    }
}

pub(super) fn review(tests: &[TestCase], judged: &[Judged], scheme: Option<&Scheme>) -> Review {
    let results = Results { tests, judged };
    let broken: BTreeSet<Requirement> =
        judged.iter().flat_map(|it| it.games().broken.keys().copied()).collect();
    if scheme.is_some_and(|scheme| scheme.is_interactive) && !broken.is_empty() {
        let mut reasons: Vec<Reason> =
            broken.into_iter().map(|it| results.broken_in_open_task(it)).collect();
        reasons.sort_by_key(|reason| std::cmp::Reverse(reason.tests));
        return Review { reasons, wording_faults: None };
    }

    let mut by_size: Vec<usize> = (0..tests.len()).filter(|&test| judged[test].differs()).collect();
    by_size.sort_by_key(|&it| (tests[it].visibility != Visibility::Visible, tests[it].input.len()));
    let likeness = |test: usize| results.failure(test).map(Failure::likeness);
    let in_doubt =
        by_size.iter().copied().filter(|&it| !matches!(likeness(it), Some(Likeness::Start { .. })));
    let mut known = findings(tests, judged, &in_doubt.collect::<Vec<_>>());
    let fails_a_test =
        |finding: &Finding| finding.tests.iter().any(|&test| results.failure(test).is_some());
    known.retain(|finding| finding.suspect.is_clear || fails_a_test(finding));
    let named = || known.iter().filter(|finding| finding.suspect.is_clear);
    let mut reasons: Vec<Reason> = named().map(|it| results.known(it, fails_a_test(it))).collect();

    let is_unnamed =
        |test: &usize| likeness(*test).is_some() && !named().any(|it| it.tests.contains(test));
    let mut rest: Vec<usize> = by_size.iter().copied().filter(is_unnamed).collect();
    while let Some(&first) = rest.first() {
        let alike: Vec<usize>;
        (alike, rest) = rest.iter().partition(|&&test| likeness(test) == likeness(first));
        reasons.push(results.alike(&alike));
    }

    if !scheme.is_some_and(|scheme| scheme.has(Topic::Wording)) {
        return Review { reasons, wording_faults: None };
    } else if !judged.iter().any(|judged| matches!(judged.shown, Shown::RightMoves { .. })) {
        let summary = "The wording earns nothing, since no test's moves are right.".into();
        let topics = vec![Topic::Wording.word().into()];
        reasons.extend((!reasons.is_empty()).then(|| Reason {
            summary,
            topics,
            ..Reason::default()
        }));
        return Review { reasons, wording_faults: None };
    }
    let mistakes: Vec<_> = known.iter().map(|finding| &finding.suspect.mistake).collect();
    let slips = wording::slips(tests, judged, &by_size, &mistakes);
    reasons.extend(slips.values().map(|slips| results.slips(slips)));
    let faults = slips.len() + known.iter().filter(|finding| !fails_a_test(finding)).count();
    Review { reasons, wording_faults: Some(faults) }
}

impl<'a> Results<'a> {
    fn failure(self, test: usize) -> Option<&'a Failure> {
        self.judged[test].outcome.failure()
    }

    /// A reason that shows in these tests, with a message about the first.
    fn reason(self, tests: &[usize], message: Option<String>) -> Reason {
        let first = &self.tests[tests[0]];
        let is_hidden = first.visibility != Visibility::Visible;
        let failed = tests.iter().filter(|&&test| self.failure(test).is_some());
        let topics: BTreeSet<Topic> = failed.filter_map(|&test| self.tests[test].topic()).collect();
        let example =
            message.filter(|_| !is_hidden || first.topic().is_none()).map(|message| Example {
                is_hidden,
                path: Some(excerpt(&first.path.to_string_lossy(), 500)),
                name: first.name.clone(),
                input: first.input.clone(),
                message,
            });
        let topics =
            topics.into_iter().map(|topic| topic.name(first.game.rules()).into()).collect();
        Reason { tests: tests.len(), example, topics, ..Reason::default() }
    }

    fn known(self, finding: &Finding, fails_a_test: bool) -> Reason {
        let Finding { suspect, only_moves, tests, own_line } = finding;
        let (first, rule) = (&self.tests[tests[0]], suspect.mistake.rule);
        let failure = self.failure(tests[0]).map(|failure| match rule.is_in_force(&first.game) {
            true => failure.known_to_be(rule.into()),
            false => failure.clone(),
        });
        let own_line = own_line.as_ref().filter(|_| first.topic().is_some());
        let own_line = own_line.map(|line| side_by_side(line.number, &line.expected, &line.actual));
        let reason =
            self.reason(tests, own_line.or(failure.as_ref().map(|it| it.in_words(&first.game))));
        let option = suspect
            .mistake
            .option()
            .filter(|_| suspect.alternatives.is_empty() && first.topic().is_none());
        let verb = if *only_moves { "moves" } else { "behaves" };
        Reason {
            mistake: Some(format!("Your program {verb} {}", suspect.in_words())),
            as_if: Some(suspect.in_words()),
            flag: option.map(rulebook::flag),
            summary: failure.map(|it| it.likeness().in_words(&first.game)).unwrap_or_default(),
            topics: if fails_a_test { reason.topics } else { vec![Topic::Wording.word().into()] },
            ..reason
        }
    }

    /// Tests that fail in the same way, for no known mistake.
    fn alike(self, tests: &[usize]) -> Reason {
        let (game, failure) = (&self.tests[tests[0]].game, self.failure(tests[0]));
        let summary = failure.map(|it| it.likeness().in_words(game)).unwrap_or_default();
        let is_named = failure.is_some_and(|it| matches!(it.cause, Cause::IgnoresStart { .. }));
        let mistake = is_named.then(|| summary.trim_end_matches('.').to_owned());
        let as_if = mistake.as_ref().and_then(|it| Some(it[it.find("as if")?..].to_owned()));
        Reason {
            mistake,
            as_if,
            summary,
            ..self.reason(tests, failure.map(|it| it.in_words(game)))
        }
    }

    /// The slips in one kind of line.
    fn slips(self, slips: &[Slip]) -> Reason {
        let Slip { line, expected, actual, .. } = &slips[0];
        let (summary, message) = match (expected, actual) {
            (Some(missing), None) => {
                ("A line is missing.", format!("Line {line} should be:\n  {missing}"))
            }
            (Some(_), _) => {
                ("A line is not worded as in the handout.", side_by_side(*line, expected, actual))
            }
            (None, _) => {
                let stray = excerpt(actual.as_deref().unwrap_or_default(), 160);
                ("A line is printed that does not belong.", format!("Line {line} says: {stray}"))
            }
        };
        let mut tests: Vec<usize> = slips.iter().map(|slip| slip.test).collect();
        tests.dedup();
        Reason {
            summary: summary.into(),
            topics: vec![Topic::Wording.word().into()],
            ..self.reason(&tests, Some(message))
        }
    }

    /// A game with its own board and dice cannot be played again, so its line is quoted.
    fn broken_in_open_task(self, broken: Requirement) -> Reason {
        let message = |test: usize| self.judged[test].games().broken.get(&broken).cloned();
        let mut tests: Vec<usize> =
            (0..self.tests.len()).filter(|&it| message(it).is_some()).collect();
        tests.sort_by_key(|&test| self.tests[test].visibility != Visibility::Visible);
        let (game, reason) = (&self.tests[tests[0]].game, self.reason(&tests, message(tests[0])));
        Reason {
            as_if: Some(format!("against this rule: {}", broken.in_words(game))),
            example: reason
                .example
                .filter(|it| !it.is_hidden)
                .map(|it| Example { path: None, ..it }),
            topics: vec![topics::charged_for(broken).name(game.rules()).into()],
            summary: format!("A game broke this rule: {}", broken.in_words(game)),
            ..reason
        }
    }
}
