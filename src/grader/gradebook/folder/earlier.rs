//! Opening the marks folders of earlier versions.
//!
//! A folder of version 1 has no record. So each student's automatic score and maximum are parsed
//! from the feedback file, and a different mark in `marks.csv` counts as an edit. Version 2 does
//! not list the files that it wrote, and gives zeros without waiting for the teacher.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::owners::Directory;
use super::record::{Record, ReportedMark, Stored, Student, VERSION, WrittenRow, key_of};
use super::table::{self, COMMENT, FIRST_MISTAKE, FLAGS, ID, LATE, MARK, NAME, STATUS};
use crate::grader::class::order_of;
use crate::grader::gradebook::result::{Explanation, StudentResult, TopicMark};
use crate::grader::gradebook::row::{Edits, Policy, Row};
use crate::grader::gradebook::sheet::{self, Sheet};
use crate::grader::marks::Standing;
use crate::support::fingerprint::fingerprint;
use crate::support::text::encoding::plain_text;
use crate::support::text::words;

/// Brings a record of version 1 or 2 up to date. Its results are taken to be for these `tests`.
pub(super) fn upgrade(
    record: &mut Record,
    results: &mut BTreeMap<String, Stored>,
    reports: &[PathBuf],
    tests: &str,
) {
    // Marks folders of versions 1 and 2 kept one note for both teacher and student. It may hold advice
    // for the teacher, so the student does not get it. The exception is work that did not build:
    // there the note is the compiler's message, which the student needs.
    for Stored { marks, tests: its_tests, order, .. } in results.values_mut() {
        *its_tests = Some(tests.into());
        *order = Path::new(&marks.hand_in).file_name().and_then(|name| order_of(name.to_str()?));
        marks.first_error = Vec::from_iter(marks.note.lines().take(2).map(str::trim)).join(" ");
        if marks.status == Standing::NotBuilt {
            marks.note_for_student = marks.note.clone();
        }
    }
    let report = |path: &PathBuf| {
        Some((path.file_name()?.to_str()?.into(), fingerprint([fs::read(path).ok()?])))
    };
    record.reports = reports.iter().filter_map(report).collect();
    let owners = Directory::new(&record.students).owners(&record.table);
    for (key, row) in owners.into_iter().zip(&record.table.rows) {
        let Some(student) = key.and_then(|key| record.students.get_mut(&key)) else { continue };
        let text = |heading: &str| {
            Some((heading.into(), table::cell(&record.table, row, heading)?.into()))
        };
        let mut texts: BTreeMap<_, _> =
            [NAME, ID, LATE, STATUS, FIRST_MISTAKE, FLAGS].into_iter().filter_map(text).collect();
        texts.insert(COMMENT.into(), student.edits.comment.clone());
        student.shown.iter_mut().for_each(|written| written.texts = texts.clone());
    }
    for (key, student) in &mut record.students {
        student.edits.is_zero_accepted = results.get(key).is_some_and(|it| it.marks.is_zero());
        let reported = |it: &WrittenRow| {
            ReportedMark::new(it.cells[MARK], &student.edits, results.get(key), String::new())
        };
        student.reported = student.shown.last().map(reported);
    }
    record.version = VERSION;
}

/// Whether `grade` wrote this table, and not a teacher who keeps marks of their own.
pub(super) fn is_ours(sheet: &Sheet) -> bool {
    let has_our_status = |row: &Vec<String>| {
        table::cell(sheet, row, "status").is_some_and(|it| words::keyword::<Standing>(it).is_ok())
    };
    sheet.column("first mistake").is_some()
        || (sheet.column("late").is_some() && sheet.rows.iter().any(has_our_status))
}

/// Imports a folder of version 1: adds the students in `sheet` to the record, and returns their
/// results. `blank` is a result with no marks.
pub(super) fn adopt(
    folder: &Path,
    sheet: &Sheet,
    blank: &StudentResult,
    record: &mut Record,
) -> BTreeMap<String, Stored> {
    let files = fs::read_dir(folder.join("feedback")).into_iter().flatten().flatten();
    let read = |file: fs::DirEntry| {
        let text = plain_text(&fs::read(file.path()).ok()?).into_owned();
        Some((file.path().file_stem()?.to_str()?.to_owned(), text))
    };
    let feedback: BTreeMap<String, String> = files.filter_map(read).collect();
    let cell = |row: &[String], heading| {
        table::cell(sheet, row, heading).unwrap_or_default().trim_start_matches('\'').to_owned()
    };
    // Version 1 gave feedback files to students with the same name in the order of their ids, so
    // sort the rows in the same way.
    let mut rows: Vec<&Vec<String>> = sheet.rows.iter().collect();
    rows.sort_by_key(|row| (cell(row, "name"), cell(row, "id")));

    let (mut results, mut taken) = (BTreeMap::new(), HashSet::new());
    for row in rows {
        let (name, id) = (cell(row, "name"), Some(cell(row, "id")).filter(|id| !id.is_empty()));
        let is_theirs = |(file, text): &(&String, &String)| {
            !taken.contains(*file) && (**file == name || text.lines().take(2).last() == Some(&name))
        };
        let file = feedback.iter().find(is_theirs);
        let status = words::keyword::<Standing>(&cell(row, "status")).ok();
        if file.is_none() && status.is_none() {
            continue;
        }
        let file_name = file.map_or(String::new(), |(file, _)| file.clone());
        taken.insert(file_name.clone());
        let (text, remark) = (file.map(|(_, text)| text.clone()), cell(row, "first mistake"));
        let marks = StudentResult {
            late: cell(row, "late") == "yes",
            status: status.unwrap_or(Standing::Marked),
            note: if status == Some(Standing::Marked) { String::new() } else { remark.clone() },
            findings: Vec::from_iter(
                (!remark.is_empty() && status == Some(Standing::Marked))
                    .then(|| Explanation { summary: remark, ..Explanation::default() }),
            ),
            ..blank.clone()
        };
        let key = key_of(&name, id.as_deref());
        record.students.insert(key.clone(), Student { name, id, file_name, ..Student::default() });
        results.insert(key, Stored { earlier_feedback: text, ..Stored::new(marks) });
    }

    let score = |stored: &Stored| score_in(stored.earlier_feedback.as_ref()?);
    let scales: Vec<f64> = results.values().filter_map(score).map(|(_, most)| most).collect();
    let times = |scale: &f64| scales.iter().filter(|other| *other == scale).count();
    record.out_of = scales.iter().copied().max_by_key(times);
    for (key, stored) in &mut results {
        let found = score(stored);
        stored.marks = stored.marks.clone().out_of(found.map(|(_, most)| most).or(record.out_of));
        stored.marks.score = found.map_or(0.0, |(score, _)| score);
        // If the feedback has no score, the automatic mark is unknown. Any mark in the row then
        // counts as typed by the teacher.
        stored.marks.status =
            if found.is_none() { Standing::NeedsALook } else { stored.marks.status };
        for topic in &mut stored.marks.topics {
            topic.score = stored
                .earlier_feedback
                .as_ref()
                .and_then(|text| topic_in(text, topic))
                .unwrap_or_default();
        }
        let as_written = StudentResult {
            status: if found.is_some() { Standing::Marked } else { stored.marks.status },
            ..stored.marks.clone()
        };
        let edits = Edits { is_zero_accepted: true, ..Edits::default() };
        let shown = table::written_row(&Row::new(as_written, edits, &Policy::default()), None);
        record.students.entry(key.clone()).and_modify(|student| student.shown.push(shown));
    }
    results
}

/// Parses the automatic score and the maximum from the text of an old feedback file.
fn score_in(feedback: &str) -> Option<(f64, f64)> {
    let (score, rest) = feedback.rsplit_once("Score: ")?.1.split_once('/')?;
    Some((sheet::number(score)?, sheet::number(rest.split_whitespace().next()?)?))
}

/// Parses a topic's score from old feedback, where the line looks like `FAIL sixes   0.27 of 1.6`.
fn topic_in(feedback: &str, topic: &TopicMark) -> Option<f64> {
    let lines =
        feedback.lines().filter_map(|line| line.strip_prefix("ok  ").or(line.strip_prefix("FAIL")));
    let mut numbers = lines.filter_map(|line| line.trim_start().strip_prefix(&topic.name));
    sheet::number(numbers.next()?.split_once(" of ")?.0)
}
