//! The data that a marks folder stores between runs. Every other file in the folder is made from
//! this data and `marks.csv`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::disk::Written;
use super::history::{FixSeen, History, Layout, Time, Work};
use super::identity::AssignmentId;
use crate::grader::class::{Order, Site};
use crate::grader::gradebook::result::StudentResult;
use crate::grader::gradebook::sheet::Sheet;
use crate::support::fingerprint::fingerprint;

/// The current version of the folder's format. [`super::earlier`] opens folders of older versions.
pub(super) const VERSION: u32 = 4;

/// `record/folder.json`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) version: u32,
    #[serde(default)]
    pub(super) assignment: Option<AssignmentId>,
    pub(super) out_of: Option<f64>,
    #[serde(with = "site_as_word")]
    pub(super) site: Option<Site>,
    /// The words and the text of each `--answer` that was given.
    #[serde(default)]
    pub(super) answers: Vec<(String, String)>,
    /// The text of the last `--roster`.
    pub(super) roster: Option<String>,
    /// How many different rosters were given.
    #[serde(default)]
    pub(super) rosters: u32,
    /// True until a run with the last roster has finished. Work that comes later is newer than it.
    #[serde(default)]
    pub(super) is_roster_new: bool,
    #[serde(default)]
    pub(super) time: Time,
    /// When `marks.csv` was last written. A later revision may never have reached the file.
    #[serde(default)]
    pub(super) written_at: Time,
    /// Each set of columns that the table has had.
    #[serde(default)]
    pub(super) layouts: Vec<Layout>,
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
    /// True if they have no work, no edits and no place on the roster, and so no row.
    #[serde(default)]
    pub(super) has_left: bool,
    #[serde(default)]
    pub(super) name_on_roster: Option<String>,
    /// What a roster last said about their lateness. A later roster may leave them out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) lateness: Option<Lateness>,
    #[serde(default)]
    pub(super) history: History,
    /// The work for which an earlier version of `ladders` gave a zero, which may have been uploaded.
    #[serde(default)]
    pub(super) accepted_zero: Option<Work>,
    /// The keys of the rows that they had before they handed in. `marks.csv` may still have those rows.
    #[serde(default)]
    pub(super) former_keys: Vec<String>,
    /// The fingerprints of their feedback as we wrote it, the latest last.
    pub(super) feedback: Vec<String>,
    /// A fingerprint of the grade and the feedback to upload, and the time when they last changed.
    pub(super) uploaded: Option<(String, String)>,
    /// Their mark at the last summary.
    #[serde(default)]
    pub(super) last_reported: Option<ReportedMark>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Lateness {
    /// The number of the hand-in that the roster was about.
    pub(super) hand_in: u32,
    pub(super) is_late: bool,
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
    pub(super) work: Work,
    pub(super) was_late: bool,
    /// The number of edits that had been read.
    pub(super) edits: usize,
    pub(super) roster: String,
    pub(super) tests: Option<String>,
    pub(super) result: String,
}

/// `record/KEY.json`: one student's automatic result.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stored {
    pub(super) marks: StudentResult,
    pub(super) number: Work,
    #[serde(default)]
    pub(super) fix_seen: Option<FixSeen>,
    /// If this work was handed in after a roster was given: the number of that roster.
    #[serde(default)]
    pub(super) after_roster: Option<u32>,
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

impl Record {
    /// The index of `layout`, which is added if it is new.
    pub(super) fn layout_index(&mut self, layout: &Layout) -> usize {
        self.layouts.iter().position(|it| it == layout).unwrap_or_else(|| {
            self.layouts.push(layout.clone());
            self.layouts.len() - 1
        })
    }
}

impl Student {
    /// What the summary calls this student.
    pub(super) fn known_as(&self) -> &str {
        self.name_on_roster.as_ref().unwrap_or(&self.name)
    }
}

impl Stored {
    /// Holds `marks`, and leaves every other field empty.
    pub(super) fn new(marks: StudentResult, number: Work) -> Self {
        let (work, tests, settings, order, earlier_feedback, sources, edited_sources) =
            Default::default();
        let (fix_seen, after_roster) = (None, None);
        Self {
            marks,
            number,
            fix_seen,
            after_roster,
            work,
            tests,
            settings,
            order,
            earlier_feedback,
            sources,
            edited_sources,
        }
    }
}

mod site_as_word {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::grader::class::Site;

    const WORDS: [(Site, &str); 4] = [
        (Site::Canvas, "Canvas"),
        (Site::Moodle, "Moodle"),
        (Site::Blackboard, "Blackboard"),
        (Site::Brightspace, "Brightspace"),
    ];

    pub(super) fn serialize<S: Serializer>(site: &Option<Site>, to: S) -> Result<S::Ok, S::Error> {
        WORDS.iter().find(|it| Some(it.0) == *site).map(|it| it.1).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Site>, D::Error> {
        let site = |word: String| WORDS.iter().find(|it| it.1 == word).map(|it| it.0);
        let word = Option::<String>::deserialize(from)?;
        word.map(|word| site(word).ok_or_else(|| D::Error::custom("unknown site"))).transpose()
    }
}

/// A student's key in `marks.csv` begins with these letters, so no spreadsheet takes it for a number.
pub(super) const KEY_START: &str = "key";
pub(super) const KEY_DIGITS: usize = 12;

pub(super) fn key_of(name: &str, id: Option<&str>) -> String {
    format!("{KEY_START}{}", &fingerprint([name, id.unwrap_or_default()])[..KEY_DIGITS])
}
