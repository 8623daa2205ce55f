//! Writing `marks.csv`, without losing the order of its rows and columns, or the teacher's own.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::columns::{self, *};
use super::history::{Entry, History, Layout, Work, WrittenCells, digest};
use super::owners::{Directory, plain};
use super::record::Record;
use crate::grader::gradebook::csv::as_text;
use crate::grader::gradebook::policy::Policy;
use crate::grader::gradebook::row::Row;
use crate::grader::marks::Standing;
use crate::support::text::Keyword;
use crate::support::text::words::folded;

/// Excel needs this to read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One student's new row.
pub(super) struct NewRow<'a> {
    pub(super) key: &'a String,
    pub(super) row: &'a Row,
    pub(super) work: Work,
}

/// Puts `new_rows`, which are sorted by name, into the record's table. Each row that has changed
/// becomes a new revision. Returns the bytes of `marks.csv`.
pub(super) fn write(record: &mut Record, policy: &Policy, new_rows: &[NewRow]) -> Vec<u8> {
    let old_rows = take_rows(record);
    let (old_rows, layout) = set_columns(record, policy, old_rows);
    let (columns, layout_index) = (Columns::of(&record.table), record.layout_index(&layout));
    record.time += 1;

    let by_key: HashMap<&String, &NewRow> = new_rows.iter().map(|it| (it.key, it)).collect();
    for (key, mut cells) in with_new_students(old_rows, new_rows) {
        cells.resize(columns.names.len(), String::new());
        // A student who has no result yet keeps the row that they have.
        let new = key.and_then(|key| Some((*by_key.get(&key)?, record.students.get_mut(&key)?)));
        if let Some((new, student)) = new {
            let mut texts = texts(new, &student.history, &layout);
            let written = WrittenCells::new(new.work, layout_index, &layout, |name| &texts[name]);
            texts.insert(REVISION, student.history.write(new.key, written, record.time));
            for (name, text) in texts {
                let is_a_number = SHORT.contains(&name) || policy.part(name).is_some();
                let has_comma = is_a_number && record.has_decimal_commas;
                cells[columns.place(name).expect("every column was added")] =
                    if has_comma { text.replace('.', ",") } else { text };
            }
        }
        record.table.rows.push(cells);
    }
    [BYTE_ORDER_MARK.as_bytes(), &record.table.bytes()].concat()
}

/// A row's cells, and the key of its student.
type OwnedRow = (Option<String>, Vec<String>);

/// Takes the rows out of the table, and drops those of students who have left or have another row now.
fn take_rows(record: &mut Record) -> Vec<OwnedRow> {
    let (directory, columns) = (Directory::new(&record.students), Columns::of(&record.table));
    let owners = directory.owners(&record.table);
    let mut rows = Vec::from_iter(owners.into_iter().zip(std::mem::take(&mut record.table.rows)));
    rows.retain(|(owner, cells)| match owner {
        Some(key) => !record.students[key].has_left,
        None => columns.cell(cells, KEY).and_then(|key| directory.successor_of(key)).is_none(),
    });
    rows
}

/// Adds the columns that the table lacks, and removes those of topics that are gone. The record keeps
/// what was typed in those.
fn set_columns(
    record: &mut Record,
    policy: &Policy,
    mut rows: Vec<OwnedRow>,
) -> (Vec<OwnedRow>, Layout) {
    let filled = record.students.values().flat_map(|it| it.history.filled().into_values());
    let with_text = filled.filter(|edit| matches!(edit.entry, Entry::Text(_)));
    let mut with_text = Vec::from_iter(HashSet::<&str>::from_iter(with_text.map(|it| &*it.column)));
    with_text.sort_unstable();
    let topics = || policy.parts.iter().map(|part| part.name.as_str());
    let in_use = Vec::from_iter(
        columns::FIRST.into_iter().chain(topics()).chain(columns::LAST).chain(with_text),
    );
    let former = record.layouts.iter().flat_map(|it| &it.topics).map(|(name, _)| folded(name));
    let gone = Vec::from_iter(former.filter(|name| !in_use.iter().any(|it| folded(it) == *name)));

    let sheet = &mut record.table;
    while let Some(place) = sheet.headings.iter().position(|it| gone.contains(&folded(it))) {
        sheet.headings.remove(place);
        rows.iter_mut().for_each(|(_, cells)| drop(cells.remove(place)));
    }
    sheet.separator = if sheet.headings.is_empty() { b',' } else { sheet.separator };
    for name in in_use {
        if Columns::of(sheet).place(name).is_none() {
            sheet.headings.push(name.into());
        }
    }
    (rows, Layout::of(policy, Columns::of(sheet).others(topics())))
}

/// The text of each cell of a student's row, by the name of its column.
fn texts<'a>(new: &NewRow, history: &History, layout: &'a Layout) -> BTreeMap<&'a str, String> {
    let (row, filled) = (new.row, history.filled());
    let number = |value: Option<f64>| value.map_or(String::new(), |it| it.to_string());
    // With no work yet, the cell is empty. So typing `no` there gives an extension in advance.
    let is_late =
        if row.marks.status == Standing::NotHandedIn { row.edits.late } else { row.is_late };
    let ours = [
        (NAME, as_text(&row.marks.name)),
        (ID, as_text(row.marks.id.as_deref().unwrap_or_default())),
        (LATE, is_late.map_or("", yes_or_no).into()),
        (MARK, if row.edits.is_excused { EXCUSED.into() } else { number(row.mark) }),
        (STATUS, row.status.word().into()),
        (FIRST_MISTAKE, as_text(&first_remark(row))),
        (COMMENT, row.edits.comment.clone()),
        (AUTOMATIC, number((!row.is_unmarked()).then_some(row.automatic.score))),
        (FLAGS, as_text(&Vec::from_iter(row.flags.iter().map(ToString::to_string)).join("; "))),
        (KEY, new.key.clone()),
    ];
    let topics =
        layout.topics.iter().zip(&row.topics).map(|((name, _), it)| (&**name, number(it.score)));
    let typed = |name: &str| {
        let edits = filled.values().filter(|edit| folded(&edit.column) == folded(name));
        edits.max_by_key(|edit| edit.time).map(|edit| edit.entry.text()).unwrap_or_default()
    };
    ours.into_iter()
        .chain(topics)
        .chain(layout.own.iter().map(|name| (&**name, typed(name))))
        .collect()
}

impl WrittenCells {
    /// `text` gives the row's cell in each column. `index` is the index of `layout` in the record.
    pub(super) fn new<'a>(
        work: Work,
        index: usize,
        layout: &Layout,
        text: impl Fn(&str) -> &'a str,
    ) -> Self {
        let short = SHORT.into_iter().chain(layout.topics.iter().map(|(name, _)| name.as_str()));
        let of_ours =
            |name| if name == COMMENT { digest(text(name)) } else { digest(&plain(text(name))) };
        let long =
            TEXTS.into_iter().map(of_ours).chain(layout.own.iter().map(|it| digest(text(it))));
        Self {
            work,
            layout: index,
            short: Vec::from_iter(short.map(&text)).join(","),
            long: long.collect(),
        }
    }
}

/// Gives each new student an empty row, after the student whose name comes before theirs.
fn with_new_students(old: Vec<OwnedRow>, new_rows: &[NewRow]) -> Vec<OwnedRow> {
    let places: HashMap<&String, usize> =
        old.iter().enumerate().filter_map(|(at, it)| Some((it.0.as_ref()?, at))).collect();
    let mut next_place = places.values().min().copied().unwrap_or_default();
    let mut new_before = BTreeMap::<usize, Vec<OwnedRow>>::new();
    for &NewRow { key, .. } in new_rows {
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

/// One line on why the automatic mark is what it is.
fn first_remark(Row { marks, status, .. }: &Row) -> String {
    let reason = marks.findings.first().map(|it| it.for_teacher().unwrap_or(it.summary.clone()));
    match (marks.status, reason) {
        (Standing::Marked, Some(reason)) => reason,
        (Standing::Marked, None) if !marks.note.is_empty() => {
            format!("None. Note: {}", marks.first_error)
        }
        (Standing::NeedsALook, _) if *status == Standing::Marked => {
            format!("You gave the mark. It needed a look: {}", marks.first_error)
        }
        _ => marks.first_error.clone(),
    }
}
