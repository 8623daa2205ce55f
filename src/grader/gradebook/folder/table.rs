//! `marks.csv`: reading the teacher's edits from it, and writing it again around them.

use std::collections::{BTreeMap, HashMap};

use super::record::{Cell, Record, Student, WrittenRow};
use crate::grader::gradebook::csv::as_text;
use crate::grader::gradebook::row::Row;
use crate::grader::gradebook::sheet::{self, Sheet};
use crate::grader::marks::Standing;
use crate::support::text::words::{Parsed, folded};
use crate::support::text::{Keyword, quoted};

pub(super) const MARK: &str = "mark";
const AUTOMATIC: &str = "automatic mark";
/// Excel needs this to read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Numbers this close are one. A spreadsheet may save 14.48 as 14.4800000001.
const SAME: f64 = 1e-6;

pub(super) fn read(bytes: &[u8]) -> Parsed<Sheet> {
    let is_header = |rows: &[Vec<String>]| {
        let has = |heading: &str| rows[0].iter().any(|cell| folded(cell) == heading);
        has(MARK) && (has("key") || has("name"))
    };
    let advice =
        "put them back, or move the file away to have it written again with your earlier edits";
    Sheet::read(bytes, is_header)?
        .ok_or_else(|| format!("row 1: the headings `mark` and `key` are missing; {advice}"))
}

pub(super) fn column(sheet: &Sheet, heading: &str) -> Option<usize> {
    sheet.headings.iter().position(|other| folded(other) == folded(heading))
}

pub(super) fn cell<'a>(sheet: &Sheet, row: &'a [String], heading: &str) -> Option<&'a str> {
    Some(row[column(sheet, heading)?].trim())
}

/// The key of the student whose each row is. Other rows are the teacher's own.
fn owners(sheet: &Sheet, students: &BTreeMap<String, Student>) -> Parsed<Vec<Option<String>>> {
    let by_key = |row: &Vec<String>| {
        Some(cell(sheet, row, "key")?.to_lowercase()).filter(|it| students.contains_key(it))
    };
    let mut owners: Vec<Option<String>> = sheet.rows.iter().map(by_key).collect();
    let mut taken: HashMap<String, usize> = HashMap::new();
    for (index, key) in owners.iter().enumerate() {
        if let Some(first) = key.clone().and_then(|key| taken.insert(key, index)) {
            let (first, second) = (sheet.row_number(first), sheet.row_number(index));
            return Err(format!(
                "row {second}: it has the key of row {first}; delete one row, or empty its key"
            ));
        }
    }
    // A row that has no key may still be that of a student who has no other.
    for (index, row) in sheet.rows.iter().enumerate().filter(|(_, row)| by_key(row).is_none()) {
        let (name, id) = (cell(sheet, row, "name").unwrap_or_default(), cell(sheet, row, "id"));
        let is_them = |student: &Student| {
            let has_id = id
                .is_none_or(|id| sheet::is_same_id(id, student.id.as_deref().unwrap_or_default()));
            has_id && (name == student.name || name == as_text(&student.name))
        };
        let found =
            students.iter().find(|(key, student)| is_them(student) && !taken.contains_key(*key));
        owners[index] = found.map(|(key, _)| key.clone());
        taken.extend(owners[index].clone().map(|key| (key, index)));
    }
    Ok(owners)
}

/// Takes into the record whatever the teacher has changed.
pub(super) fn take_edits(record: &mut Record, sheet: Sheet) -> Parsed<()> {
    let mut numbers = Vec::new();
    for (index, (row, key)) in sheet.rows.iter().zip(owners(&sheet, &record.students)?).enumerate()
    {
        let Some(student) = key.and_then(|key| record.students.get_mut(&key)) else { continue };
        let fault = |fault| format!("row {} ({}): {fault}", sheet.row_number(index), student.name);
        *student = edited(student, |heading| cell(&sheet, row, heading)).map_err(fault)?;
        let headings = student.shown.iter().flat_map(|shown| shown.cells.keys());
        numbers.extend(headings.filter_map(|heading| cell(&sheet, row, heading)));
    }
    // The file is written back in the way that the teacher's spreadsheet can read.
    let has = |sign: char| numbers.iter().any(|number| number.contains(sign));
    record.has_decimal_commas =
        has(',') || (!has('.') && (record.has_decimal_commas || sheet.separator == b';'));
    record.table = sheet;
    Ok(())
}

fn edited<'a>(student: &Student, cell: impl Fn(&str) -> Option<&'a str>) -> Parsed<Student> {
    let is_same =
        |a: Option<f64>, b: Option<f64>| a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() < SAME);
    let automatic = cell(AUTOMATIC).map(sheet::number);
    let is_its_origin =
        |shown: &&WrittenRow| automatic.is_some_and(|it| is_same(it, shown.automatic));
    let mut origins: Vec<&WrittenRow> = student.shown.iter().filter(is_its_origin).collect();
    origins.extend(student.shown.last().filter(|_| origins.is_empty()));

    let mut new = student.clone();
    new.edits.comment = cell("comment").unwrap_or(&student.edits.comment).into();
    let Some(latest) = origins.last() else { return Ok(new) };
    for (heading, &Cell { most, .. }) in &latest.cells {
        let Some(text) = cell(heading) else { continue };
        let value = sheet::number(text);
        let was_written = |shown: &&WrittenRow| {
            shown.cells.get(heading).is_some_and(|it| is_same(it.value, value))
        };
        let share = match value {
            _ if text.is_empty() => None,
            None => {
                return Err(format!(
                    "{heading}: {} is not a number; type one from 0 to {most}, or empty the cell",
                    quoted(text)
                ));
            }
            Some(_) if origins.iter().any(was_written) => continue,
            Some(value) if value < 0.0 || value > most + SAME => {
                return Err(format!(
                    "{heading}: {text} is not from 0 to {most}; change it, or empty the cell"
                ));
            }
            Some(value) => Some(if most > 0.0 { value / most } else { 0.0 }),
        };
        match (heading.as_str(), share) {
            (MARK, _) => new.edits.mark = share,
            (_, Some(share)) => drop(new.edits.topics.insert(heading.clone(), share)),
            (_, None) => drop(new.edits.topics.remove(heading)),
        }
        new.edited_work = if share.is_some() { latest.work.clone() } else { new.edited_work };
    }
    Ok(new)
}

/// The numbers in a student's row.
pub(super) fn shown(row: &Row, work: Option<String>) -> WrittenRow {
    let has_score = !row.marks.is_unmarked();
    let topics = row.topics.iter().map(|topic| {
        let value =
            (has_score || row.edits.topics.contains_key(&topic.name)).then_some(topic.score);
        (topic.name.clone(), Cell { value, most: topic.max_score })
    });
    let mark = (MARK.into(), Cell { value: row.mark, most: row.marks.max_score });
    WrittenRow {
        automatic: has_score.then_some(row.marks.score),
        cells: topics.chain([mark]).collect(),
        work,
    }
}

/// Brings the record's table up to date, and gives its bytes. `rows` are in the order of names.
pub(super) fn write(record: &mut Record, topics: &[String], rows: &[(&String, &Row)]) -> Vec<u8> {
    let owners = owners(&record.table, &record.students).unwrap_or_default();
    let (sheet, comma) = (&mut record.table, record.has_decimal_commas);
    sheet.separator = if sheet.headings.is_empty() { b',' } else { sheet.separator };
    let headings =
        ["name", "id", "late", MARK, "status"].into_iter().chain(topics.iter().map(String::as_str));
    let headings: Vec<&str> =
        headings.chain(["first mistake", "comment", AUTOMATIC, "flags", "key"]).collect();
    for heading in &headings {
        sheet.headings.extend(column(sheet, heading).is_none().then(|| heading.to_string()));
    }

    sheet.rows.iter_mut().for_each(|row| row.resize(sheet.headings.len(), String::new()));
    // A student who is gone from the record takes their row with them.
    let is_gone = |row: &[String]| cell(sheet, row, "status") == Some(Standing::NotHandedIn.word());
    let old = owners.into_iter().zip(sheet.rows.clone());
    let mut table: Vec<_> = old.filter(|(key, row)| key.is_some() || !is_gone(row)).collect();
    // A new student goes after the one whose name comes before theirs.
    let mut place = table.iter().position(|(key, _)| key.is_some()).unwrap_or_default();
    for &(key, row) in rows {
        let found = table.iter().position(|(other, _)| other.as_ref() == Some(key));
        place = found.unwrap_or(place);
        if found.is_none() {
            table.insert(place, (Some(key.clone()), vec![String::new(); sheet.headings.len()]));
        }
        for heading in &headings {
            table[place].1[column(sheet, heading).unwrap_or_default()] =
                text_of(heading, key, row, comma);
        }
        place += 1;
    }
    sheet.rows = table.into_iter().map(|(_, row)| row).collect();
    [BYTE_ORDER_MARK.as_bytes(), &sheet.bytes()].concat()
}

fn text_of(heading: &str, key: &str, row: &Row, has_decimal_commas: bool) -> String {
    let number = |value: Option<f64>| {
        value.map_or(String::new(), |it| {
            it.to_string().replace('.', if has_decimal_commas { "," } else { "." })
        })
    };
    match heading {
        "name" => as_text(&row.marks.name),
        "id" => as_text(row.marks.id.as_deref().unwrap_or_default()),
        "late" => if row.marks.late { "yes" } else { "no" }.into(),
        "status" => row.status.word().into(),
        "first mistake" => as_text(&first_remark(row)),
        "comment" => row.edits.comment.clone(),
        "flags" => as_text(&Vec::from_iter(row.flags.iter().map(ToString::to_string)).join("; ")),
        "key" => key.into(),
        AUTOMATIC => number(shown(row, None).automatic),
        _ => number(shown(row, None).cells.get(heading).and_then(|cell| cell.value)),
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
