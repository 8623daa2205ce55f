//! The marks for the teacher to read in a terminal. `feedback` writes the student's version.

use std::path::Path;

use super::result::{Audience, Example, Explanation, StudentResult, TestMark};
use super::row::{Row, TopicMark};
use crate::grader::marks::Standing;
use crate::render::Look;
use crate::support::text::{counted, indented, listing, wrap};

/// When one program is graded, at most this many of its reasons for failing are shown.
const MOST_REASONS: usize = 4;
/// A test's input is not shown if it needs more lines than this. The student can open the file instead.
const MOST_INPUT_LINES: usize = 40;

/// The report for the terminal. For one program, it shows an example of each reason for failing.
/// For a class, it shows a few lines for each student.
pub(crate) fn text(rows: &[Row], is_class: bool, look: Look) -> String {
    let each = |row: &Row| if is_class { in_brief(row, look) } else { in_full(row, look) };
    rows.iter().map(each).collect()
}

fn in_full(row @ Row { marks, automatic, .. }: &Row, look: Look) -> String {
    let mut text = String::new();
    if marks.status != Standing::NotBuilt && !row.is_unmarked() {
        text.extend(automatic.topics.iter().map(|topic| topic_line(topic, look)));
        for reason in marks.findings.iter().take(MOST_REASONS) {
            text += &explanation(reason, row, Audience::Teacher, look).concat();
        }
        if let Some(more @ 1..) = marks.findings.len().checked_sub(MOST_REASONS) {
            text += &format!("Other tests fail in {}.\n", counted(more, "more way"));
        }
    }
    text.extend(marks.caution(Audience::Teacher).lines().map(|line| format!("{line}\n")));
    text += &waiting_line(row);
    text.extend(compiler_line(marks).filter(|_| !row.has_passed_everything()));
    match row.is_unmarked() {
        true => text + "It has no mark yet.\n",
        false => {
            text + &tests_passed(row)
                + &format!("Score: {}/{}\n", automatic.score, automatic.max_score)
        }
    }
}

pub(super) fn topic_line(topic: &TopicMark, look: Look) -> String {
    let TopicMark { name, score, max_score } = topic;
    format!("{} {name:20} {score:>5} of {max_score}\n", look.mark(score == max_score))
}

pub(super) fn waiting_line(row: &Row) -> String {
    match row.waiting_topics() {
        topics if topics.is_empty() => String::new(),
        topics => {
            wrap("", &format!("The teacher has yet to mark {} by hand.", listing(topics, "and")))
        }
    }
}

pub(super) fn compiler_line(marks: &StudentResult) -> Option<String> {
    Some(format!("It was marked with {}.\n", marks.compiler.as_ref()?))
}

/// Says how many tests passed and failed. Empty if nothing was built, or if there are topics to
/// show instead.
pub(super) fn tests_passed(Row { marks, topics, .. }: &Row) -> String {
    let failed = failures(marks).count();
    match marks.status == Standing::NotBuilt || !topics.is_empty() {
        true => String::new(),
        false => format!("{} passed, {failed} failed. ", marks.tests.len() - failed),
    }
}

/// The heading of one reason for lost marks, and the example under it.
pub(super) fn explanation(
    reason: &Explanation,
    row: &Row,
    audience: Audience,
    look: Look,
) -> [String; 2] {
    let (is_by_topic, is_for_student) = (!row.topics.is_empty(), audience == Audience::Student);
    let lead = if is_by_topic { "- ".into() } else { format!("{} ", look.mark(false)) };
    [
        wrap(&lead, &heading(reason, is_for_student)),
        indented(&details(reason, is_by_topic, is_for_student)),
    ]
}

fn heading(reason: &Explanation, is_for_student: bool) -> String {
    let count = counted(reason.tests, "test");
    match if is_for_student { reason.mistake.clone() } else { reason.for_teacher() } {
        Some(mistake) => format!("{mistake} ({count})."),
        None if reason.tests == 0 => reason.summary.clone(),
        // Only a known mistake counts the visible and the hidden tests together.
        None if !reason.topics.is_empty() => {
            let kind = if reason.is_hidden { "hidden test" } else { "visible test" };
            format!("{} ({})", reason.summary, counted(reason.tests, kind))
        }
        None if reason.tests > 1 => format!("{count} fail alike."),
        None => "1 test fails like this.".into(),
    }
}

fn details(reason: &Explanation, is_by_topic: bool, is_for_student: bool) -> String {
    let Some(example) = reason.example.as_ref().filter(|it| !(it.is_hidden && is_for_student))
    else {
        return match reason.tests {
            0 => String::new(),
            _ if is_by_topic && !reason.topics.is_empty() => {
                format!("Only hidden tests show it, in: {}.", listing(&reason.topics, "and"))
            }
            _ => "Only hidden tests show it.".into(),
        };
    };
    let Example { path, name, input: sent, message, for_student, .. } = example;
    let message = for_student.as_ref().filter(|_| is_for_student).unwrap_or(message);
    let Some(path) = path else { return message.clone() };
    // A student is shown only the file's name, because the full path is on the teacher's machine.
    let file = Path::new(path).file_name().unwrap_or_default().display();
    match (is_by_topic, is_for_student) {
        (true, true) => format!("See tests/{file}:\n{message}"),
        (true, false) => format!("See {path}:\n{message}"),
        (false, true) => format!("{file}: {name}\n{}{message}", input(sent)),
        (false, false) => format!("{path}: {name}\n{}{message}", input(sent)),
    }
}

/// Formats a test's input. The lines of the plain form are very short, so several are shown on one
/// line.
fn input(input: &str) -> String {
    let lines: Vec<&str> = input.lines().collect();
    let shown = match input.starts_with(|c: char| c.is_ascii_digit()) {
        true => {
            let rows: String =
                lines.chunks(9).map(|row| format!("  {}\n", row.join(" / "))).collect();
            format!("Input, with / for a line break:\n{rows}")
        }
        false => format!(
            "Input:\n{}",
            lines.iter().map(|line| format!("  {line}\n")).collect::<String>()
        ),
    };
    if shown.lines().count() > MOST_INPUT_LINES { String::new() } else { shown }
}

fn in_brief(row @ Row { marks, automatic, .. }: &Row, look: Look) -> String {
    let failed = failures(marks).count();
    let mut text = format!(
        "{} {}: {}/{}\n",
        look.mark(row.has_passed_everything()),
        marks.name,
        automatic.score,
        automatic.max_score
    );
    for reason in marks.findings.iter().filter(|reason| reason.mistake.is_some()) {
        text += &wrap("     ", &heading(reason, false));
    }
    if let Some(reason) = marks.findings.iter().find(|reason| reason.mistake.is_none()) {
        text += &indented(&match &reason.example {
            Some(example) if reason.tests > 0 => {
                format!("{failed} failed, such as: {}\n{}", example.name, example.message)
            }
            _ => heading(reason, false),
        });
    }
    text + &indented(&marks.caution(Audience::Teacher))
}

fn failures(marks: &StudentResult) -> impl Iterator<Item = &TestMark> {
    marks.tests.iter().filter(|mark| !mark.passed)
}
