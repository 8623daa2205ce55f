//! Faults that show only when many games are seen together, such as an unfair die.

use super::blame::PlayedGame;
use crate::grader::referee::FairDie;
use crate::grader::referee::map::Map;
use crate::grader::suite::Suite;
use crate::grader::trials::chance::{BoardVerdict, Chance, Comparable, Sample};
use crate::grader::trials::failure::Pattern;
use crate::rulebook::{Requirement, Rule};

/// The verdict on one kind of throw. A program uses the same die on every board, so the games of
/// all the tests with the same rules for a throw are judged together.
pub(crate) struct ThrowChance {
    /// The indexes of those tests.
    pub(crate) tests: Vec<usize>,
    pub(crate) chance: Chance,
    /// For each test in the suite, how many of its games only repeat an earlier game.
    pub(in crate::grader::trials) repeats: Vec<usize>,
}

impl Comparable for Map {
    fn compare(&self, other: &Self) -> (usize, usize) {
        Map::compare(self, other)
    }
}

pub(in crate::grader::trials) fn chances(suite: &Suite, games: &[PlayedGame]) -> Vec<ThrowChance> {
    let mut dice: Vec<(FairDie, Vec<usize>)> = Vec::new();
    for (index, test) in suite.tests.iter().enumerate() {
        let die = FairDie::new(test.game.rules());
        match dice.iter_mut().find(|(other, _)| *other == die) {
            Some((_, tests)) => tests.push(index),
            None => dice.push((die, vec![index])),
        }
    }
    let judge = |(die, tests): &(FairDie, Vec<usize>)| {
        let its_games = games.iter().filter(|it| tests.contains(&it.run.test));
        let samples = Vec::from_iter(its_games.filter_map(|PlayedGame { run, result }| {
            let evidence = result.seen.evidence.as_ref()?;
            // Only an assignment says that the board must be random.
            let board = suite.scheme.as_ref().map(|_| &evidence.map);
            Some(Sample { group: run.test, record: &run.record, rolls: &evidence.rolls, board })
        }));
        let (chance, mut repeats) =
            (Chance::new(&samples, die, dice.len()), vec![0; suite.tests.len()]);
        for (sample, &is_repeat) in samples.iter().zip(&chance.repeats) {
            repeats[sample.group] += usize::from(is_repeat);
        }
        ThrowChance { tests: tests.clone(), chance, repeats }
    };
    dice.iter().map(judge).collect()
}

/// What is wrong with the boards of an open assignment, and the requirements that this breaks.
pub(super) fn board_fault(
    games: &[PlayedGame],
    chances: &[ThrowChance],
) -> Option<(Pattern, Vec<Requirement>)> {
    let never_met = |rule, only_visible: bool| {
        let games = games.iter().filter(|it| it.run.is_visible || !only_visible);
        let mut maps = games.flat_map(|it| &it.result.seen.evidence).map(|it| &it.map).peekable();
        maps.peek().is_some() && !maps.any(|map| map.rules_met().contains(&rule))
    };
    if !never_met(Rule::Snake, false) && !never_met(Rule::Ladder, false) {
        let is_fixed = chances.iter().any(|it| it.chance.boards == BoardVerdict::Fixed);
        return is_fixed.then(|| (Pattern::SameBoard, vec![Requirement::RandomBoard]));
    }
    // A student is told only what the visible games show.
    let (pattern, rule) = match [Rule::Snake, Rule::Ladder].map(|rule| never_met(rule, true)) {
        [true, false] => (Pattern::NoSnakeMet, Rule::Snake),
        [false, true] => (Pattern::NoLadderMet, Rule::Ladder),
        _ => (Pattern::NoSnakeOrNoLadderMet, Rule::Snake),
    };
    Some((pattern, vec![rule.into(), Requirement::RandomBoard]))
}
