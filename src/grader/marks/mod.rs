//! Scoring one submission from what the other stages found. This starts no process and reads no output.
//!
//! [`score`] returns [`Marks`], which holds data and no messages. `gradebook` writes the messages.

mod findings;
mod notes;
mod stages;
mod topics;

pub(crate) use findings::{Finding, FindingKind};
pub(crate) use notes::{Doubt, Notes, Remark};
pub(crate) use stages::StageResults;
pub(crate) use topics::{TopicScore, hundredths};

use crate::grader::programs::{Blame, BuiltSubmission, Unready};
use crate::grader::referee::SeenBoard;
use crate::grader::suite::{Audience, Suite, TestCase};
use crate::grader::trials::{TestOutcome, Trials};
use crate::rulebook::{Rule, Topic};
use crate::support::text::keywords;

/// One submission's automatic result.
pub(crate) struct Marks<'a> {
    pub(crate) standing: Standing,
    /// The share of each topic that was earned. Empty if the tests are plain scenario files and not an assignment.
    pub(crate) topics: Vec<TopicScore>,
    /// One result for each test, in the order of the suite.
    pub(crate) results: Vec<TestResult<'a>>,
    /// Set if no program could be run: the program's name (only if the student has several
    /// programs), and the reason.
    pub(crate) not_built: Option<(Option<String>, Unready)>,
    /// Why marks were lost, the most costly first.
    pub(crate) findings: Vec<Finding>,
    pub(crate) notes: Notes,
    /// The notes that follow from the visible tests alone.
    pub(crate) notes_for_student: Notes,
    pub(crate) unmet_rules: Vec<Rule>,
    /// The name and version of the compiler that was used for the program.
    pub(crate) compiler: Option<String>,
    pub(crate) has_no_live_game: bool,
    pub(crate) has_thin_classes: bool,
    /// Whether the program printed a move in any test.
    pub(crate) has_moves: bool,
    /// Whether a run had to be stopped. That might not happen on a less busy machine.
    was_stopped: bool,
}

pub(crate) struct TestResult<'a> {
    pub(crate) test: &'a TestCase,
    pub(crate) outcome: TestOutcome,
    /// If the program makes its own board: what its first game showed of that board.
    pub(crate) board: Option<SeenBoard>,
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Standing {
    #[default]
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
    let [notes, notes_for_student] =
        [Audience::Teacher, Audience::Student].map(|it| Notes::new(suite, built, &stages, it));
    let topics = topics::scores(suite, &stages);
    let findings = findings::all(suite, &stages, &topics);
    let results = test_results(suite, stages.trials());
    let tests = stages.trials().map_or(Vec::new(), Trials::tests);

    let first_unbuilt = built.unbuilt.first().filter(|_| stages.chosen.is_none());
    let has_several = built.programs.len() + built.unbuilt.len() > 1;
    let not_built =
        first_unbuilt.map(|it| (has_several.then(|| it.entry.clone()), it.reason.clone()));
    let compiler = match &stages.chosen {
        Some(chosen) => built.programs.get(chosen.program).and_then(|it| it.compiler.clone()),
        None => first_unbuilt.and_then(|it| it.compiler.clone()),
    };
    let never_started = results.iter().all(|it| matches!(it.outcome, TestOutcome::NotStarted(_)));
    Marks {
        standing: match (notes.doubts.is_empty(), never_started) {
            (false, _) => Standing::NeedsALook,
            (true, true) => Standing::NotBuilt,
            (true, false) => Standing::Marked,
        },
        has_no_live_game: stages.live.as_ref().is_some_and(|live| !live.has_started),
        has_thin_classes: stages.design.as_ref().is_some_and(|design| design.has_thin_classes),
        has_moves: tests.iter().any(|it| it.has_moves),
        was_stopped: tests.iter().any(|it| it.was_stopped),
        unmet_rules: notes.unmet_rules(),
        topics,
        results,
        not_built,
        findings,
        notes,
        notes_for_student,
        compiler,
    }
}

fn test_results<'a>(suite: &'a Suite, trials: Option<&Trials>) -> Vec<TestResult<'a>> {
    let summaries = trials.map_or(Vec::new(), Trials::tests);
    let result = |(index, test): (usize, &'a TestCase)| TestResult {
        test,
        outcome: summaries
            .get(index)
            .map_or(TestOutcome::NotStarted(None), |it| it.outcome.clone()),
        board: match (trials, test.own_board()) {
            (Some(Trials::OwnDice(all)), Some(_)) => {
                all.results[index].first_board.as_ref().map(|map| map.seen())
            }
            _ => None,
        },
    };
    suite.tests.iter().enumerate().map(result).collect()
}

impl Marks<'_> {
    /// Whether the grader or its machine failed, so that these marks say nothing about the
    /// student's work.
    pub(crate) fn is_our_failure(&self) -> bool {
        self.notes.doubts.iter().any(|doubt| doubt.blame() == Blame::Grader)
    }

    /// The topics whose marks cannot be trusted. `None` if a doubt affects every topic.
    pub(crate) fn doubtful_topics(&self) -> Option<Vec<Topic>> {
        let each: Option<Vec<&[Topic]>> = self.notes.doubts.iter().map(Doubt::topics).collect();
        each.map(|topics| topics.concat())
    }

    /// Whether the result is final: grading the same submission again would not change it.
    pub(crate) fn is_settled(&self) -> bool {
        self.standing == Standing::Marked && !self.was_stopped
    }
}
