//! The marks for a person to read.

use std::path::Path;

use super::row::Row;
use crate::grader::marks::{Example, Marks, Reason, Standing, TestMark, TopicMark};
use crate::render::Look;
use crate::support::text::{counted, indented, listing, printable, wrap};

/// One program is shown this many of its reasons for failing.
const MOST_REASONS: usize = 4;
/// A student's own file has room for all that a real program has.
const MOST_REASONS_RETURNED: usize = 20;
/// A longer input is left for the student to open.
const MOST_INPUT_LINES: usize = 40;

/// One program gets an example of each reason for failing. A class gets a few lines a student.
pub(crate) fn text(rows: &[Row], is_class: bool, look: Look) -> String {
    let each = |row: &Row| if is_class { in_brief(row, look) } else { in_full(row, false, look) };
    rows.iter().map(each).collect()
}

/// The file that is returned to a student. `earlier` is the one that an earlier version wrote, if
/// that is all that is known of the result.
pub(super) fn feedback(row: &Row, title: &str, earlier: Option<&str>) -> String {
    match earlier {
        Some(earlier) => {
            earlier.to_owned()
                + &adjustments(row, !earlier.contains(&format!("/{}\n", row.marks.max_score)))
        }
        None => format!("{title}\n{}\n\n{}", row.marks.name, for_student(row)),
    }
}

/// It shows nothing of a hidden test but its topic and the mistake.
pub(super) fn for_student(row: &Row) -> String {
    in_full(row, true, Look::PLAIN)
}

fn in_full(row: &Row, is_for_student: bool, look: Look) -> String {
    let marks = &row.marks;
    let caution = match (marks.status, row.status) {
        // The teacher has had their look.
        (Standing::NeedsALook | Standing::NotHandedIn, Standing::Marked) => String::new(),
        _ => caution(marks, is_for_student),
    };
    let mut text = match marks.status == Standing::NotBuilt || marks.is_unmarked() {
        true => String::new(),
        false => topics_and_reasons(row, is_for_student, look),
    };
    text.extend(caution.lines().map(|line| format!("{line}\n")));
    let (is_trusted, failed) = (marks.status != Standing::NeedsALook, failures(marks).count());
    if let Some(compiler) = marks.compiler.as_ref().filter(|_| is_for_student || !marks.is_full()) {
        text += &format!("It was marked with {compiler}.\n");
    }
    if marks.is_unmarked() || (is_for_student && (!is_trusted || row.mark.is_none())) {
        return text
            + if row.mark.is_none() { "It has no mark yet.\n" } else { "" }
            + &adjustments(row, true);
    } else if marks.topics.is_empty() && marks.status != Standing::NotBuilt {
        text += &format!("{} passed, {failed} failed. ", marks.tests.len() - failed);
    }
    text + &format!("Score: {}/{}\n", marks.score, marks.max_score) + &adjustments(row, false)
}

/// What lies between the automatic score and the final mark, and then that mark if it differs.
fn adjustments(row: &Row, must_show_mark: bool) -> String {
    let mut text = String::new();
    for topic in row.topics.iter().filter(|topic| row.edits.topics.contains_key(&topic.name)) {
        text += &format!(
            "Your teacher gave {} of {} for {}.\n",
            topic.score, topic.max_score, topic.name
        );
    }
    if row.late_penalty > 0.0 && row.mark.is_some() {
        text += &format!("It was late, which costs {}.\n", row.late_penalty);
    }
    if !row.edits.comment.is_empty() {
        text += &format!("Comment: {}\n", printable(&row.edits.comment));
    }
    if let Some(mark) = row.mark.filter(|&mark| must_show_mark || mark != row.marks.score) {
        let whose = if row.edits.mark.is_some() { ", given by your teacher" } else { "" };
        text += &format!("Final mark: {mark}/{}{whose}\n", row.marks.max_score);
    }
    text
}

fn topics_and_reasons(Row { marks, mark, .. }: &Row, is_for_student: bool, look: Look) -> String {
    let line = |topic: &TopicMark| {
        format!(
            "{} {:20} {:>5} of {}\n",
            look.mark(topic.score == topic.max_score),
            topic.name,
            topic.score,
            topic.max_score
        )
    };
    // A student is shown no number that cannot be trusted.
    let shows_topics = !is_for_student || (mark.is_some() && marks.status != Standing::NeedsALook);
    let mut text: String = marks.topics.iter().filter(|_| shows_topics).map(line).collect();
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
    text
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

fn in_brief(Row { marks, .. }: &Row, look: Look) -> String {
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
            Some(example) if reason.tests > 0 => {
                format!("{failed} failed, such as: {}\n{}", example.name, example.message)
            }
            _ => heading(reason, false),
        });
    }
    text + &indented(&marks.caution())
}

/// The first thing that went wrong with work that earned nothing.
pub(super) fn first_error(marks: &Marks) -> String {
    match failures(marks).next().filter(|_| marks.status == Standing::Marked) {
        Some(test) => in_one_line(&test.message),
        None => in_one_line(&marks.note),
    }
}

/// The start of a message. A compiler gives the place first, and the cause may be some lines down.
pub(super) fn in_one_line(message: &str) -> String {
    let lines: Vec<&str> = message.lines().map(str::trim).collect();
    let (start, rest) = lines.split_at(lines.len().min(2));
    let is_cause = |line: &&str| {
        let line = line.to_lowercase();
        !line.ends_with(':') && (line.contains("error") || line.contains("exception"))
    };
    let mut start = start.to_vec();
    if !start.iter().any(is_cause) {
        let next =
            rest.first().copied().filter(|_| start.last().is_some_and(|it| it.ends_with(':')));
        start.extend(rest.iter().copied().find(is_cause).or(next));
    }
    start.join(" ")
}

fn failures(marks: &Marks) -> impl Iterator<Item = &TestMark> {
    marks.tests.iter().filter(|mark| !mark.passed)
}
