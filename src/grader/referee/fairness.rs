//! Testing whether a program's rolls could have come from a fair die.
//!
//! Each test is a likelihood-ratio test. It has a model of one kind of unfair die, which predicts each
//! roll from the rolls before it. The ratio says how much better that model explains the rolls than a
//! fair die does. With a fair die, the chance that the ratio ever reaches `n` is at most `1/n` (Ville's
//! inequality). That stays true although the rolls decide when a game ends.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::{Feature, Game, Rules, Square};
use crate::grader::reading::Share;

/// The probability that a fair die fails any of these tests is below this value.
const FALSE_ALARM: f64 = 1e-9;
/// Some models learn the probabilities from the rolls. Such a model starts with a fair die's
/// probabilities, and trusts them as much as this many rolls. Each weight gives one model.
const PRIOR_WEIGHTS: [f64; 2] = [1.0, 12.0];
/// A "steered" die aims at, or avoids, snakes and ladders. Each model of such a die multiplies the
/// odds of landing on a snake or a ladder by one of these factors.
const LEANINGS: [f64; 3] = [0.02, 0.4, 5.0];
const LANDINGS: [Landing; 3] = [Landing::Head, Landing::Foot, Landing::Either];
/// A "loaded" die favours or avoids one value. Each model of such a die multiplies the odds of that
/// value by one of these factors.
const LOADINGS: [f64; 2] = [0.5, 2.0];
/// If the rolls are less likely than this with a fair die, it is worth playing more games. Such
/// rolls do not yet prove that the die is unfair.
const SUSPICIOUS: f64 = 0.01;
/// The number of models, not counting the models of a loaded or missing value.
const MODELS: usize = 2 * PRIOR_WEIGHTS.len() + LEANINGS.len() * LANDINGS.len();

/// The chance of each value that a throw can have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FairDie(BTreeMap<u8, f64>);

/// The value rolled in one move, and whether the walk ended on a snake's head or a ladder's foot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll {
    pub(crate) value: u8,
    on_a_head: LandingChance,
    on_a_foot: LandingChance,
}

/// Whether a walk ended on one kind of square, and the chance of that before the roll.
#[derive(Clone, Copy, Debug)]
struct LandingChance {
    landed: bool,
    chance: f32,
}

/// The way in which a die's rolls are unfair.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unfairness {
    /// These values were never rolled. `rolls` is the total number of rolls.
    Missing { values: Vec<u8>, rolls: usize, is_one_die: bool, is_only_the_highest: bool },
    /// `value` was rolled `count` times, out of a total of `rolls`.
    Uneven { value: u8, count: usize, rolls: usize, expected: f64 },
    /// Each roll depends on the previous roll. Holds the first few rolls, as an example.
    Pattern(Vec<u8>),
    /// The die shows the same face many times in a row, and then does the same with another face.
    Stuck { rolls: usize, changes: usize },
    /// The rolls land on snakes or ladders too often, or too seldom.
    Steered { landing: Landing, count: usize, expected: f64 },
}

/// A kind of square on which a walk can end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Landing {
    Head,
    Foot,
    Either,
}

impl FairDie {
    pub(crate) fn new(rules: Rules) -> Self {
        let mut chances = BTreeMap::new();
        for throw in rules.every_throw() {
            *chances.entry(throw.value()).or_default() += rules.chance_of(throw);
        }
        Self(chances)
    }

    pub(crate) fn chance(&self, value: u8) -> f64 {
        self.0.get(&value).copied().unwrap_or_default()
    }

    /// Returns the printed `value` as a `u8`, or `None` if no throw has that value.
    pub(crate) fn possible(&self, value: i32) -> Option<u8> {
        u8::try_from(value).ok().filter(|&value| self.chance(value) > 0.0)
    }

    /// Creates the `Roll` for a piece that is on `from` and rolls `value`.
    pub(crate) fn roll(&self, game: &Game, from: Square, value: u8) -> Roll {
        let outcome = |is_its_kind: fn(&Feature) -> bool| {
            let lands = |value: u8| {
                let end = from.ahead(value, game.board().last()).filter(|_| value > 0);
                end.and_then(|end| game.board().at(end)).is_some_and(is_its_kind)
            };
            let chances = self.0.iter().filter(|(value, _)| lands(**value));
            LandingChance { landed: lands(value), chance: chances.map(|(_, p)| *p as f32).sum() }
        };
        let on_a_head = outcome(|feature| matches!(feature, Feature::Head(_)));
        Roll { value, on_a_head, on_a_foot: outcome(|feature| matches!(feature, Feature::Foot(_))) }
    }

    /// How many rolls are needed to detect that one face is never rolled. When rolls are added up,
    /// the totals hide the single faces, so about four times as many rolls are needed.
    pub(crate) fn rolls_needed(&self) -> usize {
        let likeliest = self.0.values().copied().fold(0.0, f64::max);
        let rolls = (self.missing_needs(1) / -(1.0 - likeliest).ln()).ceil() as usize;
        if self.is_one_die() { rolls } else { 4 * rolls }
    }

    /// Returns how these rolls are unfair, or `None` if they could be fair. `dice` is the number of
    /// dice being tested. The allowed probability of a false alarm is divided between those dice.
    pub(crate) fn fault(&self, rolls: &[Roll], dice: usize) -> Option<Unfairness> {
        self.unlikelier_than(FALSE_ALARM, rolls, dice)
    }

    /// Whether the rolls look unfair but do not prove it yet, so that more rolls may show a fault.
    pub(crate) fn is_suspicious(&self, rolls: &[Roll]) -> bool {
        self.unlikelier_than(SUSPICIOUS, rolls, 1).is_some() && self.fault(rolls, 1).is_none()
    }

    fn unlikelier_than(&self, chance: f64, rolls: &[Roll], dice: usize) -> Option<Unfairness> {
        // Half of the allowed false-alarm probability is for the test for missing values. The other
        // half is divided between the other models.
        let needed = (2.0 * ((MODELS + LOADINGS.len() * self.0.len()) * dice) as f64 / chance).ln();
        let is_loaded = |(&value, fair): (&u8, &f64)| {
            let count = rolls.iter().filter(|roll| roll.value == value).count() as f64;
            let log_ratio =
                |by: f64| count * by.ln() - rolls.len() as f64 * (1.0 - fair + by * fair).ln();
            LOADINGS.into_iter().any(|loading| log_ratio(loading) > needed)
        };
        let learns = |context: fn(&[Roll], usize) -> u8| {
            PRIOR_WEIGHTS
                .iter()
                .any(|&prior_weight| self.learnt_log_ratio(rolls, prior_weight, context) > needed)
        };
        let leans = |landing: &Landing| {
            LEANINGS.iter().any(|&leaning| landing.log_ratio(rolls, leaning) > needed)
        };
        let what = self
            .missing(rolls, dice)
            .or_else(|| {
                (learns(|_, _| 0) || self.0.iter().any(is_loaded)).then(|| self.uneven(rolls))
            })
            .or_else(|| learns(previous).then(|| pattern(rolls)))
            .or_else(|| LANDINGS.into_iter().find(leans).map(|landing| landing.steered(rolls)))?;
        // A stuck die also fails the other tests, for example by uneven counts. Report it as stuck,
        // because that is the real cause.
        Some(stuck(rolls).unwrap_or(what))
    }

    fn is_one_die(&self) -> bool {
        self.0.keys().copied().eq(1..=self.0.len() as u8)
    }

    /// The log-likelihood ratio at which a value counts as missing.
    fn missing_needs(&self, dice: usize) -> f64 {
        (2.0 * (self.0.len() * dice) as f64 / FALSE_ALARM).ln()
    }

    fn missing(&self, rolls: &[Roll], dice: usize) -> Option<Unfairness> {
        let is_missing = |(value, chance): &(&u8, &f64)| {
            rolls.len() as f64 * -(1.0 - **chance).ln() > self.missing_needs(dice)
                && rolls.iter().all(|roll| roll.value != **value)
        };
        let missing: Vec<u8> = self.0.iter().filter(is_missing).map(|(value, _)| *value).collect();
        (!missing.is_empty()).then(|| Unfairness::Missing {
            is_only_the_highest: missing.len() == 1 && missing.last() == self.0.keys().last(),
            values: missing,
            rolls: rolls.len(),
            is_one_die: self.is_one_die(),
        })
    }

    /// The log-likelihood ratio, against a fair die, of a model that predicts each roll from the
    /// earlier rolls with the same `context`. For example, the context may be the value of the
    /// previous roll.
    fn learnt_log_ratio(
        &self,
        rolls: &[Roll],
        prior_weight: f64,
        context: fn(&[Roll], usize) -> u8,
    ) -> f64 {
        let mut seen = BTreeMap::<(u8, Option<u8>), f64>::new();
        let mut count = |key| {
            let count = seen.entry(key).or_default();
            std::mem::replace(count, *count + 1.0)
        };
        let terms = rolls.iter().enumerate().map(|(index, roll)| {
            let (context, fair) = (context(rolls, index), self.chance(roll.value));
            let (same, all) = (count((context, Some(roll.value))), count((context, None)));
            ((same + prior_weight * fair) / (all + prior_weight) / fair).ln()
        });
        terms.sum()
    }

    fn uneven(&self, rolls: &[Roll]) -> Unfairness {
        let counts = self.0.iter().map(|(&value, chance)| {
            let count = rolls.iter().filter(|roll| roll.value == value).count();
            (value, count, chance * rolls.len() as f64)
        });
        let surprise = |(_, count, expected): &(u8, usize, f64)| {
            (*count as f64 - expected).abs() / expected.sqrt()
        };
        let (value, count, expected) =
            counts.max_by(|a, b| surprise(a).total_cmp(&surprise(b))).unwrap_or_default();
        Unfairness::Uneven { value, count, rolls: rolls.len(), expected }
    }
}

impl Landing {
    /// Returns whether the roll landed on this kind of square, and the probability of that with a
    /// fair die.
    fn of(self, roll: &Roll) -> (bool, f64) {
        let (head, to_head) = (roll.on_a_head.landed, f64::from(roll.on_a_head.chance));
        let (foot, to_foot) = (roll.on_a_foot.landed, f64::from(roll.on_a_foot.chance));
        match self {
            Self::Head => (head, to_head),
            Self::Foot => (foot, to_foot),
            Self::Either => (head || foot, to_head + to_foot),
        }
    }

    /// The log-likelihood ratio, against a fair die, of a model that multiplies the odds of landing
    /// on this kind of square by `leaning`.
    fn log_ratio(self, rolls: &[Roll], leaning: f64) -> f64 {
        let terms = rolls.iter().map(|roll| self.of(roll)).map(|(landed, chance)| {
            (if landed { leaning } else { 1.0 } / (1.0 - chance + leaning * chance)).ln()
        });
        terms.sum()
    }

    fn steered(self, rolls: &[Roll]) -> Unfairness {
        let count = rolls.iter().filter(|roll| self.of(roll).0).count();
        let expected = rolls.iter().map(|roll| self.of(roll).1).sum();
        Unfairness::Steered { landing: self, count, expected }
    }
}

/// Returns the rolls of these games, except rolls that only repeat a part of an earlier game. Games
/// with the same seed repeat their rolls, and the repeats say nothing new about the die. The repeat
/// may begin anywhere, because making a board uses up some of the random numbers.
pub(crate) fn new_rolls<'a>(games: impl IntoIterator<Item = &'a [Roll]>) -> Vec<Roll> {
    /// A roll is a repeat if this many rolls before it are those of an earlier game.
    const CONTEXT: usize = 20;
    let (mut seen, mut new) = (HashSet::new(), Vec::new());
    for game in games {
        let values = Vec::from_iter(game.iter().map(|roll| roll.value));
        // Whether a roll counts must not depend on its own value, or the tests would be biased.
        let context = |index: usize| {
            let mut hasher = DefaultHasher::new();
            values[index.saturating_sub(CONTEXT)..index].hash(&mut hasher);
            hasher.finish()
        };
        let contexts = Vec::from_iter((0..game.len()).map(context));
        new.extend(game.iter().zip(&contexts).filter(|it| !seen.contains(it.1)).map(|it| *it.0));
        seen.extend(contexts);
    }
    new
}

fn previous(rolls: &[Roll], index: usize) -> u8 {
    rolls[..index].last().map_or(u8::MAX, |roll| roll.value)
}

fn stuck(rolls: &[Roll]) -> Option<Unfairness> {
    const SHORTEST_RUN: usize = 8;
    /// A die is stuck if more than this share of its rolls are in long runs of one face. The share
    /// is below 100% because the end of a game can cut a run short.
    const IN_LONG_RUNS: Share = Share(9, 10);
    let runs: Vec<&[Roll]> = rolls.chunk_by(|a, b| a.value == b.value).collect();
    let long = || runs.iter().filter(|run| run.len() >= SHORTEST_RUN);
    let faces: HashSet<u8> = long().map(|run| run[0].value).collect();
    let is_stuck = IN_LONG_RUNS.is_exceeded(long().map(|run| run.len()).sum(), rolls.len());
    (faces.len() > 1 && is_stuck)
        .then(|| Unfairness::Stuck { rolls: rolls.len(), changes: runs.len() - 1 })
}

fn pattern(rolls: &[Roll]) -> Unfairness {
    /// This many rolls are enough for a person to see the pattern.
    const SHOWN: usize = 12;
    Unfairness::Pattern(rolls.iter().take(SHOWN).map(|roll| roll.value).collect())
}
