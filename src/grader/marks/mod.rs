//! Scoring one submission from what the other stages found. This starts no process and reads no output.
//!
//! [`score`] returns [`Marks`], in which everything is data. `gradebook` puts it into words.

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
    /// Empty for bare scenarios.
    pub(crate) topics: Vec<TopicScore>,
    pub(crate) tests: Cow<'a, [TestCase]>,
    /// One for each test.
    pub(crate) results: Vec<TestResult>,
    /// Why nothing could be run. The name is that of the program, if the student has several.
    pub(crate) not_built: Option<(Option<String>, Unready)>,
    /// Why marks were lost, the most costly first.
    pub(crate) findings: Vec<Finding>,
    /// Reasons not to trust the score.
    pub(crate) doubts: Vec<Doubt>,
    /// What else should be known. It leaves the score as it is.
    pub(crate) remarks: Vec<Remark>,
    pub(crate) unmet_rules: Vec<Rule>,
    /// What built it, with the version.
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
    /// Only the teacher, or the roster, gives this.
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
    /// Whether the grader or its machine failed, so that this says nothing of the work.
    pub(crate) fn is_our_failure(&self) -> bool {
        self.doubts.iter().any(|doubt| doubt.blame() == Blame::Grader)
    }

    /// The topics whose marks cannot be trusted. `None` if that goes for all of them.
    pub(crate) fn doubtful_topics(&self) -> Option<Vec<Topic>> {
        let each: Option<Vec<&[Topic]>> = self.doubts.iter().map(Doubt::topics).collect();
        each.map(|topics| topics.concat())
    }

    /// Whether running it again would change nothing.
    pub(crate) fn is_settled(&self) -> bool {
        self.standing == Standing::Marked && !self.results.iter().any(TestResult::was_stopped)
    }
}
