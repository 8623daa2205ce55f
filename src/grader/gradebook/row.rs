//! One student's final mark: their result on the teacher's scale, with the late penalty and the
//! teacher's edits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::flags::{self, Flag};
use super::result::{StudentResult, TopicMark};
use super::words::blank;
use crate::grader::marks::{Standing, hundredths};
use crate::grader::suite::Suite;

/// The settings that turn a result into a final mark. They are the same for every student.
#[derive(Clone, Default)]
pub(crate) struct Policy {
    /// The highest mark. `None` leaves each result on its own scale.
    pub(super) most: Option<f64>,
    /// The percentage of the highest mark that late work loses.
    pub(super) late_penalty: f64,
    /// The topics that the teacher marks by hand, each with its fraction of the highest mark (0 to 1).
    pub(super) by_hand: Vec<(String, f64)>,
}

/// What the teacher has typed for one student. Each mark is stored as a fraction of its maximum,
/// from 0 to 1, so that it stays correct if the maximum changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Edits {
    pub(super) mark: Option<f64>,
    pub(super) topics: BTreeMap<String, f64>,
    pub(super) comment: String,
    #[serde(default)]
    pub(super) late: Option<bool>,
    #[serde(default)]
    pub(super) is_excused: bool,
    /// Whether a zero for this work counts without the teacher checking it. This is set, for example,
    /// if an earlier version of `ladders` gave the zero, which may have been uploaded already.
    #[serde(default)]
    pub(super) is_zero_accepted: bool,
    /// Whether the student has handed in new work since the teacher typed these marks.
    #[serde(skip)]
    pub(super) is_for_earlier_work: bool,
}

pub(crate) struct Row {
    /// The automatic result, on the teacher's scale.
    pub(crate) marks: StudentResult,
    /// `None` if there is no mark that can be trusted.
    pub(super) mark: Option<f64>,
    /// The highest possible mark, including the topics that are marked by hand.
    pub(super) most: f64,
    pub(super) status: Standing,
    pub(super) topics: Vec<FinalTopic>,
    /// The marks that the student lost for handing in late.
    pub(super) late_penalty: f64,
    pub(super) edits: Edits,
    pub(super) flags: Vec<Flag>,
}

/// One topic, with the teacher's changes.
pub(super) struct FinalTopic {
    pub(super) name: String,
    /// `None` until the teacher has given a mark for this topic.
    pub(super) score: Option<f64>,
    pub(super) max_score: f64,
    pub(super) is_by_hand: bool,
}

impl Policy {
    pub(crate) fn new(suite: &Suite, out_of: Option<f64>) -> Self {
        let by_hand =
            suite.scheme.iter().flat_map(|scheme| &scheme.by_hand).filter(|it| it.1 > 0.0);
        let total = by_hand.clone().fold(blank(suite).max_score, |sum, it| hundredths(sum + it.1));
        Self {
            most: out_of.or(Some(total)),
            late_penalty: suite.scheme.as_ref().map_or(0.0, |scheme| scheme.late_penalty),
            by_hand: by_hand.map(|(name, weight)| (name.clone(), weight / total)).collect(),
        }
    }

    /// The highest mark that the tests can give.
    fn most_automatic(&self) -> Option<f64> {
        let by_hand: f64 = self.by_hand.iter().map(|(_, part)| part).sum();
        self.most.map(|most| if by_hand > 0.0 { hundredths(most * (1.0 - by_hand)) } else { most })
    }
}

/// The rows of a class that nobody has edited.
pub(crate) fn rows(class: Vec<StudentResult>, policy: &Policy) -> Vec<Row> {
    with_flags(class.into_iter().map(|marks| Row::new(marks, Edits::default(), policy)).collect())
}

/// Adds the flags that come from the results.
pub(super) fn with_flags(mut rows: Vec<Row>) -> Vec<Row> {
    let flags = flags::of(&Vec::from_iter(rows.iter().map(|row| &row.marks)));
    rows.iter_mut().zip(flags).for_each(|(row, flags)| row.flags.extend(flags));
    rows
}

impl Row {
    pub(super) fn new(marks: StudentResult, edits: Edits, policy: &Policy) -> Self {
        let late = edits.late.unwrap_or(marks.late);
        let marks = StudentResult { late, ..marks.out_of(policy.most_automatic()) };
        let most = policy.most.unwrap_or(marks.max_score);
        let topics = final_topics(&marks, &edits, &policy.by_hand, most);
        let status = marks.status;
        let mut row = Self {
            marks,
            mark: None,
            most,
            status,
            topics,
            late_penalty: 0.0,
            edits,
            flags: Vec::new(),
        };
        if row.edits.is_excused {
            row.status = Standing::Excused;
        } else if let Some(share) = row.edits.mark {
            (row.mark, row.status) = (Some(hundredths(share * most)), Standing::Marked);
        } else {
            row.status = if row.is_settled_by_topics() { Standing::Marked } else { status };
            if let Some(earned) = row.earned() {
                let penalty =
                    if late { hundredths(most * policy.late_penalty / 100.0) } else { 0.0 };
                row.late_penalty = penalty.min(earned);
                row.mark = Some(if penalty > 0.0 {
                    hundredths(earned - row.late_penalty)
                } else {
                    earned
                });
            }
        }
        row
    }

    /// Whether the teacher has typed marks for every topic that needed their judgement.
    fn is_settled_by_topics(&self) -> bool {
        let marks = &self.marks;
        let needs_teacher = |it: &&TopicMark| {
            it.max_score > 0.0 && (marks.is_in_doubt(it) || marks.status == Standing::NotBuilt)
        };
        let mut open = marks.topics.iter().filter(needs_teacher).peekable();
        open.peek().is_some() && open.all(|it| self.edits.topics.contains_key(&it.name))
    }

    /// The mark before any late penalty. `None` while the teacher still has something to check or mark.
    fn earned(&self) -> Option<f64> {
        if matches!(self.status, Standing::NeedsALook | Standing::NotHandedIn)
            || self.is_unseen_zero()
        {
            return None;
        }
        let with_edits = self.topics.iter().map(|topic| topic.score).sum::<Option<f64>>()?;
        // The topic scores are rounded, so their sum may differ from the total score. So start from
        // the total score, and add only the difference that the teacher's edits make.
        let change = with_edits - self.marks.topics.iter().map(|topic| topic.score).sum::<f64>();
        let is_full = self.topics.iter().all(|it| it.score == Some(it.max_score));
        Some(match change {
            0.0 => self.marks.score,
            _ if is_full => self.most,
            _ => hundredths(self.marks.score + change).clamp(0.0, self.most),
        })
    }

    /// Whether the student has no mark because the result is a zero that the teacher has not confirmed.
    pub(super) fn is_unseen_zero(&self) -> bool {
        let Self { marks, edits, .. } = self;
        let is_seen = edits.is_zero_accepted
            || edits.mark.is_some()
            || (!edits.is_for_earlier_work
                && marks.topics.iter().any(|it| edits.topics.contains_key(&it.name)));
        marks.is_zero() && !is_seen && self.status != Standing::Excused
    }

    /// The topics that the teacher must still mark by hand. Empty if the student has a mark
    /// already, or has no mark for some other reason.
    pub(super) fn waiting_topics(&self) -> Vec<&str> {
        let is_marked = matches!(self.status, Standing::Marked | Standing::NotBuilt);
        let waits = is_marked && self.mark.is_none() && !self.is_unseen_zero();
        let unfilled = self.topics.iter().filter(|it| waits && it.is_by_hand && it.score.is_none());
        unfilled.map(|topic| topic.name.as_str()).collect()
    }

    /// Excuses a student whom the roster lists as excused, unless the teacher has typed a mark for
    /// them.
    pub(super) fn excuse(&mut self) {
        if self.edits.mark.is_none() {
            (self.mark, self.late_penalty, self.status) = (None, 0.0, Standing::Excused);
        }
    }
}

fn final_topics(
    marks: &StudentResult,
    edits: &Edits,
    by_hand: &[(String, f64)],
    most: f64,
) -> Vec<FinalTopic> {
    let topic = |name: &String, automatic: Option<f64>, max_score: f64, is_by_hand: bool| {
        let typed = edits.topics.get(name).map(|share| hundredths(share * max_score));
        FinalTopic { name: name.clone(), score: typed.or(automatic), max_score, is_by_hand }
    };
    let automatic = marks.topics.iter().map(|it| {
        let is_trusted = !marks.is_in_doubt(it) || it.max_score == 0.0;
        topic(&it.name, is_trusted.then_some(it.score), it.max_score, false)
    });
    let by_hand =
        by_hand.iter().map(|(name, part)| topic(name, None, hundredths(part * most), true));
    automatic.chain(by_hand).collect()
}
