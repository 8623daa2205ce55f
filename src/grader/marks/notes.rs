//! Notes about a submission, apart from its lost marks. A doubt says why the score may not be fair
//! to the student. A remark gives other information, such as how the program was run.

use std::path::PathBuf;

use super::stages::StageResults;
use crate::grader::live::LiveDoubt;
use crate::grader::open::answers::AnswersGiven;
use crate::grader::programs::{
    Blame, BuiltSubmission, Trouble, Unready, Workaround, missing_library,
};
use crate::grader::suite::Suite;
use crate::grader::trials::{Cause, Crash, HowRead, TestOutcome, TestResult, Trials, Unjudged};
use crate::rulebook::{Rule, Topic};

/// A reason not to trust a score. Any doubt gives the status `needs a look`.
pub(crate) enum Doubt {
    /// A program could not be built, and that may not be the student's fault. `program` holds its
    /// name only if another program in the submission was built.
    NotBuilt {
        program: Option<String>,
        reason: Unready,
    },
    /// The real program may be in one of these files, which cannot be opened.
    UnopenedFiles(Vec<PathBuf>),
    MissingLibrary(String),
    /// The number of scenarios on which the program printed the right game and then ended with an
    /// error.
    ErrorAfterRightGame(usize),
    NoMoveLines,
    /// Some tests could not be judged, and `tests` is how many. `reason` and `answers` come from
    /// the first of those tests.
    Unjudged {
        reason: Unjudged,
        answers: AnswersGiven,
        tests: usize,
    },
    FixedSeed,
    /// The program ignores the players' starting squares, so its games never tested these topics.
    UntestedTopics(Vec<Topic>),
    Live(LiveDoubt),
}

/// Information about a submission that does not change its score.
pub(crate) enum Remark {
    RanOneOfSeveral {
        ran: String,
        others: Vec<String>,
    },
    LikeliestDoesNotCompile(String),
    Workaround(Workaround),
    DesignLeftOut,
    /// Which parts could be checked in the games that the program played with its own dice.
    WhatWasJudged {
        rolls: usize,
        has_own_board: bool,
    },
    TooFewRolls {
        seen: usize,
        needed: usize,
    },
    /// The tests of an open assignment cannot check everything, so the teacher should read the source.
    ReadTheSource,
    Answers(AnswersGiven),
    GameEndedBadly(Crash),
    HowRead(HowRead),
    UnmetRules(Vec<Rule>),
}

impl Doubt {
    /// The topics that this doubt affects. `None` if it affects every topic.
    pub(super) fn topics(&self) -> Option<&[Topic]> {
        match self {
            Self::UntestedTopics(topics) => Some(topics),
            Self::FixedSeed | Self::Live(LiveDoubt::UnreadableThrows | LiveDoubt::TooFewRolls) => {
                Some(&[Topic::Dice])
            }
            Self::Live(LiveDoubt::NoReplay { .. }) => None,
            Self::Live(_) => Some(&[Topic::Board, Topic::Dice, Topic::LiveGame]),
            _ => None,
        }
    }

    pub(crate) fn blame(&self) -> Blame {
        match self {
            Self::NotBuilt { reason, .. } => reason.blame(),
            Self::Unjudged { reason: Unjudged::Trouble(trouble), .. }
            | Self::Live(LiveDoubt::Trouble(trouble)) => {
                if matches!(trouble, Trouble::GivenUp) {
                    Blame::Unknown
                } else {
                    Blame::Grader
                }
            }
            _ => Blame::Unknown,
        }
    }
}

pub(super) fn doubts(built: &BuiltSubmission, stages: &StageResults) -> Vec<Doubt> {
    let Some(trials) = &stages.trials else { return about_what_was_not_run(built) };
    let mut doubts =
        Vec::from_iter(stages.live.iter().flat_map(|live| live.doubts.clone()).map(Doubt::Live));
    if !trials.untested_topics.is_empty() {
        doubts.push(Doubt::UntestedTopics(trials.untested_topics.clone()));
    }
    // A fixed seed is a doubt because the die cannot be judged. If the die was already found to be
    // unfair, there is no doubt.
    if has_fixed_seed(trials) && !trials.many_games.has_unfair_die {
        doubts.push(Doubt::FixedSeed);
    }
    if trials.results.iter().any(|result| result.outcome.failure().is_some()) {
        doubts.extend(about_what_was_not_run(built));
        doubts.extend(about_failures(trials));
    }
    let mut unjudged = trials.results.iter().filter_map(|result| match &result.outcome {
        TestOutcome::NotJudged(reason, answers) => Some((reason.clone(), answers.clone())),
        _ => None,
    });
    if let Some((reason, answers)) = unjudged.next() {
        doubts.push(Doubt::Unjudged { reason, answers, tests: 1 + unjudged.count() });
    }
    doubts
}

fn has_fixed_seed(trials: &Trials) -> bool {
    trials.results.iter().any(|result| result.games().has_fixed_seed)
}

/// Doubts about files that could not be opened, and about a program that could not be built on this
/// machine. The student's real game may be in one of them.
fn about_what_was_not_run(built: &BuiltSubmission) -> Vec<Doubt> {
    let unbuilt = built.unbuilt.iter().find(|it| it.reason.blame() != Blame::Student).map(|it| {
        let program = (!built.programs.is_empty()).then(|| it.entry.clone());
        Doubt::NotBuilt { program, reason: it.reason.clone() }
    });
    let unopened =
        (!built.unopened.is_empty()).then(|| Doubt::UnopenedFiles(built.unopened.clone()));
    unbuilt.into_iter().chain(unopened).collect()
}

/// Doubts about failures that may have another cause than the game's logic, such as a missing library.
fn about_failures(trials: &Trials) -> Vec<Doubt> {
    let failures = || trials.results.iter().filter_map(|result| result.outcome.failure());
    let bad_endings = || failures().filter_map(|failure| failure.bad_ending());
    let library = bad_endings()
        .find_map(|it| missing_library(&it.errors))
        .map(|name| Doubt::MissingLibrary(name.into()));
    // In an assignment, an error after a right game costs only the topic `results`. A plain
    // scenario would lose all its points, so in that case the teacher is asked to look.
    let after_right_game =
        bad_endings().filter(|it| it.was_right && trials.tests[0].topic().is_none()).count();
    let unreadable =
        failures().filter(|it| matches!(&it.cause, Cause::Illegal(fault) if fault.is_unreadable()));
    let doubts = [
        library,
        (after_right_game > 0).then_some(Doubt::ErrorAfterRightGame(after_right_game)),
        (unreadable.count() == trials.results.len()).then_some(Doubt::NoMoveLines),
    ];
    doubts.into_iter().flatten().collect()
}

pub(super) fn remarks(
    suite: &Suite,
    built: &BuiltSubmission,
    stages: &StageResults,
) -> Vec<Remark> {
    let Some(trials) = &stages.trials else { return Vec::new() };
    let mut remarks = about_the_launch(built, trials);
    remarks.extend(suite.omits_design.then_some(Remark::DesignLeftOut));
    if suite.task.has_own_dice() {
        remarks.extend(about_own_games(suite, trials));
    }
    remarks
}

fn about_the_launch(built: &BuiltSubmission, trials: &Trials) -> Vec<Remark> {
    let Some(program) = built.programs.get(trials.program) else { return Vec::new() };
    let all = built
        .programs
        .iter()
        .filter_map(|it| it.entry.clone())
        .chain(built.unbuilt.iter().map(|it| it.entry.clone()));
    let others = Vec::from_iter(all.filter(|entry| Some(entry) != program.entry.as_ref()));
    let unbuilt =
        built.unbuilt.first().filter(|it| it.is_likeliest && it.reason.blame() == Blame::Student);
    let remarks = [
        program
            .entry
            .clone()
            .filter(|_| !others.is_empty())
            .map(|ran| Remark::RanOneOfSeveral { ran, others }),
        unbuilt.map(|it| Remark::LikeliestDoesNotCompile(it.entry.clone())),
        program.launches[trials.launch].workaround.clone().map(Remark::Workaround),
    ];
    remarks.into_iter().flatten().collect()
}

fn about_own_games(suite: &Suite, trials: &Trials) -> Vec<Remark> {
    let (results, many_games) = (&trials.results, &trials.many_games);
    let games = || results.iter().map(TestResult::games);
    let has_passed = results.iter().any(TestResult::has_passed);
    let has_own_board = suite.tests[0].own_board().is_some();
    let judged = results.iter().filter(|it| !matches!(it.outcome, TestOutcome::NotJudged(..)));
    // The failure message for an illegal game already says how the output was parsed, so a remark
    // need not repeat that.
    let is_illegal = |it: &TestResult| {
        it.outcome.failure().is_some_and(|it| !matches!(it.cause, Cause::OverManyGames(..)))
    };
    let says_how_read = suite.scheme.is_some() || !results.iter().any(is_illegal);
    let mut answers = AnswersGiven::default();
    games().for_each(|it| answers.add(it.answers.0.clone()));
    let remarks = [
        many_games
            .too_few_rolls
            .filter(|_| has_passed && !has_fixed_seed(trials))
            .map(|(seen, needed)| Remark::TooFewRolls { seen, needed }),
        (has_passed && games().any(|it| !it.evidence.is_empty()))
            .then_some(Remark::WhatWasJudged { rolls: many_games.rolls, has_own_board }),
        suite.scheme.as_ref().map(|_| Remark::ReadTheSource),
        (!answers.0.is_empty()).then_some(Remark::Answers(answers)),
        judged.filter_map(|it| it.games().crash.clone()).map(Remark::GameEndedBadly).next(),
        games()
            .find(|it| says_how_read && !it.how_read.is_usual())
            .map(|it| Remark::HowRead(it.how_read.clone())),
        (!many_games.unmet_rules.is_empty())
            .then(|| Remark::UnmetRules(many_games.unmet_rules.iter().copied().collect())),
    ];
    remarks.into_iter().flatten().collect()
}
