//! One student's mark. [`Row::new`] is the only code that works out a mark, and every report prints
//! what it gives. Nothing is rounded until the end.

use std::collections::BTreeMap;
use std::fmt;

use super::flags::{self, Flag};
use super::policy::{Part, Policy};
use super::result::StudentResult;
use crate::grader::marks::{Standing, hundredths};
use crate::support::text::listing;

/// What the teacher has decided about one student's present work. Each typed mark is a share of its
/// maximum, from 0 to 1, so that it follows a new scale.
#[derive(Clone, Default)]
pub(super) struct Edits {
    pub(super) mark: Option<f64>,
    pub(super) topics: BTreeMap<String, f64>,
    /// The marks that were typed for earlier work, and have not been typed again.
    pub(super) set_aside: Vec<SetAside>,
    pub(super) comment: String,
    pub(super) late: Option<bool>,
    pub(super) is_excused: bool,
    /// Whether a zero for this work counts without the teacher checking it. This is set, for example,
    /// if an earlier version of `ladders` gave the zero, which may have been uploaded already.
    pub(super) is_zero_accepted: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct SetAside {
    /// The name of the topic, or `None` for the final mark.
    pub(super) topic: Option<String>,
    pub(super) value: f64,
    pub(super) most: f64,
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} of {}", self.topic.as_deref().unwrap_or("mark"), self.value, self.most)
    }
}

/// What the roster says about one student.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct OnRoster {
    pub(super) is_late: bool,
    pub(super) is_excused: bool,
    /// Whether only the roster tells who is late, and no roster has shown this work.
    pub(super) is_out_of_date: bool,
}

pub(crate) struct Row {
    pub(crate) marks: StudentResult,
    /// What the summary calls the student: their name on the roster, if it has one.
    pub(super) known_as: String,
    pub(super) automatic: Automatic,
    /// `None` if there is no mark that can be trusted.
    pub(super) mark: Option<f64>,
    /// The highest possible mark, including the topics that are marked by hand.
    pub(super) most: f64,
    pub(super) status: Standing,
    pub(super) topics: Vec<FinalTopic>,
    /// `None` if the late penalty may apply, and nothing says whether the work was late.
    pub(super) is_late: Option<bool>,
    /// The marks that the student lost for handing in late.
    pub(super) late_penalty: f64,
    pub(super) edits: Edits,
    pub(super) flags: Vec<Flag>,
}

/// What the tests gave, with no edits, no topics by hand and no late penalty.
pub(super) struct Automatic {
    pub(super) score: f64,
    pub(super) max_score: f64,
    pub(super) topics: Vec<TopicMark>,
    /// What one point of a test is worth on this scale.
    pub(super) point: f64,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct TopicMark {
    pub(super) name: String,
    pub(super) score: f64,
    pub(super) max_score: f64,
}

/// One topic, with the teacher's changes.
pub(super) struct FinalTopic {
    pub(super) name: String,
    /// `None` until the teacher has given a mark for this topic.
    pub(super) score: Option<f64>,
    pub(super) max_score: f64,
    pub(super) is_by_hand: bool,
}

/// The rows of a class that nobody has edited.
pub(crate) fn rows(class: Vec<StudentResult>, policy: &Policy) -> Vec<Row> {
    let row = |marks| Row::new(marks, Edits::default(), OnRoster::default(), policy);
    with_flags(class.into_iter().map(row).collect())
}

/// Adds the flags that come from the results.
pub(super) fn with_flags(mut rows: Vec<Row>) -> Vec<Row> {
    let flags = flags::of(&Vec::from_iter(rows.iter().map(|row| &row.marks)));
    rows.iter_mut().zip(flags).for_each(|(row, flags)| row.flags.extend(flags));
    rows
}

impl Row {
    pub(super) fn new(
        marks: StudentResult,
        edits: Edits,
        roster: OnRoster,
        policy: &Policy,
    ) -> Self {
        let marks = marks.doubting_what_was_not_tested(policy);
        let is_late = edits.late.or(match marks.late || roster.is_late {
            false if roster.is_out_of_date && policy.late_penalty > 0.0 => None,
            is_late => Some(is_late),
        });
        let shares = Vec::from_iter(policy.parts.iter().map(|part| share(part, &marks, &edits)));
        let topic = |(part, share): (&Part, &Option<f64>)| FinalTopic {
            name: part.name.clone(),
            score: share.map(|share| hundredths(share * policy.worth(part))),
            max_score: hundredths(policy.worth(part)),
            is_by_hand: part.topic.is_none(),
        };
        let mut row = Self {
            known_as: marks.name.clone(),
            automatic: Automatic::new(&marks, policy),
            mark: None,
            most: policy.most,
            status: status(&marks, &edits, roster, policy),
            topics: policy.parts.iter().zip(&shares).map(topic).collect(),
            is_late,
            late_penalty: 0.0,
            flags: Vec::new(),
            marks,
            edits,
        };
        let earned = match &policy.parts[..] {
            [] => Some(row.marks.share_of_points() * policy.most),
            parts => {
                parts.iter().zip(shares).map(|(it, share)| Some(share? * policy.worth(it))).sum()
            }
        };
        match (row.edits.mark, earned) {
            _ if row.status == Standing::Excused => {}
            (Some(typed), _) => row.mark = Some(hundredths(typed * policy.most)),
            (None, Some(earned)) if !row.waits_for_the_teacher() => {
                let percent = if is_late == Some(true) { policy.late_penalty } else { 0.0 };
                let penalty = earned.min(policy.most * percent / 100.0);
                (row.mark, row.late_penalty) =
                    (Some(hundredths(earned - penalty)), hundredths(penalty));
            }
            (None, _) => {}
        }
        if !row.edits.set_aside.is_empty() {
            row.flags.push(Flag::SetAside(listing(&row.edits.set_aside, "and")));
        }
        row
    }

    /// Whether the teacher must decide something, apart from the topics by hand, before there is a mark.
    fn waits_for_the_teacher(&self) -> bool {
        matches!(self.status, Standing::NeedsALook | Standing::NotHandedIn)
            || self.is_unseen_zero()
            || self.has_marks_set_aside()
            || self.is_late.is_none()
    }

    /// Whether the student has no mark because marks that were typed for earlier work must be typed again.
    pub(super) fn has_marks_set_aside(&self) -> bool {
        self.is_open() && !self.edits.set_aside.is_empty()
    }

    /// Whether the student has no mark because nothing says whether their work was late.
    pub(super) fn waits_for_a_roster(&self) -> bool {
        self.is_open() && self.is_late.is_none()
    }

    /// Whether the student has no mark because the result is a zero that the teacher has not confirmed.
    pub(super) fn is_unseen_zero(&self) -> bool {
        let Self { marks, edits, automatic, .. } = self;
        let is_typed = |topic: &TopicMark| edits.topics.contains_key(&topic.name);
        let is_seen = edits.is_zero_accepted || automatic.topics.iter().any(is_typed);
        let scores_nothing =
            marks.status == Standing::Marked && automatic.score == 0.0 && automatic.max_score > 0.0;
        (marks.is_zero() || scores_nothing) && !is_seen && self.is_open()
    }

    /// Whether the teacher has neither typed a final mark nor excused the student.
    fn is_open(&self) -> bool {
        self.edits.mark.is_none() && self.status != Standing::Excused
    }

    /// The topics that the teacher must still mark by hand. Empty if the student has a mark
    /// already, or has no mark for some other reason.
    pub(super) fn waiting_topics(&self) -> Vec<&str> {
        let waits = self.is_open() && !self.waits_for_the_teacher();
        let unfilled = self.topics.iter().filter(|it| waits && it.is_by_hand && it.score.is_none());
        unfilled.map(|topic| topic.name.as_str()).collect()
    }

    /// Whether no part of the work was judged. If so, the reports leave out even the automatic score.
    pub(super) fn is_unmarked(&self) -> bool {
        let is_open = matches!(self.marks.status, Standing::NeedsALook | Standing::NotHandedIn);
        is_open && self.marks.findings.is_empty() && self.automatic.score == 0.0
    }

    pub(crate) fn has_passed_everything(&self) -> bool {
        self.marks.status != Standing::NotHandedIn
            && self.automatic.score == self.automatic.max_score
            && self.marks.tests.iter().all(|test| test.passed)
    }
}

/// The share of a topic that the student gets. `None` if the teacher must give it.
fn share(part: &Part, marks: &StudentResult, edits: &Edits) -> Option<f64> {
    let is_set_aside = edits.set_aside.iter().any(|it| it.topic.as_ref() == Some(&part.name));
    match (edits.topics.get(&part.name), part.topic) {
        (Some(&typed), _) => Some(typed),
        _ if part.weight == 0.0 => Some(0.0),
        (None, Some(topic)) if !is_set_aside && !marks.is_in_doubt(topic) => {
            Some(marks.share(topic))
        }
        (None, _) => None,
    }
}

fn status(marks: &StudentResult, edits: &Edits, roster: OnRoster, policy: &Policy) -> Standing {
    let needs_the_teacher = |part: &&Part| {
        let is_open = |topic| marks.is_in_doubt(topic) || marks.status == Standing::NotBuilt;
        part.weight > 0.0 && part.topic.is_some_and(is_open)
    };
    let open = Vec::from_iter(policy.parts.iter().filter(needs_the_teacher));
    let is_settled = !open.is_empty() && open.iter().all(|it| edits.topics.contains_key(&it.name));
    if edits.is_excused || (roster.is_excused && edits.mark.is_none()) {
        Standing::Excused
    } else if edits.mark.is_some() || is_settled {
        Standing::Marked
    } else {
        marks.status
    }
}

impl Automatic {
    fn new(marks: &StudentResult, policy: &Policy) -> Self {
        let exact = Vec::from_iter(policy.parts.iter().filter_map(|part| {
            Some((&part.name, marks.share(part.topic?) * policy.worth(part), policy.worth(part)))
        }));
        let (score, max_score) = match policy.parts.is_empty() {
            true => (marks.share_of_points() * policy.most, policy.most),
            false => (exact.iter().map(|it| it.1).sum(), exact.iter().map(|it| it.2).sum()),
        };
        let topic = |&(name, score, max_score): &(&String, f64, f64)| TopicMark {
            name: name.clone(),
            score: hundredths(score),
            max_score: hundredths(max_score),
        };
        Self {
            score: hundredths(score),
            max_score: hundredths(max_score),
            topics: exact.iter().map(topic).collect(),
            point: if marks.points.most > 0.0 { policy.most / marks.points.most } else { 0.0 },
        }
    }
}
