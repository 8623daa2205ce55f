//! The marks for a person to read.

use crate::grader::marks::{Example, Marks, Reason, Standing, TestMark, TopicMark};
use crate::render::Look;
use crate::support::text::{counted, indented, listing, wrap};

/// One program is shown this many of its reasons for failing.
const MOST_REASONS: usize = 4;
/// A longer input is left for the student to open.
const MOST_INPUT_LINES: usize = 40;

/// One program gets an example of each reason for failing. A class gets a few lines a student.
pub(crate) fn text(class: &[Marks], is_class: bool, look: Look) -> String {
    let each = |marks| if is_class { in_brief(marks, look) } else { in_full(marks, false, look) };
    class.iter().map(each).collect()
}

/// The file that is returned to a student.
pub(super) fn feedback(marks: &Marks, title: &str) -> String {
    format!("{title}\n{}\n\n{}", marks.name, for_student(marks))
}

/// It shows nothing of a hidden test but its topic and the mistake.
pub(super) fn for_student(marks: &Marks) -> String {
    in_full(marks, true, Look::PLAIN)
}

fn in_full(marks: &Marks, is_for_student: bool, look: Look) -> String {
    if marks.status == Standing::NotBuilt {
        return format!("{}\nScore: 0/{}\n", marks.caution(), marks.max_score);
    } else if marks.is_unmarked() {
        return format!("{}\nIt has no mark yet.\n", marks.caution());
    }
    let line = |topic: &TopicMark| {
        format!(
            "{} {:20} {:>5} of {}\n",
            look.mark(topic.score == topic.max_score),
            topic.name,
            topic.score,
            topic.max_score
        )
    };
    let mut text: String = marks.topics.iter().map(line).collect();
    let is_by_topic = !marks.topics.is_empty();
    for (index, reason) in marks.findings.iter().take(MOST_REASONS).enumerate() {
        let lead = if is_by_topic { "- ".into() } else { format!("{} ", look.mark(false)) };
        text += &wrap(&lead, &heading(reason));
        text +=
            &match reason.example.as_ref().filter(|example| !(example.is_hidden && is_for_student))
            {
                None if is_by_topic && !reason.topics.is_empty() => indented(&format!(
                    "Only hidden tests show it, in: {}.",
                    listing(&reason.topics, "and")
                )),
                None => indented(&format!("Only hidden tests show it. {}", reason.summary)),
                // The topics and one example fill a screen.
                Some(Example { path: Some(path), .. }) if is_by_topic && index > 0 => {
                    indented(&format!("See {path}"))
                }
                Some(Example { path: Some(path), message, .. }) if is_by_topic => {
                    indented(&format!("See {path}:\n{}", brief(message)))
                }
                Some(Example { path: None, message, .. }) => indented(&brief(message)),
                Some(example @ Example { path: Some(path), .. }) => indented(&format!(
                    "{path}: {}\n{}{}",
                    example.name,
                    input(&example.input),
                    example.message
                )),
            };
    }
    if let Some(more @ 1..) = marks.findings.len().checked_sub(MOST_REASONS) {
        text += &format!("Other tests fail in {}.\n", counted(more, "more way"));
    }
    text.extend(marks.caution().lines().map(|caution| format!("{caution}\n")));
    if is_by_topic {
        return text + &format!("Score: {}/{}\n", marks.score, marks.max_score);
    }
    let failed = failures(marks).count();
    let passed = marks.tests.len() - failed;
    text + &format!(
        "{passed} passed, {failed} failed. Score: {}/{}\n",
        marks.score, marks.max_score
    )
}

fn heading(reason: &Reason) -> String {
    let count = counted(reason.tests, "test");
    match &reason.mistake {
        Some(mistake) => format!("{mistake} ({count})."),
        None if !reason.topics.is_empty() => format!("{} ({count})", reason.summary),
        None if reason.tests > 1 => format!("{count} fail alike."),
        None => "1 test fails like this.".into(),
    }
}

/// A message without the lines that its heading has said already, or that are guesses.
fn brief(message: &str) -> String {
    let is_new = |line: &&str| {
        ![
            "Rule: ",
            "Hint: After",
            "Hint: Check for a win",
            "All the moves",
            "The move lines",
            "            ",
        ]
        .iter()
        .any(|start| line.starts_with(start))
    };
    message.lines().filter(is_new).take(7).collect::<Vec<_>>().join("\n")
}

/// A test's input. The plain form has so little on a line that its lines are put side by side.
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

fn in_brief(marks: &Marks, look: Look) -> String {
    let failed = failures(marks).count();
    let mut text = format!(
        "{} {}: {}/{}\n",
        look.mark(marks.is_full()),
        marks.name,
        marks.score,
        marks.max_score
    );
    for reason in marks.findings.iter().filter(|reason| reason.mistake.is_some()) {
        text += &wrap("     ", &heading(reason));
    }
    if let Some(reason) = marks.findings.iter().find(|reason| reason.mistake.is_none()) {
        text += &indented(&match &reason.example {
            Some(example) => {
                format!("{failed} failed, such as: {}\n{}", example.name, example.message)
            }
            None => heading(reason),
        });
    }
    text + &indented(&marks.caution())
}

fn failures(marks: &Marks) -> impl Iterator<Item = &TestMark> {
    marks.tests.iter().filter(|mark| !mark.passed)
}
