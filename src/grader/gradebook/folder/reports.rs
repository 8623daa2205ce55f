//! Writing every report of a marks folder from its record.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::columns::MARK;
use super::disk::{self, Result, blame};
use super::history::{Edit, Entry, LAPSED, Work};
use super::record::{Cell, Lateness, ReportedMark, Scoring, Student};
use super::table::{self, NewRow};
use super::{EDITED_FEEDBACK, FEEDBACK_ZIP, Folder, SUMMARY, TABLE, changes};
use crate::grader::class::Site;
use crate::grader::gradebook::feedback;
use crate::grader::gradebook::flags::Flag;
use crate::grader::gradebook::names::name;
use crate::grader::gradebook::result::StudentResult;
use crate::grader::gradebook::row::{Edits, OnRoster, Row, with_flags};
use crate::grader::gradebook::summary::summary;
use crate::grader::gradebook::upload::{self, Graded};
use crate::grader::marks::Standing;
use crate::render::Look;
use crate::support::fingerprint::fingerprint;
use crate::support::text::encoding::plain_text;
use crate::support::text::wrap;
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
        for key in &keys {
            self.note_lateness(key);
            self.drop_stale_roundings(key);
        }
        let rows = with_flags(keys.iter().map(|key| self.row(key, self.decisions(key))).collect());
        let students = || keys.iter().zip(&rows);
        let feedback = Vec::from_iter(students().map(|(key, row)| self.feedback_text(key, row)));
        let new_rows = students().map(|(key, row)| NewRow { key, row, work: self.work(key) });
        let new_rows = Vec::from_iter(new_rows);
        let table = table::write(&mut self.record, &self.policy, &new_rows);

        self.save()?;
        disk::write(&self.path.join(TABLE), &table)?;
        for (key, text) in keys.iter().zip(&feedback).filter(|(_, text)| !text.is_empty()) {
            self.write_feedback(&self.record.students[key], text)?;
        }
        let upload_notes = self.write_uploads(&keys, &rows, &feedback)?;
        let notes = upload_notes.into_iter().chain(self.notes(&keys, &rows));
        let mut notes =
            self.changes(&keys, &rows) + &String::from_iter(notes.map(|note| wrap("", &note)));
        let start = self.who_is_unmarked() + &summary(&rows, "marks.csv", look);
        let kept = self.write_report(SUMMARY, format!("{start}{notes}").as_bytes())?;
        notes.extend(kept.map(|note| wrap("", &note)));
        for Student { feedback, .. } in self.record.students.values_mut() {
            feedback.drain(..feedback.len().saturating_sub(1));
        }
        self.record.written_at = self.record.time;
        self.record.is_roster_new &= !self.unmarked.is_empty();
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
        students.retain(|(key, student)| {
            (student.is_absent && !student.has_left) || self.results.contains_key(*key)
        });
        students.sort_by_key(|(_, student)| (&student.name, &student.id));
        students.into_iter().map(|(key, _)| key.clone()).collect()
    }

    fn work(&self, key: &str) -> Work {
        self.results.get(key).map(|stored| stored.number).unwrap_or_default()
    }

    /// What the teacher has decided about the student's present work.
    fn decisions(&self, key: &str) -> Edits {
        let (student, work) = (&self.record.students[key], self.work(key));
        let fix = self.results.get(key).and_then(|stored| stored.fix_seen.as_ref());
        let edits = student.history.decisions(work, fix, &self.policy);
        Edits { is_zero_accepted: student.accepted_zero == Some(work), ..edits }
    }

    /// Stores whether the student was late, if the roster shows their present work.
    fn note_lateness(&mut self, key: &str) {
        let tells = self.roster.as_ref().is_some_and(|roster| roster.tells_who_is_late);
        let (Some(said), Some(stored)) = (self.on_roster.get(key), self.results.get(key)) else {
            return;
        };
        let is_newer = said.is_out_of_date || stored.after_roster == Some(self.record.rosters);
        if let Some(student) = self.record.students.get_mut(key).filter(|_| tells && !is_newer) {
            student.lateness =
                Some(Lateness { hand_in: stored.number.hand_in, is_late: said.is_late });
        }
    }

    fn on_roster(&self, key: &str) -> OnRoster {
        let said = self.on_roster.get(key).copied().unwrap_or_default();
        let tells = self.roster.as_ref().is_some_and(|roster| roster.tells_who_is_late);
        let known = self.record.students[key].lateness;
        match known.filter(|it| it.hand_in == self.work(key).hand_in) {
            Some(Lateness { is_late, .. }) => OnRoster { is_late, is_out_of_date: false, ..said },
            None => OnRoster { is_out_of_date: tells && self.results.contains_key(key), ..said },
        }
    }

    /// A student's row with these edits, using the current weights and the current highest mark.
    fn row(&self, key: &str, edits: Edits) -> Row {
        let (student, stored) = (&self.record.students[key], self.results.get(key));
        let marks = stored.map_or_else(StudentResult::not_handed_in, |it| it.marks.clone());
        let marks = StudentResult { name: student.name.clone(), id: student.id.clone(), ..marks };
        let mut row = Row::new(marks, edits, self.on_roster(key), &self.policy);
        row.known_as = student.known_as().into();
        row.flags.extend(
            stored.filter(|it| it.tests.as_ref() != Some(&self.tests)).map(|_| Flag::EarlierTests),
        );
        row
    }

    /// Empties each cell whose number was only the automatic one rounded (perhaps by a spreadsheet),
    /// if the automatic number has changed since then.
    fn drop_stale_roundings(&mut self, key: &str) {
        let student = &self.record.students[key];
        let rounded = Vec::from_iter(student.history.filled().into_values().filter_map(|edit| {
            let Entry::Number { most, rounded_from: value @ Some(_), .. } = edit.entry else {
                return None;
            };
            Some((edit.clone(), Cell { value, most }))
        }));
        if rounded.is_empty() {
            return;
        }
        let mut others = self.decisions(key);
        for (Edit { column, .. }, _) in &rounded {
            others.mark.take_if(|_| column == MARK);
            others.topics.remove(column);
        }
        let row = self.row(key, others);
        for (edit, then) in rounded {
            let topic = row.topics.iter().find(|it| it.name == edit.column);
            let now = topic.map(|it| Cell { value: it.score, most: it.max_score });
            let now =
                now.or((edit.column == MARK).then_some(Cell { value: row.mark, most: row.most }));
            if now.is_none_or(|now| !now.is_same_share(then)) {
                self.record.unsaid.insert(format!(
                    "The `{}` of {} that was typed for {} has lapsed. It was only the automatic one rounded, and that has changed.",
                    edit.column,
                    edit.entry.text(),
                    name(&row.known_as)
                ));
                let lapse = Edit {
                    entry: Entry::Empty,
                    revision: LAPSED.into(),
                    time: self.record.time,
                    ..edit
                };
                self.record
                    .students
                    .entry(key.into())
                    .and_modify(|it| it.history.edits.push(lapse));
            }
        }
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
        let upload = upload::file(site, self.roster.as_ref(), &self.title, &class);
        let zip = (site == Some(Site::Canvas)).then(|| upload::feedback_zip(&class)).transpose();
        let mut notes = match blame(&self.path.join(FEEDBACK_ZIP), zip)? {
            Some((bytes, note)) => {
                Vec::from_iter(self.write_report(FEEDBACK_ZIP, &bytes)?.into_iter().chain(note))
            }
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
        let weights = self.policy.parts.iter().map(|it| (it.name.clone(), it.weight)).collect();
        let scoring = Scoring { weights, late_penalty: self.policy.late_penalty };
        let reported = |(key, row): (&String, &Row)| {
            let OnRoster { is_late, is_excused, is_out_of_date } = self.on_roster(key);
            let roster = [(is_late, "late"), (is_excused, "excused"), (is_out_of_date, "older")]
                .map(|(is, word)| if is { word } else { "" });
            let (mark, history) =
                (Cell { value: row.mark, most: row.most }, &self.record.students[key].history);
            ReportedMark::new(mark, history, self.results.get(key), roster.concat())
        };
        let marks = Vec::from_iter(keys.iter().zip(rows).map(reported));
        let students = keys
            .iter()
            .zip(rows)
            .zip(&marks)
            .map(|((key, row), mark)| (&self.record.students[key], row, mark));
        let lines = changes::lines(students, self.record.scoring.as_ref(), &scoring);
        for (key, mark) in keys.iter().zip(marks) {
            self.record.students.entry(key.clone()).and_modify(|it| it.last_reported = Some(mark));
        }
        self.record.scoring = Some(scoring);
        lines
    }
}

fn feedback_file(folder: &Path, student: &Student) -> PathBuf {
    folder.join("feedback").join(format!("{}.txt", student.file_name))
}

/// Whether we would write the same feedback as at the last run.
fn is_unchanged(student: &Student) -> bool {
    student.feedback.len() > 1 && student.feedback.iter().all(|it| *it == student.feedback[0])
}
