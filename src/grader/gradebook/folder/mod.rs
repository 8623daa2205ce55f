//! The `--out` folder, which stores the marks for the whole term. Running the same command again
//! brings the folder up to date.
//!
//! A run takes these steps, each of which has a file here:
//!
//! 1. [`Folder::open`] reads the `record`, and takes the teacher's `edits` from `marks.csv`.
//! 2. `enrol` matches each student in the download and on the roster to an entry in the record.
//! 3. `results` says whose work must be marked, and stores each new result.
//! 4. `reports` writes every file, and the summary lists the `changes`.

mod changes;
mod disk;
mod earlier;
mod edits;
mod enrol;
mod identity;
mod owners;
mod record;
mod reports;
mod results;
mod table;

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

pub(crate) use disk::FolderError;
pub(crate) use reports::FolderReport;

use super::row::{Edits, Policy, Row};
use super::upload::Roster;
use super::words::blank;
use crate::grader::class::{Site, Submission};
use crate::grader::gradebook::result::StudentResult;
use crate::grader::suite::Suite;
use crate::support::fingerprint::fingerprint;
use disk::{Result, blame};
use identity::AssignmentId;
use record::{Record, Stored, VERSION};

const TABLE: &str = "marks.csv";
const SUMMARY: &str = "summary.txt";
const REPORTS: [&str; 3] = [SUMMARY, "canvas.csv", "moodle.csv"];
const FEEDBACK_ZIP: &str = "feedback.zip";
const EDITED_FEEDBACK: &str = "edited-feedback";

/// The inputs that one run of `grade` gives to the marks folder.
pub(crate) struct Intake<'a> {
    pub(crate) suite: &'a Suite,
    pub(crate) out_of: Option<f64>,
    pub(crate) roster: Option<&'a Path>,
    pub(crate) site: Option<Site>,
    /// `class` is every submission in the download. `wanted` is the submissions to mark in this run.
    pub(crate) class: &'a [Submission],
    pub(crate) wanted: &'a [Submission],
    /// The fingerprint of all that a result depends on, apart from the student's files.
    pub(crate) settings: String,
}

pub(crate) struct Folder {
    path: PathBuf,
    title: String,
    policy: Policy,
    /// A result with no marks, which gives the topics and their weights.
    blank: StudentResult,
    /// The fingerprints of this run's tests and settings.
    tests: String,
    settings: String,
    record: Record,
    roster: Option<Roster>,
    /// For each student's key: whether the roster says that the student is late or excused.
    on_roster: HashMap<String, OnRoster>,
    /// Each student's stored result, indexed by the student's key.
    results: BTreeMap<String, Stored>,
    /// The key of each student who is to be marked, by their file name in the download.
    keys: HashMap<String, String>,
    /// The names of the students whose work in this download is older than their work that is
    /// already marked.
    older: Vec<String>,
    is_whole_class: bool,
    /// Whether the folder was written in an earlier format, and has been upgraded in this run.
    was_upgraded: bool,
    /// The keys of the students that this run has not marked yet. If marking was tried and failed,
    /// the value is the reason.
    unmarked: BTreeMap<String, Option<String>>,
    _lock: Option<File>,
}

#[derive(Clone, Copy, Debug, Default)]
struct OnRoster {
    is_late: bool,
    is_excused: bool,
}

impl Folder {
    /// The files that the grader may write at the top level of the marks folder.
    pub(crate) const FILES: [&str; 5] = [TABLE, REPORTS[0], REPORTS[1], REPORTS[2], FEEDBACK_ZIP];
    /// The subfolders of the marks folder that the grader may write to.
    pub(crate) const FOLDERS: [&str; 4] = ["feedback", EDITED_FEEDBACK, "sources", "record"];

    /// Whether `grade` has written a marks folder here.
    pub(crate) fn is_at(path: &Path) -> bool {
        let table = || table::read(&disk::read(&path.join(TABLE)).ok()??).ok();
        path.join("record").join("folder.json").is_file()
            || table().is_some_and(|sheet| earlier::is_ours(&sheet))
    }

    /// Returns an error if the folder has a file that the grader did not write, under a name that
    /// the grader needs.
    fn check_is_ours(path: &Path) -> Result<()> {
        let record = path.join("record");
        let ours: &[&str] = match Self::is_at(path) {
            true if record.join("lock").exists() || record.join("folder.json").exists() => {
                return Ok(());
            }
            // A marks folder of version 1 has no record, and the grader wrote only these names in it.
            true => &[TABLE, REPORTS[0], REPORTS[1], REPORTS[2], "feedback", FEEDBACK_ZIP],
            false => &[],
        };
        let is_in_use = |path: &PathBuf| match path.read_dir() {
            Ok(entries) => entries.flatten().any(|entry| entry.path() != record.join("lock")),
            Err(_) => path.exists(),
        };
        let names = Self::FILES.into_iter().chain(Self::FOLDERS).filter(|it| !ours.contains(it));
        let advice = "ladders did not write this, and needs its name; give --out a new folder";
        match names.map(|name| path.join(name)).find(is_in_use) {
            Some(theirs) => blame(&theirs, Err(advice)),
            None => Ok(()),
        }
    }

    /// Reads the folder with the teacher's edits. If anything cannot be read, nothing is changed.
    pub(crate) fn open(path: &Path, intake: &Intake) -> Result<Self> {
        Self::check_is_ours(path)?;
        let lock = path.join("record").join("lock");
        // Taking the lock creates the lock file. If that file does not exist yet, read the folder
        // first, so that an error leaves the folder unchanged.
        if !lock.exists() {
            Self::read(path, intake)?;
        }
        let _lock = Some(disk::lock(&lock)?);
        let folder = Self { _lock, ..Self::read(path, intake)? };
        for (key, stored) in folder.results.iter().filter(|_| folder.was_upgraded) {
            disk::write_json(&folder.record_file(key), stored)?;
        }
        folder.save().map(|()| folder)
    }

    fn read(path: &Path, intake: &Intake) -> Result<Self> {
        Self::FILES.iter().try_for_each(|name| disk::check_is_closed(&path.join(name)))?;
        let suite = intake.suite;
        let mut folder = Self {
            path: path.into(),
            title: suite.scheme.as_ref().map_or("Snakes and Ladders", |it| &it.title).into(),
            policy: Policy::default(),
            blank: blank(suite),
            tests: fingerprint(suite.hidden_fingerprints.iter().chain(&suite.visible_fingerprints)),
            settings: intake.settings.clone(),
            record: Record { version: VERSION, ..Record::default() },
            roster: None,
            on_roster: HashMap::new(),
            results: BTreeMap::new(),
            keys: HashMap::new(),
            older: Vec::new(),
            is_whole_class: intake.class.len() == intake.wanted.len(),
            unmarked: BTreeMap::new(),
            was_upgraded: false,
            _lock: None,
        };
        folder.read_record()?;
        let assignment = AssignmentId::of(suite);
        let earlier = folder.record.assignment.replace(assignment.clone());
        blame(path, earlier.map_or(Ok(()), |it| it.check_is_same(&assignment)))?;
        folder.record.out_of = intake.out_of.or(folder.record.out_of);
        folder.record.site = intake.site.or(folder.record.site);
        folder.policy = Policy::new(suite, folder.record.out_of);
        folder.take_edits()?;
        folder.enrol(intake);
        folder.read_roster(intake.roster)?;
        folder.name_files();
        Ok(folder)
    }

    fn read_record(&mut self) -> Result<()> {
        /// The one field that every version has.
        #[derive(serde::Deserialize)]
        struct FormatVersion {
            version: u32,
        }
        let (file, table) = (self.record_file("folder"), self.path.join(TABLE));
        if disk::read_json::<FormatVersion>(&file)?.is_some_and(|it| it.version > VERSION) {
            return blame(&file, Err("a later version of ladders wrote this; use that one"));
        } else if let Some(record) = disk::read_json(&file)? {
            self.record = record;
            for key in self.record.students.keys() {
                self.results
                    .extend(disk::read_json(&self.record_file(key))?.map(|it| (key.clone(), it)));
            }
        } else if let Some(bytes) = disk::read(&table)? {
            let sheet = blame(&table, table::read(&bytes))?;
            self.results = earlier::adopt(&self.path, &sheet, &self.blank, &mut self.record);
            (self.record.version, self.record.table) = (1, sheet);
        }
        self.was_upgraded = self.record.version < VERSION;
        if self.was_upgraded {
            // Version 1 kept the teacher's edits in the file to upload, so only its summary is surely ours.
            let ours = if self.record.version == 1 { &[SUMMARY][..] } else { &REPORTS };
            let reports = Vec::from_iter(ours.iter().map(|name| self.path.join(name)));
            earlier::upgrade(&mut self.record, &mut self.results, &reports, &self.tests);
        }
        Ok(())
    }

    fn take_edits(&mut self) -> Result<()> {
        let path = self.path.join(TABLE);
        let Some(bytes) = disk::read(&path)? else { return Ok(()) };
        let blank = self.blank_row();
        blame(
            &path,
            table::read(&bytes).and_then(|sheet| edits::take(&mut self.record, sheet, &blank)),
        )
    }

    /// The row of somebody who has no work and no edits.
    fn blank_row(&self) -> Row {
        Row::new(self.blank.clone(), Edits::default(), &self.policy)
    }

    fn record_file(&self, name: &str) -> PathBuf {
        self.path.join("record").join(format!("{name}.json"))
    }

    fn sources_of(&self, key: &str) -> PathBuf {
        self.path.join("sources").join(&self.record.students[key].file_name)
    }

    fn save(&self) -> Result<()> {
        disk::write_json(&self.record_file("folder"), &self.record)
    }
}
