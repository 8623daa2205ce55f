//! Which students must be marked again, and storing each new result.

use std::collections::HashSet;

use super::Folder;
use super::disk::{self, Result, fingerprints};
use super::history::{FixSeen, Work};
use super::record::{Record, Stored};
use crate::grader::class::Submission;
use crate::grader::gradebook::names::name;
use crate::grader::gradebook::result::StudentResult;
use crate::grader::pipeline::GradedSubmission;
use crate::grader::programs::is_installed;
use crate::support::text::{excerpt, listing};

impl Folder {
    /// Returns the submission to mark, including the files that the teacher has edited in
    /// `sources/`. `work` is the fingerprint of the files that the student handed in. Returns
    /// `None` if the folder already has newer work from this student.
    pub(crate) fn with_edited_files(
        &mut self,
        submission: &Submission,
        work: Option<&str>,
    ) -> Option<Submission> {
        let key = &self.keys[&submission.file_name];
        let Some(stored) = self.results.get(key) else { return Some(submission.clone()) };
        if submission.order.zip(stored.order).is_some_and(|(this, kept)| this < kept) {
            self.older.push(key.clone());
            return None;
        }
        let is_same_work = work.is_some() && stored.work.as_deref() == work;
        let edited_files = match is_same_work {
            true => disk::edited_sources(&self.sources_of(key), &stored.sources),
            false => Vec::new(),
        };
        Some(submission.with_edited_files(edited_files))
    }

    /// Whether the student's result was made from these files and these settings, and can be trusted.
    pub(crate) fn is_up_to_date(&self, submission: &Submission, work: Option<&str>) -> bool {
        self.results.get(&self.keys[&submission.file_name]).is_some_and(|stored| {
            let is_same = work.is_some()
                && stored.work.as_deref() == work
                && stored.edited_sources == fingerprints(&submission.edited_files)
                && stored.settings.as_ref() == Some(&self.settings)
                && stored.tests.as_ref() == Some(&self.tests)
                && (stored.marks.late, stored.order) == (submission.is_late, submission.order);
            // A zero may have been caused by an old compiler, so mark again if that compiler has
            // been replaced.
            let has_new_compiler = || {
                stored.marks.is_zero()
                    && stored.marks.compiler.as_deref().is_some_and(|it| !is_installed(it))
            };
            let has_every_topic = stored.marks.untested_parts(&self.policy).next().is_none();
            is_same && has_every_topic && stored.marks.is_settled && !has_new_compiler()
        })
    }

    /// Notes who is about to be marked, so that a run which is cut short can say who was not.
    pub(crate) fn expect(&mut self, students: &[Submission]) {
        self.unmarked =
            students.iter().map(|it| (self.keys[&it.file_name].clone(), None)).collect();
    }

    /// Saves a result and the student's sources to disk at once. If the grader itself failed, an
    /// earlier valid result and its sources are kept instead.
    pub(crate) fn add(
        &mut self,
        graded: &GradedSubmission,
        marks: StudentResult,
        work: Option<&str>,
    ) -> Result<()> {
        let GradedSubmission { submission, sources, fixes, .. } = graded;
        let key = self.keys[&submission.file_name].clone();
        let (earlier, folder) = (self.results.get(&key), self.sources_of(&key));
        if marks.is_our_failure && earlier.is_some_and(|it| !it.marks.is_our_failure) {
            self.unmarked.insert(key, Some(marks.first_error));
            return Ok(());
        }
        self.unmarked.remove(&key);
        let (student, new) = (&self.record.students[&key], self.numbered(&key, marks, work));
        let is_same_work = earlier.is_none_or(|it| it.number.hand_in == new.number.hand_in);

        let mut written = earlier.map(|it| it.sources.clone()).unwrap_or_default();
        let kept_aside = match new.marks.is_our_failure && sources.is_empty() {
            true => Ok(Vec::new()),
            false => disk::write_sources(&folder, sources, fixes, &mut written),
        };
        if let Some(files) = kept_aside.as_ref().ok().filter(|it| !it.is_empty() && !is_same_work) {
            let files =
                files.iter().map(|it| it.strip_prefix(&self.path).unwrap_or(it).to_string_lossy());
            let files = listing(files.map(|it| excerpt(&it, 200)), "and");
            self.record.unsaid.insert(format!(
                "{} has handed in new work, which is marked as it is. What you may have edited is kept as {files}.",
                name(student.known_as())
            ));
        }
        // An edited file that was not used as a fix has just been overwritten with the student's
        // version, so it no longer counts as edited.
        let mut edited_sources = fingerprints(&submission.edited_files);
        edited_sources.retain(|name, _| {
            !written.contains_key(name) || fixes.iter().any(|it| it.path.as_os_str() == &**name)
        });
        for file in edited_sources.keys().filter(|name| !written.contains_key(*name)) {
            let (file, name) = (excerpt(file, 200), name(student.known_as()));
            self.record.unsaid.insert(format!(
                "Not used: {file} in the sources of {name}. Only their own files are marked."
            ));
        }
        let stored = Stored {
            work: work.map(String::from),
            tests: Some(self.tests.clone()),
            settings: Some(self.settings.clone()),
            order: submission.order,
            sources: written,
            edited_sources,
            ..new
        };
        let saved = disk::write_json(&self.record_file(&key), &stored);
        self.results.insert(key, stored);
        kept_aside.and(saved)
    }

    /// Gives a new result the number of its work. That number says which typed marks belong to it.
    fn numbered(&self, key: &str, marks: StudentResult, work: Option<&str>) -> Stored {
        let Record { students, written_at, time, rosters, is_roster_new, .. } = &self.record;
        let history = &students[key].history;
        // Version 1 did not keep what the work was, and has no settings either.
        let is_same_work = |it: &&Stored| it.work.as_deref() == work || it.settings.is_none();
        let Some(earlier) = self.results.get(key).filter(is_same_work) else {
            let numbers = history.revisions.iter().map(|it| it.cells.work);
            let numbers = numbers.chain(self.results.get(key).map(|it| it.number));
            let hand_in = 1 + numbers.map(|it| it.hand_in).max().unwrap_or(0);
            let after_roster = (!is_roster_new).then_some(*rosters);
            return Stored { after_roster, ..Stored::new(marks, Work { hand_in, fix: 0 }) };
        };
        let (mut number, mut fix_seen) = (earlier.number, earlier.fix_seen.clone());
        if marks.fixes != earlier.marks.fixes {
            number.fix += 1;
            fix_seen = history
                .latest(*written_at)
                .map(|it| FixSeen { revision: it.id.clone(), time: *time });
        }
        Stored { fix_seen, after_roster: earlier.after_roster, ..Stored::new(marks, number) }
    }

    /// The students whose sources the teacher has edited, but whom this run cannot mark again.
    pub(super) fn with_unmarked_edits(&self) -> Vec<&str> {
        let older: HashSet<&String> = self.older.iter().collect();
        let in_this_run = self.keys.values().filter(|key| !older.contains(key));
        let in_this_run: HashSet<&String> = in_this_run.collect();
        let is_edited = |(key, stored): &(&String, &Stored)| {
            let mut edited =
                fingerprints(&disk::edited_sources(&self.sources_of(key), &stored.sources))
                    .into_iter();
            edited.any(|(name, now)| {
                stored.sources.contains_key(&name) && stored.edited_sources.get(&name) != Some(&now)
            })
        };
        let others = self.results.iter().filter(|(key, _)| !in_this_run.contains(key));
        others.filter(is_edited).map(|(key, _)| self.record.students[key].known_as()).collect()
    }
}
