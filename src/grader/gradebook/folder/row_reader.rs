//! Finding the edits in one row of `marks.csv`.

use std::collections::BTreeMap;

use super::cells::{self, NumberCell};
use super::columns::{
    AUTOMATIC, COMMENT, Columns, ID, KEY, LATE, LONGEST_QUOTE, MARK, SHORT, TEXTS,
};
use super::history::{Edit, Entry, Layout, Revision, Time, WrittenCells, digest};
use super::owners::plain;
use super::record::Student;
use crate::grader::gradebook::names::name;
use crate::grader::gradebook::policy::Policy;
use crate::grader::gradebook::sheet;
use crate::grader::marks::hundredths;
use crate::support::text::excerpt;
use crate::support::text::words::{Parsed, folded};

/// Two maximums that differ by no more than this were only rounded differently.
const SAME_MAXIMUM: f64 = 0.011;

/// Compares one row with the revision that it names.
pub(super) struct RowReader<'a> {
    pub(super) row: &'a [String],
    pub(super) columns: &'a Columns,
    pub(super) student: &'a Student,
    /// `None` for a row that we never wrote.
    pub(super) revision: Option<&'a Revision>,
    pub(super) layout: &'a Layout,
    pub(super) policy: &'a Policy,
    pub(super) has_decimal_commas: bool,
}

impl RowReader<'_> {
    /// The edits in this row that the record does not have yet.
    pub(super) fn edits(&self, time: Time) -> Parsed<Vec<Edit>> {
        let (revision, work) =
            self.revision.map_or(Default::default(), |it| (it.id.clone(), it.cells.work));
        // In a row that the teacher added, an empty cell was never filled in, and so undoes nothing.
        let is_added = self.columns.cell(self.row, KEY) == Some("");
        let mut edits = Vec::new();
        for (column, entry) in self.changes()? {
            let is_known = self.read_before(&column) == Some(&entry);
            let undoes_nothing = is_added && entry == Entry::Empty;
            if !is_known && !undoes_nothing {
                edits.push(Edit { column, entry, revision: revision.clone(), work, time });
            }
        }
        Ok(edits)
    }

    /// The edits in use that were read from this same revision, and that this row does not have.
    /// The row may be from another marker's copy, or the teacher may have taken an edit back.
    pub(super) fn missing_edits(&self) -> Vec<&Edit> {
        let (Some(revision), Ok(changes)) = (self.revision, self.changes()) else {
            return Vec::new();
        };
        let edits = &self.student.history.edits;
        let last = BTreeMap::from_iter(edits.iter().map(|edit| (&edit.column, edit)));
        let is_missing = |edit: &&Edit| {
            let Some(text) = self.columns.cell(self.row, &edit.column) else { return false };
            let is_there = matches!(edit.entry, Entry::Number { value, .. } if sheet::number(text) == Some(value));
            !is_there && changes.iter().all(|(column, _)| *column != edit.column)
        };
        last.into_values().filter(|edit| edit.revision == revision.id).filter(is_missing).collect()
    }

    /// Each cell that is the teacher's to change, and that differs from the revision.
    fn changes(&self) -> Parsed<Vec<(String, Entry)>> {
        let mut changes = Vec::new();
        let mut add = |column: &str, change: Parsed<Option<Entry>>| {
            let change = change.map_err(|fault| format!("{column}: {fault}"))?;
            changes.extend(change.map(|entry| (column.to_owned(), entry)));
            Parsed::Ok(())
        };
        let cell = |name: &str| self.columns.cell(self.row, name);
        let [mark, late, _] = std::array::from_fn::<_, { SHORT.len() }, _>(|it| self.short(it));
        add(MARK, self.number(MARK, mark, self.layout.most, None))?;
        add(LATE, cell(LATE).map_or(Ok(None), |text| cells::late_change(text, late)))?;
        add(
            COMMENT,
            Ok(cell(COMMENT).and_then(|text| {
                self.text_change(text, TEXTS.iter().position(|&it| it == COMMENT))
            })),
        )?;
        for (index, (topic, most)) in self.layout.topics.iter().enumerate() {
            let new_most = self.most_now(topic).filter(|new| (new - most).abs() > SAME_MAXIMUM);
            add(topic, self.number(topic, self.short(SHORT.len() + index), *most, new_most))?;
        }
        let mut own = self.columns.others(self.layout.topics.iter().map(|(name, _)| name.as_str()));
        own.extend(self.layout.own.iter().filter(|name| cell(name).is_none()).cloned());
        for column in own {
            let place = self.layout.own.iter().position(|it| folded(it) == folded(&column));
            let topic = self.policy.parts.iter().find(|part| folded(&part.name) == folded(&column));
            let text = cell(&column).unwrap_or_default();
            let change = self.text_change(text, place.map(|place| TEXTS.len() + place));
            let column = place.map_or(&column, |place| &self.layout.own[place]);
            match topic {
                // One of the teacher's own columns has become a topic.
                Some(topic) if change.is_some() || self.holds_text(column) => {
                    let most = self.most_now(&topic.name).unwrap_or_default();
                    add(&topic.name, self.number(&topic.name, "", most, None))?;
                }
                _ => add(column, Ok(change))?,
            }
        }
        Ok(changes)
    }

    fn number(
        &self,
        column: &str,
        written: &str,
        most: f64,
        new_most: Option<f64>,
    ) -> Parsed<Option<Entry>> {
        let Some(text) = self.columns.cell(self.row, column) else { return Ok(None) };
        // A number that was read before keeps the maximum that it had then.
        if let Some(&Entry::Number { value, .. }) = self.read_before(column)
            && sheet::number(text) == Some(value)
        {
            return Ok(None);
        }
        let cell =
            NumberCell { written, most, new_most, has_decimal_commas: self.has_decimal_commas };
        Ok(cell.change(text, column == MARK)?.map(|entry| match entry {
            // Only an automatic number can have been rounded.
            Entry::Number { value, most, .. } if self.was_typed(column) => {
                Entry::Number { value, most, rounded_from: None }
            }
            other => other,
        }))
    }

    /// `index` is the place of the cell's digest in the revision, if the revision had this column.
    fn text_change(&self, text: &str, index: Option<usize>) -> Option<Entry> {
        let entry = if text.is_empty() { Entry::Empty } else { Entry::Text(text.into()) };
        (digest(text) != index.map_or(0, |index| self.long(index))).then_some(entry)
    }

    /// What a topic is worth today, on the scale of this row. `None` if it is no longer a topic.
    fn most_now(&self, topic: &str) -> Option<f64> {
        let worth = self.policy.worth(self.policy.part(topic)?);
        Some(hundredths(worth * self.layout.most / self.policy.most))
    }

    /// What this column held when this revision was last read, if the teacher had changed it.
    fn read_before(&self, column: &str) -> Option<&Entry> {
        let revision = self.revision.map_or("", |revision| &revision.id);
        let mut edits = self.student.history.edits.iter();
        edits.rfind(|it| it.column == column && it.revision == revision).map(|it| &it.entry)
    }

    fn cells(&self) -> Option<&WrittenCells> {
        self.revision.map(|revision| &revision.cells)
    }

    fn short(&self, index: usize) -> &str {
        self.cells().map_or("", |it| it.short(index))
    }

    fn long(&self, index: usize) -> u32 {
        self.cells().and_then(|it| it.long.get(index).copied()).unwrap_or_default()
    }

    /// Whether the revision showed something that the teacher had typed in this column.
    fn was_typed(&self, column: &str) -> bool {
        let time = self.revision.map_or(0, |revision| revision.time);
        let mut edits = self.student.history.edits.iter();
        edits
            .rfind(|it| it.column == column && it.time <= time)
            .is_some_and(|it| it.entry != Entry::Empty)
    }

    fn holds_text(&self, column: &str) -> bool {
        self.student
            .history
            .filled()
            .get(column)
            .is_some_and(|it| matches!(it.entry, Entry::Text(_)))
    }

    /// What the teacher should be told about this row, whose new edits are `edits`.
    pub(super) fn notes(&self, edits: &[Edit]) -> Vec<String> {
        let (who, before) = (name(self.student.known_as()), self.student.history.filled());
        let shown = |text: &str| format!("`{}`", excerpt(text, LONGEST_QUOTE));
        let unused = self.unused_changes().into_iter();
        let mut notes = Vec::from_iter(unused.map(|(column, text)| {
            format!("Not used: {}, typed under `{column}` for {who}.", shown(text))
        }));
        let has_a_mark =
            match edits.iter().find(|it| it.column == MARK).or(before.get(MARK).copied()) {
                Some(edit) => {
                    matches!(edit.entry, Entry::Number { rounded_from: None, .. })
                        && Some(edit.work) == self.cells().map(|it| it.work)
                }
                None => false,
            };
        for Edit { column, entry, .. } in edits {
            // Another copy changed this cell after this revision was written.
            let is_unseen = |other: &&&Edit| self.revision.is_none_or(|it| other.time > it.time);
            let other = before.get(column.as_str()).filter(is_unseen).map(|it| it.entry.text());
            if let Some(other) = other.filter(|other| *other != entry.text()) {
                let used = entry.quoted();
                notes.push(format!(
                    "Two copies of marks.csv changed `{column}` for {who}. The later one, {used}, is used, and not {}.",
                    shown(&other)
                ));
            }
            match entry {
                // This may not affect a mark until a later run, and by then nothing would explain it.
                Entry::Late(is_late) => notes.push(format!(
                    "As marks.csv says, {who} now counts as {}.",
                    if *is_late { "late" } else { "on time" }
                )),
                Entry::Number { .. } if has_a_mark && column != MARK => notes.push(format!(
                    "The topics that you typed for {who} count only when you empty their `mark`."
                )),
                _ => {}
            }
        }
        notes
    }

    /// The changes in the columns that only the grader fills in: each heading, with its text.
    fn unused_changes(&self) -> Vec<(&'static str, &str)> {
        let automatic = self.cells().and_then(WrittenCells::automatic);
        let is_as_written =
            |column: &str, text: &str| match TEXTS.iter().position(|&it| it == column) {
                Some(index) => digest(&plain(text)) == self.long(index),
                None if column == ID => {
                    self.student.id.as_ref().is_some_and(|id| cells::is_the_id(text, id))
                }
                None => [sheet::number(text), cells::in_thousands(text)].into_iter().any(|typed| {
                    typed.zip(automatic).is_some_and(|(a, b)| cells::is_rounded(a, b))
                }),
            };
        let ours = TEXTS.into_iter().filter(|&it| it != COMMENT).chain([ID, AUTOMATIC]);
        let typed = ours.filter_map(|column| Some((column, self.columns.cell(self.row, column)?)));
        let is_our_row = self.revision.is_some() && self.columns.cell(self.row, KEY) != Some("");
        typed
            .filter(|(column, text)| is_our_row && !text.is_empty() && !is_as_written(column, text))
            .collect()
    }
}
