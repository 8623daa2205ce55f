//! One student's final mark: their result on the teacher's scale, with the late penalty and the
//! teacher's edits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::flags::{self, Flag};
use super::result::{StudentResult, TopicMark};
use crate::grader::marks::{Standing, hundredths};

/// What turns a result into a mark, for everyone alike.
#[derive(Clone, Copy, Default)]
pub(crate) struct Policy {
    /// The highest mark, unless that is the tests' own total.
    pub(crate) out_of: Option<f64>,
    /// The percentage of the highest mark that late work loses.
    pub(crate) late_penalty: f64,
}

/// What the teacher has typed for one student. Marks are shares of their maximum, so they follow a
/// new scale.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Edits {
    pub(super) mark: Option<f64>,
    pub(super) topics: BTreeMap<String, f64>,
    pub(super) comment: String,
    /// A zero for this work needs no look. An earlier release gave it, so it may be uploaded by now.
    #[serde(default)]
    pub(super) is_zero_accepted: bool,
}

pub(crate) struct Row {
    /// The automatic result, on the teacher's scale.
    pub(crate) marks: StudentResult,
    /// `None` if there is no mark that can be trusted.
    pub(super) mark: Option<f64>,
    pub(super) status: Standing,
    /// With the teacher's changes.
    pub(super) topics: Vec<TopicMark>,
    pub(super) late_penalty: f64,
    pub(super) edits: Edits,
    pub(super) flags: Vec<Flag>,
}

/// The rows of a class that nobody has edited.
pub(crate) fn rows(class: Vec<StudentResult>, policy: Policy) -> Vec<Row> {
    edited_rows(class.into_iter().map(|marks| (marks, Edits::default())), policy)
}

pub(super) fn edited_rows(
    class: impl Iterator<Item = (StudentResult, Edits)>,
    policy: Policy,
) -> Vec<Row> {
    let mut rows: Vec<Row> = class.map(|(marks, edits)| Row::new(marks, edits, policy)).collect();
    let flags = flags::of(&Vec::from_iter(rows.iter().map(|row| &row.marks)));
    rows.iter_mut().zip(flags).for_each(|(row, flags)| row.flags = flags);
    rows
}

impl Row {
    pub(super) fn new(marks: StudentResult, edits: Edits, policy: Policy) -> Self {
        let marks = marks.out_of(policy.out_of);
        let edited = |topic: &TopicMark| {
            let share = edits.topics.get(&topic.name);
            TopicMark {
                score: share.map_or(topic.score, |it| hundredths(it * topic.max_score)),
                ..topic.clone()
            }
        };
        let topics: Vec<TopicMark> = marks.topics.iter().map(edited).collect();
        let change: f64 =
            topics.iter().zip(&marks.topics).map(|(new, old)| new.score - old.score).sum();
        let earned = if change == 0.0 {
            marks.score
        } else {
            hundredths(marks.score + change).clamp(0.0, marks.max_score)
        };
        let penalty = hundredths(marks.max_score * policy.late_penalty / 100.0).min(earned);
        let late_penalty = if marks.late && edits.mark.is_none() { penalty } else { 0.0 };

        let has_every_topic =
            !topics.is_empty() && topics.iter().all(|it| edits.topics.contains_key(&it.name));
        let status =
            if edits.mark.is_some() || has_every_topic { Standing::Marked } else { marks.status };
        let is_unseen_zero = marks.is_zero() && edits.topics.is_empty() && !edits.is_zero_accepted;
        let mark = match (edits.mark, status) {
            (Some(share), _) => Some(hundredths(share * marks.max_score)),
            (None, Standing::NeedsALook | Standing::NotHandedIn) => None,
            (None, _) if is_unseen_zero => None,
            (None, _) if late_penalty > 0.0 => Some(hundredths(earned - late_penalty)),
            (None, _) => Some(earned),
        };
        Self { marks, mark, status, topics, late_penalty, edits, flags: Vec::new() }
    }

    /// Whether it has no mark only because the teacher has yet to see its zero.
    pub(super) fn is_unseen_zero(&self) -> bool {
        self.mark.is_none() && self.marks.is_zero()
    }
}
