//! A marks folder of version 1, which has no record. Each student's automatic score and maximum are
//! parsed from the feedback file, and a different mark in `marks.csv` then counts as an edit.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use super::results::{OldScores, OldTopic, split_the_note};
use crate::grader::gradebook::folder::columns::*;
use crate::grader::gradebook::folder::history::{Layout, Revision, Work, WrittenCells};
use crate::grader::gradebook::folder::record::{
    Cell, Record, ReportedMark, Stored, Student, key_of,
};
use crate::grader::gradebook::policy::Policy;
use crate::grader::gradebook::result::{Explanation, StudentResult};
use crate::grader::gradebook::sheet::{self, Sheet};
use crate::grader::marks::{Standing, hundredths};
use crate::support::text::encoding::plain_text;
use crate::support::text::words;

const FIRST_WORK: Work = Work { hand_in: 1, fix: 0 };

/// Whether `grade` wrote this table, and not a teacher who keeps marks of their own.
pub(in crate::grader::gradebook::folder) fn is_ours(sheet: &Sheet) -> bool {
    let columns = Columns::of(sheet);
    let has_our_status = |row: &Vec<String>| {
        columns.cell(row, STATUS).is_some_and(|it| words::keyword::<Standing>(it).is_ok())
    };
    columns.place(FIRST_MISTAKE).is_some()
        || (columns.place(LATE).is_some() && sheet.rows.iter().any(has_our_status))
}

/// Adds the students in `sheet` to the record, and returns their results. Those are taken to be
/// for these `tests`.
pub(in crate::grader::gradebook::folder) fn adopt(
    folder: &Path,
    sheet: &Sheet,
    policy: &Policy,
    tests: &str,
    record: &mut Record,
) -> BTreeMap<String, Stored> {
    let files = fs::read_dir(folder.join("feedback")).into_iter().flatten().flatten();
    let read = |file: fs::DirEntry| {
        let text = plain_text(&fs::read(file.path()).ok()?).into_owned();
        Some((file.path().file_stem()?.to_str()?.to_owned(), text))
    };
    let feedback: BTreeMap<String, String> = files.filter_map(read).collect();
    let scales =
        Vec::from_iter(feedback.values().filter_map(|it| score_in(it)).map(|(_, most)| most));
    let times = |scale: &f64| scales.iter().filter(|other| *other == scale).count();
    record.out_of = scales.iter().copied().max_by_key(times);

    let columns = Columns::of(sheet);
    let cell = |row: &'_ [String], name: &str| {
        columns.cell(row, name).unwrap_or_default().trim_start_matches('\'').to_owned()
    };
    // Version 1 gave feedback files to students with the same name in the order of their ids, so
    // sort the rows in the same way.
    let mut rows: Vec<&Vec<String>> = sheet.rows.iter().collect();
    rows.sort_by_key(|row| (cell(row, NAME), cell(row, ID)));

    let (mut results, mut taken) = (BTreeMap::new(), HashSet::new());
    for row in rows {
        let (name, id) = (cell(row, NAME), Some(cell(row, ID)).filter(|id| !id.is_empty()));
        let is_theirs = |(file, text): &(&String, &String)| {
            !taken.contains(*file) && (**file == name || text.lines().take(2).last() == Some(&name))
        };
        let (file_name, text) =
            feedback.iter().find(is_theirs).map(|(a, b)| (a.clone(), b.clone())).unzip();
        let status = words::keyword::<Standing>(&cell(row, STATUS)).ok();
        if text.is_none() && status.is_none() {
            continue;
        }
        taken.extend(file_name.clone());
        // If the feedback has no score, the automatic mark is unknown. Any mark in the row then
        // counts as typed by the teacher.
        let found = text.as_deref().and_then(score_in);
        let (score, most) = found.unwrap_or((0.0, record.out_of.unwrap_or(policy.most)));
        let scores = scores_in(text.as_deref().unwrap_or_default(), score, most, policy);
        let status =
            if found.is_some() { status.unwrap_or(Standing::Marked) } else { Standing::NeedsALook };
        let marks = result(status, cell(row, LATE) == "yes", cell(row, FIRST_MISTAKE), &scores);
        let stored = Stored {
            earlier_feedback: text,
            tests: Some(tests.into()),
            ..Stored::new(marks, FIRST_WORK)
        };

        let topics = scores.topics.iter().map(|it| (it.name.clone(), it.max_score)).collect();
        let layout = Layout { most, topics, own: Vec::new() };
        let numbers = scores.topics.iter().map(|it| (&*it.name, it.score)).chain([(MARK, score)]);
        let mut texts = BTreeMap::from_iter(
            numbers.filter(|_| found.is_some()).map(|it| (it.0, it.1.to_string())),
        );
        texts.extend([NAME, LATE, STATUS, FIRST_MISTAKE].map(|name| (name, cell(row, name))));
        let text = |name: &str| texts.get(name).map_or("", String::as_str);
        let cells = WrittenCells::new(FIRST_WORK, record.layout_index(&layout), &layout, text);

        let key = key_of(&name, id.as_deref());
        let mut student =
            Student { name, id, file_name: file_name.unwrap_or_default(), ..Student::default() };
        student.history.revisions.push(Revision { id: String::new(), time: 0, cells });
        student.accepted_zero = stored.marks.is_zero().then_some(FIRST_WORK);
        let mark = Cell { value: found.map(|_| score), most };
        student.last_reported =
            Some(ReportedMark::new(mark, &student.history, Some(&stored), String::new()));
        record.students.insert(key.clone(), student);
        results.insert(key, stored);
    }
    results
}

/// `remark` is the row's `first mistake`.
fn result(status: Standing, late: bool, remark: String, scores: &OldScores) -> StudentResult {
    let mut marks = StudentResult { late, status, ..StudentResult::not_handed_in() };
    match status {
        Standing::Marked if remark.is_empty() => {}
        Standing::Marked => {
            marks.findings.push(Explanation { summary: remark, ..Explanation::default() })
        }
        _ => marks.note = remark,
    }
    scores.put_in(&mut marks);
    split_the_note(&mut marks);
    marks
}

fn scores_in(feedback: &str, score: f64, most: f64, policy: &Policy) -> OldScores {
    let topics = policy.parts.iter().filter(|part| part.topic.is_some()).map(|part| {
        let otherwise = (0.0, hundredths(policy.worth(part) * most / policy.most));
        let (score, max_score) = topic_in(feedback, &part.name).unwrap_or(otherwise);
        OldTopic { name: part.name.clone(), score, max_score }
    });
    OldScores { score, max_score: most, topics: topics.collect(), ..OldScores::default() }
}

/// Parses the automatic score and the maximum from the text of an old feedback file.
fn score_in(feedback: &str) -> Option<(f64, f64)> {
    let (score, rest) = feedback.rsplit_once("Score: ")?.1.split_once('/')?;
    Some((sheet::number(score)?, sheet::number(rest.split_whitespace().next()?)?))
}

/// Parses a topic's score and maximum from old feedback, where the line looks like `FAIL sixes   0.27 of 1.6`.
fn topic_in(feedback: &str, topic: &str) -> Option<(f64, f64)> {
    let lines =
        feedback.lines().filter_map(|line| line.strip_prefix("ok  ").or(line.strip_prefix("FAIL")));
    let mut numbers = lines.filter_map(|line| line.trim_start().strip_prefix(topic));
    let (score, most) = numbers.next()?.split_once(" of ")?;
    Some((sheet::number(score)?, sheet::number(most)?))
}
