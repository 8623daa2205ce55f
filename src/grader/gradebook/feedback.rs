//! The feedback that a student receives. It fits one screen, with the most useful things first, and
//! shows only the final marks. For a hidden test, it shows only the topic and the mistake.

use super::result::{Audience, Explanation};
use super::row::{Row, TopicMark};
use super::text::{compiler_line, explanation, tests_passed, topic_line, waiting_line};
use crate::grader::marks::Standing;
use crate::render::Look;
use crate::support::text::{counted, listing, printable, wrap};

/// The reasons for lost marks may use about this many lines, so that the whole feedback fits one
/// screen.
const LINES_FOR_REASONS: usize = 22;
/// Up to this many topics get a line each. More are listed in one paragraph.
const MOST_TOPIC_LINES: usize = 5;

/// The whole text of a student's feedback file. `earlier` is the feedback from a marks folder of
/// version 1. It is given only if nothing else is known about the result.
pub(super) fn file(row: &Row, title: &str, earlier: Option<&str>) -> String {
    match earlier {
        Some(earlier)
            if earlier.contains(&format!("/{}\n", row.most))
                && row.mark == Some(row.automatic.score) =>
        {
            earlier.to_owned() + &comment(row)
        }
        Some(earlier) if row.mark.is_none() => earlier.to_owned() + &comment(row),
        Some(earlier) => earlier.to_owned() + &mark(row) + &comment(row),
        None => format!("{title}\n{}\n\n{}", row.marks.name, text(row)),
    }
}

pub(super) fn text(row: &Row) -> String {
    let marks = &row.marks;
    let mut text = mark(row) + &comment(row);
    // A mark that the teacher typed need not be the sum of the topics.
    let has_topics = row.mark.is_some() || !row.waiting_topics().is_empty();
    if has_topics && row.edits.mark.is_none() {
        text += &topics(row);
    }
    text += &marks.fixes;
    if marks.status != Standing::NotBuilt {
        text += &reasons(row);
    }
    // Leave out the note if the teacher has now given a mark to work that needed a look or was not
    // handed in. The note is then out of date.
    if !matches!(
        (marks.status, row.status),
        (Standing::NeedsALook | Standing::NotHandedIn, Standing::Marked)
    ) {
        text.extend(marks.caution(Audience::Student).lines().map(|line| format!("{line}\n")));
    }
    text + &compiler_line(marks).unwrap_or_default()
}

fn mark(row @ Row { automatic, mark, most, edits, late_penalty, .. }: &Row) -> String {
    let Some(mark) = *mark else {
        let words = if row.status == Standing::Excused {
            "You are excused from this work.\n"
        } else {
            "It has no mark yet.\n"
        };
        return words.to_owned() + &waiting_line(row);
    };
    let late = if *late_penalty > 0.0 {
        format!("It was late, which costs {late_penalty} of the {most} marks.\n")
    } else {
        String::new()
    };
    match edits.mark {
        Some(_) => format!("Final mark: {mark}/{most}, given by your teacher\n"),
        None if mark == automatic.score && *most == automatic.max_score => {
            format!("{}Score: {mark}/{most}\n{late}", tests_passed(row))
        }
        None => format!("Final mark: {mark}/{most}\n{late}"),
    }
}

fn comment(row: &Row) -> String {
    match row.edits.comment.as_str() {
        "" => String::new(),
        comment => format!("Comment: {}\n", printable(comment)),
    }
}

/// The topics that were marked by hand, and those that lost marks.
fn topics(row: &Row) -> String {
    let marked = |is_by_hand: bool| {
        let topics = row.topics.iter().filter(move |it| it.is_by_hand == is_by_hand);
        topics.filter_map(|it| {
            Some(TopicMark { name: it.name.clone(), score: it.score?, max_score: it.max_score })
        })
    };
    let by_hand = String::from_iter(
        marked(true).map(|it| format!("By hand: {} {} of {}\n", it.name, it.score, it.max_score)),
    );
    match row.status {
        Standing::NotBuilt if row.edits.topics.is_empty() => by_hand,
        _ => {
            by_hand
                + &lost_topics(
                    &Vec::from_iter(marked(false)),
                    row.topics.iter().any(|it| it.is_by_hand),
                )
        }
    }
}

fn lost_topics(topics: &[TopicMark], has_others: bool) -> String {
    let lost = Vec::from_iter(topics.iter().filter(|topic| topic.score < topic.max_score));
    let rest = match (lost.len(), topics.len() - lost.len()) {
        (_, 0) => "",
        (0, _) if !has_others => "Every topic has full marks.\n",
        _ => "Every other topic has full marks.\n",
    };
    let in_brief =
        |topic: &&TopicMark| format!("{} {} of {}", topic.name, topic.score, topic.max_score);
    match lost.len() {
        ..=MOST_TOPIC_LINES => {
            String::from_iter(lost.iter().map(|it| topic_line(it, Look::PLAIN))) + rest
        }
        _ => wrap("", &format!("You have: {}. {rest}", listing(lost.iter().map(in_brief), "and"))),
    }
}

/// Lists the reasons for lost marks, the most costly first. While there is room, each reason gets a
/// heading and an example. After that a reason gets only a heading, and the rest are only counted.
fn reasons(row: &Row) -> String {
    // The teacher may have given back all the marks that a reason cost.
    let still_costs = |name: &String| {
        row.topics.iter().all(|it| it.name != *name || it.score != Some(it.max_score))
    };
    let findings = row
        .marks
        .findings
        .iter()
        .filter(|it| it.topics.is_empty() || it.topics.iter().any(still_costs));
    let (hidden, findings): (Vec<_>, Vec<_>) = findings.partition(|it| it.is_hidden);
    let in_hidden_tests = in_hidden_tests(row, &hidden, &findings);
    let (unwritten, others): (Vec<_>, Vec<_>) =
        findings.iter().copied().partition(|it| it.unwritten.is_some());
    let (mut text, findings) = match unwritten.len() {
        0 | 1 => (String::new(), findings),
        _ => (not_written_yet(&unwritten), others),
    };
    let has_room = |text: &str, more: &str| {
        text.is_empty() || text.lines().count() + more.lines().count() <= LINES_FOR_REASONS
    };
    let mut left_out = 0;
    for reason in findings {
        let [heading, example] = explanation(reason, row, Audience::Student, Look::PLAIN);
        // Always show the example if the student has no test to run that would show the same problem.
        let is_only_source = reason.tests == 0 || row.topics.is_empty();
        if is_only_source || has_room(&text, &(heading.clone() + &example)) {
            text += &(heading + &example);
        } else if reason.mistake.is_some() || has_room(&text, &heading) {
            text += &heading;
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        text += &format!(
            "- There {} too. Mend these first, and run the checker.\n",
            if left_out == 1 {
                "is 1 smaller fault".into()
            } else {
                format!("are {}", counted(left_out, "smaller fault"))
            }
        );
    }
    text + &in_hidden_tests
}

/// All that a student is told of the `hidden` findings: the topics that no other finding explains.
fn in_hidden_tests(row: &Row, hidden: &[&Explanation], shown: &[&Explanation]) -> String {
    let is_in =
        |findings: &[&Explanation], name| findings.iter().any(|it| it.topics.contains(name));
    let topics = row.topics.iter().map(|topic| &topic.name);
    let topics = Vec::from_iter(topics.filter(|it| is_in(hidden, it) && !is_in(shown, it)));
    let failed = row.marks.tests.iter().filter(|it| !it.is_visible && !it.passed).count();
    if !topics.is_empty() {
        wrap("- ", &format!("Only hidden tests show a fault in {}.", listing(topics, "and")))
    } else if row.topics.is_empty() && failed > 0 {
        format!("{} did not pass.\n", counted(failed, "hidden test"))
    } else {
        String::new()
    }
}

fn not_written_yet(unwritten: &[&Explanation]) -> String {
    let parts = listing(unwritten.iter().filter_map(|it| it.unwritten.as_ref()), "and");
    wrap("- ", &format!("Your program behaves as if these parts were not written yet: {parts}."))
}
