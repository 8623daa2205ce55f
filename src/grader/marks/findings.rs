//! Findings: the reasons why marks were lost. Every lost mark is explained by a finding, and each
//! mistake is reported in only one finding.

use std::collections::BTreeSet;

use super::stages::StageResults;
use super::topics::{self, TopicScore};
use crate::grader::compare::LinePair;
use crate::grader::design::Progress;
use crate::grader::live::LiveFault;
use crate::grader::mistakes::Suspect;
use crate::grader::suite::Suite;
use crate::grader::trials::{Failure, KnownMistake, Trials};
use crate::rulebook::{Requirement, Topic};

pub(crate) struct Finding {
    pub(crate) kind: FindingKind,
    /// The indexes of the tests that show this finding, the best example first.
    pub(crate) tests: Vec<usize>,
    /// In an assignment, the topics that lost marks because of this finding.
    pub(crate) topics: Vec<Topic>,
}

pub(crate) enum FindingKind {
    /// A game played with a mistake from the catalogue gives the same output as the program. If
    /// `only_moves` is true, only the move lines are the same.
    KnownMistake {
        suspect: Suspect,
        only_moves: bool,
        changed_line: Option<LinePair>,
    },
    /// The finding's tests fail in the same way, and no known mistake explains why. The details are
    /// in the failure of the first test.
    SameFailure,
    /// One kind of line is wrong, missing or unexpected. The value is the first example.
    Wording(LinePair),
    /// No test's moves are right, so the wording could not be compared.
    WordingNotCompared,
    /// A game of an open assignment broke this requirement.
    Broken(Requirement),
    Live(LiveFault),
    /// These classes do not meet the design requirements. Each name comes with the class's progress.
    Design(Vec<(&'static str, Progress)>),
}

pub(super) fn all(suite: &Suite, stages: &StageResults, scores: &[TopicScore]) -> Vec<Finding> {
    let Some(trials) = &stages.trials else { return Vec::new() };
    let mut findings = broken_requirements(suite, trials);
    if findings.is_empty() {
        findings = failed_tests(trials);
        if suite.has_topic(Topic::Wording) {
            findings.extend(wording(trials, !findings.is_empty()));
        }
    }
    let apart = |kind, topics: &[Topic]| {
        let topics = Vec::from_iter(topics.iter().copied().filter(|&topic| suite.has_topic(topic)));
        (!topics.is_empty()).then_some(Finding { kind, tests: Vec::new(), topics })
    };
    let live_faults = stages.live.iter().flat_map(|live| &live.faults);
    findings.extend(
        live_faults.filter_map(|it| apart(FindingKind::Live(it.clone()), it.problem.topics())),
    );
    let mut short = stages.design.as_ref().map_or(Vec::new(), |design| design.classes.clone());
    short.retain(|&(_, progress)| progress != Progress::Complete);
    findings.extend(
        (!short.is_empty()).then(|| apart(FindingKind::Design(short), &[Topic::Design])).flatten(),
    );

    // Sort the findings by the marks that they cost. If several findings share a topic, the marks
    // lost in that topic are divided equally between those findings.
    let sharing = Vec::from_iter(findings.iter().flat_map(|finding| finding.topics.clone()));
    let cost = |finding: &Finding| -> f64 {
        let its_scores = scores.iter().filter(|score| finding.topics.contains(&score.topic));
        its_scores
            .map(|it| {
                (it.max_score - it.score)
                    / sharing.iter().filter(|&&topic| topic == it.topic).count() as f64
            })
            .sum()
    };
    findings.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
    findings
}

/// Returns a finding for each known mistake, and then a finding for each kind of failure that no
/// known mistake explains.
fn failed_tests(trials: &Trials) -> Vec<Finding> {
    let named = || trials.mistakes.iter().filter(|mistake| mistake.suspect.is_clear);
    let known =
        |mistake @ KnownMistake { suspect, only_moves, changed_line, tests }: &KnownMistake| {
            Finding {
                kind: FindingKind::KnownMistake {
                    suspect: suspect.clone(),
                    only_moves: *only_moves,
                    changed_line: changed_line.clone(),
                },
                topics: if topics::fails_a_test(mistake, trials) {
                    topics_of(tests, trials)
                } else {
                    vec![Topic::Wording]
                },
                tests: tests.clone(),
            }
        };
    let mut findings: Vec<Finding> = named().map(known).collect();

    let kind = |test: usize| trials.results[test].any_failure().map(Failure::kind);
    let mut rest = trials.differing();
    rest.retain(|&test| kind(test).is_some() && !named().any(|it| it.tests.contains(&test)));
    while let Some(&first) = rest.first() {
        let tests: Vec<usize>;
        (tests, rest) = rest.iter().partition(|&&test| kind(test) == kind(first));
        findings.push(Finding {
            kind: FindingKind::SameFailure,
            topics: topics_of(&tests, trials),
            tests,
        });
    }
    findings
}

/// The topics that lose marks because of the failures in these tests.
fn topics_of(tests: &[usize], trials: &Trials) -> Vec<Topic> {
    let topic = |&test: &usize| match &trials.results[test] {
        result if result.late_failure.is_some() => Some(Topic::Results),
        result => result.outcome.failure().and(trials.tests[test].topic()),
    };
    tests.iter().filter_map(topic).collect::<BTreeSet<Topic>>().into_iter().collect()
}

fn wording(trials: &Trials, has_failures: bool) -> Vec<Finding> {
    let finding = |kind, tests| Finding { kind, tests, topics: vec![Topic::Wording] };
    if !topics::has_right_moves(trials) {
        return Vec::from_iter(
            has_failures.then(|| finding(FindingKind::WordingNotCompared, Vec::new())),
        );
    }
    let of_one_kind = |errors: &Vec<(usize, LinePair)>| {
        let mut tests: Vec<usize> = errors.iter().map(|(test, _)| *test).collect();
        tests.dedup();
        finding(FindingKind::Wording(errors[0].1.clone()), tests)
    };
    trials.wording_errors.values().map(of_one_kind).collect()
}

/// In an open assignment, a finding for each requirement that some game broke.
fn broken_requirements(suite: &Suite, trials: &Trials) -> Vec<Finding> {
    let broken_in = |test: usize| &trials.results[test].games().broken;
    let all_tests = 0..trials.tests.len();
    let broken: BTreeSet<Requirement> =
        all_tests.clone().flat_map(|test| broken_in(test).keys().copied()).collect();
    let finding = |requirement: Requirement| {
        let mut tests = Vec::from_iter(
            all_tests.clone().filter(|&test| broken_in(test).contains_key(&requirement)),
        );
        tests.sort_by_key(|&test| !trials.tests[test].is_visible());
        Finding {
            kind: FindingKind::Broken(requirement),
            tests,
            topics: vec![topics::charged_for(requirement)],
        }
    };
    broken.into_iter().filter(|_| suite.scheme.is_some()).map(finding).collect()
}
