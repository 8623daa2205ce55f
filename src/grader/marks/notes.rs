//! Notes about a submission, apart from its lost marks. A doubt says why the score may not be fair
//! to the student. A remark gives other information, such as how the program was run.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::stages::StageResults;
use crate::grader::class::Attempts;
use crate::grader::live::LiveDoubt;
use crate::grader::open::answers::AnswersGiven;
use crate::grader::programs::{
    Blame, BuiltSubmission, Refusal, Unready, Workaround, missing_library,
};
use crate::grader::referee;
use crate::grader::suite::{Audience, Suite, TestCase};
use crate::grader::trials::chance::DieVerdict;
use crate::grader::trials::{
    Cause, ChosenProgram, Crash, GamesResult, HowRead, OwnDiceResults, TestOutcome, TestSummary,
    Trials, Unjudged,
};
use crate::rulebook::{Rule, Topic};

#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) remarks: Vec<Remark>,
}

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
    /// The real program may be one of these. There were too many programs to try them all.
    UntriedPrograms(Vec<PathBuf>),
    /// The student handed in more than once. Either the order of the attempts is unknown, or the
    /// latest one may need files from an earlier one.
    Attempts(Attempts),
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
    /// The sandbox refused something in a run that went wrong.
    Sandbox(Refusal),
    FixedSeed,
    /// The rolls look unfair, but there are too few to be sure. Holds their number.
    DoubtfulDie(usize),
    /// The program ignores the players' starting squares, so its games never tested these topics.
    UntestedTopics(Vec<Topic>),
    Live(LiveDoubt),
    /// The classes earn marks, but nearly all the logic is outside them or inside one function.
    ThinClasses,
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
            Self::ThinClasses => Some(&[Topic::Design]),
            Self::FixedSeed
            | Self::DoubtfulDie(_)
            | Self::Live(
                LiveDoubt::UnreadableThrows | LiveDoubt::TooFewRolls | LiveDoubt::DoubtfulDie,
            ) => Some(&[Topic::Dice]),
            Self::Live(LiveDoubt::NoReplay { .. }) => None,
            Self::Live(_) => Some(&[Topic::Board, Topic::Dice, Topic::LiveGame]),
            _ => None,
        }
    }

    pub(crate) fn blame(&self) -> Blame {
        match self {
            Self::NotBuilt { reason, .. } => reason.blame(),
            Self::Unjudged { reason: Unjudged::Trouble(_), .. }
            | Self::Live(LiveDoubt::Trouble(_)) => Blame::Grader,
            _ => Blame::Unknown,
        }
    }
}

impl Notes {
    /// The notes that follow from the tests that `audience` may see.
    pub(super) fn new(
        suite: &Suite,
        built: &BuiltSubmission,
        stages: &StageResults,
        audience: Audience,
    ) -> Self {
        let Some(chosen) = &stages.chosen else {
            let mut doubts = about_what_was_not_run(built);
            doubts.extend(about_untried_programs(built));
            return Self { doubts: with_attempts(doubts, built, false), remarks: Vec::new() };
        };
        let mut tests = chosen.trials.tests();
        let has_played = tests.iter().any(|it| it.has_moves || it.outcome.has_passed());
        let has_started = tests.iter().any(|it| !matches!(it.outcome, TestOutcome::NotStarted(_)));
        tests.retain(|it| audience.may_see(it.test));
        let live = stages.live.as_ref();
        let refusal = tests.iter().find_map(|it| it.refusal).or(live.and_then(|it| it.refusal));

        let mut doubts = Vec::from_iter(refusal.map(Doubt::Sandbox));
        let mut remarks = about_the_launch(built, chosen);
        doubts.extend(live.iter().flat_map(|live| live.doubts.clone()).map(Doubt::Live));
        remarks.extend(suite.omits_design.then_some(Remark::DesignLeftOut));
        match &chosen.trials {
            Trials::Scripted(all) if all.untested_topics.is_empty() => {}
            Trials::Scripted(all) => {
                doubts.push(Doubt::UntestedTopics(all.untested_topics.clone()))
            }
            Trials::OwnDice(all) => {
                doubts.extend(about_the_die(all, audience));
                remarks.extend(about_own_games(suite, all, audience));
            }
        }
        if tests.iter().any(|it| it.outcome.failure().is_some()) {
            doubts.extend(about_what_was_not_run(built));
            doubts.extend(about_failures(&tests));
        }
        let loses_marks = tests.iter().any(|it| !it.is_perfect)
            || live.is_some_and(|live| !live.faults.is_empty())
            || stages.design.as_ref().is_some_and(|design| design.share() < 1.0);
        doubts.extend(about_untried_programs(built).filter(|_| loses_marks));
        doubts.extend(about_unjudged_tests(&tests));
        let is_thin = stages.design.as_ref().is_some_and(|design| design.has_thin_classes);
        doubts.extend((is_thin && has_started).then_some(Doubt::ThinClasses));
        Self { doubts: with_attempts(doubts, built, has_played), remarks }
    }

    pub(super) fn unmet_rules(&self) -> Vec<Rule> {
        let rules = self.remarks.iter().find_map(|it| match it {
            Remark::UnmetRules(rules) => Some(rules.clone()),
            _ => None,
        });
        rules.unwrap_or_default()
    }
}

/// Adds the doubt about a student's other attempts, if there is one. A module that is in another
/// attempt is not a library, so this doubt replaces that one.
fn with_attempts(mut doubts: Vec<Doubt>, built: &BuiltSubmission, has_played: bool) -> Vec<Doubt> {
    let Some(attempts) = &built.attempts else { return doubts };
    let is_own_module =
        |it: &Doubt| matches!(it, Doubt::MissingLibrary(name) if attempts.may_hold(name));
    let may_lack_files =
        doubts.iter().any(is_own_module) || (!has_played && !attempts.other_files.is_empty());
    if may_lack_files || !attempts.is_order_known {
        doubts.retain(|it| !is_own_module(it));
        doubts.insert(0, Doubt::Attempts(attempts.clone()));
    }
    doubts
}

fn about_the_die(all: &OwnDiceResults, audience: Audience) -> Option<Doubt> {
    all.chances(audience).iter().find_map(|it| match it.chance.die {
        DieVerdict::FixedSeed => Some(Doubt::FixedSeed),
        DieVerdict::Doubtful => Some(Doubt::DoubtfulDie(it.chance.rolls)),
        _ => None,
    })
}

fn about_unjudged_tests(tests: &[TestSummary]) -> Option<Doubt> {
    let unjudged = Vec::from_iter(tests.iter().filter_map(|it| match it.outcome {
        TestOutcome::NotJudged(reason, answers) => Some((reason, answers)),
        _ => None,
    }));
    // A test that was run says more than one that was not.
    let &(reason, answers) = unjudged.iter().min_by_key(|it| matches!(it.0, Unjudged::NotRun))?;
    Some(Doubt::Unjudged {
        reason: reason.clone(),
        answers: answers.clone(),
        tests: unjudged.len(),
    })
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

/// A doubt if there were too many programs to try. Any of those may be better than the marked one.
fn about_untried_programs(built: &BuiltSubmission) -> Option<Doubt> {
    (!built.untried.is_empty()).then(|| Doubt::UntriedPrograms(built.untried.clone()))
}

/// Doubts about failures that may have another cause than the game's logic, such as a missing library.
fn about_failures(tests: &[TestSummary]) -> Vec<Doubt> {
    let failures = || tests.iter().filter_map(|it| it.outcome.failure());
    let bad_endings = || failures().filter_map(|failure| failure.bad_ending());
    let library = bad_endings()
        .find_map(|it| missing_library(&it.errors))
        .map(|name| Doubt::MissingLibrary(name.into()));
    // In an assignment, an error after a right game costs only the topic `results`. A plain
    // scenario would lose all its points, so in that case the teacher is asked to look.
    let after_right_game =
        bad_endings().filter(|it| it.was_right && tests[0].test.topic().is_none()).count();
    let unreadable =
        failures().filter(|it| matches!(&it.cause, Cause::Illegal(fault) if fault.is_unreadable()));
    // A test of the closing lines can pass with no move line at all.
    let passed_without_moves = tests.iter().filter(|it| it.outcome.has_passed() && !it.has_moves);
    let doubts = [
        library,
        (after_right_game > 0).then_some(Doubt::ErrorAfterRightGame(after_right_game)),
        (unreadable.count() + passed_without_moves.count() == tests.len())
            .then_some(Doubt::NoMoveLines),
    ];
    doubts.into_iter().flatten().collect()
}

fn about_the_launch(built: &BuiltSubmission, chosen: &ChosenProgram) -> Vec<Remark> {
    let Some(program) = built.programs.get(chosen.program) else { return Vec::new() };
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
        program.launches[chosen.launch].workaround.clone().map(Remark::Workaround),
    ];
    remarks.into_iter().flatten().collect()
}

fn about_own_games(suite: &Suite, all: &OwnDiceResults, audience: Audience) -> Vec<Remark> {
    let tests =
        Vec::from_iter(all.tests.iter().zip(&all.results).filter(|it| audience.may_see(it.0)));
    let results = || tests.iter().map(|&(_, result)| result);
    let chances = || all.chances(audience).iter().map(|it| &it.chance);
    let has_passed = results().any(|it| it.outcome.has_passed());
    let too_few_rolls = chances().find_map(|it| match it.die {
        DieVerdict::TooFewRolls { needed } => Some(Remark::TooFewRolls { seen: it.rolls, needed }),
        _ => None,
    });
    let what_was_judged = Remark::WhatWasJudged {
        rolls: chances().map(|it| it.rolls).sum(),
        has_own_board: suite.tests[0].own_board().is_some(),
    };
    // The failure message for an illegal game already says how the output was parsed, so a remark
    // need not repeat that.
    let is_illegal = |it: &GamesResult| {
        it.outcome.failure().is_some_and(|it| !matches!(it.cause, Cause::OverManyGames(_)))
    };
    let says_how_read = suite.scheme.is_some() || !results().any(is_illegal);
    let mut answers = AnswersGiven::default();
    let judged = || results().filter(|it| it.outcome.is_judged());
    judged().for_each(|it| answers.add(it.answers.0.clone()));
    let unmet_rules = unmet_rules(&tests);
    let remarks = [
        too_few_rolls.filter(|_| has_passed),
        (has_passed && results().any(|it| it.rules_met.is_some())).then_some(what_was_judged),
        suite.scheme.as_ref().map(|_| Remark::ReadTheSource),
        (!answers.0.is_empty()).then_some(Remark::Answers(answers)),
        judged().find_map(|it| it.crash.clone()).map(Remark::GameEndedBadly),
        results()
            .find(|it| says_how_read && !it.how_read.is_usual())
            .map(|it| Remark::HowRead(it.how_read.clone())),
        (!unmet_rules.is_empty()).then_some(Remark::UnmetRules(unmet_rules)),
    ];
    remarks.into_iter().flatten().collect()
}

/// The rules that did not come up in any game. A passed test says nothing about these rules.
fn unmet_rules(tests: &[(&TestCase, &GamesResult)]) -> Vec<Rule> {
    let met = tests.iter().flat_map(|(_, it)| it.rules_met.iter().flatten().copied()).collect();
    let has_own_words = tests.iter().any(|(_, result)| !result.how_read.is_usual());
    let passed = tests.iter().filter(|(_, result)| result.outcome.has_passed());
    let unmet = passed.flat_map(|(test, _)| {
        referee::unmet(&met, &test.game)
            .filter(|&rule| test.own_board().is_none() || referee::shows_on_any_board(rule))
    });
    // A program that uses its own wording does not have to print an overshoot, so that rule is not
    // listed as untested.
    let unmet = unmet.filter(|&rule| rule != Rule::Overshoot || !has_own_words);
    BTreeSet::from_iter(unmet).into_iter().collect()
}
