//! Finding which numbers are the squares, given a guess at which are the rolls. The guess is scored by
//! how often the old square plus the roll equals the new square.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::cut::{Cut, MOST_NUMBERS, Passage};
use super::grid::DRAWN;
use super::page::{Key, Number, Page, PlayerLabel};
use crate::game::{Enter, Game};
use crate::grader::reading::observed::{Mention, ObservedMove};
use crate::grader::reading::{limits::Limits, share::Share};

/// At least this many moves must add up (old square + roll = new square). Fewer could do so by chance.
pub(super) const FEWEST_WALKS: usize = 5;
/// The main wording for the square must appear in at least this share of the moves. The share is low
/// because each player may have a different wording.
const WITH_MAIN_WORDS: Share = Share(1, 3);
/// A second wording for the square is accepted if its number is the old square plus the roll in at
/// least this share of cases. The other cases may be snakes and ladders.
const OTHER_WORDS_ADD_UP: Share = Share(6, 10);
/// If a kind of number is in most moves, but equals the move's square in less than this share of
/// them, it is not a square. It may be a count of turns, for example.
const EQUALS_THE_SQUARE: Share = Share(1, 3);
/// The percentage of the score that is kept if we assume that the name comes after the roll. When
/// players take turns in a fixed order, the next player's name fits as well as the mover's name.
const NAMED_AFTER_PERCENT: usize = 80;
/// The total of three sixes. The rules count this throw as 0.
const THREE_SIXES: i32 = 18;

/// Which numbers are the roll and the squares.
pub(super) struct Fit {
    pub(super) cut: Cut,
    /// The kinds of number that are the square moved to, the commonest first.
    pub(super) squares: Vec<Key>,
    from: Option<Key>,
    /// A score for how often the old square plus the roll equals the new square. Higher is better.
    pub(super) score: usize,
}

/// The output split into moves, used to test which kinds of number are the squares.
struct Trial<'a> {
    all: &'a [Passage],
    /// The moves without duplicates, because a game that is stuck prints one move many times.
    distinct: Vec<&'a Passage>,
    limits: Limits,
}

/// `count` is the number of moves that contain a kind of number. `hits` is the number of those
/// moves in which it passes a test.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: usize,
    hits: usize,
}

/// Whether `furthest`, the highest value of a kind of number, is high enough for those numbers to
/// be squares. A count of turns may stay lower.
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

    /// Returns each move with its player. Rolls before any piece has moved are skipped, because
    /// they only decide who starts.
    pub(super) fn moves(
        &self,
        page: &Page,
        game: &Game,
    ) -> Vec<(Option<PlayerLabel>, ObservedMove)> {
        let all = self.cut.passages(page, game);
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
        let moves = all[self.first_move(&all, game)..].iter();
        moves.map(|passage| (passage.mover, observed(passage))).collect()
    }

    /// Returns the index of the game's first move, or the number of passages if no piece moves.
    fn first_move(&self, all: &[Passage], game: &Game) -> usize {
        let (rules, limits) = (game.rules(), Limits::of(game));
        let Some(first) = (0..all.len()).find(|&index| self.has_moved(all, index, limits)) else {
            return all.len();
        };
        // If a piece needs a six to start, and leaves the start with another roll, then a six just
        // before that roll is a move too, even though no square is printed for it.
        let is_a_six = |value| {
            rules.every_throw().iter().any(|it| it.is_six(rules) && i32::from(it.value()) == value)
        };
        let leaves = all[first].first(&self.squares).is_some_and(|square| square != limits.start);
        let lacks_a_six = rules.enter() == Enter::Six && leaves && !is_a_six(all[first].value);
        let lets_it_start = |&before: &usize| {
            let Passage { mover, value, .. } = all[before];
            lacks_a_six && mover == all[first].mover && is_a_six(value)
        };
        first.checked_sub(1).filter(lets_it_start).unwrap_or(first)
    }

    /// Whether the output shows that the roll at `index` moved a piece.
    fn has_moved(&self, all: &[Passage], index: usize, limits: Limits) -> bool {
        let (passage, Limits { start, last, highest_throw }) = (&all[index], limits);
        let next = all[index + 1..].iter().take(MOST_NUMBERS).find(|it| it.mover == passage.mover);
        // A first move that climbs a ladder may be worded differently, so look for any number that
        // could be a square.
        let is_a_square = |&Number { value, .. }| {
            let goes_on = |next: &Passage| next.first(&self.squares) == Some(value + next.value);
            let is_past_a_walk = (start + highest_throw + 1..last).contains(&value);
            value > start && (next.is_some_and(goes_on) || is_past_a_walk)
        };
        match passage.first(&self.squares) {
            // A roll that decides who starts is followed by another roll, and not by a square. So a
            // first roll that has a square is a real move.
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

    /// Returns the kind of number that most often equals the old square plus the roll. Returns
    /// `None` if its values do not look like squares, or it is too rare.
    fn main_square(&self, page: &Page) -> Option<Key> {
        let walks = self.tally(|passage, value| self.is_walk(passage, value));
        let (main, Tally { count, .. }) = walks.rev().max_by_key(|(_, tally)| tally.hits)?;
        // A count of turns, or of squares left, sometimes equals an earlier number plus the roll by
        // chance.
        let values: BTreeSet<i32> = self.with_square(&[main]).map(|(_, to)| to).collect();
        let is_a_square = values.len() >= FEWEST_WALKS && reaches_far(*values.last()?, self.limits);
        let is_common = WITH_MAIN_WORDS.is_reached(count, self.distinct.len());
        (is_a_square && (is_common || page.keys[main] == DRAWN)).then_some(main)
    }

    /// Returns `main` and any other kinds of number that give the square in moves without `main`.
    /// For example, another player's moves may be worded differently.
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

    /// Returns a score for how many moves add up (old square + roll = new square), or `None` if too
    /// few do. Mixing up the players does not break the sum within a line, so a move that continues
    /// from the same player's previous move counts twice.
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

    /// Whether `to` minus the roll is a number in this move or in the player's previous move. For a
    /// player's first move, it may also be the start square.
    fn is_walk(&self, passage: &Passage, to: i32) -> bool {
        let from = to - passage.value;
        let is_first_walk = passage.previous.is_none() && (0..=1).contains(&from);
        passage.value > 0 && (passage.has(from) || is_first_walk || self.goes_on(passage, to))
    }

    /// Whether `to` minus the roll is a number in the player's previous move.
    fn goes_on(&self, passage: &Passage, to: i32) -> bool {
        passage.previous.is_some_and(|index| self.all[index].has(to - passage.value))
    }

    fn last_square(&self, passage: &Passage, squares: &[Key]) -> Option<i32> {
        self.all[passage.previous?].first(squares)
    }

    fn with_square(&self, squares: &[Key]) -> impl Iterator<Item = (&Passage, i32)> {
        self.distinct.iter().filter_map(|&passage| Some((passage, passage.first(squares)?)))
    }

    /// Returns the kinds of number that pass the test `passes` in at least `FEWEST_WALKS` moves,
    /// which is unlikely to happen by chance.
    fn tally(
        &self,
        passes: impl Fn(&Passage, i32) -> bool,
    ) -> impl DoubleEndedIterator<Item = (Key, Tally)> {
        let all = tally(self.distinct.iter().copied(), passes);
        all.into_iter().filter(|(_, tally)| tally.hits >= FEWEST_WALKS)
    }
}

/// For each kind of number, counts the moves that contain it and the moves in which it passes the
/// test `passes`. Only the first number of each kind in a move is tested.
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
