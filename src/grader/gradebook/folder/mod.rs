//! The `--out` folder, which stores the marks for the whole term. Running the same command again
//! brings the folder up to date.
//!
//! A run takes these steps, each of which has a file here:
//!
//! 1. [`Folder::open`] reads the `record`, and takes the teacher's `edits` from `marks.csv`.
//! 2. `enrol` matches each student in the download and on the roster to an entry in the record.
//! 3. `results` says whose work must be marked, and stores each new result.
//! 4. `reports` writes every file, and the summary lists the `changes` and the `notes`.
//!
//! The record keeps facts: each student's `history` has every row that we wrote, and every edit that
//! we read.

mod cells;
mod changes;
mod columns;
mod disk;
mod earlier;
mod edits;
mod enrol;
mod history;
mod identity;
mod notes;
mod owners;
mod record;
mod reports;
mod results;
mod row_reader;
mod table;

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

pub(crate) use disk::FolderError;
pub(crate) use enrol::find_on_roster;
pub(crate) use reports::FolderReport;

use super::policy::Policy;
use super::row::OnRoster;
use super::sheet::Sheet;
use super::upload::Roster;
use crate::grader::class::{Site, Submission};
use crate::grader::open::answers::Answer;
use crate::grader::suite::Suite;
use crate::support::fingerprint::fingerprint;
use disk::{Result, blame};
use enrol::title;
use identity::AssignmentId;
use record::{Record, Stored, VERSION};

const TABLE: &str = "marks.csv";
const SUMMARY: &str = "summary.txt";
const REPORTS: [&str; 3] = [SUMMARY, "canvas.csv", "moodle.csv"];
const FEEDBACK_ZIP: &str = "feedback.zip";
const EDITED_FEEDBACK: &str = "edited-feedback";
const LOST_RECORD: &str = "it is missing, and only it says which cells of marks.csv you typed, so nothing was changed. Put back a copy of record/. If you have none, mark the class into a new --out folder with the same --out-of, copy this marks.csv there without its `revision` column, and run again: each cell that differs from the new results is then your edit";

/// The inputs that one run of `grade` gives to the marks folder.
pub(crate) struct Intake<'a> {
    pub(crate) suite: &'a Suite,
    pub(crate) out_of: Option<f64>,
    pub(crate) roster: Option<&'a Path>,
    pub(crate) answers: &'a [Answer],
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
    /// The fingerprints of this run's tests and settings.
    tests: String,
    settings: String,
    record: Record,
    roster: Option<Roster>,
    /// What the roster says about each student, by the student's key.
    on_roster: HashMap<String, OnRoster>,
    /// Each student's stored result, indexed by the student's key.
    results: BTreeMap<String, Stored>,
    /// The key of each student who is to be marked, by their file name in the download.
    keys: HashMap<String, String>,
    /// The keys of the students whose work in this download is older than their work that is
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

impl Folder {
    /// The files that the grader may write at the top level of the marks folder.
    pub(crate) const FILES: [&str; 5] = [TABLE, REPORTS[0], REPORTS[1], REPORTS[2], FEEDBACK_ZIP];
    /// The subfolders of the marks folder that the grader may write to.
    pub(crate) const FOLDERS: [&str; 4] = ["feedback", EDITED_FEEDBACK, "sources", "record"];

    /// Whether `grade` has written a marks folder here.
    pub(crate) fn is_at(path: &Path) -> bool {
        path.join("record").join("folder.json").is_file()
            || Self::table_at(path).is_some_and(|sheet| earlier::is_ours(&sheet))
    }

    /// The `given` answers, and then those for other questions that the folder at `path` remembers.
    /// A record that cannot be read is reported later, by [`Folder::open`].
    pub(crate) fn with_earlier_answers(path: &Path, given: &[Answer]) -> Vec<Answer> {
        #[derive(serde::Deserialize)]
        struct Remembered {
            answers: Vec<(String, String)>,
        }
        let file = path.join("record").join("folder.json");
        let record = disk::read_json(&file, |it| serde_json::from_slice::<Remembered>(it));
        let earlier = record.ok().flatten().into_iter().flat_map(|it| it.answers);
        let earlier = earlier.filter(|(words, _)| given.iter().all(|it| it.words != *words));
        given.iter().cloned().chain(earlier.map(|(words, text)| Answer { words, text })).collect()
    }

    fn table_at(path: &Path) -> Option<Sheet> {
        columns::read(&disk::read(&path.join(TABLE)).ok()??).ok()
    }

    /// Returns an error if the folder has a file that the grader did not write, under a name that
    /// the grader needs.
    fn check_is_ours(path: &Path) -> Result<()> {
        let record = path.join("record");
        let ours: &[&str] = match Self::is_at(path) {
            true if record.join("folder.json").exists() => return Ok(()),
            true if Self::table_at(path).is_some_and(|it| it.column(columns::KEY).is_some()) => {
                return blame(&record.join("folder.json"), Err(LOST_RECORD));
            }
            true if record.join("lock").exists() => return Ok(()),
            // A marks folder of version 1 has no record, and the grader wrote only these names in it.
            true => &[TABLE, REPORTS[0], REPORTS[1], REPORTS[2], "feedback", FEEDBACK_ZIP],
            false => &[],
        };
        let is_in_use = |path: &PathBuf| match path.read_dir() {
            Ok(entries) => entries.flatten().any(|entry| entry.path() != record.join("lock")),
            Err(_) => path.exists(),
        };
        let names = Self::FILES.into_iter().chain(Self::FOLDERS).filter(|it| !ours.contains(it));
        let advice =
            "ladders has no record that it wrote this, and needs its name; give --out a new folder";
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
            title: title(suite).into(),
            policy: Policy::new(suite, None),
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
        folder.record.answers =
            intake.answers.iter().map(|it| (it.words.clone(), it.text.clone())).collect();
        folder.record.out_of = intake.out_of.or(folder.record.out_of);
        if let Some((ours, new)) = folder.record.site.zip(intake.site).filter(|(a, b)| a != b) {
            let fault = format!(
                "this holds work from {ours:?}, and the download is from {new:?}, where the same id is another student; give --out a new folder"
            );
            return blame(path, Err(fault));
        }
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
        let version = disk::read_json(&file, |it| serde_json::from_slice::<FormatVersion>(it))?;
        if version.is_some_and(|it| it.version > VERSION) {
            return blame(&file, Err("a later version of ladders wrote this; use that one"));
        } else if let Some(record) = disk::read_json(&file, |it| serde_json::from_slice(it))? {
            self.record = record;
            for key in self.record.students.keys() {
                let parse = |bytes: &[u8]| match self.record.version {
                    VERSION => serde_json::from_slice(bytes),
                    _ => earlier::read_result(serde_json::from_slice(bytes)?, &self.tests),
                };
                let stored = disk::read_json(&self.record_file(key), parse)?;
                self.results.extend(stored.map(|it| (key.clone(), it)));
            }
        } else if let Some(bytes) = disk::read(&table)? {
            let sheet = blame(&table, columns::read(&bytes))?;
            self.results =
                earlier::adopt(&self.path, &sheet, &self.policy, &self.tests, &mut self.record);
            (self.record.version, self.record.table) = (1, sheet);
        }
        if self.record.version < VERSION { self.upgrade(&file) } else { Ok(()) }
    }

    /// Brings a record of an earlier version up to date. `file` is where it was read from.
    fn upgrade(&mut self, file: &Path) -> Result<()> {
        // Versions 1 and 2 do not list the reports that they wrote. Version 1 kept the teacher's
        // edits in the file to upload, so only its summary is surely ours.
        let ours: &[&str] = match self.record.version {
            1 => &[SUMMARY],
            2 => &REPORTS,
            _ => &[],
        };
        for &name in ours {
            let bytes = disk::read(&self.path.join(name))?;
            self.record.reports.extend(bytes.map(|it| (name.into(), fingerprint([it]))));
        }
        let Self { record, results, .. } = self;
        disk::read_json(file, |it| earlier::upgrade(record, serde_json::from_slice(it)?, results))?;
        (self.record.version, self.was_upgraded) = (VERSION, true);
        Ok(())
    }

    fn take_edits(&mut self) -> Result<()> {
        let path = self.path.join(TABLE);
        let Some(bytes) = disk::read(&path)? else { return Ok(()) };
        let sheet = blame(&path, columns::read(&bytes))?;
        blame(&path, edits::take(&mut self.record, sheet, &self.policy))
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
