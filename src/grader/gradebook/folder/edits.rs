//! Reading the teacher's edits from `marks.csv`. A cell is an edit if it differs from what we wrote there.

use std::collections::HashMap;

use super::owners::{Directory, plain};
use super::record::{Cell, Record, Student, WrittenRow, key_of};
use super::table::{
    self, AUTOMATIC, COMMENT, EXCUSED, FIRST_MISTAKE, FLAGS, ID, KEY, LATE, MARK, NAME, STATUS,
};
use crate::grader::gradebook::row::Row;
use crate::grader::gradebook::sheet::{self, Sheet, bare_id};
use crate::grader::gradebook::words::LONGEST_NAME;
use crate::grader::marks::{Standing, hundredths};
use crate::support::text::words::{self, Parsed, folded};
use crate::support::text::{Keyword, excerpt, quoted};

/// Numbers this close are equal. A spreadsheet may save 14.48 as 14.4800000001.
const SAME: f64 = 1e-6;

/// One row of the table, whose cells are found by their headings.
#[derive(Clone, Copy)]
struct TypedRow<'a> {
    cells: &'a [String],
    /// The index of each column. The key is the heading after `folded` has normalised its case and
    /// spaces.
    columns: &'a HashMap<String, usize>,
}

impl<'a> TypedRow<'a> {
    fn get(self, heading: &str) -> Option<&'a str> {
        Some(self.cells[*self.columns.get(&folded(heading))?].trim())
    }

    fn number(self, heading: &str) -> Option<f64> {
        sheet::number(self.get(heading)?)
    }
}

/// Copies the teacher's changes from `sheet` into the record. `blank` is a row with no marks.
pub(super) fn take(record: &mut Record, sheet: Sheet, blank: &Row) -> Parsed<()> {
    let directory = Directory::new(&record.students);
    directory.check(&sheet)?;
    let columns =
        sheet.headings.iter().enumerate().rev().map(|(at, it)| (folded(it), at)).collect();
    let rows = Vec::from_iter(sheet.rows.iter().map(|cells| TypedRow { cells, columns: &columns }));
    let (owners, blank) = (directory.owners(&sheet), table::written_row(blank, None));
    let known = rows
        .iter()
        .zip(&owners)
        .filter_map(|(row, key)| Some((*row, &record.students[key.as_ref()?])));
    let blank = on_scale(&blank, scale_of(known).unwrap_or(blank.cells[MARK].most));

    let (mut edited, mut notes) = (HashMap::new(), Vec::new());
    for (index, (&row, owner)) in rows.iter().zip(owners).enumerate() {
        let number = sheet.row_number(index);
        let (key, mut student) = match owner {
            Some(key) => (key.clone(), record.students[&key].clone()),
            None if !is_about_somebody(row) => continue,
            None if row.get(KEY).is_some_and(|key| directory.is_former_key(key)) => continue,
            None => match added_student(row, &directory, &edited) {
                Ok(added) => added,
                Err(reason) => {
                    let name = quoted(row.get(NAME).unwrap_or_default());
                    notes.push(format!(
                        "Row {number} of marks.csv ({name}) is not uploaded: {reason}."
                    ));
                    continue;
                }
            },
        };
        let before = student.edits.clone();
        let unused = take_row(&mut student, row, &blank)
            .map_err(|fault| format!("row {number} ({}): {fault}", student.name))?;
        notes.extend(unused.into_iter().map(|(heading, text)| {
            format!(
                "Not used: `{}`, typed under `{heading}` for {}.",
                excerpt(text, 200),
                student.name
            )
        }));
        // Report a change to `late` now. It may not affect a mark until a later run, and by then
        // nothing would explain the change.
        if let Some(is_late) = student.edits.late.filter(|&it| Some(it) != before.late) {
            let when = if is_late { "late" } else { "on time" };
            notes.push(format!("As marks.csv says, {} now counts as {when}.", student.name));
        }
        if student.edits.mark.is_some() && student.edits.topics != before.topics {
            notes.push(format!(
                "The topics that you typed for {} count only when you empty their `mark`.",
                student.name
            ));
        }
        edited.insert(key, student);
    }
    for (_, student) in
        record.students.iter().filter(|(key, it)| it.is_added && !edited.contains_key(*key))
    {
        notes.push(format!(
            "The row that you added for {} is put back. To remove it, empty its `mark`.",
            student.name
        ));
    }
    // Detect whether the teacher's spreadsheet uses decimal commas, so that the file is written
    // back in the same number format.
    let numbers = || rows.iter().flat_map(|row| blank.cells.keys().filter_map(|it| row.get(it)));
    let has = |sign: char| numbers().any(|it| it.contains(sign) && sheet::number(it).is_some());
    record.has_decimal_commas =
        has(',') || (!has('.') && (record.has_decimal_commas || sheet.separator == b';'));
    record.students.extend(edited);
    record.unsaid.extend(notes);
    record.table = sheet;
    Ok(())
}

/// Finds the scale (the highest mark) that this copy of the table was written with. A spreadsheet
/// that was left open may have saved a copy with an old scale. The scale chosen is the one whose
/// written rows have the most numbers in common with this copy.
fn scale_of<'a>(rows: impl Iterator<Item = (TypedRow<'a>, &'a Student)> + Clone) -> Option<f64> {
    let written = rows.clone().flat_map(|(_, student)| student.shown.iter().rev().enumerate());
    let mut scales = Vec::from_iter(written.map(|(age, it)| (age, it.cells[MARK].most)));
    // The latest scale comes last, so it wins a tie.
    scales.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));
    scales.dedup();
    let votes = |&scale: &f64| -> usize {
        let best = |(row, student): (TypedRow, &Student)| {
            let on_scale = student.shown.iter().filter(|it| it.cells[MARK].most == scale);
            on_scale.map(|written| numbers_in_common(row, written)).max().unwrap_or(0)
        };
        rows.clone().map(best).sum()
    };
    let mut scales = scales.into_iter().map(|(_, scale)| scale).peekable();
    let first = *scales.peek()?;
    if scales.clone().all(|scale| scale == first) { Some(first) } else { scales.max_by_key(votes) }
}

/// Counts the numbers in `row` that match `written`, allowing for rounding. Zeros are not counted,
/// because a zero is the same on every scale.
fn numbers_in_common(row: TypedRow, written: &WrittenRow) -> usize {
    let cells = written.cells.iter().map(|(heading, cell)| (heading.as_str(), cell.value));
    let is_same = |(heading, value): &(&str, Option<f64>)| {
        value
            .zip(row.number(heading))
            .is_some_and(|(ours, typed)| ours != 0.0 && is_rounded(typed, ours))
    };
    cells.chain([(AUTOMATIC, written.automatic)]).filter(is_same).count()
}

fn on_scale(row: &WrittenRow, most: f64) -> WrittenRow {
    let (mut row, factor) = (row.clone(), most / row.cells[MARK].most);
    for (heading, cell) in row.cells.iter_mut().filter(|_| factor.is_finite()) {
        cell.most = if heading == MARK { most } else { hundredths(cell.most * factor) };
    }
    row
}

/// Whether a row that matches no student is still about a person: it has a mark, a name or an id. A
/// `not handed in` row with no mark does not count, since the grader wrote it for someone who has left.
fn is_about_somebody(row: TypedRow) -> bool {
    let has = |heading| row.get(heading).is_some_and(|it| !it.is_empty());
    has(MARK) || ((has(NAME) || has(ID)) && row.get(STATUS) != Some(Standing::NotHandedIn.word()))
}

/// The student of a row that the teacher added, with their key, or why the row cannot be uploaded.
fn added_student(
    row: TypedRow,
    directory: &Directory,
    others: &HashMap<String, Student>,
) -> Parsed<(String, Student)> {
    let [name, id] = [NAME, ID]
        .map(|it| excerpt(row.get(it).unwrap_or_default().trim_start_matches('\''), LONGEST_NAME));
    if id.is_empty() || row.number(MARK).is_none() {
        return Err("a row that you add needs an id and a mark".into());
    }
    let is_twin =
        |it: &&Student| it.is_added && it.id.as_deref().map(bare_id) == Some(bare_id(&id));
    if let Some(other) =
        directory.name_with_id(&id).or_else(|| others.values().find(is_twin).map(|it| &*it.name))
    {
        return Err(format!("its id is that of {other}, so type the mark in their row"));
    }
    let name = if name.is_empty() { id.clone() } else { name };
    Ok((
        key_of(&name, Some(&id)),
        Student { name, id: Some(id), is_absent: true, is_added: true, ..Student::default() },
    ))
}

/// Copies one row's edits into `student`. Returns the heading and the text of each change that
/// cannot be used.
fn take_row<'a>(
    student: &mut Student,
    row: TypedRow<'a>,
    blank: &WrittenRow,
) -> Parsed<Vec<(&'static str, &'a str)>> {
    if student.shown.is_empty() {
        student.shown.push(WrittenRow { texts: Default::default(), ..blank.clone() });
    }
    let index = origin(student, row, blank.cells[MARK].most);
    let mut written = student.shown[index].clone();
    // The teacher may have had a column of their own, which has since become a topic.
    for (heading, cell) in on_scale(blank, written.cells[MARK].most).cells {
        written.cells.entry(heading).or_insert(Cell { value: None, ..cell });
    }
    for heading in blank.cells.keys() {
        if let Some(text) = row.get(heading) {
            take_number(student, &mut written, heading, text)
                .map_err(|fault| format!("{heading}: {fault}"))?;
        }
    }
    let mut changed = |heading: &str| {
        let text = row.get(heading)?;
        let old = written.texts.insert(heading.into(), text.into()).unwrap_or_default();
        (old.trim() != text).then_some(text)
    };
    if let Some(text) = changed(COMMENT) {
        student.edits.comment = text.into();
    }
    if let Some(text) = changed(LATE) {
        let late = (!text.is_empty()).then(|| words::keyword::<bool>(text)).transpose();
        student.edits.late = late.map_err(|_| {
            format!(
                "{LATE}: {} is not yes or no; type one of them, or empty the cell",
                quoted(text)
            )
        })?;
    }
    let unused = unused_changes(row, &written);
    student.shown[index] = written;
    Ok(unused)
}

/// Finds which version of the student's row the teacher started editing from. Returns the index of
/// the most similar row in `student.shown`.
fn origin(student: &Student, row: TypedRow, scale: f64) -> usize {
    let likeness = |&index: &usize| {
        let written = &student.shown[index];
        let has_automatic =
            row.get(AUTOMATIC).is_some_and(|it| is_same(sheet::number(it), written.automatic));
        let is_as_written = |(heading, cell): (&String, &Cell)| {
            row.get(heading).is_some_and(|it| is_same(sheet::number(it), cell.value))
        };
        // The teacher may change these two back to what an earlier row had, so they show nothing.
        let texts = written
            .texts
            .iter()
            .filter(|(heading, _)| ![COMMENT, LATE].contains(&heading.as_str()))
            .filter(|(heading, text)| row.get(heading) == Some(text.trim()));
        let same_cells =
            written.cells.iter().filter(|&it| is_as_written(it)).count() + texts.count();
        let is_rounded = row
            .number(AUTOMATIC)
            .zip(written.automatic)
            .is_some_and(|(typed, ours)| is_rounded(typed, ours));
        (
            written.cells[MARK].most == scale,
            has_automatic,
            is_rounded,
            if has_automatic { same_cells } else { 0 },
        )
    };
    // If several rows match equally well, `max_by_key` returns the last, which is the newest row.
    (0..student.shown.len()).max_by_key(likeness).unwrap_or_default()
}

/// Parses the cell of the mark or of one topic. If the cell has changed, stores the edit in
/// `student` and the new value in `written`.
fn take_number(
    student: &mut Student,
    written: &mut WrittenRow,
    heading: &str,
    text: &str,
) -> Parsed<()> {
    let (old @ Cell { most, .. }, value) = (written.cells[heading], sheet::number(text));
    let is_excused =
        heading == MARK && [EXCUSED, "excused"].iter().any(|it| text.eq_ignore_ascii_case(it));
    if value.is_none() && !text.is_empty() && !is_excused {
        return Err(format!(
            "{} is not a number; type one from 0 to {most}, or empty the cell",
            quoted(text)
        ));
    } else if is_same(value, old.value) && (heading != MARK || is_excused == written.is_excused) {
        return Ok(());
    } else if value.is_some_and(|it| it < 0.0 || it > most + SAME) {
        return Err(format!("{text} is not from 0 to {most}; change it, or empty the cell"));
    }
    let (share, edits) =
        (value.map(|it| if most > 0.0 { it / most } else { 0.0 }), &mut student.edits);
    let was_typed = match share {
        _ if heading == MARK => {
            (edits.is_excused, written.is_excused) = (is_excused, is_excused);
            std::mem::replace(&mut edits.mark, share)
        }
        Some(share) => edits.topics.insert(heading.into(), share),
        None => edits.topics.remove(heading),
    };
    match value.zip(old.value) {
        Some((typed, ours)) if was_typed.is_none() && is_rounded(typed, ours) => {
            student.rounded.insert(heading.into(), old)
        }
        _ => student.rounded.remove(heading),
    };
    if share.is_some() {
        student.edited_work = written.work.clone();
    }
    written.cells.insert(heading.into(), Cell { value, most });
    Ok(())
}

/// Finds the teacher's changes in the columns that only the grader fills in. Returns the heading
/// and the text of each changed cell.
fn unused_changes<'a>(row: TypedRow<'a>, written: &WrittenRow) -> Vec<(&'static str, &'a str)> {
    let is_as_written = |heading: &str, text: &str| match (heading, written.texts.get(heading)) {
        (AUTOMATIC, _) => sheet::number(text)
            .zip(written.automatic)
            .is_some_and(|(typed, ours)| is_rounded(typed, ours)),
        (ID, Some(id)) => bare_id(id) == bare_id(text) || is_reformatted(text, id),
        (_, Some(ours)) => plain(ours) == plain(text),
        (_, None) => true,
    };
    let typed = [NAME, ID, STATUS, FIRST_MISTAKE, AUTOMATIC, FLAGS]
        .into_iter()
        .filter_map(|it| Some((it, row.get(it)?)));
    typed.filter(|(heading, text)| !text.is_empty() && !is_as_written(heading, text)).collect()
}

/// Whether `typed` is just `id` after a spreadsheet has reformatted it. For example, the id
/// 123456789012 may become `1.23457E+11` or `123,456,789,012`.
fn is_reformatted(typed: &str, id: &str) -> bool {
    /// The relative error that is allowed, since a spreadsheet may round an id to only three digits.
    const ROUNDING: f64 = 0.005;
    let is_near = sheet::number(typed)
        .zip(sheet::number(id))
        .is_some_and(|(a, b)| (a / b - 1.0).abs() < ROUNDING);
    (is_near && typed.contains(['E', 'e'])) || typed.replace([',', '.', ' '], "") == bare_id(id)
}

fn is_same(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() < SAME)
}

/// Whether `typed` equals `ours`, either exactly or rounded to two, one or zero decimal places.
fn is_rounded(typed: f64, ours: f64) -> bool {
    [0.01, 0.1, 1.0].into_iter().any(|step: f64| {
        let is_on_step = (typed - (typed / step).round() * step).abs() < SAME;
        (typed - ours).abs() < SAME || (is_on_step && (typed - ours).abs() <= step / 2.0 + SAME)
    })
}
