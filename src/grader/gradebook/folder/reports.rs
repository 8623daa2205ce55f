//! Writing every report of a marks folder from its record.

use std::collections::BTreeMap;
use std::time::SystemTime;

use super::disk::{self, Result};
use super::record::Student;
use super::{EDITED_FEEDBACK, Folder, SUMMARY, TABLE, table};
use crate::grader::gradebook::feedback;
use crate::grader::gradebook::result::StudentResult;
use crate::grader::gradebook::row::{Row, edited_rows};
use crate::grader::gradebook::summary::{self, summary};
use crate::grader::gradebook::upload::{self, Graded};
use crate::grader::marks::Standing;
use crate::render::Look;
use crate::support::fingerprint::fingerprint;
use crate::support::text::{counted, wrap};
use crate::support::writing::old_names;

/// What the folder holds after a run.
pub(crate) struct FolderReport {
    /// The rows of this run's students, and of whoever handed nothing in.
    pub(crate) rows: Vec<Row>,
    pub(crate) summary: String,
    /// Whether everyone who was to be marked has been.
    pub(crate) is_complete: bool,
}

impl Folder {
    /// Writes all the files. The record is saved before and after the others, so wherever this is
    /// cut short, the next run knows both the old files and the new ones for its own.
    pub(crate) fn write_reports(&mut self, look: Look) -> Result<FolderReport> {
        // The teacher may have saved the table while the class was marked.
        self.take_edits()?;
        let (keys, rows) = self.rows();
        let mut feedback = BTreeMap::new();
        for (key, row) in keys.iter().zip(&rows) {
            let stored = self.results.get(key);
            let student = self.record.students.get_mut(key).expect("each row has a student");
            student.shown.push(table::shown(row, stored.and_then(|it| it.work.clone())));
            student.edited_work =
                student.edited_work.take().or(stored.and_then(|it| it.work.clone()));
            let text = feedback::file(
                row,
                &self.title,
                stored.and_then(|it| it.earlier_feedback.as_deref()),
            );
            let graded = fingerprint([format!("{:?}", row.mark), text.clone()]);
            if student.uploaded.as_ref().is_none_or(|(old, _)| *old != graded) {
                student.uploaded = Some((
                    graded,
                    humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
                ));
            }
            if row.status != Standing::NotHandedIn {
                student.feedback.push(fingerprint([&text]));
                feedback.insert(key, text);
            }
        }
        let (topics, keyed) = (self.topics(), Vec::from_iter(keys.iter().zip(&rows)));
        let table = table::write(&mut self.record, &topics, &keyed);
        let graded = keys.iter().zip(&rows).map(|(key, row)| Graded {
            row,
            is_absent: self.record.students[key].is_absent,
            feedback: feedback.get(key).map_or("", String::as_str),
            changed: self.record.students[key].uploaded.as_ref().map_or("", |(_, time)| time),
        });
        let upload = upload::file(
            self.record.site,
            self.roster.as_ref(),
            &self.title,
            &graded.collect::<Vec<_>>(),
        );

        self.save()?;
        disk::write(&self.path.join(TABLE), &table)?;
        for (key, text) in &feedback {
            self.write_feedback(&self.record.students[*key], text)?;
        }
        let mut notes = Vec::from_iter(self.notes(&keys, &rows));
        if let Some(upload) = upload {
            notes.splice(0..0, upload.notes);
            notes.extend(self.write_report(upload.name, &upload.sheet.bytes())?);
        }
        let summary = self.who_is_unmarked()
            + &summary(&rows, look)
            + &notes.iter().map(|note| wrap("", note)).collect::<String>();
        let kept = self.write_report(SUMMARY, summary.as_bytes())?;
        let summary = summary + &kept.map_or(String::new(), |note| wrap("", &note));
        self.record.students.values_mut().for_each(forget_what_was_replaced);
        self.save()?;

        let is_wanted = |key: &String| {
            self.keys.values().any(|it| it == key)
                || (self.is_whole_class && self.record.students[key].is_absent)
        };
        let rows =
            keys.iter().zip(rows).filter(|(key, _)| is_wanted(key)).map(|(_, row)| row).collect();
        Ok(FolderReport { rows, summary, is_complete: self.unmarked.is_empty() })
    }

    /// Gives a note if the file held something that we did not write.
    fn write_report(&mut self, name: &str, bytes: &[u8]) -> Result<Option<String>> {
        let (path, ours) = (self.path.join(name), self.record.reports.get(name));
        let is_ours = |old: &[u8]| Some(&fingerprint([old])) == ours;
        let kept = disk::replace(&path, bytes, is_ours, old_names(&path))?;
        self.record.reports.insert(name.into(), fingerprint([bytes]));
        let kept = kept.as_ref().and_then(|path| path.file_name());
        Ok(kept.map(|kept| format!("Your changes to {name} are kept in {}.", kept.display())))
    }

    /// The start of the summary of a run that was cut short, or in which we failed.
    fn who_is_unmarked(&self) -> String {
        let mut by_cause = BTreeMap::<Option<&str>, Vec<&str>>::new();
        for (key, cause) in &self.unmarked {
            by_cause.entry(cause.as_deref()).or_default().push(&self.record.students[key].name);
        }
        let mut text = String::new();
        for (cause, mut names) in by_cause {
            names.sort_unstable();
            let cause = cause.unwrap_or("The run was cut short.");
            let lead = format!("Not yet marked ({}): ", names.len());
            text += &wrap(&lead, &format!("{}. {cause}", names.join(", ")));
        }
        if !text.is_empty() {
            let students = counted(self.unmarked.len(), "student");
            let advice = format!(
                "Run the same command again to mark {students}. Until then, any earlier result stands."
            );
            text += &(wrap("", &advice) + "\n");
        }
        text
    }

    /// Everyone who has a result or is absent, in the order of their names.
    fn rows(&self) -> (Vec<String>, Vec<Row>) {
        let mut students = Vec::from_iter(&self.record.students);
        students.retain(|(key, student)| student.is_absent || self.results.contains_key(*key));
        students.sort_by_key(|(_, student)| (&student.name, &student.id));
        let marks = students.iter().map(|(key, Student { name, id, edits, .. })| {
            let marks = self.results.get(*key).map_or(&self.blank, |stored| &stored.marks).clone();
            (StudentResult { name: name.clone(), id: id.clone(), ..marks }, edits.clone())
        });
        (
            students.iter().map(|(key, _)| (*key).clone()).collect(),
            edited_rows(marks, self.policy()),
        )
    }

    /// A file that the teacher has edited stays for as long as ours would be the same. After that it
    /// would hold an old mark, so it is moved to a folder of its own.
    fn write_feedback(&self, student: &Student, text: &str) -> Result<()> {
        let path = self.path.join("feedback").join(format!("{}.txt", student.file_name));
        let is_unchanged = student.feedback.len() > 1
            && student.feedback.iter().all(|it| *it == student.feedback[0]);
        if is_unchanged && path.exists() {
            return Ok(());
        }
        let is_ours = |old: &[u8]| student.feedback.contains(&fingerprint([old]));
        let numbered = (1..).map(|it| {
            self.path.join(EDITED_FEEDBACK).join(format!("{} ({it}).txt", student.file_name))
        });
        disk::replace(&path, text.as_bytes(), is_ours, numbered).map(drop)
    }

    fn notes(&self, keys: &[String], rows: &[Row]) -> impl Iterator<Item = String> + use<> {
        let has_changed = |(key, row): &(&String, &Row)| {
            let work = self.results.get(*key).and_then(|stored| stored.work.as_ref());
            let is_edited = row.edits.mark.is_some() || !row.edits.topics.is_empty();
            is_edited && self.record.students[*key].edited_work.as_ref() != work
        };
        let changed: Vec<&Row> =
            keys.iter().zip(rows).filter(has_changed).map(|(_, row)| row).collect();
        let changed = (!changed.is_empty()).then(|| {
            format!(
                "Your mark is kept, but the work has changed since you gave it: {}.",
                summary::names(&changed)
            )
        });
        let moved = self.path.join(EDITED_FEEDBACK).exists().then(|| {
            format!("Feedback that was written again, and that you may have edited, is kept in {EDITED_FEEDBACK}/.")
        });
        changed.into_iter().chain(moved)
    }
}

/// Of the rows with one automatic mark, only the latest can still be in the table.
fn forget_what_was_replaced(student: &mut Student) {
    if let Some(latest) = student.shown.pop() {
        student.shown.retain(|earlier| earlier.automatic != latest.automatic);
        student.shown.push(latest);
    }
    student.feedback.drain(..student.feedback.len().saturating_sub(1));
}
