//! Checks that need many games of a program that rolls its own dice: whether the die is fair,
//! whether the boards differ, and which rules never came up.

use std::collections::BTreeSet;

use super::failure::Pattern;
use super::result::TestResult;
use crate::grader::referee::{self, Evidence, FairDie};
use crate::grader::suite::{Suite, TestCase};
use crate::rulebook::{Requirement, Rule};

/// A summary of what the games were able to test. Any fault found is stored in the tests' results.
#[derive(Default)]
pub(crate) struct ManyGames {
    /// How many rolls the die was judged on.
    pub(crate) rolls: usize,
    /// Set if there were too few rolls to notice that a face never comes up. Holds the number of
    /// rolls seen, and the number needed.
    pub(crate) too_few_rolls: Option<(usize, usize)>,
    pub(crate) has_unfair_die: bool,
    /// The rules that, by chance, did not come up in any game.
    pub(crate) unmet_rules: BTreeSet<Rule>,
}

pub(super) fn review(suite: &Suite, results: &mut [TestResult]) -> ManyGames {
    if !suite.task.has_own_dice() {
        return ManyGames::default();
    }
    let dice = judge_dice(&suite.tests, results);
    let unmet_rules = unmet_rules(&suite.tests, results);
    if suite.scheme.is_some() {
        judge_endings(results);
        judge_boards(results);
    }
    ManyGames { unmet_rules, ..dice }
}

fn evidence(results: &[TestResult]) -> impl Iterator<Item = &Evidence> {
    results.iter().flat_map(|result| &result.games().evidence)
}

/// The rules that did not come up in any game. A passed test says nothing about these rules.
fn unmet_rules(tests: &[TestCase], results: &[TestResult]) -> BTreeSet<Rule> {
    let met = evidence(results).flat_map(|game| game.rules.iter().copied()).collect();
    let has_own_words = results.iter().any(|result| !result.games().how_read.is_usual());
    let passed = tests.iter().zip(results).filter(|(_, result)| result.has_passed());
    let unmet = passed.flat_map(|(test, _)| {
        referee::unmet(&met, &test.game)
            .filter(|&rule| test.own_board().is_none() || referee::shows_on_any_board(rule))
    });
    // A program that uses its own wording does not have to print an overshoot, so that rule is not
    // listed as untested.
    unmet.filter(|&rule| rule != Rule::Overshoot || !has_own_words).collect()
}

/// Checks whether the die is fair. A program uses the same die on every board, so the rolls of all
/// its games are put together. Tests with different rules for a throw are judged separately.
fn judge_dice(tests: &[TestCase], results: &mut [TestResult]) -> ManyGames {
    let dice_by_test = Vec::from_iter(tests.iter().map(|test| FairDie::new(test.game.rules())));
    let mut dice: Vec<&FairDie> = Vec::new();
    for (die, result) in dice_by_test.iter().zip(&*results) {
        let counts = result.outcome.failure().is_none() || result.was_understood();
        dice.extend((counts && !dice.contains(&die)).then_some(die));
    }
    let mut found = ManyGames::default();
    for &die in &dice {
        let its_tests: Vec<usize> =
            (0..tests.len()).filter(|&test| dice_by_test[test] == *die).collect();
        let games = its_tests.iter().flat_map(|&test| &results[test].games().evidence);
        let rolls = referee::new_rolls(games.map(|game| &game.rolls[..]));
        found.rolls += rolls.len();
        if let Some(pattern) = die.fault(&rolls, dice.len()).map(Pattern::UnfairDie) {
            its_tests
                .iter()
                .for_each(|&test| results[test].fail_for(Requirement::FairDie, &pattern));
            found.has_unfair_die = true;
        } else if rolls.len() < die.rolls_needed() {
            found.too_few_rolls = Some((rolls.len(), die.rolls_needed()));
        }
    }
    found
}

/// Fails the tests whose games crashed, or whose program never names a winner. A crash counts only
/// if the same answers gave a whole game on another test, since the answers are then not the cause.
fn judge_endings(results: &mut [TestResult]) {
    let plays_whole_games = results.iter().any(|it| it.has_passed() && it.games().crash.is_none());
    let never_names_a_winner =
        results.iter().filter(|it| it.was_understood()).all(|it| it.games().lacks_a_winner);
    for result in results {
        let crash =
            result.games().crash.clone().filter(|_| plays_whole_games).map(Pattern::Crashes);
        let no_winner =
            (never_names_a_winner && result.was_understood()).then_some(Pattern::NoWinnerNamed);
        if let Some(pattern) = crash.or(no_winner) {
            result.fail_for(Requirement::WholeGame, &pattern);
        }
    }
}

/// Checks the boards that the program makes. It is a fault if no game meets a snake, if no game
/// meets a ladder, or if the board is the same in every game.
fn judge_boards(results: &mut [TestResult]) {
    let (mut shared, mut different) = (0, 0);
    for pair in results.iter().flat_map(|result| result.games().evidence.windows(2)) {
        let (same, other) = pair[0].map.compare(&pair[1].map);
        (shared, different) = (shared + same, different + other);
    }
    let met = |rule| evidence(results).any(|game| game.map.rules_met().contains(&rule));
    let (pattern, rule) = if evidence(results).next().is_none() {
        return;
    } else if !met(Rule::Snake) {
        (Pattern::NoSnakeMet, Some(Rule::Snake))
    } else if !met(Rule::Ladder) {
        (Pattern::NoLadderMet, Some(Rule::Ladder))
    } else if referee::is_same_board(shared, different) {
        (Pattern::SameBoard, None)
    } else {
        return;
    };
    for result in results.iter_mut().filter(|result| result.was_understood()) {
        let broken = rule.map(Requirement::Rule).into_iter().chain([Requirement::RandomBoard]);
        broken.for_each(|requirement| result.note_broken(requirement, &pattern));
    }
}
