//! The results that versions 2 and 3 stored. They have each topic's score, by the topic's name.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::grader::class::order_of;
use crate::grader::gradebook::folder::history::Work;
use crate::grader::gradebook::folder::record::Stored;
use crate::grader::gradebook::result::{Points, StudentResult};
use crate::grader::gradebook::stored_topic::StoredTopic;
use crate::grader::marks::Standing;
use crate::rulebook::Topic;
use crate::support::text::Keyword;

#[derive(Default, Deserialize)]
pub(super) struct OldScores {
    pub(super) score: f64,
    pub(super) max_score: f64,
    pub(super) topics: Vec<OldTopic>,
    /// Only version 3 has these, which are not rounded.
    #[serde(default)]
    pub(super) shares: BTreeMap<String, f64>,
    #[serde(default)]
    pub(super) doubtful_topics: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub(super) struct OldTopic {
    pub(super) name: String,
    pub(super) score: f64,
    pub(super) max_score: f64,
}

/// Converts a result of any version. One of version 2 is taken to be for these `tests`.
pub(in crate::grader::gradebook::folder) fn read(
    mut file: Value,
    tests: &str,
) -> serde_json::Result<Stored> {
    if file.get("number").is_some() || !file["marks"].is_object() {
        return Stored::deserialize(file);
    }
    let old = OldScores::deserialize(&file["marks"])?;
    let is_version_2 = file.get("tests").is_none();
    file["number"] = json!(Work { hand_in: 1, fix: 0 });
    (file["marks"]["shares"], file["marks"]["doubtful_topics"]) = (json!({}), Value::Null);
    let mut stored = Stored::deserialize(file)?;
    let marks = &mut stored.marks;
    old.put_in(marks);
    if is_version_2 {
        stored.tests = Some(tests.into());
        stored.order = Path::new(&marks.hand_in).file_name().and_then(|it| order_of(it.to_str()?));
        split_the_note(marks);
    }
    Ok(stored)
}

/// Versions 1 and 2 kept one note for both teacher and student. It may hold advice for the teacher, so
/// the student does not get it. The exception is work that did not build: there the note is the
/// compiler's message, which the student needs.
pub(super) fn split_the_note(marks: &mut StudentResult) {
    marks.first_error = Vec::from_iter(marks.note.lines().take(2).map(str::trim)).join(" ");
    if marks.status == Standing::NotBuilt {
        marks.note_for_student = marks.note.clone();
    }
}

pub(super) fn topic_called(name: &str) -> Option<StoredTopic> {
    let name = if name == "doubles" { "sixes" } else { name };
    Topic::all().find(|topic| topic.word() == name).map(StoredTopic)
}

impl OldScores {
    pub(super) fn put_in(&self, marks: &mut StudentResult) {
        let tested = || self.topics.iter().filter(|it| it.max_score > 0.0);
        // The topics were rounded apart from the total. The difference goes to the topics that were
        // partly earned, so that the total stays as it was.
        let is_partial = |it: &OldTopic| it.score > 0.0 && it.score < it.max_score;
        let has_partial = tested().any(is_partial);
        let takes_a_part = |it: &OldTopic| is_partial(it) || (!has_partial && it.score == 0.0);
        let difference = self.score - tested().map(|it| it.score).sum::<f64>();
        let room: f64 = tested().filter(|it| takes_a_part(it)).map(|it| it.max_score).sum();
        let share = |it: &OldTopic| {
            let extra = if takes_a_part(it) { difference / room } else { 0.0 };
            let share =
                self.shares.get(&it.name).copied().unwrap_or(it.score / it.max_score + extra);
            Some((topic_called(&it.name)?, share.clamp(0.0, 1.0)))
        };
        marks.shares = tested().filter_map(share).collect();
        marks.points = Points { earned: self.score, most: self.max_score };
        marks.doubtful_topics = (self.doubtful_topics.as_ref())
            .map(|names| names.iter().filter_map(|name| topic_called(name)).collect());
    }
}
