//! A class on one screen: the spread of marks, the commonest mistakes, and who needs attention.

use std::collections::BTreeMap;

use super::code::Code;
use super::flags::Flag;
use super::names::name;
use super::row::Row;
use crate::grader::marks::{Standing, hundredths};
use crate::render::Look;
use crate::support::text::{counted, listing, wrap};

const BANDS: usize = 5;
const LONGEST_BAR: usize = 40;
const MOST_MISTAKES: usize = 4;
const MOST_NAMES: usize = 12;

/// One list of students in the summary: its heading, and a function that says whether a row is in it.
type List = (&'static str, fn(&Row) -> bool);

const LISTS: [List; 12] = [
    ("Not built", |row| row.status == Standing::NotBuilt),
    ("Not handed in", |row| row.status == Standing::NotHandedIn),
    ("Excused", |row| row.status == Standing::Excused),
    ("Late", |row| row.is_late == Some(true)),
    ("Zero", |row| row.status == Standing::Marked && row.mark == Some(0.0)),
    ("Untouched starter", |row| row.marks.code == Code::Starter),
    ("Same code", |row| row.flags.iter().any(|flag| matches!(flag, Flag::SameCode(_)))),
    ("Visible tests only", |row| row.flags.contains(&Flag::VisibleTestsOnly)),
    ("No live game", |row| row.flags.contains(&Flag::NoLiveGame)),
    ("Thin classes", |row| row.flags.contains(&Flag::ThinClasses)),
    ("Fixed by the teacher", |row| row.flags.contains(&Flag::FixedByTeacher)),
    ("Marked on earlier tests", |row| row.flags.contains(&Flag::EarlierTests)),
];

/// `marks_file` is the words for the file in which the teacher types marks.
pub(crate) fn summary(rows: &[Row], marks_file: &str, look: Look) -> String {
    let with =
        |is_wanted: fn(&Row) -> bool| Vec::from_iter(rows.iter().filter(|row| is_wanted(row)));
    let (marked, full) =
        (with(|row| row.status == Standing::Marked), with(Row::has_passed_everything));
    let with_a_mark = with(|row| row.status == Standing::Marked && row.mark.is_some());
    let handed_in =
        counted(with(|row| row.marks.status != Standing::NotHandedIn).len(), "submission");
    let mut text =
        format!("{} of {handed_in} passed everything. {} marked", full.len(), marked.len());
    if with_a_mark.len() < marked.len() {
        text += &format!(" ({} waiting for you)", marked.len() - with_a_mark.len());
    }
    text += &(spread(&with_a_mark, look) + &commonest_mistakes(rows));
    for (heading, students) in LISTS.map(|(heading, is_on_it)| (heading, with(is_on_it))) {
        if !students.is_empty() {
            text += &wrap(&format!("{heading} ({}): ", students.len()), &names(&students));
        }
    }
    text += &needing_a_look(&with(|row| row.status == Standing::NeedsALook));
    text += &waiting(&with(|row| !row.waiting_topics().is_empty()), marks_file);
    text += &unseen_zeros(&with(Row::is_unseen_zero), marks_file);
    if rows.iter().any(|row| row.marks.ran_unconfined) {
        text += "The programs ran with no sandbox.\n";
    }
    text
}

/// Lists the students who need a look. Each reason is given once, with the students that it is about.
fn needing_a_look(rows: &[&Row]) -> String {
    let mut by_reason = BTreeMap::<&str, Vec<&Row>>::new();
    rows.iter().for_each(|row| by_reason.entry(&row.marks.first_error).or_default().push(row));
    let mut groups = Vec::from_iter(by_reason);
    groups.sort_by_key(|(_, whose)| &whose[0].marks.name);
    let lines =
        groups.iter().map(|(reason, whose)| wrap("  ", &format!("{}: {reason}", names(whose))));
    rows.first()
        .map(|_| format!("Needs a look ({}):\n", rows.len()))
        .into_iter()
        .chain(lines)
        .collect()
}

fn waiting(rows: &[&Row], marks_file: &str) -> String {
    let Some(first) = rows.first() else { return String::new() };
    let topics = first.topics.iter().filter(|topic| topic.is_by_hand);
    let topics = listing(topics.map(|it| format!("{} (0 to {})", it.name, it.max_score)), "and");
    let lead = format!("Waiting for your topics by hand ({})", rows.len());
    wrap("", &format!("{lead}: {}. Type their {topics} in {marks_file}.", names(rows)))
}

/// Lists the students whose zero the teacher has not confirmed yet. The list is never shortened,
/// because each of these students has no mark until the teacher types one.
fn unseen_zeros(zeros: &[&Row], marks_file: &str) -> String {
    const ADVICE: &str = "They have no mark, and are not uploaded, until you type one in";
    const PLAYED: &str = "These play, but pass no test.";
    const NO_MOVE: &str = "These were not built, or made no move. The cause may be a newer version of the language, or this machine.";
    let line = |row: &&Row| {
        let compiler = row.marks.compiler.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        wrap("  ", &format!("{}{compiler}: {}", name(&row.known_as), row.marks.first_error))
    };
    let list = |lead: &str, has_moves: bool| {
        let rows = Vec::from_iter(zeros.iter().filter(|row| row.marks.has_moves == has_moves));
        let heading = rows.first().map(|_| wrap("", &format!("{lead} {ADVICE} {marks_file}:")));
        String::from_iter(heading.into_iter().chain(rows.into_iter().map(line)))
    };
    list(NO_MOVE, false) + &list(PLAYED, true)
}

fn commonest_mistakes(rows: &[Row]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for as_if in
        rows.iter().flat_map(|row| &row.marks.findings).filter_map(|it| it.as_if.as_deref())
    {
        *counts.entry(as_if).or_default() += 1;
    }
    let mut commonest = Vec::from_iter(counts);
    commonest.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let heading = commonest
        .first()
        .map(|_| "The commonest mistakes, with the number of programs that behave so:\n".into());
    let lines = commonest
        .iter()
        .take(MOST_MISTAKES)
        .map(|(as_if, count)| wrap(&format!("{count:5}  "), as_if));
    heading.into_iter().chain(lines).collect()
}

pub(super) fn names(students: &[&Row]) -> String {
    let more = students.len().checked_sub(MOST_NAMES + 1).map(|more| format!("{} more", more + 1));
    listing(students.iter().take(MOST_NAMES).map(|row| name(&row.known_as)).chain(more), "and")
}

fn spread(marked: &[&Row], look: Look) -> String {
    let mut scores: Vec<f64> = marked.iter().filter_map(|row| row.mark).collect();
    scores.sort_by(f64::total_cmp);
    let Some(most) = marked.first().map(|row| row.most).filter(|&most| most > 0.0) else {
        return ".\n".into();
    };
    let median = (scores[scores.len() / 2] + scores[(scores.len() - 1) / 2]) / 2.0;
    let mut counts = [0; BANDS + 1];
    scores
        .iter()
        .for_each(|score| counts[((score / most * BANDS as f64) as usize).min(BANDS)] += 1);
    let tallest = counts.into_iter().max().unwrap_or(1).max(LONGEST_BAR);
    let row = |(band, &count): (usize, &usize)| {
        let label = if band == BANDS {
            "100%".into()
        } else {
            format!("{}-{}%", band * 100 / BANDS, (band + 1) * 100 / BANDS - 1)
        };
        format!("{label:>8} {count:4} {}", look.bar((count * LONGEST_BAR).div_ceil(tallest)))
            .trim_end()
            .to_owned()
            + "\n"
    };
    format!(", with a median of {} out of {most}.\n", hundredths(median))
        + &counts.iter().enumerate().rev().map(row).collect::<String>()
}
