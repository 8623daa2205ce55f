//! `marks.csv`: its columns, and how it is rewritten without losing the teacher's own rows and columns.

use std::collections::{BTreeMap, HashMap};

use super::record::{Cell, Record, WrittenRow};
use crate::grader::gradebook::csv::as_text;
use crate::grader::gradebook::row::Row;
use crate::grader::gradebook::sheet::Sheet;
use crate::grader::marks::Standing;
use crate::support::text::Keyword;
use crate::support::text::words::{Parsed, folded};

pub(super) const NAME: &str = "name";
pub(super) const ID: &str = "id";
pub(super) const LATE: &str = "late";
pub(super) const MARK: &str = "mark";
pub(super) const STATUS: &str = "status";
pub(super) const FIRST_MISTAKE: &str = "first mistake";
pub(super) const COMMENT: &str = "comment";
pub(super) const AUTOMATIC: &str = "automatic mark";
pub(super) const FLAGS: &str = "flags";
pub(super) const KEY: &str = "key";
/// The mark of a student who is excused.
pub(super) const EXCUSED: &str = "EX";
/// Excel needs this to read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn read(bytes: &[u8]) -> Parsed<Sheet> {
    let is_header = |rows: &[Vec<String>]| {
        let has = |heading: &str| rows[0].iter().any(|cell| folded(cell) == heading);
        has(MARK) && (has(KEY) || has(NAME))
    };
    let advice =
        "put them back, or move the file away to have it written again with your earlier edits";
    Sheet::read(bytes, is_header)?.ok_or_else(|| {
        format!(
            "row 1: the headings `mark` and `key` are missing, or were saved as one cell; {advice}"
        )
    })
}

pub(super) fn cell<'a>(sheet: &Sheet, row: &'a [String], heading: &str) -> Option<&'a str> {
    Some(row[sheet.column(heading)?].trim())
}

/// The cells of a student's row. `work` is the fingerprint of their files.
pub(super) fn written_row(row: &Row, work: Option<String>) -> WrittenRow {
    let topics =
        row.topics.iter().map(|it| (it.name.clone(), Cell { value: it.score, most: it.max_score }));
    let texts = [
        (NAME, as_text(&row.marks.name)),
        (ID, as_text(row.marks.id.as_deref().unwrap_or_default())),
        (LATE, if row.marks.late { "yes" } else { "no" }.into()),
        (STATUS, row.status.word().into()),
        (FIRST_MISTAKE, as_text(&first_remark(row))),
        (COMMENT, row.edits.comment.clone()),
        (FLAGS, as_text(&Vec::from_iter(row.flags.iter().map(ToString::to_string)).join("; "))),
    ];
    WrittenRow {
        automatic: (!row.marks.is_unmarked()).then_some(row.marks.score),
        cells: topics.chain([(MARK.into(), Cell { value: row.mark, most: row.most })]).collect(),
        texts: texts.into_iter().map(|(heading, text)| (heading.into(), text)).collect(),
        is_excused: row.edits.is_excused,
        work,
    }
}

/// Puts `new_rows` into the record's table, and returns the bytes of `marks.csv`. `keys` has the
/// student of each new row, sorted by name. `owners` has the student of each existing row.
pub(super) fn write(
    record: &mut Record,
    owners: Vec<Option<String>>,
    topics: &[&str],
    keys: &[String],
    new_rows: &[WrittenRow],
) -> Vec<u8> {
    let new_row_of: HashMap<&String, &WrittenRow> = keys.iter().zip(new_rows).collect();
    let sheet = &mut record.table;
    sheet.separator = if sheet.headings.is_empty() { b',' } else { sheet.separator };
    let headings =
        [&[NAME, ID, LATE, MARK, STATUS], topics, &[FIRST_MISTAKE, COMMENT, AUTOMATIC, FLAGS, KEY]]
            .concat();
    let column_for = |heading: &&str| {
        sheet.column(heading).unwrap_or_else(|| {
            sheet.headings.push(heading.to_string());
            sheet.headings.len() - 1
        })
    };
    let columns: Vec<usize> = headings.iter().map(column_for).collect();

    let mut old = Vec::from_iter(owners.into_iter().zip(std::mem::take(&mut sheet.rows)));
    // Remove a `not handed in` row if its student is no longer in the record.
    old.retain_mut(|(key, row)| {
        row.resize(sheet.headings.len(), String::new());
        let has_teachers_text =
            row.iter().enumerate().any(|(at, it)| !columns.contains(&at) && !it.is_empty());
        key.is_some()
            || has_teachers_text
            || cell(sheet, row, STATUS) != Some(Standing::NotHandedIn.word())
    });
    for (key, mut row) in with_new_students(old, keys) {
        row.resize(sheet.headings.len(), String::new());
        // A student who has no result yet gets no new row, and keeps the last one.
        if let Some(key) = key
            && let Some(written) =
                new_row_of.get(&key).copied().or(record.students[&key].shown.last())
        {
            for (heading, &column) in headings.iter().zip(&columns) {
                row[column] = text_of(heading, &key, written, record.has_decimal_commas);
            }
        }
        sheet.rows.push(row);
    }
    [BYTE_ORDER_MARK.as_bytes(), &sheet.bytes()].concat()
}

/// A row's cells, and the key of its student.
type OwnedRow = (Option<String>, Vec<String>);

/// Gives each new student an empty row, after the student whose name comes before theirs.
fn with_new_students(old: Vec<OwnedRow>, keys: &[String]) -> Vec<OwnedRow> {
    let places: HashMap<&String, usize> =
        old.iter().enumerate().filter_map(|(at, it)| Some((it.0.as_ref()?, at))).collect();
    let mut next_place = places.values().min().copied().unwrap_or_default();
    let mut new_before = BTreeMap::<usize, Vec<OwnedRow>>::new();
    for key in keys {
        match places.get(key) {
            Some(place) => next_place = place + 1,
            None => new_before.entry(next_place).or_default().push((Some(key.clone()), Vec::new())),
        }
    }
    let mut rows = Vec::new();
    for (place, row) in old.into_iter().enumerate() {
        rows.extend(new_before.remove(&place).into_iter().flatten().chain([row]));
    }
    rows.into_iter().chain(new_before.into_values().flatten()).collect()
}

fn text_of(heading: &str, key: &str, row: &WrittenRow, has_decimal_commas: bool) -> String {
    let number = |value: Option<f64>| {
        let text = value.map_or(String::new(), |it| it.to_string());
        if has_decimal_commas { text.replace('.', ",") } else { text }
    };
    match heading {
        KEY => key.into(),
        AUTOMATIC => number(row.automatic),
        MARK if row.is_excused => EXCUSED.into(),
        _ => row
            .texts
            .get(heading)
            .cloned()
            .unwrap_or_else(|| number(row.cells.get(heading).and_then(|it| it.value))),
    }
}

/// One line on why the automatic mark is what it is.
fn first_remark(Row { marks, .. }: &Row) -> String {
    let reason = marks.findings.first().map(|it| it.for_teacher().unwrap_or(it.summary.clone()));
    match (marks.status, reason) {
        (Standing::Marked, Some(reason)) => reason,
        (Standing::Marked, None) if !marks.note.is_empty() => {
            format!("None. Note: {}", marks.first_error)
        }
        _ => marks.first_error.clone(),
    }
}
