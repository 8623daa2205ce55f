//! Parsing output that has only half of each move: the square or the roll. We cannot check that old
//! square + roll = new square, so such output can only be judged on a known board.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::fit::reaches_far;
use super::page::{Key, Number, Page, PlayerLabel};
use crate::game::Game;
use crate::grader::reading::observed::{Mention, ObservedMove};
use crate::grader::reading::{limits::Limits, share::Share};

/// A kind of number must show at least this many walks to be the square, or appear at least this
/// many times to be the roll.
const FEWEST: usize = 8;
/// A square counts as new unless it is among this many of the latest numbers about its player.
const RECENT: usize = 6;
/// At most this many of the numbers printed between two squares are kept.
const MOST_BETWEEN: usize = 12;
/// At least this share of a square's changes must be walks. The rest are snakes,
/// ladders and knock-backs.
const WALKS: Share = Share(6, 10);
/// A piece's square must go up by at least this many different amounts. A counter only goes up by one.
const FEWEST_SIZES: usize = 3;
/// If numbers that look like rolls appear in at least this share of the moves, we assume that the
/// program does print its rolls.
const PRINTED_ROLLS: Share = Share(1, 3);
/// At least this share of rolls must be smaller than the previous roll. A counter almost never goes
/// down.
const FALLS: Share = Share(1, 6);

/// Returns the kind of number that behaves most like a piece's square, and how many times it goes
/// up by a possible throw.
pub(super) fn square(page: &Page, game: &Game) -> Option<(Key, usize)> {
    #[derive(Default)]
    struct StepCounts {
        changes: usize,
        walks: usize,
        /// The number of walks to a square that was not among the player's `RECENT` latest numbers.
        news: usize,
        sizes: BTreeSet<i32>,
        furthest: i32,
    }
    let highest = Limits::of(game).highest_throw;
    let mut all = BTreeMap::<Key, StepCounts>::new();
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
    let is_a_square = |steps: &StepCounts| {
        steps.walks >= FEWEST
            && WALKS.is_reached(steps.walks, steps.changes)
            && steps.sizes.len() >= FEWEST_SIZES.min(highest as usize)
            && reaches_far(steps.furthest, Limits::of(game))
    };
    let squares = all.into_iter().rev().filter(|(_, steps)| is_a_square(steps));
    let (key, steps) = squares.max_by_key(|(_, steps)| steps.news)?;
    // Reject this reading if rolls seem to be printed too, since the rolls do not add up to these
    // squares.
    let is_common = |(_, count)| PRINTED_ROLLS.is_reached(count, steps.changes);
    (!rolls(page, game).any(is_common)).then_some((key, steps.walks))
}

/// Returns the kind of number that is the roll, and how many times it appears. Returns `None`
/// unless there is exactly one likely kind.
pub(super) fn roll(page: &Page, game: &Game) -> Option<(Key, usize)> {
    let named: Vec<_> = rolls(page, game).filter(|&(key, _)| page.is_about_rolling(key)).collect();
    let &(key, count) = named.iter().max_by_key(|(_, count)| *count)?;
    // Reject this reading if squares seem to be printed too, since the rolls do not add up to them.
    // With large dice on a small board, even the squares past the middle may be as small as a roll.
    let Limits { highest_throw, last, .. } = Limits::of(game);
    let (mut large, small) =
        (HashMap::<Key, BTreeSet<i32>>::new(), (2 * highest_throw).min(last / 2));
    for number in page.numbers.iter().filter(|number| number.key != key && number.value > small) {
        large.entry(number.key).or_default().insert(number.value);
    }
    let counts = page.counts();
    let is_common = |key: Key| Share::HALF.is_exceeded(counts[key], count);
    let is_a_square = |(key, values): (&Key, &BTreeSet<i32>)| is_common(*key) && values.len() > 2;
    let is_alone = named.iter().filter(|(key, _)| is_common(*key)).count() == 1;
    (count >= FEWEST && is_alone && !large.iter().any(is_a_square)).then_some((key, count))
}

/// Returns the kinds of number that look like rolls (small values that go up and down), and how
/// many times each kind appears.
fn rolls(page: &Page, game: &Game) -> impl Iterator<Item = (Key, usize)> {
    let mut all = vec![Vec::new(); page.keys.len()];
    page.numbers.iter().for_each(|number| all[number.key].push(number.value));
    let (highest, players) = (Limits::of(game).highest_throw, game.players().len());
    all.into_iter().enumerate().filter_map(move |(key, values)| {
        let falls = values.windows(2).filter(|pair| pair[1] < pair[0]).count();
        let different: BTreeSet<i32> = values.iter().copied().collect();
        // A player's number, as in `Player 2`, also goes up and down. So unless the words suggest a
        // roll, require more different values than there are players.
        let fewest = if page.is_about_rolling(key) { 2 } else { players.max(2) + 1 };
        let is_small = different.last().is_some_and(|&most| most <= 2 * highest);
        (is_small && different.len() >= fewest && FALLS.is_reached(falls, values.len()))
            .then_some((key, values.len()))
    })
}

/// Returns one move for each printed square, with the other numbers printed since the previous
/// square. A player's squares are skipped until that player has left the start square.
pub(super) fn sightings(
    page: &Page,
    key: Key,
    game: &Game,
) -> Vec<(Option<PlayerLabel>, ObservedMove)> {
    let start = i32::from(game.rules().start().number());
    let (mut all, mut between, mut movers) = (Vec::new(), Vec::new(), BTreeSet::new());
    for &Number { line, key: its_key, value, about, .. } in &page.numbers {
        if its_key != key {
            let mention = Mention { line, value, is_surely_a_square: false };
            between.extend((between.len() < MOST_BETWEEN).then_some(mention));
        } else if value > start || movers.contains(&about) {
            movers.insert(about);
            let (to, mentions) = (Some(value), std::mem::take(&mut between));
            all.push((about, ObservedMove { to, mentions, ..ObservedMove::loose(line, 0) }));
        }
    }
    all
}

pub(super) fn throws(page: &Page, key: Key) -> Vec<(Option<PlayerLabel>, ObservedMove)> {
    page.of_kind(key).map(|roll| (roll.about, ObservedMove::loose(roll.line, roll.value))).collect()
}
