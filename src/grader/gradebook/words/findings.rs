//! Turns a finding into an explanation in words, with an example if the test may be shown.

use super::failures::{failure, pattern, side_by_side, summary};
use super::fault::{Phrasing, as_if, fault};
use super::live;
use crate::grader::compare::LinePair;
use crate::grader::design::Progress;
use crate::grader::gradebook::result::{Audience, Example, Explanation};
use crate::grader::marks::{Finding, FindingKind, Marks};
use crate::grader::mistakes::Suspect;
use crate::grader::suite::TestCase;
use crate::grader::trials::{Cause, Failure, Violation};
use crate::rulebook;
use crate::support::text::{excerpt, quoted_line};

pub(super) fn explain(finding: &Finding, marks: &Marks) -> Explanation {
    let first = finding.tests.first().copied().unwrap_or_default();
    let (test, result) = (&marks.tests[first], &marks.results[first]);
    let explanation = match &finding.kind {
        FindingKind::KnownMistake { suspect, only_moves, changed_line } => known_mistake(
            suspect,
            *only_moves,
            changed_line.as_ref(),
            test,
            result.outcome.failure(),
        ),
        FindingKind::SameFailure => {
            result.any_failure().map(|it| same_failure(it, test)).unwrap_or_default()
        }
        FindingKind::Wording(line) => wording(line, test),
        FindingKind::WordingNotCompared => {
            plain("The wording earns nothing, since no test's moves are right.".into(), None)
        }
        FindingKind::Broken(requirement) => {
            // A game with its own board and dice cannot be played again, so the example has no file.
            let message = |phrasing| match &result.games().broken[requirement] {
                Violation::InOneGame(it) => fault(&it.0, &it.1, phrasing),
                Violation::OverManyGames(it) => pattern(it),
            };
            let rule = requirement.in_words(&test.game);
            let example =
                test.is_visible().then(|| Example { path: None, ..worded(test, true, message) });
            Explanation {
                as_if: Some(format!("against this rule: {rule}")),
                ..plain(format!("A game broke this rule: {rule}"), example)
            }
        }
        FindingKind::Live(it) => plain(live::summary(it), Some(without_test(live::example(it)))),
        FindingKind::Design(classes) => plain(
            "Some of the handout's classes fall short.".into(),
            Some(without_test(design(classes))),
        ),
    };
    let topics = finding.topics.iter().map(|topic| topic.name(test.game.rules()).into()).collect();
    Explanation { tests: finding.tests.len(), topics, ..explanation }
}

fn plain(summary: String, example: Option<Example>) -> Explanation {
    Explanation { summary, example, ..Explanation::default() }
}

fn without_test(message: String) -> Example {
    Example { message, ..Example::default() }
}

/// Makes an example from a test. Returns `None` for an assignment's hidden test, so that no part of
/// a hidden test is stored with the findings.
fn example(test: &TestCase, message: impl Fn(Phrasing) -> String) -> Option<Example> {
    let is_in_assignment = test.topic().is_some();
    (test.is_visible() || !is_in_assignment).then(|| worded(test, is_in_assignment, message))
}

fn worded(test: &TestCase, is_brief: bool, message: impl Fn(Phrasing) -> String) -> Example {
    const LONGEST_PATH: usize = 500;
    let [for_teacher, for_student] = [Audience::Teacher, Audience::Student]
        .map(|audience| message(Phrasing { audience, is_brief }));
    // A student's program reads the `.in` file that an assignment has beside each scripted test.
    let has_input_file = test.topic().is_some() && test.rolls().is_some();
    let path = if has_input_file { test.path.with_extension("in") } else { test.path.clone() };
    Example {
        is_hidden: !test.is_visible(),
        path: Some(excerpt(&path.to_string_lossy(), LONGEST_PATH)),
        name: test.name.clone(),
        input: test.input.to_string(),
        for_student: (for_student != for_teacher).then_some(for_student),
        message: for_teacher,
    }
}

fn known_mistake(
    suspect: &Suspect,
    only_moves: bool,
    line: Option<&LinePair>,
    test: &TestCase,
    failed: Option<&Failure>,
) -> Explanation {
    let (mistake, game, is_in_assignment) = (&suspect.mistake, &test.game, test.topic().is_some());
    let failed = failed.map(|it| {
        if mistake.rule.is_in_force(game) {
            it.known_to_be(mistake.rule.into())
        } else {
            it.clone()
        }
    });
    let example = match (line.filter(|_| is_in_assignment), &failed) {
        (Some(line), _) => example(test, |_| side_by_side(line, &[])),
        (None, failed) => {
            failed.as_ref().and_then(|it| example(test, |phrasing| failure(it, game, phrasing)))
        }
    };
    let verb = if only_moves { "moves" } else { "behaves" };
    Explanation {
        mistake: Some(format!("Your program {verb} {}", as_if(suspect))),
        as_if: Some(as_if(suspect)),
        flag: mistake
            .option()
            .filter(|_| {
                (suspect.alternatives.is_empty() || test.rolls().is_none()) && !is_in_assignment
            })
            .map(rulebook::flag),
        unwritten: (mistake.is_unwritten_part()
            && suspect.alternatives.is_empty()
            && is_in_assignment)
            .then(|| mistake.rule.name(game.rules()).into()),
        ..plain(failed.map(|it| summary(&it, game)).unwrap_or_default(), example)
    }
}

fn same_failure(failed: &Failure, test: &TestCase) -> Explanation {
    let as_if = match &failed.cause {
        Cause::WrongStart { mistakes, .. } => Some(
            Vec::from_iter(mistakes.iter().map(|it| format!("as if {}", it.as_if))).join(", and "),
        ),
        _ => None,
    };
    Explanation {
        mistake: as_if.as_ref().map(|as_if| format!("Your program behaves {as_if}")),
        as_if,
        ..plain(
            summary(failed, &test.game),
            example(test, |phrasing| failure(failed, &test.game, phrasing)),
        )
    }
}

fn wording(
    line @ LinePair { number, expected, actual }: &LinePair,
    test: &TestCase,
) -> Explanation {
    let (summary, message) = match (expected, actual) {
        (Some(missing), None) => {
            ("A line is missing.", format!("Line {number} should be:\n  {missing}"))
        }
        (Some(_), _) => ("A line is not worded as in the handout.", side_by_side(line, &[])),
        (None, stray) => (
            "A line is printed that does not belong.",
            format!("Line {number} says: {}", quoted_line(stray.as_deref().unwrap_or_default())),
        ),
    };
    plain(summary.into(), example(test, |_| message.clone()))
}

/// Returns a line for each class that does not meet the design requirements, saying what it lacks.
fn design(classes: &[(&str, Progress)]) -> String {
    let lacks = [
        (Progress::NotDeclared, "is not declared"),
        (Progress::NoMembers, "has no field or method of your own"),
        (Progress::NeverUsed, "is never used in code outside itself"),
        (Progress::NoComment, "has no comment of your own that says more than its name"),
    ];
    let line = |&(name, progress): &(&str, Progress)| {
        Some(format!("{name} {}.\n", lacks.iter().find(|it| it.0 == progress)?.1))
    };
    classes.iter().filter_map(line).collect()
}
