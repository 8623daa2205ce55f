//! Turns a finding into an explanation in words, with an example if the test may be shown.

use super::failures::{failure, illegal, pattern, side_by_side, summary};
use super::fault::as_if;
use super::live;
use crate::game::RuleOption;
use crate::grader::compare::LinePair;
use crate::grader::design::{ClassResult, Progress};
use crate::grader::gradebook::result::{Example, Explanation};
use crate::grader::marks::{Finding, FindingKind, Marks};
use crate::grader::mistakes::Suspect;
use crate::grader::suite::{Audience, TestCase};
use crate::grader::trials::{Cause, Failure, Violation};
use crate::rulebook::{self, Requirement};
use crate::support::text::{excerpt, listing, quoted, quoted_line};

pub(super) fn explain(finding: &Finding, marks: &Marks) -> Explanation {
    let test = marks.results[finding.tests.first().copied().unwrap_or_default()].test;
    let topics = Vec::from_iter(finding.topics.iter().map(|it| it.name(test.game.rules()).into()));
    let explanation = match &finding.kind {
        FindingKind::KnownMistake { suspect, only_moves, changed_line, failure } => {
            known_mistake(suspect, *only_moves, changed_line.as_ref(), test, failure.as_ref())
        }
        FindingKind::SameFailure(failure) => same_failure(failure, test, &topics),
        FindingKind::Wording(line) => wording(line, test),
        FindingKind::WordingNotCompared => {
            plain("The wording earns nothing, since no test's moves are right.".into(), None)
        }
        FindingKind::Broken(requirement, violation) => {
            broken(*requirement, violation, test, &topics)
        }
        FindingKind::Live(it) => plain(live::summary(it), Some(without_test(live::example(it)))),
        FindingKind::Design(classes) => plain(
            "Some of the handout's classes fall short.".into(),
            Some(without_test(design(classes))),
        ),
    };
    Explanation { tests: finding.tests.len(), topics, is_hidden: finding.is_hidden, ..explanation }
}

fn broken(
    requirement: Requirement,
    violation: &Violation,
    test: &TestCase,
    topics: &[String],
) -> Explanation {
    let message = |audience| match violation {
        Violation::InOneGame(it) => illegal(&it.0, &it.1, audience),
        Violation::OverManyGames(it) => pattern(it, audience),
    };
    // A game with its own board and dice cannot be played again, so the example has no file.
    let example = test.is_visible().then(|| Example { path: None, ..worded(test, message) });
    let Violation::OverManyGames(_) = violation else {
        return plain(costing("A game has a move that the rules do not allow.", topics), example);
    };
    let rule = requirement.in_words(&test.game);
    Explanation {
        as_if: Some(format!("against this rule: {rule}")),
        ..plain(format!("A game broke this rule: {rule}"), example)
    }
}

fn costing(sentence: &str, topics: &[String]) -> String {
    match topics {
        [] => sentence.into(),
        _ => format!("{sentence} That costs marks in {}.", listing(topics, "and")),
    }
}

fn plain(summary: String, example: Option<Example>) -> Explanation {
    Explanation { summary, example, ..Explanation::default() }
}

fn without_test(message: String) -> Example {
    Example { message, ..Example::default() }
}

/// Makes an example from a test. Returns `None` for an assignment's hidden test, so that no part of
/// a hidden test is stored with the findings.
fn example(test: &TestCase, message: impl Fn(Audience) -> String) -> Option<Example> {
    let is_in_assignment = test.topic().is_some();
    (test.is_visible() || !is_in_assignment).then(|| worded(test, message))
}

fn worded(test: &TestCase, message: impl Fn(Audience) -> String) -> Example {
    const LONGEST_PATH: usize = 500;
    let [for_teacher, for_student] = [Audience::Teacher, Audience::Student].map(message);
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
    let example = match (line.filter(|_| is_in_assignment), failed) {
        (Some(line), _) => example(test, |_| side_by_side(line, &[])),
        // The test's first wrong line is due to another mistake, so it would mislead.
        (None, _) if is_in_assignment && test.rolls().is_some() && test.is_visible() => {
            Some(without_test("Mend your other faults first. They hide this one.".into()))
        }
        (None, failed) => {
            failed.and_then(|it| example(test, |audience| failure(it, game, audience)))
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
            .then(|| match mistake.option() {
                Some(RuleOption::Items(false)) => "biscuits and big sticks".into(),
                _ => mistake.rule.name(game.rules()).into(),
            }),
        ..plain(String::new(), example)
    }
}

fn same_failure(failed: &Failure, test: &TestCase, topics: &[String]) -> Explanation {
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
            costing(&summary(failed), topics),
            example(test, |audience| failure(failed, &test.game, audience)),
        )
    }
}

fn wording(
    line @ LinePair { number, expected, actual }: &LinePair,
    test: &TestCase,
) -> Explanation {
    let (summary, message) = match (expected, actual) {
        (Some(missing), None) => (
            format!("This line is missing: {missing}"),
            format!("It must be a line of its own, near line {number} of your output."),
        ),
        (Some(_), _) => ("A line is not worded as in the handout.".into(), side_by_side(line, &[])),
        (None, stray) => (
            "A line is printed that does not belong.".into(),
            match stray.as_deref().unwrap_or_default().trim() {
                "" => format!("Line {number} is empty."),
                stray => format!("Line {number} says: {}", quoted_line(stray)),
            },
        ),
    };
    plain(summary, example(test, |_| message.clone()))
}

/// Returns a line for each class that does not meet the design requirements, saying what it lacks.
fn design(classes: &[ClassResult]) -> String {
    let lacks = [
        (Progress::NotDeclared, "is not declared"),
        (Progress::NoMembers, "has no field or method of your own"),
        (Progress::NeverUsed, "is never used by its name, outside itself or in `main`"),
        (Progress::NoComment, "has no comment of your own that says more than its name"),
    ];
    let line = |ClassResult { name, declared_as, progress }: &ClassResult| {
        let name = match declared_as {
            Some(theirs) if theirs != name => {
                format!("{}, which we took for {name},", quoted(theirs))
            }
            _ => name.to_string(),
        };
        Some(format!("{name} {}.\n", lacks.iter().find(|it| it.0 == *progress)?.1))
    };
    classes.iter().filter_map(line).collect()
}
