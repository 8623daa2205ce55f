//! What only many games together can show of a program with its own dice: whether the die is fair,
//! whether its boards differ, and which rules never came up.

use std::collections::BTreeSet;

use super::failure::Cause;
use super::judged::{Judged, Outcome};
use super::notes::Notes;
use super::test_case::TestCase;
use super::topics::was_read;
use crate::grader::referee::{self, Bounds, Evidence, FairDie};
use crate::rulebook::{Requirement, Rule};
use crate::scenario::BoardRequest;
use crate::support::text::{counted, listing};

/// A repeated game is put down to the seed when its chance is below this.
const NO_COINCIDENCE: f64 = 1e-6;
/// Two boards are taken for one if they share this many snakes and ladders, and also this many
/// for each that differs, since a misread game can show a difference that is not there.
const FEWEST_SHARED: usize = 4;
/// In fewer rolls, even a face that comes twice as often as it should may pass for chance.
const FEW_ROLLS: usize = 1000;

impl BoardRequest {
    /// The bounds for a program that was told all of this.
    pub(crate) fn bounds(self) -> Bounds {
        let items = self.difficulty.map(|level| usize::from(level.recipe().items));
        let (snakes, ladders) = (self.snakes.map(usize::from), self.ladders.map(usize::from));
        Bounds { snakes, ladders, biscuits: items, sticks: items }
    }
}

/// Whether a new game has the rolls of an earlier one. Short games repeat by chance, so they must
/// do it more often to count.
pub(super) fn is_repeat(test: &TestCase, earlier: &Judged, new: &Judged) -> bool {
    let Some(Evidence { rolls, .. }) = new.games().evidence.first() else { return false };
    let (games, values) = (&earlier.games().evidence, || rolls.iter().map(|roll| roll.value));
    let is_same = |game: &&Evidence| game.rolls.iter().map(|roll| roll.value).eq(values());
    let (times, die) = (games.iter().filter(is_same).count(), FairDie::new(test.game.rules()));
    let chance: f64 = values().map(|value| die.chance(value)).product();
    times > 0 && (chance * games.len() as f64 / times as f64).powi(times as i32) < NO_COINCIDENCE
}

/// Judges all of a program's own games together. `is_by_topic` says that this is an assignment.
pub(super) fn review(tests: &[TestCase], all: &mut [Judged], is_by_topic: bool, notes: &mut Notes) {
    if all.iter().any(|judged| judged.games().has_fixed_seed) {
        notes.doubts.push("The program plays the same game every time, even a second later, so its die could not be judged. Look for a fixed seed.".into());
    }
    let rolls = judge_dice(tests, all, notes);

    // A mark is worth only as much as the games happened to meet.
    let met = evidence(all).flat_map(|game| game.rules.iter().copied()).collect();
    let has_own_board = tests.iter().any(TestCase::has_own_board);
    let passed =
        tests.iter().zip(&*all).filter(|(test, it)| test.own_dice().is_some() && it.has_passed());
    let unmet: BTreeSet<Rule> = (passed.flat_map(|(test, _)| referee::unmet(&met, &test.game)))
        // A program in its own words need not print an overshoot.
        .filter(|rule| {
            *rule != Rule::Overshoot || all.iter().all(|it| it.games().reading.is_none())
        })
        .filter(|rule| !has_own_board || referee::shows_on_any_board(*rule))
        .collect();
    notes.unmet_rules = unmet.into_iter().map(|rule| rule.name(tests[0].game.rules())).collect();

    if all.iter().any(Judged::has_passed) && evidence(all).next().is_some() {
        let die = if rolls > 0 {
            let caution = if rolls < FEW_ROLLS { ", which may hide an uneven one" } else { "" };
            format!(", and the die on {}{caution}", counted(rolls, "roll"))
        } else {
            String::new()
        };
        let items = (has_own_board && tests[0].game.rules().items()).then_some("the items");
        let snakes = has_own_board.then_some("a snake that never bites");
        let rest = [
            (rolls == 0).then_some("the die"),
            items,
            snakes,
            Some("the places"),
            Some("who is named the winner"),
        ];
        notes.cautions.push(format!(
            "Judged: the moves that could be read{die}. Not judged: {}.",
            listing(rest.into_iter().flatten(), "and")
        ));
    }
    if is_by_topic && has_own_board {
        notes.cautions.push("Read the source for the items, the places and the classes; an assignment with --full marks them.".into());
        judge_endings(all);
    }
    notes.cautions.extend(all.iter().find_map(|it| it.games().dialogue.clone()));
    let crashed = all.iter().filter(|it| !matches!(it.outcome, Outcome::NotJudged(_)));
    notes.cautions.extend(
        crashed
            .filter_map(|it| it.games().crash.as_ref())
            .map(|it| format!("A game ended badly. {it}"))
            .next(),
    );
    // An illegal game's own message has the reading.
    let is_illegal = |it: &Judged| {
        it.outcome.failure().is_some_and(|it| !matches!(it.cause, Cause::OverManyGames(..)))
    };
    if is_by_topic || !all.iter().any(is_illegal) {
        notes.cautions.extend(all.iter().find_map(|it| it.games().reading.clone()));
    }
    if is_by_topic && has_own_board {
        judge_boards(all);
    }
}

fn evidence(all: &[Judged]) -> impl Iterator<Item = &Evidence> {
    all.iter().flat_map(|judged| &judged.games().evidence)
}

/// A program has one die, so its games on all the boards are evidence about it.
fn judge_dice(tests: &[TestCase], all: &mut [Judged], notes: &mut Notes) -> usize {
    let die_of = |test: &TestCase| test.own_dice().map(|_| FairDie::new(test.game.rules()));
    let dice_by_test: Vec<Option<FairDie>> = tests.iter().map(die_of).collect();
    let mut dice: Vec<&FairDie> = Vec::new();
    for (die, judged) in dice_by_test.iter().zip(&*all) {
        let counts = judged.outcome.failure().is_none() || was_read(judged);
        dice.extend(die.as_ref().filter(|die| counts && !dice.contains(die)));
    }
    let mut judged_rolls = 0;
    for &die in &dice {
        let own: Vec<usize> =
            (0..all.len()).filter(|&it| dice_by_test[it].as_ref() == Some(die)).collect();
        let games = own.iter().flat_map(|&test| &all[test].games().evidence);
        let rolls = referee::new_rolls(games.map(|game| &game.rolls[..]));
        judged_rolls += rolls.len();
        if let Some(fault) = die.fault(&rolls, dice.len()) {
            for test in own {
                all[test].breaks(Requirement::FairDie, fault.clone());
                if all[test].outcome.failure().is_none() {
                    all[test].outcome =
                        Cause::OverManyGames(Requirement::FairDie, fault.clone()).into();
                }
            }
            // A die that is shown to be wrong has been judged, whatever its seed.
            notes.doubts.clear();
        } else if rolls.len() < die.rolls_needed()
            && notes.doubts.is_empty()
            && all.iter().any(Judged::has_passed)
        {
            let (seen, needed) = (counted(rolls.len(), "roll"), die.rolls_needed());
            notes
                .cautions
                .push(format!("The die was judged on only {seen}; raise --runs to get {needed}."));
        }
    }
    judged_rolls
}

/// Where the same answers give whole games on other tests, a crash is the program's own.
fn judge_endings(all: &mut [Judged]) {
    let plays = all.iter().any(|it| it.has_passed() && it.games().crash.is_none());
    let lacks_a_winner = all.iter().filter(|it| was_read(it)).all(|it| it.games().lacks_a_winner);
    for judged in all {
        let crash = judged.games().crash.clone().filter(|_| plays);
        let silence =
            (lacks_a_winner && was_read(judged)).then(|| "No game names its winner.".into());
        if let Some(remark) = crash.or(silence) {
            judged.breaks(Requirement::WholeGame, remark.clone());
            if judged.outcome.failure().is_none() {
                judged.outcome = Cause::OverManyGames(Requirement::WholeGame, remark).into();
            }
        }
    }
}

/// Faults the board if it has nothing on it, or is the same in every game.
fn judge_boards(all: &mut [Judged]) {
    let (mut shared, mut different) = (0, 0);
    for pair in all.iter().flat_map(|judged| judged.games().evidence.windows(2)) {
        let (same, other) = pair[0].map.compare(&pair[1].map);
        (shared, different) = (shared + same, different + other);
    }
    let met = |rule| evidence(all).any(|game| game.map.rules_met().contains(&rule));
    let (broken, remark): (&[Requirement], _) = if evidence(all).next().is_none() {
        return;
    } else if !met(Rule::Snake) {
        (
            &[Requirement::RandomBoard, Requirement::Rule(Rule::Snake)],
            "In all the games, no piece ever went down a snake.",
        )
    } else if !met(Rule::Ladder) {
        (
            &[Requirement::RandomBoard, Requirement::Rule(Rule::Ladder)],
            "In all the games, no piece ever went up a ladder.",
        )
    } else if shared >= FEWEST_SHARED && shared > FEWEST_SHARED * different {
        (&[Requirement::RandomBoard], "The board is the same in every game.")
    } else {
        return;
    };
    for judged in all.iter_mut().filter(|judged| was_read(judged)) {
        broken.iter().for_each(|&requirement| judged.breaks(requirement, remark.into()));
    }
}
