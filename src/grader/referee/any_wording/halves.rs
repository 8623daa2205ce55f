//! Output that has only half of each move: its square, or its roll. There is nothing to add up,
//! so such a reading is only of use on a known board.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::learn::reaches_far;
use super::page::{Key, Label, Number, Page};
use crate::game::Game;
use crate::grader::referee::highest_throw;
use crate::grader::referee::told::Told;

/// A reading needs this many steps or rolls.
const FEWEST: usize = 8;
/// A square is news unless it is among this many of the last numbers about its player.
const RECENT: usize = 6;
/// Of the numbers between two squares, only this many are kept.
const MOST_BETWEEN: usize = 12;

/// The kind of number that most often rises as a piece would, and how often it does.
pub(super) fn square(page: &Page, game: &Game) -> Option<(Key, usize)> {
    #[derive(Default)]
    struct Steps {
        changes: usize,
        walks: usize,
        /// The walks to a square that had not just been printed in other words.
        news: usize,
        sizes: BTreeSet<i32>,
        furthest: i32,
    }
    let highest = highest_throw(game);
    let mut all = BTreeMap::<Key, Steps>::new();
    let (mut latest, mut said) = (HashMap::new(), HashMap::<_, Vec<i32>>::new());
    for &Number { key, value, about, .. } in &page.numbers {
        let (steps, said) = (all.entry(key).or_default(), said.entry(about).or_default());
        let step = value - latest.insert((key, about), value).unwrap_or(value);
        steps.changes += usize::from(step != 0);
        steps.furthest = steps.furthest.max(value);
        if (1..=highest).contains(&step) {
            steps.walks += 1;
            steps.news += usize::from(!said.iter().rev().take(RECENT).any(|&old| old == value));
            steps.sizes.insert(step);
        }
        said.push(value);
    }
    let is_a_square = |steps: &Steps| {
        steps.walks >= FEWEST
            && 10 * steps.walks >= 6 * steps.changes
            && steps.sizes.len() >= 3.min(highest as usize)
            && reaches_far(steps.furthest, game)
    };
    let squares = all.into_iter().rev().filter(|(_, steps)| is_a_square(steps));
    let (key, steps) = squares.max_by_key(|(_, steps)| steps.news)?;
    // Rolls that are printed, and do not add up to these squares, must not be passed over.
    rolls(page, game).all(|(_, count)| 3 * count < steps.changes).then_some((key, steps.walks))
}

/// The only kind of number that could be the roll, and how many there are.
pub(super) fn roll(page: &Page, game: &Game) -> Option<(Key, usize)> {
    let named: Vec<_> = rolls(page, game).filter(|&(key, _)| page.is_about_rolling(key)).collect();
    let &(key, count) = named.iter().max_by_key(|(_, count)| *count)?;
    // Nor must squares that are printed, and that these rolls do not add up to.
    let (mut large, highest) = (HashMap::<Key, BTreeSet<i32>>::new(), highest_throw(game));
    for number in page.numbers.iter().filter(|number| number.value > 2 * highest) {
        large.entry(number.key).or_default().insert(number.value);
    }
    let counts = page.counts();
    let is_a_square =
        |(key, values): (&Key, &BTreeSet<i32>)| 2 * counts[*key] > count && values.len() > 2;
    let is_alone = named.iter().filter(|(_, other)| 2 * other > count).count() == 1;
    (count >= FEWEST && is_alone && !large.iter().any(is_a_square)).then_some((key, count))
}

/// The kinds of number that go up and down among the values of a throw, and how many there are.
fn rolls(page: &Page, game: &Game) -> impl Iterator<Item = (Key, usize)> {
    let mut all = vec![Vec::new(); page.keys.len()];
    page.numbers.iter().for_each(|number| all[number.key].push(number.value));
    let (highest, players) = (highest_throw(game), game.players().len());
    all.into_iter().enumerate().filter_map(move |(key, values)| {
        let falls = values.windows(2).filter(|pair| pair[1] < pair[0]).count();
        let different: BTreeSet<i32> = values.iter().copied().collect();
        // A player's number also goes up and down.
        let fewest = if page.is_about_rolling(key) { 2 } else { players.max(2) + 1 };
        let is_small = different.last().is_some_and(|&most| most <= 2 * highest);
        (is_small && different.len() >= fewest && 6 * falls >= values.len())
            .then_some((key, values.len()))
    })
}

/// Each time that a square is printed, with the other numbers since the time before. Those who
/// are still on the start square have not been seen to move.
pub(super) fn sightings(page: &Page, key: Key, game: &Game) -> Vec<(Option<Label>, Told)> {
    let start = i32::from(game.rules().start().number());
    let (mut all, mut between, mut movers) = (Vec::new(), Vec::new(), BTreeSet::new());
    for &Number { line, key: its_key, value, about, .. } in &page.numbers {
        if its_key != key {
            between.extend((between.len() < MOST_BETWEEN).then_some((line, value, false)));
        } else if value > start || movers.contains(&about) {
            movers.insert(about);
            let numbers = std::mem::take(&mut between);
            all.push((about, Told { to: Some(value), numbers, ..Told::at(line, 0) }));
        }
    }
    all
}

pub(super) fn throws(page: &Page, key: Key) -> Vec<(Option<Label>, Told)> {
    let rolls = page.numbers.iter().filter(|number| number.key == key);
    rolls.map(|roll| (roll.about, Told::at(roll.line, roll.value))).collect()
}
