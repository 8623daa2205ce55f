//! The marks for a person to read.

use std::path::Path;

use crate::grader::marks::{Example, Marks, Reason, Standing, TestMark, TopicMark};
use crate::render::Look;
use crate::support::text::{counted, indented, listing, wrap};

/// One program is shown this many of its reasons for failing.
const MOST_REASONS: usize = 4;
/// A student's own file has room for all that a real program has.
const MOST_REASONS_RETURNED: usize = 20;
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
    let caution = caution(marks, is_for_student);
    if marks.status == Standing::NotBuilt {
        return format!("{caution}\nScore: 0/{}\n", marks.max_score);
    } else if marks.is_unmarked() {
        return format!("{caution}\nIt has no mark yet.\n");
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
    let most = if is_for_student { MOST_REASONS_RETURNED } else { MOST_REASONS };
    for reason in marks.findings.iter().take(most) {
        let lead = if is_by_topic { "- ".into() } else { format!("{} ", look.mark(false)) };
        text += &wrap(&lead, &heading(reason, is_for_student));
        text += &indented(&details(reason, is_by_topic, is_for_student));
    }
    if let Some(more @ 1..) = marks.findings.len().checked_sub(most) {
        text += &format!("Other tests fail in {}.\n", counted(more, "more way"));
    }
    text.extend(caution.lines().map(|caution| format!("{caution}\n")));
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

fn heading(reason: &Reason, is_for_student: bool) -> String {
    let count = counted(reason.tests, "test");
    match if is_for_student { reason.mistake.clone() } else { reason.for_teacher() } {
        Some(mistake) => format!("{mistake} ({count})."),
        None if reason.tests == 0 => reason.summary.clone(),
        None if !reason.topics.is_empty() => format!("{} ({count})", reason.summary),
        None if reason.tests > 1 => format!("{count} fail alike."),
        None => "1 test fails like this.".into(),
    }
}

fn details(reason: &Reason, is_by_topic: bool, is_for_student: bool) -> String {
    let Some(example) = reason.example.as_ref().filter(|it| !(it.is_hidden && is_for_student))
    else {
        return match reason.tests {
            0 => String::new(),
            _ if is_by_topic => {
                format!("Only hidden tests show it, in: {}.", listing(&reason.topics, "and"))
            }
            _ => format!("Only hidden tests show it. {}", reason.summary),
        };
    };
    let Example { path, name, input: sent, message, .. } = example;
    let is_for_teacher =
        |line: &&str| is_for_student && line.starts_with("Hint:") && has_flag(line);
    let message =
        message.lines().filter(|line| !is_for_teacher(line)).collect::<Vec<_>>().join("\n");
    let Some(path) = path else { return brief(&message) };
    // A student has the tests, but not the teacher's folders.
    let file = Path::new(path).file_name().unwrap_or_default().display();
    match (is_by_topic, is_for_student) {
        (true, true) => format!("See tests/{file}:\n{}", brief(&message)),
        (true, false) => format!("See {path}:\n{}", brief(&message)),
        (false, true) => format!("{file}: {name}\n{}{message}", input(sent)),
        (false, false) => format!("{path}: {name}\n{}{message}", input(sent)),
    }
}

fn has_flag(text: &str) -> bool {
    text.contains(" --") || text.contains("`--")
}

/// What is wrong with the machine, and how to fix that, is for the teacher alone.
fn caution(marks: &Marks, is_for_student: bool) -> String {
    let caution = marks.caution();
    if !is_for_student || marks.status == Standing::NotBuilt {
        return caution;
    }
    let sentences = caution.lines().next().unwrap_or_default().split_inclusive(". ");
    let for_student = |sentence: &str| match sentence.split_once("; ") {
        Some((fact, advice)) if has_flag(advice) || advice.starts_with("install") => {
            format!("{fact}. ")
        }
        _ if has_flag(sentence) => String::new(),
        _ => sentence.to_owned(),
    };
    sentences.map(for_student).collect::<String>().trim_end().into()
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
    message.lines().filter(is_new).collect::<Vec<_>>().join("\n")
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
        text += &wrap("     ", &heading(reason, false));
    }
    if let Some(reason) = marks.findings.iter().find(|reason| reason.mistake.is_none()) {
        text += &indented(&match &reason.example {
            Some(example) => {
                format!("{failed} failed, such as: {}\n{}", example.name, example.message)
            }
            None => heading(reason, false),
        });
    }
    text + &indented(&marks.caution())
}

fn failures(marks: &Marks) -> impl Iterator<Item = &TestMark> {
    marks.tests.iter().filter(|mark| !mark.passed)
}
