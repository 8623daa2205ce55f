//! What a marks folder remembers. Every other file in it is made from this and `marks.csv`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::disk::Written;
use crate::grader::class::Site;
use crate::grader::gradebook::result::StudentResult;
use crate::grader::gradebook::row::Edits;
use crate::grader::gradebook::sheet::Sheet;

/// [`super::earlier`] opens the folders of other versions.
pub(super) const VERSION: u32 = 3;

/// `record/folder.json`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) version: u32,
    pub(super) out_of: Option<f64>,
    pub(super) site: Option<Site>,
    /// The text of the last `--roster`.
    pub(super) roster: Option<String>,
    /// `marks.csv` as it last was, which has the teacher's own rows and columns.
    pub(super) table: Sheet,
    pub(super) has_decimal_commas: bool,
    /// By their keys.
    pub(super) students: BTreeMap<String, Student>,
    /// The summary and the file to upload.
    #[serde(default)]
    pub(super) reports: Written,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Student {
    pub(super) name: String,
    pub(super) id: Option<String>,
    /// The name of their feedback and of their folder of sources.
    pub(super) file_name: String,
    /// Set while they are on the roster and have handed nothing in.
    pub(super) is_absent: bool,
    pub(super) edits: Edits,
    /// The fingerprint of the work that the teacher last gave a mark for.
    pub(super) edited_work: Option<String>,
    /// Their numbers in `marks.csv`, the latest last. Earlier ones are kept because a spreadsheet
    /// that was left open may save them again, and those are no edits.
    pub(super) shown: Vec<WrittenRow>,
    /// The fingerprints of their feedback as we wrote it, the latest last.
    pub(super) feedback: Vec<String>,
    /// The grade and the feedback in the file to upload, as a fingerprint, and when they changed.
    pub(super) uploaded: Option<(String, String)>,
}

/// The numbers that one row of `marks.csv` was given.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct WrittenRow {
    pub(super) automatic: Option<f64>,
    /// By their headings: the mark and each topic.
    pub(super) cells: BTreeMap<String, Cell>,
    /// The fingerprint of the work that they are for.
    pub(super) work: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Cell {
    pub(super) value: Option<f64>,
    pub(super) most: f64,
}

/// `record/KEY.json`: one student's automatic result, on the tests' own scale.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stored {
    pub(super) marks: StudentResult,
    /// The fingerprints of their files, and of all else that the result depends on.
    pub(super) work: Option<String>,
    pub(super) settings: Option<String>,
    /// For a result from a folder of version 1, which is known only by its feedback.
    pub(super) earlier_feedback: Option<String>,
    /// Their files in `sources/`.
    #[serde(default)]
    pub(super) sources: Written,
}
