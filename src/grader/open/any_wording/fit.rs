//! Finding which numbers are the squares, given a guess at which are the rolls. The guess is scored by
//! how often the old square plus the roll equals the new square.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::cut::{Cut, MOST_NUMBERS, Passage};
use super::grid::DRAWN;
use super::page::{Key, Number, Page, PlayerLabel};
use crate::game::Game;
use crate::grader::reading::observed::{Mention, ObservedMove};
use crate::grader::reading::{limits::Limits, share::Share};

/// Fewer walks than this may add up by chance.
pub(super) const FEWEST_WALKS: usize = 5;
/// The main wording for the square must appear in at least this share of the moves. The share is low
/// because each player may have a different wording.
const WITH_MAIN_WORDS: Share = Share(1, 3);
/// Other words for the square add up this often. The rest are snakes and ladders.
const OTHER_WORDS_ADD_UP: Share = Share(6, 10);
/// A number that equals the square less often than this is something else, such as a count.
const EQUALS_THE_SQUARE: Share = Share(1, 3);
/// What is left of the score if the name follows the roll. Where the turns go straight round, the
/// next player's name fits as well as the mover's.
const NAMED_AFTER_PERCENT: usize = 80;
/// The sum of a throw that the rules count as 0.
const THREE_SIXES: i32 = 18;

/// Which numbers are the roll and the squares.
pub(super) struct Fit {
    pub(super) cut: Cut,
    /// The kinds of number that are the square moved to, the commonest first.
    pub(super) squares: Vec<Key>,
    from: Option<Key>,
    /// How many of its numbers add up.
    pub(super) score: usize,
}

/// A page that is cut into moves, to try kinds of number on.
struct Trial<'a> {
    all: &'a [Passage],
    /// The moves without duplicates, because a game that is stuck prints one move many times.
    distinct: Vec<&'a Passage>,
    limits: Limits,
}

/// In how many moves a kind of number comes, and in how many of those it passes a test.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: usize,
    hits: usize,
}

/// Whether a kind of number gets as high as a square would. A count of the turns may not.
pub(super) fn reaches_far(furthest: i32, limits: Limits) -> bool {
    furthest > limits.highest_throw.max(limits.last / 4).min(limits.last / 2)
}

impl Fit {
    pub(super) fn new(cut: Cut, page: &Page, game: &Game) -> Option<Self> {
        let passages = cut.passages(page, game);
        let trial = Trial::new(&passages, Limits::of(game));
        let squares = trial.with_other_words(trial.main_square(page)?);
        let from = trial.square_left(&squares);
        if trial.rolls_are_squares(&squares) || trial.has_a_stranger(&squares) {
            return None;
        }
        let percent = if cut.is_named_after { NAMED_AFTER_PERCENT } else { 100 };
        let score = trial.score(&squares, from)? * percent / 100;
        Some(Self { cut, squares, from, score })
    }

    /// Each move and its player. Rolls before anybody has moved only decide who starts.
    pub(super) fn moves(
        &self,
        page: &Page,
        game: &Game,
    ) -> Vec<(Option<PlayerLabel>, ObservedMove)> {
        let (all, limits) = (self.cut.passages(page, game), Limits::of(game));
        let has_zero = self.cut.second_roll.is_some()
            && game.rules().every_throw().iter().any(|throw| throw.is_three_sixes());
        let same = tally(&all, |passage, value| passage.first(&self.squares) == Some(value));
        let is_routine = |&Tally { count, hits }| {
            Share::HALF.is_exceeded(count, all.len()) && !EQUALS_THE_SQUARE.is_reached(hits, count)
        };
        let mention = |&Number { line, key, value, .. }: &Number| {
            let may_be_a_square = Some(key) != self.from && !same.get(&key).is_some_and(is_routine);
            let is_surely_a_square = self.squares.contains(&key);
            may_be_a_square.then_some(Mention { line, value, is_surely_a_square })
        };
        let observed = |passage: &Passage| {
            let value = if has_zero && passage.value == THREE_SIXES { 0 } else { passage.value };
            let (from, to) = (passage.first(self.from.as_slice()), passage.first(&self.squares));
            let mentions = passage.numbers.iter().filter_map(mention).collect();
            ObservedMove { from, to, mentions, ..ObservedMove::loose(passage.line, value) }
        };
        let moves = (0..all.len()).skip_while(|&index| !self.has_moved(&all, index, limits));
        moves.map(|index| (all[index].mover, observed(&all[index]))).collect()
    }

    /// Whether this roll is seen to move a piece.
    fn has_moved(&self, all: &[Passage], index: usize, limits: Limits) -> bool {
        let (passage, Limits { start, last, highest_throw }) = (&all[index], limits);
        let next = all[index + 1..].iter().take(MOST_NUMBERS).find(|it| it.mover == passage.mover);
        // A first move up a ladder may have words of its own.
        let is_a_square = |&Number { value, .. }| {
            let goes_on = |next: &Passage| next.first(&self.squares) == Some(value + next.value);
            let is_past_a_walk = (start + highest_throw + 1..last).contains(&value);
            value > start && (next.is_some_and(goes_on) || is_past_a_walk)
        };
        match passage.first(&self.squares) {
            // The first roll to see who starts is followed by another roll, and no square.
            Some(_) if index == 0 && !self.cut.is_late => true,
            Some(square) => square != start || passage.first(self.from.as_slice()).is_some(),
            None => passage.numbers.iter().any(is_a_square),
        }
    }
}

impl<'a> Trial<'a> {
    fn new(all: &'a [Passage], limits: Limits) -> Self {
        let mut seen = HashSet::new();
        let is_new = |passage: &&Passage| {
            let values: Vec<i32> = passage.numbers.iter().map(|number| number.value).collect();
            values.is_empty() || seen.insert((passage.mover, passage.value, values))
        };
        Self { all, distinct: all.iter().filter(is_new).collect(), limits }
    }

    /// The kind of number that is most often the end of a walk, if it behaves as a square would.
    fn main_square(&self, page: &Page) -> Option<Key> {
        let walks = self.tally(|passage, value| self.is_walk(passage, value));
        let (main, Tally { count, .. }) = walks.rev().max_by_key(|(_, tally)| tally.hits)?;
        // A count of the turns, or of the squares left, adds up now and then by chance.
        let values: BTreeSet<i32> = self.with_square(&[main]).map(|(_, to)| to).collect();
        let is_a_square = values.len() >= FEWEST_WALKS && reaches_far(*values.last()?, self.limits);
        let is_common = WITH_MAIN_WORDS.is_reached(count, self.distinct.len());
        (is_a_square && (is_common || page.keys[main] == DRAWN)).then_some(main)
    }

    /// Adds other words for the square, used where the main ones are missing, as for another player.
    fn with_other_words(&self, main: Key) -> Vec<Key> {
        let others = self.tally(|it, value| it.first(&[main]).is_none() && self.goes_on(it, value));
        let squares = others.filter(|&(key, Tally { count, hits })| {
            key != main && OTHER_WORDS_ADD_UP.is_reached(hits, count)
        });
        [main].into_iter().chain(squares.map(|(key, _)| key)).collect()
    }

    /// The kind of number that is the square moved from, if that is printed.
    fn square_left(&self, squares: &[Key]) -> Option<Key> {
        let origins = self.tally(|passage, from| {
            let (reached, to) = (from + passage.value, passage.first(squares));
            let stays = reached > self.limits.last && to == Some(from);
            passage.value > 0 && (to == Some(reached) || stays)
        });
        let likely = origins.filter(|&(key, Tally { count, hits })| {
            let is_common = Share::HALF.is_reached(count, self.distinct.len());
            !squares.contains(&key) && is_common && Share::HALF.is_reached(hits, count)
        });
        likely.max_by_key(|(_, tally)| tally.hits).map(|(key, _)| key)
    }

    /// Whether the numbers taken as rolls are really the squares moved from. On a small board with
    /// large dice, the two are easy to confuse.
    fn rolls_are_squares(&self, squares: &[Key]) -> bool {
        let is_a_square =
            |it: &&Passage| it.value == 0 || self.last_square(it, squares) == Some(it.value);
        Share::HALF.is_reached(self.all.iter().filter(is_a_square).count(), self.all.len())
    }

    /// Whether some moves have a player's name and others have none.
    fn has_a_stranger(&self, squares: &[Key]) -> bool {
        let movers: BTreeSet<_> = self.with_square(squares).map(|(it, _)| it.mover).collect();
        movers.len() > 1 && movers.contains(&None)
    }

    /// How many moves add up, unless too few do. A reading that mixes the players up still adds up
    /// within each line, so what goes on from a player's last move counts again.
    fn score(&self, squares: &[Key], from: Option<Key>) -> Option<usize> {
        let (mut walks, mut go_on, mut moved) = (0, 0, 0);
        for (passage, to) in self.with_square(squares) {
            let starts = [passage.first(from.as_slice()), self.last_square(passage, squares)];
            walks += usize::from(self.is_walk(passage, to));
            go_on += usize::from(self.goes_on(passage, to));
            moved += usize::from(!starts.contains(&Some(to)));
        }
        (go_on >= FEWEST_WALKS && Share::HALF.is_reached(go_on, moved)).then_some(walks + go_on)
    }

    /// Whether the roll leads to `to` from a number in this move or the last, or from the start.
    fn is_walk(&self, passage: &Passage, to: i32) -> bool {
        let from = to - passage.value;
        let is_first_walk = passage.previous.is_none() && (0..=1).contains(&from);
        passage.value > 0 && (passage.has(from) || is_first_walk || self.goes_on(passage, to))
    }

    /// Whether the roll leads to `to` from a number in the player's last move.
    fn goes_on(&self, passage: &Passage, to: i32) -> bool {
        passage.previous.is_some_and(|index| self.all[index].has(to - passage.value))
    }

    fn last_square(&self, passage: &Passage, squares: &[Key]) -> Option<i32> {
        self.all[passage.previous?].first(squares)
    }

    fn with_square(&self, squares: &[Key]) -> impl Iterator<Item = (&Passage, i32)> {
        self.distinct.iter().filter_map(|&passage| Some((passage, passage.first(squares)?)))
    }

    /// The kinds of number that pass a test too often for chance.
    fn tally(
        &self,
        passes: impl Fn(&Passage, i32) -> bool,
    ) -> impl DoubleEndedIterator<Item = (Key, Tally)> {
        let all = tally(self.distinct.iter().copied(), passes);
        all.into_iter().filter(|(_, tally)| tally.hits >= FEWEST_WALKS)
    }
}

/// Tries the first number of each kind in each move.
fn tally<'a>(
    passages: impl IntoIterator<Item = &'a Passage>,
    passes: impl Fn(&Passage, i32) -> bool,
) -> BTreeMap<Key, Tally> {
    let mut tallies = BTreeMap::<Key, Tally>::new();
    for passage in passages {
        for (index, number) in passage.numbers.iter().enumerate() {
            if passage.numbers[..index].iter().all(|earlier| earlier.key != number.key) {
                let tally = tallies.entry(number.key).or_default();
                tally.count += 1;
                tally.hits += usize::from(passes(passage, number.value));
            }
        }
    }
    tallies
}
