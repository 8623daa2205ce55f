//! Deciding which games count towards the mark, when one of our answers may have spoilt a game.
//!
//! A bad game is put down to our answer only if games with another answer met the same situation
//! and had no such fault. A good game with the same answers never excuses a bad one.

use std::collections::BTreeSet;

use super::game::GameResult;
use crate::grader::open::answers::Alternative;
use crate::grader::suite::Suite;
use crate::grader::trials::failure::Cause;
use crate::grader::trials::test_run::{self, TestRun};
use crate::rulebook::{Requirement, Rule};
use crate::support::text::encoding::plain_text;

/// A fault may show in only some games. So it counts as gone only after this many games without it.
pub(in crate::grader::trials) const GAMES_TO_CLEAR_A_FAULT: usize = 10;
/// The number of other games that is enough to learn a program's wording.
pub(in crate::grader::trials) const SAMPLE_GAMES: usize = 3;
/// Larger output, in bytes, is too slow to learn from.
const LARGEST_SAMPLE: usize = 1 << 17;

/// A run with its result.
#[derive(Clone, Copy)]
pub(in crate::grader::trials) struct PlayedGame<'a> {
    pub(in crate::grader::trials) run: &'a TestRun,
    pub(in crate::grader::trials) result: &'a GameResult,
}

/// Reads every game, in the order in which they began.
pub(in crate::grader::trials) fn read<'a>(
    suite: &Suite,
    runs: &'a [TestRun],
) -> Vec<PlayedGame<'a>> {
    let runs = test_run::counted(runs);
    let result = |run: &'a TestRun| {
        let alone = read_alone(suite, run);
        if !alone.is_unreadable() || !run.record.run.ended_well() {
            return alone;
        }
        let with = |sample: String| judge(suite, run, &sample);
        sample_for(run, &runs).map_or(alone, |it| run.read_with_help.get_or_init(|| with(it)))
    };
    runs.iter().map(|&run| PlayedGame { run, result: result(run) }).collect()
}

pub(in crate::grader::trials) fn read_alone<'a>(suite: &Suite, run: &'a TestRun) -> &'a GameResult {
    run.read_alone.get_or_init(|| judge(suite, run, ""))
}

fn judge(suite: &Suite, run: &TestRun, sample: &str) -> GameResult {
    GameResult::new(suite.task, &suite.tests[run.test], &run.record.run, run.talk.asked, sample)
}

/// The output of the first few other games on the same test, once they have been played.
fn sample_for(run: &TestRun, runs: &[&TestRun]) -> Option<String> {
    let is_alike = |it: &&&TestRun| {
        (it.test, it.plan.way) == (run.test, run.plan.way) && !std::ptr::eq(**it, run)
    };
    let others = Vec::from_iter(runs.iter().filter(is_alike).take(SAMPLE_GAMES));
    // The same output must not count twice when the wording is learnt.
    let mut outputs = BTreeSet::from_iter(others.iter().map(|it| &it.record.run.output));
    outputs.retain(|&it| it.len() < LARGEST_SAMPLE && *it != run.record.run.output);
    let texts = Vec::from_iter(outputs.into_iter().map(|it| plain_text(it)));
    (others.len() == SAMPLE_GAMES).then(|| texts.join("\n"))
}

/// The games that count towards the mark. Left out are the experiments with answers that we did
/// not go on to use, and the bad games that our answers caused.
pub(in crate::grader::trials) fn marked<'a>(games: &[PlayedGame<'a>]) -> Vec<PlayedGame<'a>> {
    let real = games.iter().map(|it| &it.run.plan).filter(|plan| !plan.is_experiment);
    let used_ways = BTreeSet::from_iter(real.map(|plan| plan.way));
    let used =
        Vec::from_iter(games.iter().copied().filter(|it| used_ways.contains(&it.run.plan.way)));
    let is_spoilt = |game: &PlayedGame| used_ways.len() > 1 && game.is_excused_by(&used);
    used.iter().copied().filter(|game| !is_spoilt(game)).collect()
}

/// If the failed games among `marked` may all be due to our answers, returns one of those
/// questions. `all` has the experiments too.
pub(super) fn doubtful_question<'a>(
    marked: &[PlayedGame<'a>],
    all: &[PlayedGame],
) -> Option<&'a str> {
    let failed = marked.iter().filter(|it| it.has_failed());
    let questions: Option<Vec<&str>> = failed.map(|it| it.doubtful_question(all)).collect();
    questions?.first().copied()
}

impl<'a> PlayedGame<'a> {
    pub(in crate::grader::trials) fn has_passed(&self) -> bool {
        self.result.outcome.has_passed()
    }

    pub(in crate::grader::trials) fn has_failed(&self) -> bool {
        self.result.outcome.failure().is_some()
    }

    /// Whether the program played to its end, although we may not have understood the game.
    pub(in crate::grader::trials) fn was_played(&self) -> bool {
        self.has_passed() || (self.result.seen.has_begun && self.run.record.run.ended_well())
    }

    /// Whether `games` show that one of our answers spoilt this game.
    pub(in crate::grader::trials) fn is_excused_by(&self, games: &[PlayedGame]) -> bool {
        if self.has_passed() || self.has_answers_that_work(games) {
            return false;
        }
        let other_ways = || games.iter().filter(|it| it.run.plan.way != self.run.plan.way);
        let mut answered_differently =
            other_ways().filter(|it| it.run.talk.differs_from(&self.run.talk));
        if !self.has_failed() {
            return answered_differently.any(|it| it.result.outcome.is_judged());
        }
        answered_differently.any(|good| {
            let its_way = || other_ways().filter(|it| it.run.plan.way == good.run.plan.way);
            good.clears(self)
                && its_way().count() >= GAMES_TO_CLEAR_A_FAULT
                && !its_way().any(|it| it.has_failed() && it.broken_rule() == self.broken_rule())
        })
    }

    /// Whether a game with the same answers met the same situation, and was legal.
    pub(in crate::grader::trials) fn has_answers_that_work(&self, games: &[PlayedGame]) -> bool {
        games.iter().any(|it| it.clears(self) && it.run.talk.covers(&self.run.talk))
    }

    /// Whether this game is legal, and met the rule at which `bad` went wrong.
    fn clears(&self, bad: &PlayedGame) -> bool {
        let met = |rule: Rule| self.result.seen.evidence.iter().any(|it| it.rules.contains(&rule));
        self.has_passed()
            && match bad.broken_rule() {
                Some(Requirement::Rule(rule)) if rule.comes_up_by_chance() => met(rule),
                _ => true,
            }
    }

    fn broken_rule(&self) -> Option<Requirement> {
        match &self.result.outcome.failure()?.cause {
            Cause::Illegal(fault) | Cause::IllegalAsRead { fault, .. } => Some(fault.rule),
            _ => None,
        }
    }

    /// A question whose answer may be the cause of this failed game: one of its other likely
    /// answers was not tried, or gave games in which no fault showed.
    fn doubtful_question(&self, all: &[PlayedGame]) -> Option<&'a str> {
        let is_open = |other: &Alternative| {
            let mut tried = all.iter().filter(|it| other.is_in(&it.run.plan.dialogue));
            !tried.clone().any(PlayedGame::has_failed)
                && (tried.clone().next().is_none() || tried.any(PlayedGame::was_played))
        };
        self.run.talk.alternatives().into_iter().find(is_open).map(|it| it.question)
    }
}
