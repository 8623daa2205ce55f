//! What a marks folder remembers. Every other file in it is made from this and `marks.csv`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::disk::Written;
use super::identity::AssignmentId;
use crate::grader::class::{Order, Site};
use crate::grader::gradebook::result::StudentResult;
use crate::grader::gradebook::row::Edits;
use crate::grader::gradebook::sheet::Sheet;
use crate::support::fingerprint::fingerprint;

/// [`super::earlier`] opens the folders of other versions.
pub(super) const VERSION: u32 = 3;

/// `record/folder.json`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) version: u32,
    #[serde(default)]
    pub(super) assignment: Option<AssignmentId>,
    pub(super) out_of: Option<f64>,
    pub(super) site: Option<Site>,
    /// The text of the last `--roster`.
    pub(super) roster: Option<String>,
    /// `marks.csv` as it last was, which has the teacher's own rows and columns.
    pub(super) table: Sheet,
    pub(super) has_decimal_commas: bool,
    /// By their keys.
    pub(super) students: BTreeMap<String, Student>,
    /// The summary and the files to upload.
    #[serde(default)]
    pub(super) reports: Written,
    /// The weights and the late penalty at the last summary.
    #[serde(default)]
    pub(super) scoring: Option<Scoring>,
    /// What the next summary must say. It is stored, so that a run which is killed does not lose it.
    #[serde(default)]
    pub(super) unsaid: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Scoring {
    pub(super) weights: Vec<(String, f64)>,
    pub(super) late_penalty: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Student {
    pub(super) name: String,
    pub(super) id: Option<String>,
    /// The name of their feedback and of their folder of sources.
    pub(super) file_name: String,
    /// Set while they have handed nothing in. They are on the roster, or `is_added`.
    pub(super) is_absent: bool,
    /// Whether the teacher added their row to `marks.csv`.
    #[serde(default)]
    pub(super) is_added: bool,
    pub(super) edits: Edits,
    /// By heading: the automatic cell, where what was typed over it is only that number rounded.
    #[serde(default)]
    pub(super) rounded: BTreeMap<String, Cell>,
    /// The fingerprint of the work that the teacher last gave a mark for.
    pub(super) edited_work: Option<String>,
    /// Their rows in `marks.csv`, the latest last. A spreadsheet that was left open may save an earlier
    /// row again, and that must not count as an edit.
    pub(super) shown: Vec<WrittenRow>,
    /// The fingerprints of their feedback as we wrote it, the latest last.
    pub(super) feedback: Vec<String>,
    /// The grade and the feedback in the file to upload, as a fingerprint, and when they changed.
    pub(super) uploaded: Option<(String, String)>,
    /// Their mark at the last summary.
    #[serde(default)]
    pub(super) reported: Option<ReportedMark>,
}

/// One row of `marks.csv` as we wrote it, with the edits that have been read from it since.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct WrittenRow {
    pub(super) automatic: Option<f64>,
    /// By their headings: the mark and each topic.
    pub(super) cells: BTreeMap<String, Cell>,
    /// By their headings: the cells that hold text.
    #[serde(default)]
    pub(super) texts: BTreeMap<String, String>,
    /// Whether the mark's cell says `EX`.
    #[serde(default)]
    pub(super) is_excused: bool,
    /// The fingerprint of the work that it is for.
    pub(super) work: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Cell {
    pub(super) value: Option<f64>,
    pub(super) most: f64,
}

/// A mark, and the fingerprint of each thing that it came from. These tell why it has changed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ReportedMark {
    pub(super) mark: Cell,
    pub(super) work: Option<String>,
    pub(super) fixes: String,
    pub(super) edits: String,
    pub(super) roster: String,
    pub(super) tests: Option<String>,
    pub(super) result: String,
}

/// `record/KEY.json`: one student's automatic result, on the tests' own scale.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stored {
    pub(super) marks: StudentResult,
    /// The fingerprints of their files, of the tests, and of all else that the result depends on.
    pub(super) work: Option<String>,
    #[serde(default)]
    pub(super) tests: Option<String>,
    pub(super) settings: Option<String>,
    /// Where this work comes among their hand-ins.
    #[serde(default)]
    pub(super) order: Option<Order>,
    /// For a result from a folder of version 1, which is known only by its feedback.
    pub(super) earlier_feedback: Option<String>,
    /// Their files in `sources/` as we wrote them, and those that the teacher had changed at the marking.
    #[serde(default)]
    pub(super) sources: Written,
    #[serde(default)]
    pub(super) edited_sources: Written,
}

impl Stored {
    /// A result of which nothing else is known.
    pub(super) fn new(marks: StudentResult) -> Self {
        let (work, tests, settings, order, earlier_feedback, sources, edited_sources) =
            Default::default();
        Self { marks, work, tests, settings, order, earlier_feedback, sources, edited_sources }
    }
}

/// A student's key in `marks.csv` begins with these letters, so no spreadsheet takes it for a number.
pub(super) const KEY_START: &str = "key";
pub(super) const KEY_DIGITS: usize = 12;

pub(super) fn key_of(name: &str, id: Option<&str>) -> String {
    format!("{KEY_START}{}", &fingerprint([name, id.unwrap_or_default()])[..KEY_DIGITS])
}
