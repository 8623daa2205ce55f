//! Choosing which numbers are the roll and the squares. Only adding up is used, and no rule or
//! board, so a program that breaks a rule is read the same as one that keeps it.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::cut::{Cut, MOST_NUMBERS, Piece};
use super::grid::DRAWN;
use super::page::{Key, Label, Number, Page};
use crate::game::Game;
use crate::grader::referee::highest_throw;
use crate::grader::referee::told::Told;

/// So many of the commonest kinds of number are tried as the roll.
const MOST_TRIED: usize = 12;
/// A reading needs this many walks that add up, and that many of every ten that could.
const FEWEST_WALKS: usize = 5;
const FEWEST_IN_TEN: usize = 5;

/// Which numbers are the roll and the squares.
pub(super) struct Fit {
    cut: Cut,
    /// The kinds of number that are the square moved to, the commonest first.
    squares: Vec<Key>,
    from: Option<Key>,
}

/// Whether a kind of number gets as high as a square would. A count of the turns may not.
pub(super) fn reaches_far(furthest: i32, game: &Game) -> bool {
    let last = i32::from(game.board().last().number());
    furthest > highest_throw(game).max(last / 4).min(last / 2)
}

/// The best reading, and how many of its numbers add up.
pub(super) fn best_fit(page: &Page, game: &Game, is_late: bool) -> Option<(Fit, usize)> {
    let (throws, highest) = (game.rules().every_throw(), highest_throw(game));
    let mut counts = BTreeMap::<Key, (usize, usize)>::new();
    for number in &page.numbers {
        let (all, small) = counts.entry(number.key).or_default();
        (*all, *small) = (*all + 1, *small + usize::from(number.value <= 2 * highest));
    }
    let mut small: Vec<Key> = counts
        .iter()
        .filter(|(_, (all, small))| 10 * small >= 9 * all)
        .map(|(key, _)| *key)
        .collect();
    small.sort_by_key(|key| std::cmp::Reverse(counts[key].0));
    small.truncate(2 * MOST_TRIED);
    // A die that is seeded again for each roll may show one face for a whole game.
    let is_stuck = !small.iter().any(|&key| page.is_about_rolling(key) && varies(page, key));
    small.retain(|&key| varies(page, key) || (is_stuck && page.is_about_rolling(key)));
    // A rare sentence, such as one about a ladder, may add up but is not the roll.
    let commonest = small.first().map_or(0, |key| counts[key].0);
    small.retain(|key| 4 * counts[key].0 >= commonest);
    small.truncate(MOST_TRIED);

    let adds_up = throws.iter().any(|throw| throw.faces().len() > 1);
    let seconds: Vec<Option<Key>> =
        [None].into_iter().chain(small.iter().filter(|_| adds_up).map(|&key| Some(key))).collect();
    let mut best: Option<(Fit, usize)> = None;
    for (&roll, &second_roll) in
        small.iter().flat_map(|roll| seconds.iter().map(move |second| (roll, second)))
    {
        for is_named_after in [false, true].into_iter().filter(|_| second_roll != Some(roll)) {
            let fit = Fit::new(
                Cut { roll, other_roll: None, second_roll, is_named_after, is_late },
                page,
                game,
            );
            best = fit.filter(|fit| best.as_ref().is_none_or(|best| fit.1 > best.1)).or(best);
        }
    }
    let (fit, score) = best?;
    match fit.other_roll(page, highest) {
        None => Some((fit, score)),
        other_roll => Fit::new(Cut { other_roll, ..fit.cut }, page, game),
    }
}

impl Fit {
    fn new(cut: Cut, page: &Page, game: &Game) -> Option<(Self, usize)> {
        let all = cut.pieces(page, game);
        let before = |piece: &Piece| piece.previous.map(|index| &all[index]);
        // A game that is stuck says the same thing a great many times, and that counts once.
        let mut seen = HashSet::new();
        let is_new = |piece: &&Piece| {
            let values: Vec<i32> = piece.numbers.iter().map(|number| number.value).collect();
            values.is_empty() || seen.insert((piece.mover, piece.value, values))
        };
        let pieces: Vec<&Piece> = all.iter().filter(is_new).collect();
        let is_walk = |piece: &Piece, value: i32| {
            let from = value - piece.value;
            piece.value > 0
                && (piece.has(from)
                    || before(piece).map_or((0..=1).contains(&from), |before| before.has(from)))
        };
        let walks = tally(&pieces, |piece, number| is_walk(piece, number.value));
        let (&main, &(hits, count)) = walks.iter().rev().max_by_key(|(_, (hits, _))| *hits)?;
        // A count of the turns, or of the squares left, adds up now and then by chance.
        let values = pieces.iter().filter_map(|piece| piece.first(&[main]));
        let last = i32::from(game.board().last().number());
        let values: BTreeSet<i32> = values.collect();
        let reaches_far = values.len() >= FEWEST_WALKS && reaches_far(*values.last()?, game);

        // Other words for the square: where the main ones are missing, as for another player.
        let others = tally(&pieces, |piece, number| {
            piece.first(&[main]).is_none()
                && before(piece).is_some_and(|before| before.has(number.value - piece.value))
        });
        let is_square = |(key, (hits, count)): &(&Key, &(usize, usize))| {
            **key != main && *hits >= FEWEST_WALKS && 10 * hits >= 6 * count
        };
        let squares: Vec<Key> = [main]
            .into_iter()
            .chain(others.iter().filter(is_square).map(|(key, _)| *key))
            .collect();

        let origins = tally(&pieces, |piece, number| {
            let reached = number.value + piece.value;
            let to = piece.first(&squares);
            piece.value > 0 && (to == Some(reached) || (reached > last && to == Some(number.value)))
        });
        let is_origin = |(key, (hits, count)): &(&Key, &(usize, usize))| {
            !squares.contains(key)
                && *hits >= FEWEST_WALKS
                && 2 * count >= pieces.len()
                && 2 * hits >= *count
        };
        let from = origins
            .iter()
            .filter(is_origin)
            .max_by_key(|(_, (hits, _))| *hits)
            .map(|(key, _)| *key);

        // A reading that mixes the players up still adds up within each line, so what goes on from
        // a player's last move counts again.
        let with_square =
            || pieces.iter().filter_map(|piece| Some((piece, piece.first(&squares)?)));
        let goes_on = with_square()
            .filter(|(piece, to)| before(piece).is_some_and(|before| before.has(to - piece.value)))
            .count();
        let moved = with_square()
            .filter(|(piece, to)| {
                piece.first(from.as_slice()) != Some(*to)
                    && before(piece).is_none_or(|before| before.first(&squares) != Some(*to))
            })
            .count();
        // On a small board with large dice, the square that is left also adds up to the next.
        let is_the_last_square = |piece: &&Piece| {
            piece.value == 0
                || before(piece).is_some_and(|before| before.first(&squares) == Some(piece.value))
        };
        let is_good = reaches_far
            && 2 * all.iter().filter(is_the_last_square).count() < all.len()
            && hits >= FEWEST_WALKS
            && 10 * goes_on >= FEWEST_IN_TEN * moved
            && goes_on >= FEWEST_WALKS
            && (3 * count >= pieces.len() || page.keys[main] == DRAWN);
        let score = with_square().filter(|(piece, to)| is_walk(piece, *to)).count() + goes_on;
        // Where the turns go straight round, the next player's name fits as well as the mover's.
        let score = if cut.is_named_after { score * 4 / 5 } else { score };
        let movers: BTreeSet<_> = with_square().map(|(piece, _)| piece.mover).collect();
        let has_a_stranger = movers.len() > 1 && movers.contains(&None);
        (is_good && !has_a_stranger).then_some((Self { cut, squares, from }, score))
    }

    /// A kind of number that comes between two of a player's squares where no roll does, and that
    /// adds up as a roll would or is worded like one.
    fn other_roll(&self, page: &Page, highest: i32) -> Option<Key> {
        let ending = |key: Key| page.keys[key].rsplit(' ').take(2).collect::<Vec<_>>();
        // For each player: the last square if no roll has come since, and the numbers after it.
        let mut since = HashMap::<Option<Label>, (i32, Vec<&Number>)>::new();
        let mut hits = BTreeMap::<Key, usize>::new();
        for number in &page.numbers {
            if number.key == self.cut.roll {
                since.clear();
            } else if !self.squares.contains(&number.key) {
                since.entry(number.about).and_modify(|(_, between)| between.push(number));
            } else if let Some((from, between)) =
                since.insert(number.about, (number.value, Vec::new()))
            {
                let is_a_roll = |other: &&Number| {
                    let is_worded_so = ending(other.key) == ending(self.cut.roll);
                    (1..=highest).contains(&other.value)
                        && (from + other.value == number.value
                            || (is_worded_so && from != number.value))
                };
                for other in between.into_iter().filter(is_a_roll) {
                    *hits.entry(other.key).or_default() += 1;
                }
            }
        }
        // The length of a ladder adds up too, but it is often more than a throw.
        let is_small =
            |key: Key| page.numbers.iter().all(|it| it.key != key || it.value <= highest);
        let counts = page.counts();
        let likely =
            hits.into_iter().filter(|&(key, hits)| 2 * hits > counts[key] && is_small(key));
        let is_about_rolling = |&(key, hits): &(Key, usize)| {
            hits >= FEWEST_WALKS
                || page.is_about_rolling(key)
                || ending(key) == ending(self.cut.roll)
        };
        likely.filter(is_about_rolling).max_by_key(|&(_, hits)| hits).map(|(key, _)| key)
    }

    /// Each move and its player. Rolls before anybody has moved only decide who starts.
    pub(super) fn moves(&self, page: &Page, game: &Game) -> Vec<(Option<Label>, Told)> {
        let pieces = self.cut.pieces(page, game);
        let start = i32::from(game.rules().start().number());
        let last = i32::from(game.board().last().number());
        let (throws, highest) = (game.rules().every_throw(), highest_throw(game));
        let has_begun = |index: usize| {
            let piece = &pieces[index];
            let next = pieces[index + 1..]
                .iter()
                .take(MOST_NUMBERS)
                .find(|next| next.mover == piece.mover);
            // A first move up a ladder may have words of its own.
            let is_a_square = |number: &Number| {
                let goes_on =
                    |next: &Piece| next.first(&self.squares) == Some(number.value + next.value);
                number.value > start
                    && (next.is_some_and(goes_on)
                        || (start + highest + 1..last).contains(&number.value))
            };
            match piece.first(&self.squares) {
                // The first roll to see who starts is followed by another roll, and no square.
                Some(_) if index == 0 && !self.cut.is_late => true,
                Some(square) => square != start || piece.first(self.from.as_slice()).is_some(),
                None => piece.numbers.iter().any(is_a_square),
            }
        };
        let first = (0..pieces.len()).find(|&index| has_begun(index)).unwrap_or(pieces.len());
        let has_zero = throws.iter().any(|throw| throw.is_three_sixes());
        // What comes with most moves and is seldom the square is something else, such as a count.
        let same = tally(&pieces, |piece, number| piece.first(&self.squares) == Some(number.value));
        let may_be_a_square = |key: Key| {
            let is_routine = |&(hits, count)| 2 * count > pieces.len() && 3 * hits < count;
            Some(key) != self.from && !same.get(&key).is_some_and(is_routine)
        };
        let told = |piece: &Piece| Told {
            line: piece.line,
            seat: 0,
            value: if has_zero && self.cut.second_roll.is_some() && piece.value == 18 {
                0
            } else {
                piece.value
            },
            from: piece.first(self.from.as_slice()),
            to: piece.first(&self.squares),
            numbers: (piece.numbers.iter().filter(|number| may_be_a_square(number.key)))
                .map(|number| (number.line, number.value, self.squares.contains(&number.key)))
                .collect(),
        };
        pieces[first..].iter().map(|piece| (piece.mover, told(piece))).collect()
    }

    /// The kinds of number that are the roll and the square.
    pub(super) fn keys(&self) -> [Key; 2] {
        [self.cut.roll, self.squares[0]]
    }
}

/// A number that is always the same is part of the wording.
fn varies(page: &Page, key: Key) -> bool {
    let mut values =
        page.numbers.iter().filter(|number| number.key == key).map(|number| number.value);
    values.next().is_some_and(|first| values.any(|value| value != first))
}

/// For each kind of number: in how many moves its first one passes a test, and in how many it is.
fn tally(
    pieces: &[impl Borrow<Piece>],
    passes: impl Fn(&Piece, &Number) -> bool,
) -> BTreeMap<Key, (usize, usize)> {
    let mut counts = BTreeMap::<Key, (usize, usize)>::new();
    for piece in pieces.iter().map(Borrow::borrow) {
        for (index, number) in piece.numbers.iter().enumerate() {
            if piece.numbers[..index].iter().all(|earlier| earlier.key != number.key) {
                let (hits, count) = counts.entry(number.key).or_default();
                (*hits, *count) = (*hits + usize::from(passes(piece, number)), *count + 1);
            }
        }
    }
    counts
}
