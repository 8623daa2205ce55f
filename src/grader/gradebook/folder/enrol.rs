//! Matching each student in the download and on the roster to an entry in the record. A student who
//! has no entry is added.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::columns::{LATE, MARK};
use super::disk::{self, Result, blame};
use super::record::{Record, Student, key_of};
use super::{Folder, Intake};
use crate::grader::class::{self, Class, Submission};
use crate::grader::gradebook::names::name;
use crate::grader::gradebook::row::OnRoster;
use crate::grader::gradebook::sheet::bare_id;
use crate::grader::gradebook::upload::{self, Roster};
use crate::grader::gradebook::words::LONGEST_NAME;
use crate::grader::suite::Suite;
use crate::support::files::Limit;
use crate::support::text::encoding::plain_text;
use crate::support::text::{composed, excerpt, listing};

pub(super) fn title(suite: &Suite) -> &str {
    suite.scheme.as_ref().map_or("Snakes and Ladders", |scheme| &scheme.title)
}

/// Finds the work of the person whom the roster calls `wanted`. The roster is the file `given`, or
/// else the one that the marks folder `out` remembers.
pub(crate) fn find_on_roster<'a>(
    wanted: &str,
    class: &'a Class,
    suite: &Suite,
    out: &Path,
    given: Option<&Path>,
) -> Option<&'a Submission> {
    let remembered = || {
        let file = out.join("record").join("folder.json");
        let record: Record = disk::read_json(&file, |it| serde_json::from_slice(it)).ok()??;
        record.roster.map(String::into_bytes)
    };
    let bytes = given.map_or_else(remembered, |path| Limit::CLASS_LIST.read_file(path).ok())?;
    let roster = upload::read_roster(&bytes, title(suite), class.site).ok()?;
    let who = Vec::from_iter(class.submissions.iter().map(|it| (&*it.name, it.id.as_deref())));
    let people = roster.people.iter().zip(roster.whose_work(&who, class.site));
    let called_so = people.filter(|(person, _)| composed(&person.name) == composed(wanted));
    let [(_, work)] = Vec::from_iter(called_so)[..] else { return None };
    class.submissions.get(work?)
}

impl Folder {
    pub(super) fn enrol(&mut self, intake: &Intake) {
        let students = &mut self.record.students;
        let names: HashSet<String> = intake.class.iter().map(|it| shortened(&it.name)).collect();
        let wanted: HashSet<&String> = intake.wanted.iter().map(|it| &it.file_name).collect();
        let mut keys_by_id = HashMap::<String, Vec<String>>::new();
        for (key, student) in students.iter().filter(|(_, it)| !it.is_absent) {
            if let Some(id) = &student.id {
                keys_by_id.entry(bare_id(id).into()).or_default().push(key.clone());
            }
        }
        let mut claimed = HashSet::new();
        for submission in intake.class {
            let (name, id) = (shortened(&submission.name), submission.id.as_deref().map(shortened));
            // The key is made from the name and the id, but a student may change their name, and a
            // spreadsheet may reformat an id. So if the key is not in the record, look for a
            // student with the same id.
            let is_them = |key: &&String| {
                let old_name = &students[*key].name;
                !claimed.contains(*key) && (*old_name == name || !names.contains(old_name))
            };
            let with_id = id.iter().filter_map(|id| keys_by_id.get(bare_id(id))).flatten();
            let key = match key_of(&name, id.as_deref()) {
                key if students.contains_key(&key) => key,
                key => with_id.into_iter().find(is_them).cloned().unwrap_or(key),
            };
            let student = students.entry(key.clone()).or_default();
            (student.name, student.id) = (name, id);
            (student.is_absent, student.is_added, student.has_left) = (false, false, false);
            claimed.insert(key.clone());
            if wanted.contains(&submission.file_name) {
                self.keys.insert(submission.file_name.clone(), key);
            }
        }
    }

    /// Reads the roster at the path `given`. Without a path, uses the roster saved in the record,
    /// if any.
    pub(super) fn read_roster(&mut self, given: Option<&Path>) -> Result<()> {
        let read = |bytes: &[u8]| upload::read_roster(bytes, &self.title, self.record.site);
        if let Some(path) = given {
            let bytes = blame(path, Limit::CLASS_LIST.read_file(path))?;
            self.roster = Some(blame(path, read(&bytes))?);
            let text = Some(plain_text(&bytes).into_owned());
            if text != self.record.roster {
                (self.record.roster, self.record.is_roster_new) = (text, true);
                self.record.rosters += 1;
            }
        } else if let Some(text) = &self.record.roster {
            let in_context = |fault| {
                format!(
                    "the roster that you gave earlier does not fit: {fault}. Or give a new --roster"
                )
            };
            self.roster = Some(blame(&self.path, read(text.as_bytes()).map_err(in_context))?);
        }
        self.match_absent_students();
        Ok(())
    }

    /// Adds a row for each person on the roster who has no work. When that person hands in, the
    /// teacher's edits are moved to the row of their work.
    fn match_absent_students(&mut self) {
        let students = &mut self.record.students;
        let mut absent = BTreeMap::new();
        for (key, student) in std::mem::take(students) {
            match student.is_absent {
                true => drop(absent.insert(
                    bare_id(student.id.as_deref().unwrap_or_default()).to_owned(),
                    (key, student),
                )),
                false => drop(students.insert(key, student)),
            }
        }
        let keys: Vec<String> = students.keys().cloned().collect();
        let who = Vec::from_iter(students.values().map(|it| (it.name.as_str(), it.id.as_deref())));
        let (site, roster) = (self.record.site, self.roster.as_ref());
        let whose = roster.map_or(Vec::new(), |roster| roster.whose_work(&who, site));
        // With anonymous work or groups, the download does not show who has handed nothing in.
        let can_tell = !who.iter().any(upload::is_anonymous)
            && !roster.is_some_and(|it| it.has_groups(&who, site));

        let mut members = vec![0; keys.len()];
        whose.iter().flatten().for_each(|&work| members[work] += 1);
        students.values_mut().for_each(|student| student.name_on_roster = None);

        for (person, work) in roster.iter().flat_map(|it: &&Roster| &it.people).zip(whose) {
            let key = match (work, absent.remove(bare_id(&person.id))) {
                (Some(work), mut before) => {
                    let is_in_a_team =
                        members[work] > 1 || person.is_in_team(&students[&keys[work]].name);
                    if let Some((key, own)) =
                        before.take_if(|it| is_in_a_team && is_for_one_member(&it.1))
                    {
                        students.insert(key, Student { has_left: !has_edits(&own), ..own });
                    }
                    let student = students.get_mut(&keys[work]).expect("it is one of the keys");
                    self.record.unsaid.extend(before.and_then(|before| take_over(student, before)));
                    // A team keeps the team's name.
                    let is_alone = can_tell && !is_in_a_team;
                    student.name_on_roster = is_alone.then(|| shortened(&person.name));
                    keys[work].clone()
                }
                (None, Some((key, before))) if can_tell || has_edits(&before) => {
                    students.entry(key.clone()).or_insert(Student { has_left: false, ..before });
                    key
                }
                (None, None) if can_tell => {
                    let (name, id) = (shortened(&person.name), Some(shortened(&person.id)));
                    let key = key_of(&person.name, Some(&person.id));
                    students.entry(key.clone()).or_insert(Student {
                        name,
                        id,
                        is_absent: true,
                        ..Student::default()
                    });
                    key
                }
                (None, before) => {
                    absent.extend(before.map(|it| (bare_id(&person.id).to_owned(), it)));
                    continue;
                }
            };
            // A team is late if any member is, and excused only if all are.
            let first = OnRoster { is_late: false, is_excused: true, is_out_of_date: true };
            let on_roster = self.on_roster.entry(key).or_insert(first);
            on_roster.is_late |= person.is_late;
            on_roster.is_excused &= person.is_excused();
            on_roster.is_out_of_date &= person.has_no_work;
        }
        for student in students.values_mut().filter(|it| !it.is_absent) {
            let added = student.id.as_deref().and_then(|id| absent.remove(bare_id(id)));
            self.record.unsaid.extend(added.and_then(|before| take_over(student, before)));
        }
        // Somebody who is not on the roster keeps their row only if the teacher wrote in it.
        students.extend(
            absent
                .into_values()
                .map(|(key, it)| (key, Student { has_left: !has_edits(&it), ..it })),
        );
    }

    /// Gives a unique file name to each student who has none. An existing file name never changes,
    /// even if a student with the same name is added later.
    pub(super) fn name_files(&mut self) {
        let mut students: Vec<&mut Student> = self.record.students.values_mut().collect();
        students.sort_by_cached_key(|it| (it.is_absent, it.name.clone(), it.id.clone()));
        let mut taken: HashSet<String> =
            students.iter().map(|it| it.file_name.to_lowercase()).collect();
        for student in students.into_iter().filter(|it| it.file_name.is_empty()) {
            student.file_name =
                class::file_name(&student.name, |name| taken.insert(name.to_lowercase()));
        }
    }
}

fn has_edits(student: &Student) -> bool {
    !student.history.filled().is_empty()
}

/// Whether the teacher added this row to give one member of a team a mark of their own. A row with
/// only an extension is for the whole team.
fn is_for_one_member(student: &Student) -> bool {
    let typed = student.history.filled();
    student.is_added && (typed.contains_key(MARK) || !typed.contains_key(LATE))
}

/// Moves the history of `before` (a person's row from before they handed in) to `student` (the row
/// of their work). If `student` already has edits, as a team's row may, only those are used, and a
/// note for the teacher is returned.
fn take_over(student: &mut Student, (key, mut before): (String, Student)) -> Option<String> {
    student.former_keys.push(key);
    student.last_reported = student.last_reported.take().or(before.last_reported.take());
    let note = (has_edits(student) && has_edits(&before)).then(|| {
        let typed = before.history.filled().into_iter();
        let typed = typed.map(|(column, edit)| format!("`{}` under `{column}`", edit.entry.text()));
        format!(
            "Not used: {}, typed for {}, whose work is now in the row of {}.",
            listing(typed, "and"),
            name(&before.name),
            name(&student.name)
        )
    });
    if note.is_some() {
        student.history.unused_edits.append(&mut before.history.edits);
    }
    student.history.merge(before.history);
    note
}

fn shortened(text: &str) -> String {
    excerpt(text, LONGEST_NAME)
}
