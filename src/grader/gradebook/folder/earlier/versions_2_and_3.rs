//! The record of versions 2 and 3. It has the teacher's latest edits, and the rows that were written
//! lately, but no revisions. Version 2 does not list the files that it wrote, and gives zeros
//! without waiting for the teacher.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::results::topic_called;
use crate::grader::gradebook::folder::columns::*;
use crate::grader::gradebook::folder::history::{
    Edit, Entry, Layout, Revision, Work, WrittenCells,
};
use crate::grader::gradebook::folder::owners::Directory;
use crate::grader::gradebook::folder::record::{Cell, Record, ReportedMark, Stored, Student};
use crate::grader::marks::hundredths;

#[derive(Deserialize)]
struct OldRecord {
    students: BTreeMap<String, OldStudent>,
}

#[derive(Deserialize)]
struct OldStudent {
    edits: OldEdits,
    /// For each typed number that is only the automatic one rounded: that automatic cell.
    #[serde(default)]
    rounded: BTreeMap<String, Cell>,
    /// The fingerprint of the work that the teacher last gave a mark for.
    edited_work: Option<String>,
    /// The rows that were written, the latest last.
    shown: Vec<OldRow>,
    #[serde(default)]
    reported: Option<OldReport>,
}

/// Each mark is a share of its maximum.
#[derive(Deserialize)]
struct OldEdits {
    mark: Option<f64>,
    topics: BTreeMap<String, f64>,
    comment: String,
    #[serde(default)]
    late: Option<bool>,
    #[serde(default)]
    is_excused: bool,
    #[serde(default)]
    is_zero_accepted: bool,
}

#[derive(Deserialize)]
struct OldRow {
    automatic: Option<f64>,
    cells: BTreeMap<String, Cell>,
    #[serde(default)]
    texts: BTreeMap<String, String>,
    #[serde(default)]
    is_excused: bool,
    work: Option<String>,
}

#[derive(Deserialize)]
struct OldReport {
    mark: Cell,
    roster: String,
}

/// Adds the history of each student to `record`, which was read from `file`.
pub(in crate::grader::gradebook::folder) fn upgrade(
    record: &mut Record,
    file: Value,
    results: &BTreeMap<String, Stored>,
) -> serde_json::Result<()> {
    let old = OldRecord::deserialize(file)?.students;
    let (table, is_version_2) = (record.table.clone(), record.version == 2);
    let (columns, owners) = (Columns::of(&table), Directory::new(&record.students).owners(&table));
    let rows = BTreeMap::from_iter(owners.into_iter().zip(&table.rows));
    // These versions kept the weight of a topic by hand as a share of 100.
    for (name, weight) in record.scoring.iter_mut().flat_map(|it| &mut it.weights) {
        *weight = if topic_called(name).is_none() { hundredths(*weight * 100.0) } else { *weight };
    }
    // This layout is only so that the column of a topic that is gone is known to be ours.
    let topics_of = |row: &OldRow| {
        let topics = row.cells.iter().filter(|(name, _)| *name != MARK);
        Vec::from_iter(topics.map(|(name, cell)| (name.clone(), cell.most)))
    };
    let all_topics = BTreeMap::from_iter(old.values().flat_map(|it| &it.shown).flat_map(topics_of));
    record.layouts.push(Layout { topics: Vec::from_iter(all_topics.clone()), ..Layout::default() });

    for (key, old) in old {
        let (stored, row) = (results.get(&key), rows.get(&Some(key.clone())));
        let in_table = |name: &str| row.and_then(|row| columns.cell(row, name)).unwrap_or_default();
        let work_of = |fingerprint: &Option<String>| match stored {
            Some(stored) if fingerprint.is_none() || *fingerprint == stored.work => stored.number,
            _ => Work::default(),
        };
        let mut entries = old.entries();
        let own = columns.others(all_topics.keys().map(String::as_str)).into_iter();
        let own = own.filter(|name| !in_table(name).is_empty());
        entries.extend(own.map(|name| (name.clone(), Entry::Text(in_table(&name).into()))));
        let work = work_of(&old.edited_work);
        let edit =
            |(column, entry)| Edit { column, entry, revision: "before".into(), work, time: 0 };
        let revision = old.shown.last().map(|shown| {
            let topics = topics_of(shown);
            let own = columns.others(topics.iter().map(|(name, _)| name.as_str()));
            let layout =
                Layout { most: shown.cells.get(MARK).map_or(0.0, |it| it.most), topics, own };
            let texts = shown.all_texts(&old.edits.comment);
            let text = |name: &str| texts.get(name).map_or(in_table(name), String::as_str);
            let cells = WrittenCells::new(
                work_of(&shown.work),
                record.layout_index(&layout),
                &layout,
                text,
            );
            Revision { id: String::new(), time: 0, cells }
        });

        let student: &mut Student = record.students.entry(key).or_default();
        student.history.edits = entries.into_iter().map(edit).collect();
        student.history.revisions = Vec::from_iter(revision);
        let is_zero_accepted = old.edits.is_zero_accepted || is_version_2;
        student.accepted_zero =
            stored.filter(|it| is_zero_accepted && it.marks.is_zero()).map(|it| it.number);
        let shown = old.shown.last().and_then(|it| it.cells.get(MARK).copied());
        let reported =
            old.reported.map(|it| (it.mark, it.roster)).or(shown.map(|it| (it, String::new())));
        student.last_reported = reported
            .map(|(mark, roster)| ReportedMark::new(mark, &student.history, stored, roster));
    }
    Ok(())
}

impl OldStudent {
    /// What the teacher had typed, with the name of each column.
    fn entries(&self) -> Vec<(String, Entry)> {
        let number = |(name, share): (&str, f64)| {
            let most =
                self.shown.iter().rev().find_map(|it| it.cells.get(name)).map_or(1.0, |it| it.most);
            let rounded_from =
                self.rounded.get(name).and_then(|it| Some(it.value? / it.most * most));
            // This removes the error of multiplying, as in 15.500000000000002.
            let value = (share * most * 1e9).round() / 1e9;
            (name.to_owned(), Entry::Number { value, most, rounded_from })
        };
        let OldEdits { mark, topics, comment, late, is_excused, .. } = &self.edits;
        let numbers =
            topics.iter().map(|(name, &share)| (&**name, share)).chain(mark.map(|it| (MARK, it)));
        let others = [
            (MARK, is_excused.then_some(Entry::Excused)),
            (LATE, late.map(Entry::Late)),
            (COMMENT, (!comment.is_empty()).then(|| Entry::Text(comment.clone()))),
        ];
        let others = others.into_iter().filter_map(|(name, entry)| Some((name.to_owned(), entry?)));
        numbers.map(number).chain(others).collect()
    }
}

impl OldRow {
    fn all_texts(&self, comment: &str) -> BTreeMap<String, String> {
        let number = |value: Option<f64>| value.map_or(String::new(), |it| it.to_string());
        let mut texts = BTreeMap::from([
            (COMMENT.into(), comment.into()),
            (AUTOMATIC.into(), number(self.automatic)),
        ]);
        texts.extend(self.texts.clone());
        texts.extend(self.cells.iter().map(|(name, cell)| (name.clone(), number(cell.value))));
        texts.extend(self.is_excused.then(|| (MARK.into(), EXCUSED.into())));
        texts
    }
}
