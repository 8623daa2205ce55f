//! Calculates where a piece may be after millions of moves. This is needed for games that are too
//! long to calculate one move at a time.
//!
//! A "leap" calculates many moves in one step, by using a table that covers all of those moves.

use super::chain::Chain;
use super::spread::Spread;
use super::transitions::{Chances, Transitions};
use crate::game::Square;

/// The fraction of games (99.9%) that counts as "nearly all". We build tables for 1, 2, 4, 8, ...
/// moves, and stop when nearly all games finish within the moves of the latest table.
const NEARLY_ALL: f64 = 0.999;
/// How many game lengths we try between one power of two and the next, when we search for the most
/// likely length. For example, we try only 16 lengths between 1,024 and 2,048 moves.
const TRIES: usize = 16;
/// The fraction by which one chance must be higher than another to count as clearly higher. A
/// smaller difference could be a rounding error. We use this to compare the most likely game length
/// with the lengths that are one move shorter and one move longer.
const SHARP: f64 = 1e-14;

/// Holds tables that calculate 1, 2, 4, 8, ... moves of a piece in one step. Such a step is called
/// a "leap". Use this type only if the piece can finish from every square that it can reach.
pub(super) struct Leaps {
    tables: Vec<Transitions>,
    start: Moment,
}

/// Says where the piece may be after `moves` moves. `moves` is a float, because the number of moves
/// may be too large for any integer type.
#[derive(Clone)]
struct Moment {
    moves: f64,
    chances: Chances,
}

/// A game length (a number of moves) that is at least as likely as the lengths near it. On a graph
/// of the chance of each length, this length is the top of a peak.
pub(super) struct Peak {
    pub(super) length: f64,
    pub(super) chance: f64,
    /// Whether this length is clearly more likely than both `length - 1` and `length + 1`.
    pub(super) is_sharp: bool,
}

impl Leaps {
    /// Builds tables for 1, 2, 4, 8, ... moves. The last table covers so many moves that a piece on
    /// `start` almost always finishes within them.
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

    /// Returns the most likely game length (number of moves). The search first tries lengths that
    /// are far apart, and then searches more closely around the best of those lengths.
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

    /// Returns the latest `Moment`, from `now` onwards, for which the function `holds` returns
    /// true. This is a binary search, and `powers` is the number of steps that it tries. For
    /// example, if `powers` is 3, it tries steps of 4, 2 and 1 moves. It takes a step only if
    /// `holds` returns true after that step.
    fn last_that(&self, holds: impl Fn(&Moment) -> bool, mut now: Moment, powers: usize) -> Moment {
        for power in (0..powers.min(self.tables.len())).rev() {
            let later = self.leap(&now, power);
            if holds(&later) {
                now = later;
            }
        }
        now
    }

    /// Returns where the piece may be `2^power` moves after `now`. For example, a `power` of 3
    /// looks 8 moves ahead.
    fn leap(&self, now: &Moment, power: usize) -> Moment {
        Moment {
            moves: now.moves + 2f64.powi(power as i32),
            chances: self.tables[power].advance(&now.chances),
        }
    }

    /// Returns the chance that the piece finishes on the first move after `now`.
    fn finishing(&self, now: &Moment) -> f64 {
        self.tables[0].finishing(&now.chances)
    }
}
