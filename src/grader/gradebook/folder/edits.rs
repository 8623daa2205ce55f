//! Reading the teacher's edits from `marks.csv`. Each row names its revision, and an edit is a cell
//! that differs from what we wrote in that revision.

use std::collections::HashSet;

use super::cells;
use super::columns::{
    AUTOMATIC, Columns, EXCUSED, ID, KEY, LATE, LONGEST_QUOTE, MARK, NAME, REVISION, STATUS,
};
use super::history::{History, Layout, Revision, Time};
use super::owners::Directory;
use super::record::{Record, Student, key_of};
use super::row_reader::RowReader;
use crate::grader::gradebook::names::name;
use crate::grader::gradebook::policy::Policy;
use crate::grader::gradebook::sheet::{self, Sheet, bare_id};
use crate::grader::gradebook::words::LONGEST_NAME;
use crate::grader::marks::Standing;
use crate::support::text::words::Parsed;
use crate::support::text::{Keyword, excerpt, listing, quoted};

/// Adds the teacher's changes in `sheet` to the record.
pub(super) fn take(record: &mut Record, sheet: Sheet, policy: &Policy) -> Parsed<()> {
    let directory = Directory::new(&record.students);
    directory.check(&sheet)?;
    let columns = Columns::of(&sheet);
    let owners = directory.owners(&sheet);
    let is_added = |row: &[String]| {
        [KEY, REVISION].into_iter().all(|heading| columns.cell(row, heading) == Some(""))
    };
    let mut notes = lost_rows(&record.table, &sheet, &directory);
    let written = sheet.rows.iter().zip(&owners).filter(|(row, _)| !is_added(row));
    let revisions = Vec::from_iter(written.filter_map(|(row, key)| {
        let history = &record.students[key.as_ref()?].history;
        revision_of(history, columns.cell(row, REVISION), record.written_at).ok()?
    }));
    // This copy of the table was written at this time, or later.
    let copied_at = revisions.iter().map(|it| it.time).max().unwrap_or(record.written_at);
    // A row that the teacher adds is on the scale of the rows around it.
    let around = revisions.first().map(|it| record.layouts[it.cells.layout].clone());
    let around = around.unwrap_or_else(|| Layout::of(policy, Vec::new()));
    let has_decimal_commas =
        has_decimal_commas(&sheet, &columns, &around, record.has_decimal_commas);

    let mut missing = Vec::new();
    let (mut read, mut added) = (Vec::new(), Vec::<(String, Student)>::new());
    for (index, (row, owner)) in sheet.rows.iter().zip(owners).enumerate() {
        let (number, cell) =
            (sheet.row_number(index), |name| columns.cell(row, name).unwrap_or_default());
        let (key, student) = match owner.or_else(|| directory.successor_of(cell(KEY)).cloned()) {
            Some(key) => (key.clone(), &record.students[&key]),
            None if !is_about_somebody(cell) => continue,
            None => match added_student(cell, &directory, &added) {
                Ok(new) => {
                    added.push(new);
                    (added[added.len() - 1].0.clone(), &added[added.len() - 1].1)
                }
                Err(reason) => {
                    let name = quoted(if cell(NAME).is_empty() { cell(ID) } else { cell(NAME) });
                    notes.push(format!(
                        "Row {number} of marks.csv ({name}) is not uploaded: {reason}."
                    ));
                    continue;
                }
            },
        };
        let in_row = |fault| format!("row {number} ({}): {fault}", student.name);
        let revision =
            revision_of(&student.history, columns.cell(row, REVISION), record.written_at);
        // If the student got their row after this copy was made, its teacher never saw that row.
        let is_unseen = is_added(row) && student.history.latest(copied_at).is_none();
        let revision = revision.map_err(in_row)?.filter(|_| !is_unseen);
        let layout = revision.map_or(&around, |it| &record.layouts[it.cells.layout]);
        let reader = RowReader {
            row,
            columns: &columns,
            student,
            revision,
            layout,
            policy,
            has_decimal_commas,
        };
        let edits = reader.edits(record.time + 1).map_err(in_row)?;
        notes.extend(reader.notes(&edits));
        missing.extend(reader.missing_edits().into_iter().map(|edit| {
            format!(
                "{} under `{}` for {}",
                edit.entry.quoted(),
                edit.column,
                name(student.known_as())
            )
        }));
        read.push((key, edits));
    }
    if !missing.is_empty() {
        notes.push(format!(
            "This was an older copy of marks.csv, and it lacks some earlier edits. They still count. To take one back, change it in the new marks.csv: {}.",
            listing(missing, "and")
        ));
    }
    let with_rows: HashSet<&String> = read.iter().map(|(key, _)| key).collect();
    let deleted = record
        .students
        .iter()
        .filter(|(key, it)| it.is_added && !it.has_left && !with_rows.contains(key));
    notes.extend(deleted.map(|(_, student)| {
        let name = name(student.known_as());
        format!("The row that you added for {name} is put back. To remove it, empty its `mark` and `late`.")
    }));

    record.students.extend(added);
    for (key, edits) in read {
        record.students.entry(key).and_modify(|student| student.history.edits.extend(edits));
    }
    record.unsaid.extend(notes);
    (record.table, record.has_decimal_commas) = (sheet, has_decimal_commas);
    record.time += 1;
    Ok(())
}

/// Finds the revision with this `id`. A row with no id is of the latest revision, if there is one.
fn revision_of<'a>(
    history: &'a History,
    id: Option<&str>,
    written_at: Time,
) -> Parsed<Option<&'a Revision>> {
    let Some(id) = id.filter(|id| !id.is_empty()) else { return Ok(history.latest(written_at)) };
    let found = history.revisions.iter().rfind(|it| it.id.eq_ignore_ascii_case(id));
    found.map(Some).ok_or_else(|| {
        if id.contains([';', ',', '\t']) {
            return format!(
                "its revision is {}, so the row was probably opened as one cell; open the file with the right separator, and type this row's edits again",
                quoted(id)
            );
        }
        format!(
            "this folder never wrote the revision {} for this student, so the cell was changed, or the table is from another marks folder; put it back, or empty it to compare the row with the latest one",
            quoted(id)
        )
    })
}

/// Whether the teacher's spreadsheet uses decimal commas, so that the file is written back in the same way.
fn has_decimal_commas(sheet: &Sheet, columns: &Columns, layout: &Layout, had_them: bool) -> bool {
    let names = layout.topics.iter().map(|(name, _)| name.as_str()).chain([MARK, AUTOMATIC]);
    let places = Vec::from_iter(names.filter_map(|name| columns.place(name)));
    let cells = || sheet.rows.iter().flat_map(|row| places.iter().map(|&place| row[place].trim()));
    let is_decimal =
        |cell: &str| sheet::number(cell).is_some() && cells::in_thousands(cell).is_none();
    let has = |sign: char| cells().any(|cell| cell.contains(sign) && is_decimal(cell));
    has(',') || (!has('.') && (had_them || sheet.separator == b';'))
}

/// A note for each row of the teacher's own, such as a total, that was in the `old` table and is not in the `new`.
fn lost_rows(old: &Sheet, new: &Sheet, directory: &Directory) -> Vec<String> {
    let own_rows = |sheet: &'_ Sheet| -> Vec<Vec<String>> {
        let rows =
            sheet.rows.iter().zip(directory.owners(sheet)).filter(|(_, owner)| owner.is_none());
        let filled = |(row, _): (&Vec<String>, _)| {
            row.iter().filter(|it| !it.trim().is_empty()).cloned().collect()
        };
        rows.map(filled).filter(|cells: &Vec<String>| !cells.is_empty()).collect()
    };
    let kept: HashSet<&str> = new.rows.iter().flatten().map(|cell| cell.trim()).collect();
    let lost = own_rows(old).into_iter().filter(|cells| !kept.contains(cells[0].trim()));
    lost.map(|cells| {
        format!(
            "A row that you added is no longer in marks.csv: `{}`.",
            excerpt(&cells.join(", "), LONGEST_QUOTE)
        )
    })
    .collect()
}

/// Whether a row that matches no student is still about a person: it has a mark, a name or an id.
/// `cell` gives the row's cell under a heading.
fn is_about_somebody<'a>(cell: impl Fn(&'static str) -> &'a str) -> bool {
    let has = |heading| !cell(heading).is_empty();
    has(MARK) || ((has(NAME) || has(ID)) && cell(STATUS) != Standing::NotHandedIn.word())
}

/// The key and the student of a row that the teacher added, or why the row cannot be uploaded.
fn added_student<'a>(
    cell: impl Fn(&'static str) -> &'a str,
    directory: &Directory,
    others: &[(String, Student)],
) -> Parsed<(String, Student)> {
    let [name, id] = [NAME, ID].map(|it| excerpt(cell(it).trim_start_matches('\''), LONGEST_NAME));
    let has_a_mark =
        sheet::number(cell(MARK)).is_some() || cell(MARK).eq_ignore_ascii_case(EXCUSED);
    if id.is_empty() || (!has_a_mark && cell(LATE).is_empty()) {
        return Err(
            "a row that you add needs an id, and a mark or an extension under `late`".into()
        );
    } else if !cell(REVISION).is_empty() {
        return Err("it has another row's `revision`; empty that cell".into());
    }
    let twin = others.iter().find(|(_, it)| it.id.as_deref().map(bare_id) == Some(bare_id(&id)));
    if let Some(other) = directory.name_with_id(&id).or(twin.map(|(_, it)| &*it.name)) {
        return Err(format!("its id is that of {other}, so type in their row"));
    }
    let name = if name.is_empty() { id.clone() } else { name };
    Ok((
        key_of(&name, Some(&id)),
        Student { name, id: Some(id), is_absent: true, is_added: true, ..Student::default() },
    ))
}
