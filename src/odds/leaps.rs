//! Looks millions of moves ahead, for games that are too long to work out one move at a time.
//!
//! A leap is many moves made at once, with one table.

use super::chain::Chain;
use super::spread::Spread;
use super::transitions::{Chances, Transitions};
use crate::game::Square;

/// We build tables for more and more moves, until this fraction of all games finishes within one table.
const NEARLY_ALL: f64 = 0.999;
/// The search for the most likely length tries this many lengths each time that the length doubles, for
/// example between 1,024 and 2,048 moves.
const TRIES: usize = 16;
/// A length counts as the most likely only if its chance beats the lengths beside it by this fraction. A
/// smaller difference could be rounding error.
const SHARP: f64 = 1e-14;

/// Holds tables that move a piece by 1, 2, 4, 8 and more moves at once. The piece must be unable to get
/// trapped.
pub(super) struct Leaps {
    tables: Vec<Transitions>,
    start: Moment,
}

/// Says where the piece may be after `moves` moves. `moves` is a float, as it may be too large for any
/// integer.
#[derive(Clone)]
struct Moment {
    moves: f64,
    chances: Chances,
}

/// A game length (a number of moves) that is at least as likely as the lengths near it.
pub(super) struct Peak {
    pub(super) length: f64,
    pub(super) chance: f64,
    /// Whether this length is clearly more likely than one move more and one move fewer.
    pub(super) is_sharp: bool,
}

impl Leaps {
    /// Builds tables for 1, 2, 4 and more moves, until nearly all games from `start` finish within one
    /// table.
    pub(super) fn new(chain: &Chain, start: Square) -> Self {
        let one_move = Transitions::new(chain, &[start], Spread::make_move);
        let chances = one_move.chances_of(&Spread::new(chain, start));
        let longer = |table: &Transitions| {
            (table.advance(&chances).finished() < NEARLY_ALL).then(|| table.squared())
        };
        let tables = std::iter::successors(Some(one_move), longer).collect();
        Self { tables, start: Moment { moves: 0.0, chances } }
    }

    /// Returns the smallest number of moves after which half of all games have finished.
    pub(super) fn median(&self) -> f64 {
        let is_early = |moment: &Moment| moment.chances.finished() < 0.5;
        self.last_that(is_early, self.start.clone(), self.tables.len()).moves + 1.0
    }

    /// Finds the likeliest length. It searches in big steps, and then in small steps near the best result.
    pub(super) fn peak(&self) -> Peak {
        let mut now = self.start.clone();
        let (mut best, mut before_best, mut best_power) = (0.0, now.clone(), 0);
        let mut power = 0;
        while now.chances.finished() < NEARLY_ALL {
            let next = self.leap(&now, power);
            if self.finishing(&next) > best {
                (best, before_best, best_power) = (self.finishing(&next), now, power);
            }
            now = next;
            if now.moves >= TRIES as f64 * 2f64.powi(power as i32 + 1) {
                power += 1;
            }
        }

        let is_rising = |now: &Moment| self.finishing(&self.leap(now, 0)) > self.finishing(now);
        let before = self.last_that(is_rising, before_best, best_power + 2);
        let top = self.leap(&before, 0);
        let chance = self.finishing(&top);
        let beside = self.finishing(&before).max(self.finishing(&self.leap(&top, 0)));
        Peak {
            length: top.moves + 1.0,
            chance: chance.max(best),
            is_sharp: chance > beside * (1.0 + SHARP),
        }
    }

    /// Returns the last moment after `now` for which `holds` is true. It tries steps of ..., 4, 2 and 1
    /// moves, and takes each step after which `holds` is still true. `powers` is the number of step sizes.
    fn last_that(&self, holds: impl Fn(&Moment) -> bool, mut now: Moment, powers: usize) -> Moment {
        for power in (0..powers.min(self.tables.len())).rev() {
            let later = self.leap(&now, power);
            if holds(&later) {
                now = later;
            }
        }
        now
    }

    /// Returns the moment that is `2^power` moves after `now`.
    fn leap(&self, now: &Moment, power: usize) -> Moment {
        Moment {
            moves: now.moves + 2f64.powi(power as i32),
            chances: self.tables[power].advance(&now.chances),
        }
    }

    /// The chance of finishing on the next move.
    fn finishing(&self, now: &Moment) -> f64 {
        self.tables[0].finishing(&now.chances)
    }
}
