//! One student's result, added up from what came of each test.

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::failure::Cause;
use super::judged::{Judged, Outcome};
use super::notes::Notes;
use super::reason::{self, Reason, Review};
use super::scheme::Scheme;
use super::test_case::TestCase;
use super::topics::{self, TopicMark, hundredths};
use crate::grader::class::Submission;
use crate::grader::referee::SeenBoard;
use crate::scenario::Visibility;
use crate::support::text::{Keyword, counted, excerpt, keywords, listing, printable, words};

/// One submission's automatic result. A marks folder stores it, so a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Marks {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) late: bool,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
    pub(crate) status: Standing,
    /// The reason for the status, and any caution. It is empty if there is nothing to say.
    pub(crate) note: String,
    pub(crate) tests: Vec<TestMark>,
    pub(crate) topics: Vec<TopicMark>,
    /// If it passed some test with its own dice: the rules that its games never met.
    pub(crate) unmet_rules: Vec<String>,
    pub(crate) findings: Vec<Reason>,
    pub(crate) ran_unconfined: bool,
    /// Whether running it again would change nothing.
    pub(crate) is_settled: bool,
    pub(crate) code: Code,
    /// Where its files are in the download. The members of a group share this.
    pub(crate) hand_in: String,
    /// What built it, with the version, as in `javac 17.0.9`.
    #[serde(default)]
    pub(crate) compiler: Option<String>,
    /// Whether the grader or its machine failed, so that this says nothing of the work.
    #[serde(default)]
    pub(crate) is_our_failure: bool,
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub(crate) enum Standing {
    Marked,
    NotBuilt,
    NeedsALook,
    NotHandedIn,
}

keywords!(Standing {
    Marked => "marked",
    NotBuilt => "not built",
    NeedsALook => "needs a look",
    NotHandedIn => "not handed in",
});

impl From<Standing> for &str {
    fn from(standing: Standing) -> Self {
        standing.word()
    }
}

impl TryFrom<String> for Standing {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        words::keyword(&word)
    }
}

/// One submission's result on one test.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TestMark {
    pub(crate) name: String,
    pub(crate) passed: bool,
    pub(crate) message: String,
    /// What its first game showed of a board that the program made.
    pub(crate) board: Option<SeenBoard>,
    pub(crate) points: f64,
    pub(crate) is_visible: bool,
    /// When Gradescope shows it.
    pub(crate) visibility: String,
}

impl Marks {
    pub(super) fn new(
        submission: &Submission,
        tests: &[TestCase],
        judged: &[Judged],
        notes: Notes,
        scheme: Option<&Scheme>,
    ) -> Self {
        let Notes { not_built, mut doubts, mut cautions, unmet_rules, shares, reasons, .. } = notes;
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

        let Review { reasons: mut findings, wording_faults } =
            reason::review(tests, judged, scheme);
        findings.extend(reasons);
        let topics = scheme.map_or(Vec::new(), |scheme| {
            topics::marks(scheme, tests, judged, wording_faults, &shares)
        });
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
            score,
            max_score,
            topics,
            status,
            note: printable(&note),
            tests,
            unmet_rules: unmet_rules.into_iter().map(String::from).collect(),
            findings,
            ran_unconfined: false,
            is_settled: status == Standing::Marked && !judged.iter().any(was_stopped),
            code: Code::Nothing,
            hand_in: submission.place(),
            compiler: notes.compiler,
            is_our_failure: notes.have_we_failed && status == Standing::NeedsALook,
        }
    }

    /// The result of somebody who has handed nothing in.
    pub(crate) fn blank(tests: &[TestCase], scheme: Option<&Scheme>) -> Self {
        let marks = Self::not_run(&Submission::default(), tests, Notes::default(), scheme);
        Self { status: Standing::NotHandedIn, note: String::new(), tests: Vec::new(), ..marks }
    }

    pub(super) fn not_run(
        submission: &Submission,
        tests: &[TestCase],
        notes: Notes,
        scheme: Option<&Scheme>,
    ) -> Self {
        let not_started = |_| Outcome::NotStarted("see the note".into()).into();
        Self::new(submission, tests, &Vec::from_iter(tests.iter().map(not_started)), notes, scheme)
    }

    /// The same marks on another scale, if one is given.
    pub(crate) fn out_of(mut self, most: Option<f64>) -> Self {
        let Some(most) = most.filter(|&most| self.max_score > 0.0 && most != self.max_score) else {
            return self;
        };
        let (factor, was_full) = (most / self.max_score, self.score == self.max_score);
        let topics =
            self.topics.iter_mut().flat_map(|topic| [&mut topic.score, &mut topic.max_score]);
        for number in topics
            .chain(self.tests.iter_mut().map(|mark| &mut mark.points))
            .chain([&mut self.score])
        {
            *number = hundredths(*number * factor);
        }
        let score = if was_full { most } else { self.score.min(most) };
        Self { score, max_score: most, ..self }
    }

    /// Whether nothing of it was judged, so that even its automatic score is left out.
    pub(crate) fn is_unmarked(&self) -> bool {
        let is_open = matches!(self.status, Standing::NeedsALook | Standing::NotHandedIn);
        is_open && self.findings.is_empty() && self.score == 0.0
    }

    /// Whether it was not built, or passes no test. The cause may be a newer version of its language,
    /// or this machine, so the teacher must see it before it has a mark.
    pub(crate) fn is_zero(&self) -> bool {
        let passes_none = !self.tests.is_empty() && !self.tests.iter().any(|mark| mark.passed);
        match self.status {
            Standing::NotBuilt => true,
            Standing::Marked => passes_none || (self.score == 0.0 && self.max_score > 0.0),
            Standing::NeedsALook | Standing::NotHandedIn => false,
        }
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
        let (is_visible, visibility) =
            (test.visibility == Visibility::Visible, test.visibility.word().into());
        Self {
            name: test.name.clone(),
            passed,
            message,
            board,
            points: test.points,
            is_visible,
            visibility,
        }
    }

    /// A scenario earns its points or none.
    pub(crate) fn score(&self) -> f64 {
        if self.passed { self.points } else { 0.0 }
    }
}

fn was_stopped(judged: &Judged) -> bool {
    let cause = judged.outcome.failure().map(|failure| &failure.cause);
    judged.games().was_stopped || matches!(cause, Some(Cause::BadEnding { was_stopped: true, .. }))
}

/// So that 0.1 and 0.2 make 0.3.
fn rounded(sum: f64) -> f64 {
    (sum * 1e6).round() / 1e6
}
