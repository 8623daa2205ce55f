//! One student's result, added up from what came of each test.

use serde::Serialize;

use super::judged::{Judged, Outcome};
use super::notes::Notes;
use super::reason::{self, Reason, Review};
use super::scheme::Scheme;
use super::test_case::TestCase;
use super::topics::{self, TopicMark};
use crate::grader::class::Submission;
use crate::grader::referee::SeenBoard;
use crate::scenario::Visibility;
use crate::support::text::{Keyword, counted, excerpt, keywords, listing, printable};

/// One submission's marks. Serialised, this is an entry of `grade --format json`.
#[derive(Serialize)]
pub(crate) struct Marks {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) late: bool,
    #[serde(skip)]
    pub(crate) file_name: String,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
    pub(crate) status: Standing,
    /// The reason for the status, and any caution. It is empty if there is nothing to say.
    pub(crate) note: String,
    pub(crate) tests: Vec<TestMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) topics: Vec<TopicMark>,
    /// A sentence for each known mistake that explains its output.
    pub(crate) mistakes: Vec<String>,
    /// If it passed some test with its own dice: the rules that its games never met.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) unmet_rules: Vec<&'static str>,
    #[serde(skip)]
    pub(crate) findings: Vec<Reason>,
    /// Whether it ran in the sandbox.
    #[serde(skip)]
    pub(crate) is_confined: bool,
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

/// One submission's result on one test.
#[derive(Serialize)]
pub(crate) struct TestMark {
    pub(crate) name: String,
    pub(crate) passed: bool,
    pub(crate) message: String,
    /// What its first game showed of a board that the program made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<SeenBoard>,
    #[serde(skip)]
    pub(crate) points: f64,
    #[serde(skip)]
    pub(crate) visibility: Visibility,
}

impl Marks {
    pub(super) fn new(
        submission: &Submission,
        tests: &[TestCase],
        judged: &[Judged],
        notes: Notes,
        scheme: Option<&Scheme>,
    ) -> Self {
        let Notes { not_built, mut doubts, mut cautions, unmet_rules } = notes;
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

        let Review { reasons: findings, wording_faults } = reason::review(tests, judged, scheme);
        let topics = scheme
            .map_or(Vec::new(), |scheme| topics::marks(scheme, tests, judged, wording_faults));
        let tests: Vec<TestMark> = tests.iter().zip(judged).map(TestMark::new).collect();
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
                .filter_map(|reason| Some(format!("{}.", reason.for_teacher()?)))
                .collect(),
            status,
            note: printable(&note),
            tests,
            unmet_rules,
            findings,
            is_confined: false,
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
    pub(crate) fn first_remark(&self) -> String {
        let reason = self
            .findings
            .first()
            .map(|reason| reason.for_teacher().unwrap_or(reason.summary.clone()));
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
    pub(crate) fn is_unmarked(&self) -> bool {
        self.status == Standing::NeedsALook && self.findings.is_empty() && self.score == 0.0
    }

    pub(crate) fn is_full(&self) -> bool {
        self.score == self.max_score && self.tests.iter().all(|mark| mark.passed)
    }

    /// The note, after the status unless that is the usual one.
    pub(crate) fn caution(&self) -> String {
        match self.status {
            Standing::Marked => self.note.clone(),
            other => format!("Status: {}. {}", other.word(), self.note),
        }
    }
}

impl TestMark {
    fn new((test, judged): (&TestCase, &Judged)) -> Self {
        let first_game = judged.games().evidence.first().filter(|_| test.has_own_board());
        let board = first_game.map(|evidence| evidence.map.seen());
        let (passed, message) = (judged.has_passed(), judged.outcome.in_words(&test.game));
        let (name, points, visibility) = (test.name.clone(), test.points, test.visibility);
        Self { name, passed, message, board, points, visibility }
    }

    /// A scenario earns its points or none.
    pub(crate) fn score(&self) -> f64 {
        if self.passed { self.points } else { 0.0 }
    }
}

/// So that 0.1 and 0.2 make 0.3.
fn rounded(sum: f64) -> f64 {
    (sum * 1e6).round() / 1e6
}
