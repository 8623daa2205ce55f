//! Counts the results of simulated games. Only totals are stored, so the memory that is used does
//! not grow with the number of games.

use crate::game::{Dice, Rules};

/// The totals for a group of simulated games: how long the games were, and who won them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    /// Entry `n` is the number of games that finished after exactly `n` moves.
    pub(super) lengths: Vec<u64>,
    /// How many games each player won. The index is the player's position in the list of players.
    pub(super) wins: [u64; Rules::MOST_PLAYERS],
    /// How many games needed more rolls than one game may use (`Dice::MOST_ROLLS`).
    pub(super) unfinished: u64,
}

impl Tally {
    /// Adds the result of one game to the totals. A game with more than `Dice::MOST_ROLLS` rolls is
    /// counted only as unfinished.
    #[inline]
    pub(super) fn add(&mut self, moves: usize, rolls: usize, winner: usize) {
        if rolls > Dice::MOST_ROLLS {
            self.unfinished += 1;
            return;
        }
        if moves >= self.lengths.len() {
            self.lengths.resize(moves + 1, 0);
        }
        self.lengths[moves] += 1;
        self.wins[winner] += 1;
    }

    /// Adds the counts in `other` to the counts in `self`, and returns the combined totals.
    pub(super) fn merge(mut self, other: Self) -> Self {
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        self.lengths.iter_mut().zip(other.lengths).for_each(|(ours, theirs)| *ours += theirs);
        self.wins.iter_mut().zip(other.wins).for_each(|(ours, theirs)| *ours += theirs);
        self.unfinished += other.unfinished;
        self
    }
}
