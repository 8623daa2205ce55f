//! Splitting the output into moves, once we know which numbers are the rolls.

use std::collections::{BTreeSet, HashMap};

use super::grid::DRAWN;
use super::page::{Key, Number, Page, PlayerLabel};
use super::words::LARGEST_VALUE;
use crate::game::{Game, Sixes};

/// At most this many numbers are kept for each move. Later numbers are ignored.
pub(super) const MOST_NUMBERS: usize = 24;

/// How the output is cut into moves.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) roll: Key,
    /// A second wording for the roll, such as the wording for an extra turn.
    pub(super) other_roll: Option<Key>,
    /// A second roll, which is added to the first.
    pub(super) second_roll: Option<Key>,
    /// Whether the player is named after the roll, and not before.
    pub(super) is_named_after: bool,
    /// Whether a move's square may come after other players have rolled.
    pub(super) is_late: bool,
}

/// The output of one move: a roll, and the numbers about the same player from the roll's line up to
/// the next roll's line.
pub(super) struct Passage {
    pub(super) line: usize,
    pub(super) mover: Option<PlayerLabel>,
    pub(super) value: i32,
    pub(super) numbers: Vec<Number>,
    /// The index of the same player's previous passage.
    pub(super) previous: Option<usize>,
}

impl Cut {
    fn is_roll(self, number: &Number) -> bool {
        number.key == self.roll || Some(number.key) == self.other_roll
    }

    /// Finds the sentences that only repeat the previous roll, such as
    /// `You rolled a 6, so go again`. Each sentence is identified by its `Number::then` character.
    fn echoes(self, page: &Page) -> BTreeSet<Option<char>> {
        let (mut echoes, mut others) = (BTreeSet::new(), BTreeSet::new());
        let mut previous: Option<&Number> = None;
        for line in page.numbers.chunk_by(|a, b| a.line == b.line) {
            let Some(roll) = line.iter().find(|number| number.key == self.roll) else { continue };
            let repeats = previous.replace(roll).is_some_and(|before| {
                (before.about, before.value) == (roll.about, roll.value) && before.then != roll.then
            });
            let kind = if repeats && line.len() == 1 { &mut echoes } else { &mut others };
            kind.insert(roll.then);
        }
        &echoes - &others
    }

    pub(super) fn passages(self, page: &Page, game: &Game) -> Vec<Passage> {
        let (mut all, mut latest): (Vec<Passage>, _) = (Vec::new(), HashMap::new());
        let (echoes, mut last_sentence) = (self.echoes(page), None);
        let last_square = i32::from(game.board().last().number());
        let drawn = page.keys.iter().position(|key| key == DRAWN);
        // If a square is printed late and is the start square, the piece may have been knocked back
        // there by another player. That square then does not show where the piece's own move ended.
        let start = i32::from(game.rules().start().number());
        let is_unsure = |number: &Number| game.rules().knock_back() && number.value == start;
        // The number of rolls before the latest drawing of the board, and the number of rolls
        // before the previous drawing. Drawings with no roll between them count as one drawing.
        let (mut rolls_at_drawing, mut rolls_before) = (0, 0);
        for line in page.numbers.chunk_by(|a, b| a.line == b.line) {
            let roll = (line.iter())
                .position(|number| self.is_roll(number) && !echoes.contains(&number.then));
            if let Some(roll) = roll.map(|index| line[index]) {
                let mover = if self.is_named_after { roll.next_named } else { roll.about };
                // If a roll did not move the piece, the program may print the same roll again in
                // another sentence.
                let is_told_again = last_sentence.replace(roll.then) != Some(roll.then)
                    && !self.is_late
                    && (roll.value != 6 || game.rules().sixes() == Sixes::Normal)
                    && all.last().is_some_and(|it| {
                        (it.mover, it.value) == (mover, roll.value)
                            && it.numbers.iter().all(|number| number.value == last_square)
                    });
                if !is_told_again {
                    let previous = latest.insert(mover, all.len());
                    let (line, value) = (roll.line, roll.value);
                    all.push(Passage { line, mover, value, numbers: Vec::new(), previous });
                }
            }
            let Some(last) = all.len().checked_sub(1) else { continue };
            for (index, number) in line.iter().enumerate().filter(|it| !self.is_roll(it.1)) {
                let passage = &mut all[last];
                let is_its_own = number.about == passage.mover;
                let owner = if Some(number.key) == self.second_roll {
                    passage.value = passage.value.saturating_add(number.value).min(LARGEST_VALUE);
                    None
                } else if Some(number.key) == drawn {
                    if rolls_at_drawing <= last {
                        (rolls_at_drawing, rolls_before) = (last + 1, rolls_at_drawing);
                    }
                    (number.value > 0 && rolls_before == last).then_some(last)
                } else if !self.is_late {
                    (is_its_own || (self.is_named_after && roll.is_some())).then_some(last)
                } else if is_its_own && roll.is_some_and(|roll| index < roll) {
                    passage.previous.filter(|_| !is_unsure(number))
                } else {
                    latest.get(&number.about).copied().filter(|_| !is_unsure(number))
                };
                if let Some(owner) = owner.filter(|&at| all[at].numbers.len() < MOST_NUMBERS) {
                    all[owner].numbers.push(*number);
                }
            }
        }
        all
    }
}

impl Passage {
    pub(super) fn first(&self, keys: &[Key]) -> Option<i32> {
        keys.iter()
            .find_map(|&key| self.numbers.iter().find(|number| number.key == key))
            .map(|number| number.value)
    }

    pub(super) fn has(&self, value: i32) -> bool {
        self.numbers.iter().any(|number| number.value == value)
    }
}
