//! The marks, and a file for each form in which they are reported.

mod csv;
mod gradebook;
mod gradescope;
mod reason;
mod summary;
mod text;

use serde::Serialize;

pub(crate) use self::csv::csv;
use super::test_case::{Judged, Outcome};
use super::topics::{self, TopicMark};
use super::{Scheme, TestCase};
use crate::grader::class::Submission;
use crate::grader::referee::SeenBoard;
use crate::scenario::Visibility;
use crate::support::text::{Keyword, counted, excerpt, keywords, listing, printable};
pub(crate) use gradebook::Gradebook;
pub(crate) use gradescope::gradescope;
use reason::{Example, Reason};
pub(crate) use summary::summary;
pub(crate) use text::text;

/// Every submission's marks. Serialised, this is `grade --format json`.
#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) submissions: Vec<Marks>,
}

/// One submission's marks.
#[derive(Serialize)]
pub(crate) struct Marks {
    name: String,
    id: Option<String>,
    late: bool,
    #[serde(skip)]
    file_name: String,
    score: f64,
    max_score: f64,
    status: Standing,
    /// The reason for the status, and any caution. It is empty if there is nothing to say.
    note: String,
    tests: Vec<Mark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    topics: Vec<TopicMark>,
    /// A sentence for each known mistake that explains its output.
    mistakes: Vec<String>,
    /// If it passed some test with its own dice: the rules that its games never met.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unmet_rules: Vec<&'static str>,
    #[serde(skip)]
    findings: Vec<Reason>,
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub(crate) enum Standing {
    Marked,
    NotBuilt,
    NeedsALook,
}

keywords!(Standing { Marked => "marked", NotBuilt => "not built", NeedsALook => "needs a look" });

impl From<Standing> for &str {
    fn from(standing: Standing) -> Self {
        standing.word()
    }
}

/// What there is to say about a submission besides its tests.
#[derive(Default)]
pub(super) struct Remarks {
    /// Why it could not be run, if that is its own fault.
    pub(super) not_built: Option<String>,
    /// Reasons not to trust the score.
    pub(super) doubts: Vec<String>,
    /// Limits of the tests, which leave the score as it is.
    pub(super) cautions: Vec<String>,
    pub(super) unmet_rules: Vec<&'static str>,
}

/// One submission's result on one test.
#[derive(Serialize)]
struct Mark {
    name: String,
    passed: bool,
    message: String,
    /// What its first game showed of a board that the program made.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<SeenBoard>,
    #[serde(skip)]
    points: f64,
    #[serde(skip)]
    visibility: Visibility,
}

impl Report {
    /// Why the first submission's program could not be started, if it could not.
    pub(crate) fn not_started(&self) -> Option<&str> {
        let marks = self.submissions.first()?;
        (marks.status == Standing::NotBuilt).then_some(&marks.note)
    }

    pub(crate) fn all_passed(&self) -> bool {
        self.submissions.iter().all(Marks::is_full)
    }
}

impl Marks {
    pub(super) fn new(
        submission: &Submission,
        tests: &[TestCase],
        judged: &[Judged],
        remarks: Remarks,
        scheme: Option<&Scheme>,
    ) -> Self {
        let Remarks { not_built, mut doubts, mut cautions, unmet_rules } = remarks;
        let outcomes: Vec<&Outcome> = judged.iter().map(|judged| &judged.outcome).collect();
        let unjudged: Vec<&String> = (outcomes.iter())
            .filter_map(|outcome| match outcome {
                Outcome::NotJudged(reason) => Some(reason),
                _ => None,
            })
            .collect();
        doubts.extend(unjudged.first().map(|reason| {
            format!("{reason} That left {} unjudged.", counted(unjudged.len(), "test"))
        }));
        if !unmet_rules.is_empty() {
            cautions.push(format!(
                "Not tested: these games never met {}.",
                listing(&unmet_rules, "or")
            ));
        }
        let never_started =
            outcomes.iter().all(|outcome| matches!(outcome, Outcome::NotStarted(_)));
        let (status, note) = match outcomes.first() {
            Some(Outcome::NotStarted(reason)) if never_started && doubts.is_empty() => {
                (Standing::NotBuilt, not_built.unwrap_or(reason.clone()))
            }
            _ if doubts.is_empty() => (Standing::Marked, cautions.join(" ")),
            _ => (Standing::NeedsALook, [doubts, cautions].concat().join(" ")),
        };

        let findings = reason::reasons(tests, judged, scheme);
        let topics = scheme.map_or(Vec::new(), |scheme| topics::marks(scheme, tests, judged));
        let tests: Vec<Mark> = tests.iter().zip(judged).map(Mark::new).collect();
        let parts: Vec<(f64, f64)> = match scheme {
            Some(_) => topics.iter().map(|topic| (topic.score, topic.max_score)).collect(),
            None => tests.iter().map(|mark| (mark.score(), mark.points)).collect(),
        };
        let (score, max_score) = (
            rounded(parts.iter().map(|part| part.0).sum()),
            rounded(parts.iter().map(|part| part.1).sum()),
        );
        Self {
            name: excerpt(&submission.name, 255),
            id: submission.id.as_deref().map(|id| excerpt(id, 255)),
            late: submission.is_late,
            file_name: submission.file_name.clone(),
            score,
            max_score,
            topics,
            mistakes: findings
                .iter()
                .filter_map(|reason| Some(format!("{}.", reason.mistake.as_ref()?)))
                .collect(),
            status,
            note: printable(&note),
            tests,
            unmet_rules,
            findings,
        }
    }

    /// The same marks on another scale, if one is given.
    pub(super) fn out_of(mut self, most: Option<f64>) -> Self {
        let Some(most) = most.filter(|_| self.max_score > 0.0) else { return self };
        let factor = most / self.max_score;
        let topics =
            self.topics.iter_mut().flat_map(|topic| [&mut topic.score, &mut topic.max_score]);
        for number in topics
            .chain(self.tests.iter_mut().map(|mark| &mut mark.points))
            .chain([&mut self.score])
        {
            *number = (*number * factor * 100.0).round() / 100.0;
        }
        Self {
            score: if self.tests.iter().all(|mark| mark.passed) && self.findings.is_empty() {
                most
            } else {
                self.score.min(most)
            },
            max_score: most,
            ..self
        }
    }

    /// One line on why the mark is what it is.
    fn first_remark(&self) -> String {
        let reason = self
            .findings
            .first()
            .map(|reason| reason.mistake.clone().unwrap_or(reason.summary.clone()));
        let remark = match (self.status, reason) {
            (Standing::Marked, Some(reason)) => reason,
            (Standing::Marked, None) if !self.note.is_empty() => {
                format!("None. Note: {}", self.note)
            }
            _ => self.note.clone(),
        };
        // A compiler gives the place first, and the cause may be some lines further down.
        let mut lines = remark.lines().map(str::trim);
        let mut start: Vec<&str> = lines.by_ref().take(2).collect();
        let has_cause = |line: &&str| line.to_lowercase().contains("error");
        start.extend(lines.find(has_cause).filter(|_| !start.iter().any(has_cause)));
        start.join(" ")
    }

    /// Whether it was never judged, through no fault of the student. It then has no mark, not a zero.
    fn is_unmarked(&self) -> bool {
        self.status == Standing::NeedsALook && self.findings.is_empty() && self.score == 0.0
    }

    fn is_full(&self) -> bool {
        self.score == self.max_score && self.tests.iter().all(|mark| mark.passed)
    }

    /// The note, after the status unless that is the usual one.
    fn caution(&self) -> String {
        match self.status {
            Standing::Marked => self.note.clone(),
            other => format!("Status: {}. {}", other.word(), self.note),
        }
    }
}

impl Mark {
    fn new((test, judged): (&TestCase, &Judged)) -> Self {
        let outcome = &judged.outcome;
        let has_own_board = test.openness.is_some_and(|openness| openness.own_board.is_some());
        let board =
            judged.evidence.as_ref().filter(|_| has_own_board).map(|evidence| evidence.map.seen());
        let (passed, message) =
            (matches!(outcome, Outcome::Passed(_)), outcome.in_words(&test.game));
        let (name, points, visibility) = (test.name.clone(), test.points, test.visibility);
        Self { name, passed, message, board, points, visibility }
    }

    /// A scenario earns its points or none.
    fn score(&self) -> f64 {
        if self.passed { self.points } else { 0.0 }
    }
}

/// So that 0.1 and 0.2 make 0.3.
fn rounded(sum: f64) -> f64 {
    (sum * 1e6).round() / 1e6
}
