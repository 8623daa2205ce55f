//! Findings: the reasons why marks were lost. Every lost mark is explained by a finding, and each
//! mistake is reported in only one finding.
//!
//! Visible tests and hidden tests never share a finding, except that of a known mistake. So nothing
//! that a hidden run printed can change a finding that a student sees.

use std::collections::BTreeSet;

use super::stages::StageResults;
use super::topics::{self, TopicScore};
use crate::grader::compare::LinePair;
use crate::grader::design::{ClassResult, Progress};
use crate::grader::live::LiveFault;
use crate::grader::mistakes::Suspect;
use crate::grader::suite::{Suite, TestCase};
use crate::grader::trials::{
    Failure, KnownMistake, OwnDiceResults, ScriptedResults, Trials, Violation,
};
use crate::rulebook::{Requirement, Topic};

pub(crate) struct Finding {
    pub(crate) kind: FindingKind,
    /// The indexes of the tests that show this finding, the best example first.
    pub(crate) tests: Vec<usize>,
    /// In an assignment, the topics that lost marks because of this finding.
    pub(crate) topics: Vec<Topic>,
    /// Whether the finding comes from hidden tests. A student is then told only its topics.
    pub(crate) is_hidden: bool,
}

pub(crate) enum FindingKind {
    /// A game played with a mistake from the catalogue gives the same output as the program. If
    /// `only_moves` is true, only the move lines are the same.
    KnownMistake {
        suspect: Suspect,
        only_moves: bool,
        changed_line: Option<LinePair>,
        /// The failure of the first test, if that test failed.
        failure: Option<Failure>,
    },
    /// The finding's tests fail in the same way, and no known mistake explains why. The value is
    /// the failure of the first test.
    SameFailure(Failure),
    /// One kind of line is wrong, missing or unexpected. The value is the first example.
    Wording(LinePair),
    /// No test's moves are right, so the wording could not be compared.
    WordingNotCompared,
    /// A game of an open assignment broke this requirement.
    Broken(Requirement, Violation),
    Live(LiveFault),
    /// These classes do not meet the design requirements.
    Design(Vec<ClassResult>),
}

pub(super) fn all(suite: &Suite, stages: &StageResults, scores: &[TopicScore]) -> Vec<Finding> {
    let mut findings = match stages.trials() {
        None => return Vec::new(),
        Some(trials @ Trials::OwnDice(all)) if suite.scheme.is_some() => {
            let mut findings = broken_requirements(all);
            findings.extend(same_failures(trials, |test| all.results[test].broken.is_empty()));
            findings
        }
        Some(trials) => failed_tests(trials),
    };
    if let Some(Trials::Scripted(all)) = stages.trials().filter(|_| suite.has_topic(Topic::Wording))
    {
        findings.extend(wording(all, !findings.is_empty()));
    }
    let apart = |kind, topics: &[Topic]| {
        let topics = Vec::from_iter(topics.iter().copied().filter(|&topic| suite.has_topic(topic)));
        (!topics.is_empty()).then_some(Finding {
            kind,
            tests: Vec::new(),
            topics,
            is_hidden: false,
        })
    };
    let live_faults = stages.live.iter().flat_map(|live| &live.faults);
    findings.extend(
        live_faults.filter_map(|it| apart(FindingKind::Live(it.clone()), it.problem.topics())),
    );
    let mut short = stages.design.as_ref().map_or(Vec::new(), |design| design.classes.clone());
    short.retain(|class| class.progress != Progress::Complete);
    findings.extend(
        (!short.is_empty()).then(|| apart(FindingKind::Design(short), &[Topic::Design])).flatten(),
    );

    // Sort the findings by the marks that they cost. If several findings share a topic, the marks
    // lost in that topic are divided equally between those findings.
    let shown = findings.iter().filter(|finding| !finding.is_hidden);
    let sharing = Vec::from_iter(shown.flat_map(|finding| finding.topics.clone()));
    let cost = |finding: &Finding| -> f64 {
        let its_scores = scores.iter().filter(|score| finding.topics.contains(&score.topic));
        its_scores
            .map(|it| {
                it.weight * (1.0 - it.share)
                    / sharing.iter().filter(|&&topic| topic == it.topic).count().max(1) as f64
            })
            .sum()
    };
    findings.sort_by(|a, b| a.is_hidden.cmp(&b.is_hidden).then(cost(b).total_cmp(&cost(a))));
    findings
}

/// Returns a finding for each known mistake, and then a finding for each kind of failure that no
/// known mistake explains.
fn failed_tests(trials: &Trials) -> Vec<Finding> {
    let tests = trials.tests();
    let named = || trials.mistakes().iter().filter(|mistake| mistake.suspect.is_clear);
    let known = |mistake: &KnownMistake| Finding {
        kind: FindingKind::KnownMistake {
            suspect: mistake.suspect.clone(),
            only_moves: mistake.only_moves,
            changed_line: mistake.changed_line.clone(),
            failure: tests[mistake.tests[0]].outcome.failure().cloned(),
        },
        topics: match trials {
            Trials::Scripted(all) if !topics::fails_a_test(mistake, all) => vec![Topic::Wording],
            _ => topics_of(&mistake.tests, trials),
        },
        tests: mistake.tests.clone(),
        is_hidden: false,
    };
    let is_unexplained = |test: usize| !named().any(|it| it.tests.contains(&test));
    named().map(known).chain(same_failures(trials, is_unexplained)).collect()
}

/// Returns a finding for each kind of failure, among the tests for which `is_wanted` returns true.
fn same_failures(trials: &Trials, is_wanted: impl Fn(usize) -> bool) -> Vec<Finding> {
    let tests = trials.tests();
    let failed = tests.iter().enumerate().filter_map(|(index, it)| Some((index, it.any_failure?)));
    let mut failed = Vec::from_iter(failed.filter(|&(index, _)| is_wanted(index)));
    // The shortest input is the best example.
    failed.sort_by_key(|&(index, _)| tests[index].test.input.len());
    let groups =
        grouped(failed, |&(index, failure)| (tests[index].test.is_visible(), failure.kind()));
    let finding = |group: Vec<(usize, &Failure)>| {
        let indexes = Vec::from_iter(group.iter().map(|&(index, _)| index));
        Finding {
            kind: FindingKind::SameFailure(group[0].1.clone()),
            topics: topics_of(&indexes, trials),
            is_hidden: !tests[indexes[0]].test.is_visible(),
            tests: indexes,
        }
    };
    groups.into_iter().map(finding).collect()
}

/// Puts the items with equal keys together, and keeps their order.
fn grouped<T, K: PartialEq>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| key(&group[0]) == key(&item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// The topics that lose marks because of the failures in these tests.
fn topics_of(indexes: &[usize], trials: &Trials) -> Vec<Topic> {
    let tests = trials.tests();
    let topic = |&index: &usize| match tests[index] {
        // The test passed, and then its run ended badly.
        it if it.outcome.has_passed() => it.any_failure.map(|_| Topic::Results),
        it => it.outcome.failure().and(it.test.topic()),
    };
    let counts = |&&index: &&usize| match trials {
        Trials::Scripted(all) => !topics::is_charged_elsewhere(index, all),
        Trials::OwnDice(_) => true,
    };
    BTreeSet::from_iter(indexes.iter().filter(counts).filter_map(topic)).into_iter().collect()
}

fn wording(all: &ScriptedResults, has_failures: bool) -> Vec<Finding> {
    let finding =
        |kind, tests, is_hidden| Finding { kind, tests, topics: vec![Topic::Wording], is_hidden };
    if !all.has_right_moves() {
        return Vec::from_iter(
            has_failures.then(|| finding(FindingKind::WordingNotCompared, Vec::new(), false)),
        );
    }
    let of_one_kind = |errors: &Vec<(usize, LinePair)>| {
        let (tests, is_hidden) = visible_if_any(errors.iter().map(|(test, _)| *test), &all.tests);
        finding(FindingKind::Wording(errors[0].1.clone()), tests, is_hidden)
    };
    all.wording_errors.values().map(of_one_kind).collect()
}

/// In an open assignment, a finding for each requirement that some game broke.
fn broken_requirements(all: &OwnDiceResults) -> Vec<Finding> {
    let broken: BTreeSet<Requirement> =
        all.results.iter().flat_map(|it| it.broken.keys().copied()).collect();
    let finding = |requirement: Requirement| {
        let breaks_it = |&test: &usize| all.results[test].broken.contains_key(&requirement);
        let (tests, is_hidden) = visible_if_any((0..all.tests.len()).filter(breaks_it), all.tests);
        let violation = all.results[tests[0]].broken[&requirement].clone();
        let topics = vec![topics::charged_for(requirement)];
        Finding { kind: FindingKind::Broken(requirement, violation), tests, topics, is_hidden }
    };
    broken.into_iter().map(finding).collect()
}

/// Returns the visible tests among `indexes`. If there are none, returns the hidden ones and `true`.
fn visible_if_any(indexes: impl Iterator<Item = usize>, tests: &[TestCase]) -> (Vec<usize>, bool) {
    let mut indexes = Vec::from_iter(indexes);
    indexes.dedup();
    let (visible, hidden): (Vec<_>, _) =
        indexes.into_iter().partition(|&it| tests[it].is_visible());
    if visible.is_empty() { (hidden, true) } else { (visible, false) }
}
