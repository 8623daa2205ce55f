//! From a submission's failed tests to a few findings: the known mistakes that reproduce all of
//! its output, and then the other failures, with those that are alike put together.

use super::judged::Judged;
use super::printed::{Printed, fingerprint};
use super::test_case::TestCase;
use crate::grader::mistakes::{self, Mistake, Played, Suspect};
use crate::grader::referee;
use crate::scenario::Visibility;
use crate::support::text::compare::first_unequal;

/// Tests that fail for one reason.
pub(super) struct Finding {
    /// The known mistake behind them, and whether only the move lines were compared.
    pub(super) mistake: Option<(Suspect, bool)>,
    /// Their indexes, the smallest visible one first.
    pub(super) tests: Vec<usize>,
}

/// One run that came to its end: its test's index, and what it printed.
type Run<'a> = (usize, &'a Printed);

pub(super) fn findings(tests: &[TestCase], judged: &[Judged]) -> Vec<Finding> {
    let mut failed: Vec<usize> =
        (0..tests.len()).filter(|&test| judged[test].failure().is_some()).collect();
    failed.sort_by_key(|&test| {
        (tests[test].visibility != Visibility::Visible, tests[test].input.len())
    });

    let mut findings = known_mistakes(tests, judged, &failed);
    failed.retain(|test| !findings.iter().any(|finding| finding.tests.contains(test)));
    let likeness = |test: usize| judged[test].failure().map(|failure| failure.likeness());
    while let Some(&first) = failed.first() {
        let (alike, rest) = failed.iter().partition(|&&test| likeness(test) == likeness(first));
        findings.push(Finding { mistake: None, tests: alike });
        failed = rest;
    }
    findings
}

fn known_mistakes(tests: &[TestCase], judged: &[Judged], failed: &[usize]) -> Vec<Finding> {
    // The failed tests come first, as they rule out most mistakes at once.
    let passed = (0..tests.len()).filter(|&test| !failed.contains(&test));
    let runs: Vec<Run> = (failed.iter().copied().chain(passed))
        .flat_map(|test| judged[test].printed.iter().map(move |printed| (test, printed)))
        .collect();
    let Some(&first) = failed.first() else { return Vec::new() };
    let catalogue = match tests[first].rolls() {
        Some(_) => mistakes::catalogue(tests[first].game.rules(), None),
        None => referee::suspects(
            &tests[first].game,
            runs.iter().flat_map(|(_, printed)| &printed.moves),
        ),
    };

    for only_moves in [false, true].into_iter().skip(usize::from(tests[first].rolls().is_none())) {
        let mismatch = |&(test, printed): &Run, mistakes: &[&Mistake]| match only_moves {
            true => {
                referee::mismatch(&tests[test].game, mistakes, &printed.moves, tests[test].rolls())
            }
            false => other_line(&tests[test], printed, mistakes),
        };
        let first_mismatch = |mistakes: &[&Mistake]| {
            runs.iter().enumerate().find_map(|(index, run)| Some((index, mismatch(run, mistakes)?)))
        };
        let Some(explanation) = mistakes::explain(&catalogue, first_mismatch) else { continue };
        let finding = |(index, suspect): (usize, &Suspect)| {
            let mut others = explanation.mistakes();
            others.remove(index);
            let needs_it = |test: &&usize| {
                runs.iter().any(|run| run.0 == **test && mismatch(run, &others).is_some())
            };
            let tests: Vec<usize> = failed.iter().filter(needs_it).copied().collect();
            (suspect.is_clear && !tests.is_empty())
                .then(|| Finding { mistake: Some((suspect.clone(), only_moves)), tests })
        };
        return explanation.suspects.iter().enumerate().filter_map(finding).collect();
    }
    Vec::new()
}

/// The index of the first line that a game with these mistakes would not have printed.
fn other_line(test: &TestCase, printed: &Printed, mistakes: &[&Mistake]) -> Option<usize> {
    let Some(played) = Played::with(&test.game, test.rolls().unwrap_or_default(), mistakes) else {
        return Some(0);
    };
    first_unequal(
        played.lines().filter_map(|line| fingerprint(&line)),
        printed.lines.iter().copied(),
    )
}
