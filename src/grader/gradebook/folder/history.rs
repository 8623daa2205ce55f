//! The facts about one student's row of `marks.csv`: each revision that we wrote, and each edit
//! that we read. Facts are only added. What the teacher has decided is worked out from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::columns::{AUTOMATIC, COMMENT, EXCUSED, LATE, LONGEST_QUOTE, MARK, SHORT, yes_or_no};
use crate::grader::gradebook::policy::Policy;
use crate::grader::gradebook::row::{Edits, SetAside};
use crate::grader::marks::hundredths;
use crate::support::fingerprint::fingerprint;
use crate::support::text::excerpt;

/// A count that goes up each time that `marks.csv` is read or written. It puts the facts in order.
pub(super) type Time = u32;

/// The `revision` of an edit that the teacher did not make: it empties a number that has lapsed.
pub(super) const LAPSED: &str = "lapsed";

/// Which version of a student's work is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Work {
    /// 0 while they have handed nothing in. It goes up with each hand-in that has other files.
    pub(super) hand_in: u32,
    /// It goes up each time that the teacher changes their files in `sources/`.
    pub(super) fix: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) revisions: Vec<Revision>,
    pub(super) edits: Vec<Edit>,
    /// What was typed for a person before their row became part of a team's row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unused_edits: Vec<Edit>,
}

/// One version of the row, as we wrote it. A class may have very many, so this is kept small.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Revision {
    /// The text under the heading `revision`.
    pub(super) id: String,
    pub(super) time: Time,
    pub(super) cells: WrittenCells,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct WrittenCells {
    pub(super) work: Work,
    /// The index of the table's columns in `Record::layouts`.
    pub(super) layout: usize,
    /// The cells in `columns::SHORT`, and then of each topic, with commas between them.
    pub(super) short: String,
    /// The [`digest`] of each cell in `columns::TEXTS`, and then of each of the teacher's own columns.
    pub(super) long: Vec<u32>,
}

/// The columns that a table had, apart from those that every table has.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Layout {
    /// The highest mark.
    pub(super) most: f64,
    /// Each topic's name and maximum.
    pub(super) topics: Vec<(String, f64)>,
    /// The headings of the columns that the teacher added.
    pub(super) own: Vec<String>,
}

/// One cell that the teacher changed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Edit {
    pub(super) column: String,
    pub(super) entry: Entry,
    /// The id of the revision in which it was typed, and the work that this revision was about.
    pub(super) revision: String,
    pub(super) work: Work,
    pub(super) time: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Entry {
    Empty,
    Number {
        value: f64,
        /// The maximum that it was typed for.
        most: f64,
        /// Set if `value` is only this automatic number rounded, as a cell's format may do.
        rounded_from: Option<f64>,
    },
    Excused,
    Late(bool),
    Text(String),
}

/// The revision that the teacher had when they fixed a student's files, and when we saw the fix.
/// Marks that were typed in that revision, and read with the fix, are for the fixed work.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct FixSeen {
    pub(super) revision: String,
    pub(super) time: Time,
}

/// A short number that stands for a cell's text. An empty cell has 0.
pub(super) fn digest(text: &str) -> u32 {
    match text.trim() {
        "" => 0,
        text => u32::from_str_radix(&fingerprint([text])[..8], 16).unwrap_or_default().max(1),
    }
}

impl Layout {
    pub(super) fn of(policy: &Policy, own: Vec<String>) -> Self {
        let topics = policy.parts.iter().map(|it| (it.name.clone(), hundredths(policy.worth(it))));
        Self { most: policy.most, topics: topics.collect(), own }
    }
}

impl WrittenCells {
    /// The cell at this index in `short`.
    pub(super) fn short(&self, index: usize) -> &str {
        self.short.split(',').nth(index).unwrap_or_default()
    }

    pub(super) fn automatic(&self) -> Option<f64> {
        self.short(SHORT.iter().position(|&name| name == AUTOMATIC)?).parse().ok()
    }
}

impl History {
    /// Returns the id of the revision that has these cells, and adds one if that is needed. An edit
    /// always leads to a new revision, so that typing the same thing again later is a new edit.
    pub(super) fn write(&mut self, key: &str, cells: WrittenCells, time: Time) -> String {
        /// The id begins with letters, so that no spreadsheet takes it for a number.
        const ID_START: &str = "rev";
        const ID_DIGITS: usize = 8;
        let last_edit = self.edits.last().map(|edit| edit.time);
        match self.revisions.last() {
            Some(last)
                if last.cells == cells && last_edit < Some(last.time) && !last.id.is_empty() =>
            {
                last.id.clone()
            }
            _ => {
                let digits = fingerprint([key, &format!("{time} {cells:?}")]);
                let id = format!("{ID_START}{}", &digits[..ID_DIGITS]);
                self.revisions.push(Revision { id: id.clone(), time, cells });
                id
            }
        }
    }

    /// The last revision that was written by `time`.
    pub(super) fn latest(&self, time: Time) -> Option<&Revision> {
        self.revisions.iter().rfind(|revision| revision.time <= time)
    }

    /// The last edit of each column, apart from columns that were emptied.
    pub(super) fn filled(&self) -> BTreeMap<&str, &Edit> {
        let mut last = BTreeMap::from_iter(self.edits.iter().map(|it| (it.column.as_str(), it)));
        last.retain(|_, edit| edit.entry != Entry::Empty);
        last
    }

    /// What the teacher has decided about this `work`.
    pub(super) fn decisions(&self, work: Work, fix: Option<&FixSeen>, policy: &Policy) -> Edits {
        let mut edits = Edits::default();
        for (column, edit) in self.filled() {
            let part = policy.part(column).filter(|part| part.weight > 0.0);
            let came_with_the_fix =
                fix.is_some_and(|fix| fix.revision == edit.revision && edit.time <= fix.time);
            let is_by_hand = part.is_some_and(|part| part.topic.is_none());
            let is_for_this_work = edit.work.hand_in == work.hand_in
                && (edit.work.fix == work.fix || came_with_the_fix || is_by_hand);
            match (column, &edit.entry) {
                (MARK, Entry::Excused) => edits.is_excused = true,
                (LATE, &Entry::Late(is_late)) => edits.late = Some(is_late),
                (COMMENT, Entry::Text(text)) => edits.comment = text.clone(),
                (_, &Entry::Number { value, most, rounded_from })
                    if column == MARK || part.is_some() =>
                {
                    let topic = part.map(|part| part.name.clone());
                    let share = if most > 0.0 { value / most } else { 0.0 };
                    match topic {
                        // A number that is only rounded lapses by itself, when the automatic one changes.
                        _ if !is_for_this_work && rounded_from.is_none() => {
                            edits.set_aside.push(SetAside { topic, value, most });
                        }
                        Some(topic) => drop(edits.topics.insert(topic, share)),
                        None => edits.mark = Some(share),
                    }
                }
                _ => {}
            }
        }
        edits
    }

    /// Adds the facts of a row that this student had before they handed in.
    pub(super) fn merge(&mut self, other: Self) {
        self.revisions.splice(0..0, other.revisions);
        self.revisions.sort_by_key(|revision| revision.time);
        self.edits.splice(0..0, other.edits);
        self.edits.sort_by_key(|edit| edit.time);
    }
}

impl Entry {
    /// The entry as a message shows it.
    pub(super) fn quoted(&self) -> String {
        match self {
            Self::Empty => "an empty cell".into(),
            _ => format!("`{}`", excerpt(&self.text(), LONGEST_QUOTE)),
        }
    }

    /// The entry as the teacher typed it.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Number { value, .. } => value.to_string(),
            Self::Excused => EXCUSED.into(),
            Self::Late(is_late) => yes_or_no(*is_late).into(),
            Self::Text(text) => text.clone(),
        }
    }
}
