//! Choosing which numbers are the roll and the squares, by testing whether old square + roll = new
//! square. Moves are not checked against the rules or the board here, so a program that breaks a
//! rule is parsed in the same way as a correct program.

use std::collections::{BTreeMap, HashMap};

use super::cut::Cut;
use super::fit::{FEWEST_WALKS, Fit};
use super::page::{Key, Number, Page, PlayerLabel};
use crate::game::Game;
use crate::grader::reading::{limits::Limits, share::Share};

/// At most this many kinds of number are tried as the roll, the most common kinds first.
const MOST_TRIED: usize = 12;
/// To be tried as the roll, a kind of number must be small in at least this share of cases. A few
/// values may be wrong, or may be other numbers with the same words before them.
const SMALL_VALUES: Share = Share(9, 10);
/// To be tried as the roll, a kind of number must appear at least this share as often as the most
/// common kind of small number. Otherwise a rare sentence, such as one about a ladder, could be chosen.
const COMMON_ENOUGH: Share = Share(1, 4);

/// Returns the choice of roll and square numbers for which the most moves add up (old square + roll
/// = new square).
pub(super) fn best_fit(page: &Page, game: &Game, is_late: bool) -> Option<Fit> {
    let highest = Limits::of(game).highest_throw;
    let rolls = likely_rolls(page, highest);
    let mut second_rolls = vec![None];
    if game.rules().adds_up_rolls() {
        second_rolls.extend(rolls.iter().copied().map(Some));
    }
    let mut fits = Vec::new();
    for &roll in &rolls {
        for &second_roll in second_rolls.iter().filter(|&&second| second != Some(roll)) {
            for is_named_after in [false, true] {
                let cut = Cut { roll, other_roll: None, second_roll, is_named_after, is_late };
                fits.extend(Fit::new(cut, page, game));
            }
        }
    }
    let fit = fits.into_iter().rev().max_by_key(|fit| fit.score)?;
    match other_roll(&fit, page, highest) {
        None => Some(fit),
        other_roll => Fit::new(Cut { other_roll, ..fit.cut }, page, game),
    }
}

/// The kinds of number that are worth trying as the roll, the commonest first.
fn likely_rolls(page: &Page, highest: i32) -> Vec<Key> {
    let (counts, mut small) = (page.counts(), vec![0; page.keys.len()]);
    for number in page.numbers.iter().filter(|number| number.value <= 2 * highest) {
        small[number.key] += 1;
    }
    let is_small = |&key: &Key| counts[key] > 0 && SMALL_VALUES.is_reached(small[key], counts[key]);
    let mut keys: Vec<Key> = (0..counts.len()).filter(is_small).collect();
    keys.sort_by_key(|&key| std::cmp::Reverse(counts[key]));
    keys.truncate(2 * MOST_TRIED);
    // A die that is seeded again for each roll may show one face for a whole game.
    let is_stuck = !keys.iter().any(|&key| page.is_about_rolling(key) && varies(page, key));
    keys.retain(|&key| varies(page, key) || (is_stuck && page.is_about_rolling(key)));
    let commonest = keys.first().map_or(0, |&key| counts[key]);
    keys.retain(|&key| COMMON_ENOUGH.is_reached(counts[key], commonest));
    keys.truncate(MOST_TRIED);
    keys
}

/// Whether this kind of number has more than one value. A number that never changes is just part of
/// the wording.
fn varies(page: &Page, key: Key) -> bool {
    let mut values = page.of_kind(key).map(|number| number.value);
    values.next().is_some_and(|first| values.any(|value| value != first))
}

/// Finds a second wording for the roll. This is a kind of number that appears between two of a
/// player's squares when the main roll does not. It must equal the distance moved, or be worded
/// like the main roll.
fn other_roll(fit: &Fit, page: &Page, highest: i32) -> Option<Key> {
    let ending = |key: Key| page.keys[key].rsplit(' ').take(2).collect::<Vec<_>>();
    // For each player: their last printed square, and the numbers printed after it. Cleared at each
    // roll.
    let mut since = HashMap::<Option<PlayerLabel>, (i32, Vec<&Number>)>::new();
    let mut hits = BTreeMap::<Key, usize>::new();
    for number in &page.numbers {
        if number.key == fit.cut.roll {
            since.clear();
        } else if !fit.squares.contains(&number.key) {
            since.entry(number.about).and_modify(|(_, between)| between.push(number));
        } else if let Some((from, between)) = since.insert(number.about, (number.value, Vec::new()))
        {
            let is_a_roll = |other: &&Number| {
                let is_worded_so = ending(other.key) == ending(fit.cut.roll);
                (1..=highest).contains(&other.value)
                    && (from + other.value == number.value
                        || (is_worded_so && from != number.value))
            };
            for other in between.into_iter().filter(is_a_roll) {
                *hits.entry(other.key).or_default() += 1;
            }
        }
    }
    // A ladder's length also equals the distance moved, but it is often larger than the highest throw.
    let is_small = |key: Key| page.of_kind(key).all(|number| number.value <= highest);
    let counts = page.counts();
    let is_likely =
        |&(key, hits): &(Key, usize)| Share::HALF.is_exceeded(hits, counts[key]) && is_small(key);
    let is_about_rolling = |&(key, hits): &(Key, usize)| {
        hits >= FEWEST_WALKS || page.is_about_rolling(key) || ending(key) == ending(fit.cut.roll)
    };
    let likely = hits.into_iter().filter(is_likely);
    likely.filter(is_about_rolling).max_by_key(|&(_, hits)| hits).map(|(key, _)| key)
}
