//! The data that a marks folder stores between runs. Every other file in the folder is made from
//! this data and `marks.csv`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::disk::Written;
use super::identity::AssignmentId;
use crate::grader::class::{Order, Site};
use crate::grader::gradebook::result::StudentResult;
use crate::grader::gradebook::row::Edits;
use crate::grader::gradebook::sheet::Sheet;
use crate::support::fingerprint::fingerprint;

/// The current version of the folder's format. [`super::earlier`] opens folders of older versions.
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
    /// The latest known contents of `marks.csv`, including the rows and columns that the teacher added.
    pub(super) table: Sheet,
    pub(super) has_decimal_commas: bool,
    /// Every student, indexed by the student's key.
    pub(super) students: BTreeMap<String, Student>,
    /// The fingerprints of the summary and of the files to upload, as the grader last wrote them.
    #[serde(default)]
    pub(super) reports: Written,
    /// The weights and the late penalty at the last summary.
    #[serde(default)]
    pub(super) scoring: Option<Scoring>,
    /// Notes to show in the next summary. They are stored so that they are not lost if a run is killed.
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
    /// The name used for this student's feedback file and for their folder in `sources/`.
    pub(super) file_name: String,
    /// True while the student has handed nothing in. Such a student comes from the roster, or from
    /// a row that the teacher added (see `is_added`).
    pub(super) is_absent: bool,
    /// Whether the teacher added their row to `marks.csv`.
    #[serde(default)]
    pub(super) is_added: bool,
    pub(super) edits: Edits,
    /// The keys of the rows that they had before they handed in. `marks.csv` may still have those rows.
    #[serde(default)]
    pub(super) former_keys: Vec<String>,
    /// The cells where the typed number is only the automatic number rounded. The key is the
    /// column's heading, and the value is the automatic cell that was replaced.
    #[serde(default)]
    pub(super) rounded: BTreeMap<String, Cell>,
    /// The fingerprint of the work that the teacher last gave a mark for.
    pub(super) edited_work: Option<String>,
    /// The versions of this student's row that were written to `marks.csv`, the latest last. A
    /// spreadsheet that was left open may save an earlier version again, and that must not count as
    /// an edit.
    pub(super) shown: Vec<WrittenRow>,
    /// The fingerprints of their feedback as we wrote it, the latest last.
    pub(super) feedback: Vec<String>,
    /// A fingerprint of the grade and the feedback to upload, and the time when they last changed.
    pub(super) uploaded: Option<(String, String)>,
    /// Their mark at the last summary.
    #[serde(default)]
    pub(super) reported: Option<ReportedMark>,
}

/// One row of `marks.csv` as we wrote it, with the edits that have been read from it since.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct WrittenRow {
    pub(super) automatic: Option<f64>,
    /// The cells of the mark and of each topic, indexed by column heading.
    pub(super) cells: BTreeMap<String, Cell>,
    /// The cells that hold text, indexed by column heading.
    #[serde(default)]
    pub(super) texts: BTreeMap<String, String>,
    /// Whether the mark's cell says `EX`.
    #[serde(default)]
    pub(super) is_excused: bool,
    /// The fingerprint of the student's files that this row was written for.
    pub(super) work: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Cell {
    pub(super) value: Option<f64>,
    pub(super) most: f64,
}

/// A mark, and a fingerprint of each thing that it was calculated from. Comparing the fingerprints
/// with later ones shows why the mark has changed.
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
    /// `work` is the fingerprint of the student's files, `tests` is the fingerprint of the tests,
    /// and `settings` is the fingerprint of everything else that the result depends on.
    pub(super) work: Option<String>,
    #[serde(default)]
    pub(super) tests: Option<String>,
    pub(super) settings: Option<String>,
    /// Orders this work among the student's submissions. Newer work has a larger number.
    #[serde(default)]
    pub(super) order: Option<Order>,
    /// The old feedback text, if this result comes from a folder of version 1. That version stored
    /// no results.
    pub(super) earlier_feedback: Option<String>,
    /// The fingerprints of the student's files in `sources/`, as the grader wrote them.
    /// `edited_sources` has the fingerprints of the files that the teacher had edited when the work
    /// was marked.
    #[serde(default)]
    pub(super) sources: Written,
    #[serde(default)]
    pub(super) edited_sources: Written,
}

impl Stored {
    /// Holds `marks`, and leaves every other field empty.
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
