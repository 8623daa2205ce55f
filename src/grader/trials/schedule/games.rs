//! Playing rounds of games with a program that rolls its own dice, until there are enough.

use std::thread;

use super::answering::Answering;
use super::start::Starter;
use crate::grader::referee::CLOCK_TICK;
use crate::grader::suite::Mode;
use crate::grader::trials::own_dice::blame::{self, PlayedGame, SAMPLE_GAMES};
use crate::grader::trials::own_dice::patterns::{self, ThrowChance};
use crate::grader::trials::test_run::TestRun;
use crate::support::threads;

/// If a program sleeps (pauses as it plays), this many of its games are played at the same time.
const SLEEPERS: usize = 32;
/// A game that repeats an earlier one is played again, but a test never gets more than this many
/// times the games that it may have.
const MOST_TRIES_EACH: usize = 3;

pub(super) struct Games<'a> {
    starter: &'a Starter<'a>,
    answering: Answering<'a>,
    pub(super) runs: Vec<TestRun>,
}

impl<'a> Games<'a> {
    pub(super) fn new(starter: &'a Starter) -> Self {
        Self { starter, answering: Answering::new(starter), runs: Vec::new() }
    }

    /// Plays in rounds. Each round has a game for every test that needs another, so one wait for
    /// the clock to give a new random seed is enough for all the tests.
    pub(super) fn play_all(mut self, order: &[usize]) -> Vec<TestRun> {
        let (suite, runner) = (self.starter.bench.suite, &self.starter.runner);
        if suite.task.asks_questions() {
            // The answers that work are found in one game, and then used for all the tests.
            self.play_round(&order[..1]);
        }
        while !runner.has_given_up() {
            let games = blame::marked(&blame::read(suite, &self.runs));
            let chances = patterns::chances(suite, &games);
            let at_once = if runner.sleeps() { SLEEPERS } else { 1 };
            let its_share = |&test: &usize| {
                std::iter::repeat_n(test, self.games_needed(test, &games, &chances).min(at_once))
            };
            let round = Vec::from_iter(order.iter().flat_map(its_share));
            if round.is_empty() {
                break;
            }
            thread::sleep(chances.iter().map(|it| it.chance.wait()).max().unwrap_or_default());
            self.play_round(&round);
        }
        self.runs
    }

    /// Plays a game for each entry in `tests`, and then tries other answers if a game went wrong.
    pub(super) fn play_round(&mut self, tests: &[usize]) {
        let (starter, plan) = (self.starter, self.answering.plan());
        // The games of a program that sleeps overlap. Those on one test begin a second apart.
        let play = |&place: &usize| {
            let earlier = tests[..place].iter().filter(|&&it| it == tests[place]).count();
            thread::sleep(CLOCK_TICK * earlier as u32);
            starter.start(tests[place], &plan)
        };
        let threads = if starter.runner.sleeps() { SLEEPERS } else { starter.bench.threads };
        let first_new = self.runs.len();
        let new = threads::map(threads, &Vec::from_iter(0..tests.len()), play);
        self.runs.extend(new.into_iter().flatten());
        if starter.bench.suite.task.asks_questions() {
            for index in first_new..self.runs.len() {
                self.answering.follow_up(index, &mut self.runs);
            }
        }
    }

    /// How many more games the test with this index needs.
    fn games_needed(&self, test: usize, games: &[PlayedGame], chances: &[ThrowChance]) -> usize {
        let Mode::OwnDice { games: usual, most_games, .. } =
            self.starter.bench.suite.tests[test].mode
        else {
            return 0;
        };
        let Some(ThrowChance { chance, repeats, .. }) =
            chances.iter().find(|it| it.tests.contains(&test))
        else {
            return 0;
        };
        let games = Vec::from_iter(games.iter().filter(|it| it.run.test == test));
        let all_passed = games.iter().all(|it| it.has_passed());
        // Play goes on after an illegal game, because a suspected mistake is checked against all
        // the games. It stops if the program hung, or if its moves could not be read at all.
        let goes_on = games.iter().any(|it| it.result.was_read())
            && !games.iter().any(|it| it.run.record.run.was_stopped());
        let is_too_short =
            |it: &&PlayedGame| it.result.is_unreadable() && it.run.record.run.ended_well();
        let for_wording = if games.iter().any(is_too_short) { SAMPLE_GAMES + 1 } else { 0 };

        let repeats = if chance.has_new_repeats() { repeats[test] } else { 0 };
        let wanted = match (all_passed, goes_on) {
            (false, false) => 0,
            (true, _) if chance.needs_more_rolls() && games.len() >= usual => most_games + repeats,
            _ => usual + repeats,
        };
        let for_the_clock =
            if chance.needs_a_later_game() && wanted > 0 { games.len() + 1 } else { 0 };
        let most = MOST_TRIES_EACH * most_games + SAMPLE_GAMES;
        wanted.max(for_wording).max(for_the_clock).min(most).saturating_sub(games.len())
    }
}
