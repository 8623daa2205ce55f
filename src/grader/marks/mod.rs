//! Scoring one submission from what the other stages found. This starts no process and reads no output.
//!
//! [`score`] returns [`Marks`], which holds data and no messages. `gradebook` writes the messages.

mod findings;
mod notes;
mod stages;
mod topics;

use std::borrow::Cow;

pub(crate) use findings::{Finding, FindingKind};
pub(crate) use notes::{Doubt, Remark};
pub(crate) use stages::StageResults;
pub(crate) use topics::{TopicScore, hundredths};

use crate::grader::programs::{Blame, BuiltSubmission, Unready};
use crate::grader::suite::{Suite, TestCase};
use crate::grader::trials::{TestOutcome, TestResult};
use crate::rulebook::{Rule, Topic};
use crate::support::text::keywords;

/// One submission's automatic result.
pub(crate) struct Marks<'a> {
    pub(crate) standing: Standing,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
    /// The score for each topic. Empty if the tests are plain scenario files and not an assignment.
    pub(crate) topics: Vec<TopicScore>,
    pub(crate) tests: Cow<'a, [TestCase]>,
    /// One result for each test, in the same order as `tests`.
    pub(crate) results: Vec<TestResult>,
    /// Set if no program could be run: the program's name (only if the student has several
    /// programs), and the reason.
    pub(crate) not_built: Option<(Option<String>, Unready)>,
    /// Why marks were lost, the most costly first.
    pub(crate) findings: Vec<Finding>,
    /// Reasons not to trust the score.
    pub(crate) doubts: Vec<Doubt>,
    /// Other information about the submission. Remarks do not change the score.
    pub(crate) remarks: Vec<Remark>,
    pub(crate) unmet_rules: Vec<Rule>,
    /// The name and version of the compiler that was used for the program.
    pub(crate) compiler: Option<String>,
    pub(crate) has_no_live_game: bool,
    pub(crate) has_thin_classes: bool,
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Marked,
    NotBuilt,
    NeedsALook,
    NotHandedIn,
    /// The student does not have to do this work. Only the teacher or the roster sets this status.
    Excused,
}

keywords!(Standing {
    Marked => "marked",
    NotBuilt => "not built",
    NeedsALook => "needs a look",
    NotHandedIn => "not handed in",
    Excused => "excused",
});

pub(crate) fn score<'a>(
    suite: &'a Suite,
    built: &BuiltSubmission,
    stages: StageResults<'a>,
) -> Marks<'a> {
    let doubts = notes::doubts(built, &stages);
    let remarks = notes::remarks(suite, built, &stages);
    let topics = topics::scores(suite, &stages);
    let findings = findings::all(suite, &stages, &topics);
    let StageResults { trials, live, design } = stages;

    let first_unbuilt = built.unbuilt.first().filter(|_| trials.is_none());
    let has_several = built.programs.len() + built.unbuilt.len() > 1;
    let not_built =
        first_unbuilt.map(|it| (has_several.then(|| it.entry.clone()), it.reason.clone()));
    let compiler = match &trials {
        Some(trials) => built.programs.get(trials.program).and_then(|it| it.compiler.clone()),
        None => first_unbuilt.and_then(|it| it.compiler.clone()),
    };
    let unmet_rules =
        Vec::from_iter(trials.iter().flat_map(|it| it.many_games.unmet_rules.iter().copied()));
    let not_run = || suite.tests.iter().map(|_| TestOutcome::NotStarted(None).into()).collect();
    let (tests, results) =
        trials.map_or_else(|| (Cow::from(&suite.tests), not_run()), |it| (it.tests, it.results));

    let never_started = results.iter().all(|it| matches!(it.outcome, TestOutcome::NotStarted(_)));
    let (score, max_score) = topics::total(&topics, &tests, &results);
    Marks {
        standing: match (doubts.is_empty(), never_started) {
            (false, _) => Standing::NeedsALook,
            (true, true) => Standing::NotBuilt,
            (true, false) => Standing::Marked,
        },
        has_no_live_game: live.is_some_and(|live| !live.has_started),
        has_thin_classes: design.is_some_and(|design| design.has_thin_classes),
        score,
        max_score,
        topics,
        tests,
        results,
        not_built,
        findings,
        doubts,
        remarks,
        unmet_rules,
        compiler,
    }
}

impl Marks<'_> {
    /// Whether the grader or its machine failed, so that these marks say nothing about the
    /// student's work.
    pub(crate) fn is_our_failure(&self) -> bool {
        self.doubts.iter().any(|doubt| doubt.blame() == Blame::Grader)
    }

    /// The topics whose marks cannot be trusted. `None` if a doubt affects every topic.
    pub(crate) fn doubtful_topics(&self) -> Option<Vec<Topic>> {
        let each: Option<Vec<&[Topic]>> = self.doubts.iter().map(Doubt::topics).collect();
        each.map(|topics| topics.concat())
    }

    /// Whether the result is final: grading the same submission again would not change it.
    pub(crate) fn is_settled(&self) -> bool {
        self.standing == Standing::Marked && !self.results.iter().any(TestResult::was_stopped)
    }
}
