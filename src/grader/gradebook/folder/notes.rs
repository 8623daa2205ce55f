//! The notes at the end of the summary: what the teacher must know or do before they upload.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{LONGEST_QUOTE, MARK};
use super::history::Entry;
use super::{EDITED_FEEDBACK, Folder};
use crate::grader::class::Site;
use crate::grader::gradebook::names::{all_names, name};
use crate::grader::gradebook::row::Row;
use crate::grader::gradebook::summary;
use crate::support::text::{counted, excerpt, listing, wrap};

impl Folder {
    /// Lists the students who were not marked, because the run was interrupted or the grader
    /// failed. This text goes at the start of the summary.
    pub(super) fn who_is_unmarked(&self) -> String {
        let mut by_cause = BTreeMap::<Option<&str>, Vec<&str>>::new();
        for (key, cause) in &self.unmarked {
            by_cause
                .entry(cause.as_deref())
                .or_default()
                .push(self.record.students[key].known_as());
        }
        let mut text = String::new();
        for (cause, mut names) in by_cause {
            names.sort_unstable();
            let cause = cause.unwrap_or("The run was cut short.");
            let lead = format!("Not yet marked ({}): ", names.len());
            text += &wrap(&lead, &format!("{}. {cause}", all_names(names)));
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

    pub(super) fn notes(&self, keys: &[String], rows: &[Row]) -> Vec<String> {
        let students = || keys.iter().zip(rows);
        let set_aside = rows.iter().filter(|row| row.has_marks_set_aside()).map(|row| {
            let typed = listing(row.edits.set_aside.iter().map(ToString::to_string), "and");
            format!("{} ({typed})", name(&row.known_as))
        });
        let overtaken = students().filter(|(key, row)| self.has_overtaken_its_mark(key, row));
        let not_on_the_site = students().filter(|(key, row)| {
            let has_none = self.on_roster.get(*key).is_some_and(|it| it.is_out_of_date);
            has_none && row.mark.is_some() && self.results.contains_key(*key)
        });
        let older = self.older.iter().map(|key| self.record.students[key].known_as());
        let moved =
            format!("Older feedback that you may have edited is kept in {EDITED_FEEDBACK}/");
        let lists: [(&str, String); 8] = [
            (
                "What you typed was for earlier work, so it is set aside. Type it again, or type a mark, for",
                listing(set_aside, "and"),
            ),
            (
                "The roster does not show this work, which may be newer than the roster, and late. Give a new --roster, or type yes or no under `late`, for",
                summary::names(&Vec::from_iter(rows.iter().filter(|row| row.waits_for_a_roster()))),
            ),
            (
                "The roster shows no submission, but the work in this folder still counts, for",
                all_names(not_on_the_site.map(|(_, row)| &*row.known_as)),
            ),
            (
                "Your mark stays, but the tests now give more than they did when you typed it, for",
                all_names(overtaken.map(|(_, row)| &*row.known_as)),
            ),
            (
                "This download has older work than the folder, so the newer work stays",
                all_names(older),
            ),
            (
                "Your edit in sources/ is not marked until you give a download with this work",
                all_names(self.with_unmarked_edits()),
            ),
            (&moved, listing(self.edited_feedback(), "and")),
            (
                "These topics no longer count, so the marks that you typed for them are kept but not used",
                listing(self.topics_that_are_gone(), "and"),
            ),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let lists = lists.map(|(lead, names)| format!("{lead}: {names}."));
        let unsaid = self.record.unsaid.iter().cloned();
        unsaid.chain(lists).chain(self.about_lateness(rows)).collect()
    }

    /// Whether the teacher typed a mark for work that scored nothing, and the same work now scores more.
    fn has_overtaken_its_mark(&self, key: &str, row: &Row) -> bool {
        let history = &self.record.students[key].history;
        let typed_in = history.filled().get(MARK).map(|edit| edit.revision.clone());
        let revision = history.revisions.iter().find(|it| Some(&it.id) == typed_in.as_ref());
        row.edits.mark.is_some()
            && row.mark.is_some_and(|mark| mark < row.automatic.score)
            && revision.is_some_and(|it| it.cells.automatic().is_none_or(|it| it == 0.0))
    }

    fn edited_feedback(&self) -> BTreeSet<String> {
        let files = self.path.join(EDITED_FEEDBACK).read_dir().into_iter().flatten().flatten();
        files.map(|file| excerpt(&file.file_name().to_string_lossy(), LONGEST_QUOTE)).collect()
    }

    fn topics_that_are_gone(&self) -> BTreeSet<&str> {
        let typed = self.record.students.values().flat_map(|it| it.history.filled());
        let is_gone = |column: &str| self.policy.part(column).is_none_or(|part| part.weight == 0.0);
        let numbers = typed.filter(|(_, edit)| matches!(edit.entry, Entry::Number { .. }));
        numbers.map(|(column, _)| column).filter(|&it| it != MARK && is_gone(it)).collect()
    }

    /// Says so if there is a late penalty, and nothing tells who is late.
    fn about_lateness(&self, rows: &[Row]) -> Option<String> {
        let is_told = self.record.site == Some(Site::Canvas)
            || self.roster.as_ref().is_some_and(|roster| roster.tells_who_is_late);
        let applied = match rows.iter().any(|row| row.edits.late == Some(true)) {
            true => "the late penalty was applied only where you typed it",
            false => "no late penalty was applied",
        };
        let or_roster = match self.record.site {
            Some(Site::Moodle) => ", or give Moodle's grading worksheet in English with --roster",
            _ => "",
        };
        (self.policy.late_penalty > 0.0 && !is_told).then(|| {
            format!("This download does not tell who is late, so {applied}. Type `yes` under `late` in marks.csv{or_roster}.")
        })
    }
}
