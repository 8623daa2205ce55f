//! Writing every report of a marks folder from its record.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::disk::{self, Result, blame};
use super::owners::Directory;
use super::record::{Cell, ReportedMark, Scoring, Student, WrittenRow};
use super::table::MARK;
use super::{EDITED_FEEDBACK, FEEDBACK_ZIP, Folder, SUMMARY, TABLE, changes, table};
use crate::grader::class::Site;
use crate::grader::gradebook::feedback;
use crate::grader::gradebook::flags::Flag;
use crate::grader::gradebook::result::StudentResult;
use crate::grader::gradebook::row::{Edits, Row, with_flags};
use crate::grader::gradebook::summary::{self, summary};
use crate::grader::gradebook::upload::{self, Graded};
use crate::grader::marks::Standing;
use crate::render::Look;
use crate::support::fingerprint::fingerprint;
use crate::support::text::encoding::plain_text;
use crate::support::text::{counted, listing, wrap};
use crate::support::writing::{self, old_names};

/// What the folder holds after a run.
pub(crate) struct FolderReport {
    /// The rows of this run's students, and of whoever handed nothing in.
    pub(crate) rows: Vec<Row>,
    pub(crate) summary: String,
    /// The end of the summary, which the teacher must see even if the rest is not shown.
    pub(crate) notes: String,
    /// Whether everyone who was to be marked has been.
    pub(crate) is_complete: bool,
}

impl Folder {
    /// Writes all the files. The record is saved both before and after the other files. So if this is
    /// interrupted, the next run recognises both the old and the new files as written by the grader.
    pub(crate) fn write_reports(&mut self, look: Look) -> Result<FolderReport> {
        // The teacher may have saved the table while the class was marked.
        self.take_edits()?;
        self.name_files();
        let keys = self.keys_by_name();
        keys.iter().for_each(|key| self.drop_stale_roundings(key));
        let rows = with_flags(
            keys.iter().map(|key| self.row(key, self.record.students[key].edits.clone())).collect(),
        );
        let students = || keys.iter().zip(&rows);
        let table_rows = Vec::from_iter(students().map(|(key, row)| self.table_row(key, row)));
        let feedback = Vec::from_iter(students().map(|(key, row)| self.feedback_text(key, row)));
        let (owners, blank) =
            (Directory::new(&self.record.students).owners(&self.record.table), self.blank_row());
        let topics = Vec::from_iter(blank.topics.iter().map(|topic| topic.name.as_str()));
        let table = table::write(&mut self.record, owners, &topics, &keys, &table_rows);

        self.save()?;
        disk::write(&self.path.join(TABLE), &table)?;
        for (key, text) in keys.iter().zip(&feedback).filter(|(_, text)| !text.is_empty()) {
            self.write_feedback(&self.record.students[key], text)?;
        }
        let upload_notes = self.write_uploads(&keys, &rows, &feedback)?;
        let notes = upload_notes.into_iter().chain(self.notes(&keys, &rows));
        let mut notes =
            self.changes(&keys, &rows) + &String::from_iter(notes.map(|note| wrap("", &note)));
        let start = self.who_is_unmarked() + &summary(&rows, look);
        let kept = self.write_report(SUMMARY, format!("{start}{notes}").as_bytes())?;
        notes.extend(kept.map(|note| wrap("", &note)));
        self.record.students.values_mut().for_each(forget_what_was_replaced);
        self.record.unsaid.clear();
        self.save()?;

        let in_this_run: HashSet<&String> = self.keys.values().collect();
        let is_wanted = |key| {
            in_this_run.contains(key)
                || (self.is_whole_class && self.record.students[key].is_absent)
        };
        let rows =
            keys.iter().zip(rows).filter(|(key, _)| is_wanted(*key)).map(|(_, row)| row).collect();
        Ok(FolderReport {
            rows,
            summary: start + &notes,
            notes,
            is_complete: self.unmarked.is_empty(),
        })
    }

    /// The keys of the students who have a result or have handed nothing in, sorted by name.
    fn keys_by_name(&self) -> Vec<String> {
        let mut students = Vec::from_iter(&self.record.students);
        students.retain(|(key, student)| student.is_absent || self.results.contains_key(*key));
        students.sort_by_key(|(_, student)| (&student.name, &student.id));
        students.into_iter().map(|(key, _)| key.clone()).collect()
    }

    /// A student's row with these edits, using the current weights and the current highest mark.
    fn row(&self, key: &str, edits: Edits) -> Row {
        let (Student { name, id, .. }, stored) =
            (&self.record.students[key], self.results.get(key));
        let marks =
            stored.map_or(&self.blank, |it| &it.marks).clone().with_weights_of(&self.blank.topics);
        let on_roster = self.on_roster.get(key).copied().unwrap_or_default();
        let edited_work = &self.record.students[key].edited_work;
        let is_for_earlier_work =
            edited_work.is_some() && stored.is_some_and(|it| it.work != *edited_work);
        let (late, edits) =
            (marks.late || on_roster.is_late, Edits { is_for_earlier_work, ..edits });
        let mut row = Row::new(
            StudentResult { name: name.clone(), id: id.clone(), late, ..marks },
            edits,
            &self.policy,
        );
        if on_roster.is_excused {
            row.excuse();
        }
        row.flags.extend(
            stored.filter(|it| it.tests.as_ref() != Some(&self.tests)).map(|_| Flag::EarlierTests),
        );
        row
    }

    /// Removes an edit that was only the automatic number rounded (perhaps by a spreadsheet), if
    /// the automatic number has changed since then.
    fn drop_stale_roundings(&mut self, key: &str) {
        let student = &self.record.students[key];
        if student.rounded.is_empty() {
            return;
        }
        let remove = |edits: &mut Edits, heading: &String| match heading == MARK {
            true => edits.mark = None,
            false => drop(edits.topics.remove(heading)),
        };
        let mut unrounded = student.edits.clone();
        student.rounded.keys().for_each(|heading| remove(&mut unrounded, heading));
        let now = table::written_row(&self.row(key, unrounded), None).cells;
        let student = self.record.students.get_mut(key).expect("each key has a student");
        let is_stale = |(heading, old): &(String, Cell)| {
            now.get(heading).is_none_or(|it| !it.is_same_share(*old))
        };
        for (heading, _) in student.rounded.clone().into_iter().filter(is_stale) {
            student.rounded.remove(&heading);
            remove(&mut student.edits, &heading);
            self.record.unsaid.insert(format!(
                "The `{heading}` that was typed for {} has lapsed. It was only the automatic one rounded, and that has changed.",
                student.name
            ));
        }
    }

    /// A student's row of `marks.csv`. The record keeps it, so that the next run can tell which cells
    /// the teacher has changed.
    fn table_row(&mut self, key: &str, row: &Row) -> WrittenRow {
        let work = self.results.get(key).and_then(|it| it.work.clone());
        let student = self.record.students.get_mut(key).expect("each row has a student");
        let written = table::written_row(row, work.clone());
        student.shown.push(written.clone());
        student.edited_work = student.edited_work.take().or(work);
        written
    }

    /// A student's feedback, or an empty text if they get none. The record keeps its fingerprint, so
    /// that the next run can tell whether the teacher has changed the file.
    fn feedback_text(&mut self, key: &str, row: &Row) -> String {
        let stored = self.results.get(key);
        let student = self.record.students.get_mut(key).expect("each row has a student");
        if row.marks.status == Standing::NotHandedIn
            && row.mark.is_none()
            && student.feedback.is_empty()
        {
            return String::new();
        }
        let text =
            feedback::file(row, &self.title, stored.and_then(|it| it.earlier_feedback.as_deref()));
        student.feedback.push(fingerprint([&text]));
        // The teacher may have edited the file. It stays, and is uploaded, until our own text changes.
        let on_disk = is_unchanged(student)
            .then(|| disk::read(&feedback_file(&self.path, student)).ok()?)
            .flatten();
        let text = on_disk.map_or(text, |bytes| plain_text(&bytes).into_owned());
        let graded = fingerprint([format!("{:?}", row.mark), text.clone()]);
        if student.uploaded.as_ref().is_none_or(|(old, _)| *old != graded) {
            student.uploaded =
                Some((graded, humantime::format_rfc3339_seconds(SystemTime::now()).to_string()));
        }
        text
    }

    /// Writes a student's feedback file. A file that the teacher edited is left alone while the
    /// generated feedback is unchanged. When the feedback changes, the edited file may show an old
    /// mark, so it is moved to `edited-feedback/`.
    fn write_feedback(&self, student: &Student, text: &str) -> Result<()> {
        let path = feedback_file(&self.path, student);
        if is_unchanged(student) && path.exists() {
            return Ok(());
        }
        let is_ours = |old: &[u8]| student.feedback.contains(&fingerprint([old]));
        let numbered = (1..).map(|it| {
            self.path.join(EDITED_FEEDBACK).join(format!("{} ({it}).txt", student.file_name))
        });
        disk::replace(&path, text.as_bytes(), is_ours, numbered).map(drop)
    }

    /// Writes the files for the course site. Returns what the teacher should know about them.
    fn write_uploads(
        &mut self,
        keys: &[String],
        rows: &[Row],
        feedback: &[String],
    ) -> Result<Vec<String>> {
        let graded = keys.iter().zip(rows).zip(feedback).map(|((key, row), feedback)| Graded {
            row,
            feedback,
            is_absent: self.record.students[key].is_absent,
            order: self.results.get(key).and_then(|it| it.order),
            changed: self.record.students[key].uploaded.as_ref().map_or("", |(_, time)| time),
        });
        let (class, site) = (Vec::from_iter(graded), self.record.site);
        let upload =
            upload::file(site, self.roster.as_ref(), &self.title, self.policy.late_penalty, &class);
        let zip = (site == Some(Site::Canvas)).then(|| upload::feedback_zip(&class)).transpose();
        let mut notes = match blame(&self.path.join(FEEDBACK_ZIP), zip)? {
            Some(bytes) => Vec::from_iter(self.write_report(FEEDBACK_ZIP, &bytes)?),
            None => Vec::new(),
        };
        let Some(upload) = upload else { return Ok(notes) };
        notes.extend(upload.notes);
        if let Some(sheet) = upload.sheet {
            notes.extend(self.write_report(upload.name, &sheet.bytes())?);
        } else {
            let (path, ours) = (self.path.join(upload.name), self.record.reports.get(upload.name));
            blame(
                &path,
                writing::remove(&path, &self.path, |old| ours == Some(&fingerprint([old]))),
            )?;
        }
        Ok(notes)
    }

    /// Writes one report. If the old file was changed by someone else, it is kept under another
    /// name, and a note that says so is returned.
    fn write_report(&mut self, name: &str, bytes: &[u8]) -> Result<Option<String>> {
        let (path, new) = (self.path.join(name), fingerprint([bytes]));
        let ours = self.record.reports.get(name).cloned().unwrap_or_default();
        let kept = disk::replace(&path, bytes, |old| fingerprint([old]) == ours, old_names(&path))?;
        self.record.reports.insert(name.into(), new);
        let kept = kept.as_ref().and_then(|path| path.file_name());
        Ok(kept.map(|kept| {
            format!("{name} may have had your changes, so it is kept as {}.", kept.display())
        }))
    }

    /// The lines about marks that have changed. From now on, these marks count as reported.
    fn changes(&mut self, keys: &[String], rows: &[Row]) -> String {
        let weights = self.blank.topics.iter().map(|it| (it.name.clone(), it.max_score));
        let weights = weights.chain(self.policy.by_hand.clone()).collect();
        let scoring = Scoring { weights, late_penalty: self.policy.late_penalty };
        let reported = |(key, row): (&String, &Row)| {
            let on_roster = self.on_roster.get(key).copied().unwrap_or_default();
            let roster = [(on_roster.is_late, "late"), (on_roster.is_excused, "excused")]
                .map(|(is, word)| if is { word } else { "" });
            ReportedMark::new(
                Cell { value: row.mark, most: row.most },
                &row.edits,
                self.results.get(key),
                roster.concat(),
            )
        };
        let marks = Vec::from_iter(keys.iter().zip(rows).map(reported));
        let students = keys
            .iter()
            .zip(rows)
            .zip(&marks)
            .map(|((key, row), mark)| (&self.record.students[key], row, mark));
        let lines = changes::lines(students, self.record.scoring.as_ref(), &scoring);
        for (key, mark) in keys.iter().zip(marks) {
            self.record.students.entry(key.clone()).and_modify(|it| it.reported = Some(mark));
        }
        self.record.scoring = Some(scoring);
        lines
    }

    /// Lists the students who were not marked, because the run was interrupted or the grader
    /// failed. This text goes at the start of the summary.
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

    fn notes(&self, keys: &[String], rows: &[Row]) -> Vec<String> {
        let has_changed = |(key, row): &(&String, &Row)| {
            let work = self.results.get(*key).and_then(|stored| stored.work.as_ref());
            let is_edited = row.edits.mark.is_some() || !row.edits.topics.is_empty();
            is_edited && self.record.students[*key].edited_work.as_ref() != work
        };
        let changed = Vec::from_iter(keys.iter().zip(rows).filter(has_changed).map(|(_, row)| row));
        let lists = [
            (
                "Your mark is kept, but the work has changed since you gave it",
                summary::names(&changed),
            ),
            (
                "This download has older work than the folder, so the newer work stays",
                listing(&self.older, "and"),
            ),
            (
                "Your edit in sources/ is not marked until you give a download with this work",
                listing(self.with_unmarked_edits(), "and"),
            ),
        ];
        let lists = lists
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(lead, names)| format!("{lead}: {names}."));
        let moved = self.path.join(EDITED_FEEDBACK).exists().then(|| {
            format!("Feedback that was written again, and that you may have edited, is kept in {EDITED_FEEDBACK}/.")
        });
        self.record.unsaid.iter().cloned().chain(lists).chain(moved).collect()
    }
}

/// Removes the history that is no longer needed. An older row is removed if it has the same
/// automatic mark and maximums as the latest row, because it could not be told apart from an edit.
/// Only the latest feedback fingerprint is kept.
fn forget_what_was_replaced(student: &mut Student) {
    let maximums = |row: &WrittenRow| Vec::from_iter(row.cells.values().map(|cell| cell.most));
    if let Some(latest) = student.shown.pop() {
        student
            .shown
            .retain(|it| it.automatic != latest.automatic || maximums(it) != maximums(&latest));
        student.shown.push(latest);
    }
    student.feedback.drain(..student.feedback.len().saturating_sub(1));
}

fn feedback_file(folder: &Path, student: &Student) -> PathBuf {
    folder.join("feedback").join(format!("{}.txt", student.file_name))
}

/// Whether we would write the same feedback as at the last run.
fn is_unchanged(student: &Student) -> bool {
    student.feedback.len() > 1 && student.feedback.iter().all(|it| *it == student.feedback[0])
}
