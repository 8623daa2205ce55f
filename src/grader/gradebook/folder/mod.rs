//! `--out`: a record that lasts the term. Running the same command again brings it up to date.

mod disk;
mod earlier;
mod record;
mod reports;
mod table;

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

pub(crate) use disk::FolderError;
pub(crate) use reports::FolderReport;

use super::row::Policy;
use super::sheet::is_same_id;
use super::upload::{self, Roster};
use crate::grader::class::{self, Site, Submission};
use crate::grader::gradebook::result::StudentResult;
use crate::grader::programs::{Source, is_installed};
use crate::support::fingerprint::fingerprint;
use crate::support::text::encoding::plain_text;
use crate::support::text::excerpt;
use disk::{Result, blame};
use record::{Record, Stored, Student, VERSION};

const TABLE: &str = "marks.csv";
const SUMMARY: &str = "summary.txt";
const REPORTS: [&str; 3] = [SUMMARY, "canvas.csv", "moodle.csv"];
const EDITED_FEEDBACK: &str = "edited-feedback";

/// What one run says about the folder.
pub(crate) struct Intake<'a> {
    pub(crate) title: &'a str,
    pub(crate) policy: Policy,
    pub(crate) roster: Option<&'a Path>,
    pub(crate) site: Option<Site>,
    /// A result with no marks, which gives the topics and their weights.
    pub(crate) blank: StudentResult,
    /// Everyone in the download, and those of them who are to be marked.
    pub(crate) class: &'a [Submission],
    pub(crate) wanted: &'a [Submission],
}

pub(crate) struct Folder {
    path: PathBuf,
    title: String,
    late_penalty: f64,
    blank: StudentResult,
    record: Record,
    roster: Option<Roster>,
    /// By the students' keys.
    results: BTreeMap<String, Stored>,
    /// The key of each student who is to be marked, by their file name in the download.
    keys: BTreeMap<String, String>,
    is_whole_class: bool,
    /// Whether an earlier version wrote it.
    was_upgraded: bool,
    /// The keys of those whom this run has yet to mark, each with the cause if it has tried.
    unmarked: BTreeMap<String, Option<String>>,
    _lock: Option<File>,
}

/// A student's key in `marks.csv`. It begins with letters, so no spreadsheet takes it for a number.
fn key_of(name: &str, id: Option<&str>) -> String {
    format!("key{}", &fingerprint([name, id.unwrap_or_default()])[..12])
}

impl Folder {
    /// The files at its top that it may write.
    pub(crate) const FILES: [&str; 4] = [TABLE, REPORTS[0], REPORTS[1], REPORTS[2]];
    /// The folders in it that it may write to.
    pub(crate) const FOLDERS: [&str; 4] = ["feedback", EDITED_FEEDBACK, "sources", "record"];

    /// Whether `grade` has written a marks folder here.
    pub(crate) fn is_at(path: &Path) -> bool {
        let table = || table::read(&disk::read(&path.join(TABLE)).ok()??).ok();
        path.join("record").join("folder.json").is_file()
            || table().is_some_and(|sheet| earlier::is_ours(&sheet))
    }

    /// Refuses a folder in which somebody else's file has one of our names.
    fn check_is_ours(path: &Path) -> Result<()> {
        let record = path.join("record");
        let ours: &[&str] = match Self::is_at(path) {
            true if record.join("lock").exists() || record.join("folder.json").exists() => {
                return Ok(());
            }
            // GameWithMistakes 1 wrote only these.
            true => &[TABLE, REPORTS[0], REPORTS[1], REPORTS[2], "feedback"],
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
        let mut folder = Self {
            path: path.into(),
            title: intake.title.into(),
            late_penalty: intake.policy.late_penalty,
            blank: intake.blank.clone(),
            record: Record { version: VERSION, ..Record::default() },
            roster: None,
            results: BTreeMap::new(),
            keys: BTreeMap::new(),
            is_whole_class: intake.class.len() == intake.wanted.len(),
            unmarked: BTreeMap::new(),
            was_upgraded: false,
            _lock: None,
        };
        folder.read_record()?;
        folder.take_edits()?;
        folder.record.out_of = intake.policy.out_of.or(folder.record.out_of);
        folder.record.site = intake.site.or(folder.record.site);
        folder.enrol(intake);
        folder.read_roster(intake.roster)?;
        folder.name_files();
        Ok(folder)
    }

    fn read_record(&mut self) -> Result<()> {
        let (file, table) = (self.record_file("folder"), self.path.join(TABLE));
        let version =
            disk::read_json::<serde_json::Value>(&file)?.and_then(|it| it["version"].as_u64());
        if version.is_some_and(|version| version > VERSION.into()) {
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
            self.record.version = 1;
        }
        self.was_upgraded = self.record.version < VERSION;
        if self.was_upgraded {
            earlier::upgrade(&self.path, &mut self.record, &mut self.results);
        }
        Ok(())
    }

    fn take_edits(&mut self) -> Result<()> {
        let path = self.path.join(TABLE);
        let Some(bytes) = disk::read(&path)? else { return Ok(()) };
        blame(
            &path,
            table::read(&bytes).and_then(|sheet| table::take_edits(&mut self.record, sheet)),
        )
    }

    /// Finds each student of the download in the record, or adds them.
    fn enrol(&mut self, intake: &Intake) {
        let shown = |text: &str| excerpt(text, 255);
        let names: HashSet<String> = intake.class.iter().map(|it| shown(&it.name)).collect();
        let mut claimed = HashSet::new();
        for submission in intake.class {
            let (name, id) = (shown(&submission.name), submission.id.as_deref().map(shown));
            let has_id = |it: &Student| {
                it.id.as_deref().zip(id.as_deref()).is_some_and(|(a, b)| is_same_id(a, b))
            };
            // A student may change their name, and a spreadsheet their id.
            let may_be_them = |(key, it): &(&String, &Student)| {
                !claimed.contains(*key)
                    && !it.is_absent
                    && has_id(it)
                    && (it.name == name || !names.contains(&it.name))
            };
            let key = Some(key_of(&name, id.as_deref()))
                .filter(|key| self.record.students.contains_key(key));
            let key = key.or_else(|| {
                self.record.students.iter().find(may_be_them).map(|(key, _)| key.clone())
            });
            let key = key.unwrap_or_else(|| key_of(&name, id.as_deref()));
            let student = self.record.students.entry(key.clone()).or_default();
            (student.name, student.id, student.is_absent) = (name, id, false);
            claimed.insert(key.clone());
            if intake.wanted.iter().any(|it| it.file_name == submission.file_name) {
                self.keys.insert(submission.file_name.clone(), key);
            }
        }
    }

    /// Adds whoever is on the roster with no work. Once they hand in, their edits go to that row.
    fn read_roster(&mut self, given: Option<&Path>) -> Result<()> {
        let path = given.map_or(self.record_file("folder"), Path::to_owned);
        let bytes = match given {
            Some(path) => {
                Some(blame(path, disk::read(path)?.ok_or("there is no such file; check the name"))?)
            }
            None => self.record.roster.clone().map(String::into_bytes),
        };
        let Some(bytes) = bytes else { return Ok(()) };
        let roster = blame(&path, upload::read_roster(&bytes, &self.title, self.record.site))?;
        self.record.roster = Some(plain_text(&bytes).into_owned());

        let students = &mut self.record.students;
        let mut absent: BTreeMap<String, Student> =
            students.clone().into_iter().filter(|(_, it)| it.is_absent).collect();
        students.retain(|_, student| !student.is_absent);
        let keys: Vec<String> = students.keys().cloned().collect();
        let who = Vec::from_iter(students.values().map(|it| (it.name.as_str(), it.id.as_deref())));
        let (whose, is_anonymous) =
            (roster.whose_work(&who, self.record.site), who.iter().any(upload::is_anonymous));
        for (person, work) in roster.people.iter().zip(whose) {
            let key = key_of(&person.name, Some(&person.id));
            match (work, absent.remove(&key)) {
                (Some(work), Some(before)) if students[&keys[work]].edits == Default::default() => {
                    let student = students.get_mut(&keys[work]).expect("it is one of the keys");
                    // No work has this fingerprint, so the summary will say that it has changed.
                    (student.edits, student.edited_work) = (before.edits, Some(String::new()));
                }
                (None, before) if !is_anonymous => {
                    let (name, id) = (excerpt(&person.name, 255), Some(excerpt(&person.id, 255)));
                    students.entry(key).or_insert(before.unwrap_or(Student {
                        name,
                        id,
                        is_absent: true,
                        ..Student::default()
                    }));
                }
                _ => {}
            }
        }
        // Somebody who has left the roster keeps their row only if the teacher wrote in it.
        students.extend(absent.into_iter().filter(|(_, it)| it.edits != Default::default()));
        self.roster = Some(roster);
        Ok(())
    }

    /// A student keeps the name of their files, whoever joins later.
    fn name_files(&mut self) {
        let mut students: Vec<&mut Student> = self.record.students.values_mut().collect();
        students.sort_by_key(|it| (it.is_absent, it.name.clone(), it.id.clone()));
        let mut taken: HashSet<String> =
            students.iter().map(|it| it.file_name.to_lowercase()).collect();
        for student in students.into_iter().filter(|it| it.file_name.is_empty()) {
            student.file_name =
                class::file_name(&student.name, |name| taken.insert(name.to_lowercase()));
        }
    }

    /// Whether the student's result was made from these files and these settings, and can be trusted.
    pub(crate) fn is_up_to_date(
        &self,
        submission: &Submission,
        work: Option<&str>,
        settings: &str,
    ) -> bool {
        self.results.get(&self.keys[&submission.file_name]).is_some_and(|stored| {
            let is_same = work.is_some()
                && stored.work.as_deref() == work
                && stored.settings.as_deref() == Some(settings);
            // A zero may be the fault of an old compiler.
            let has_new_compiler = || {
                stored.marks.is_zero()
                    && stored.marks.compiler.as_deref().is_some_and(|it| !is_installed(it))
            };
            is_same
                && stored.marks.is_settled
                && stored.marks.late == submission.is_late
                && !has_new_compiler()
        })
    }

    /// Notes who is about to be marked, so that a run which is cut short can say who was not.
    pub(crate) fn expect(&mut self, students: &[Submission]) {
        self.unmarked =
            students.iter().map(|it| (self.keys[&it.file_name].clone(), None)).collect();
    }

    /// Puts a result on disk at once, with the student's sources. A failure of ours replaces
    /// neither.
    pub(crate) fn add(
        &mut self,
        submission: &Submission,
        marks: &StudentResult,
        sources: &[Source],
        work: Option<&str>,
        settings: &str,
    ) -> Result<()> {
        let key = self.keys[&submission.file_name].clone();
        let earlier = self.results.get(&key);
        if marks.is_our_failure && earlier.is_some_and(|it| !it.marks.is_our_failure) {
            self.unmarked.insert(key, marks.note.lines().next().map(String::from));
            return Ok(());
        }
        self.unmarked.remove(&key);
        let student = self.record.students.get_mut(&key).expect("each key has a student");
        let is_same_work =
            earlier.and_then(|it| it.work.as_deref()).is_none_or(|it| Some(it) == work);
        student.edits.is_zero_accepted &= is_same_work && marks.is_zero();

        let mut stored = Stored {
            marks: marks.clone(),
            work: work.map(String::from),
            settings: Some(settings.into()),
            earlier_feedback: None,
            sources: earlier.map(|it| it.sources.clone()).unwrap_or_default(),
        };
        let folder = self.path.join("sources").join(&student.file_name);
        let written = match marks.is_our_failure && sources.is_empty() {
            true => Ok(()),
            false => disk::write_sources(&folder, sources, &mut stored.sources),
        };
        let written = written.and(disk::write_json(&self.record_file(&key), &stored));
        self.results.insert(key, stored);
        written
    }

    fn policy(&self) -> Policy {
        Policy {
            out_of: self.record.out_of.or(Some(self.blank.max_score)),
            late_penalty: self.late_penalty,
        }
    }

    fn topics(&self) -> Vec<String> {
        self.blank.topics.iter().map(|topic| topic.name.clone()).collect()
    }

    fn record_file(&self, name: &str) -> PathBuf {
        self.path.join("record").join(format!("{name}.json"))
    }

    fn save(&self) -> Result<()> {
        disk::write_json(&self.record_file("folder"), &self.record)
    }
}
