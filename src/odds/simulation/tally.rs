//! The counts that a simulation keeps. The memory that they use does not grow with the number of games.

use crate::game::{Dice, Rules};

/// The results of some games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    /// Entry `n` is the number of games of `n` moves.
    pub(super) lengths: Vec<u64>,
    /// How many games each player won. The index is the player's position in the list of players.
    pub(super) wins: [u64; Rules::MOST_PLAYERS],
    /// How many games needed more rolls than the limit allows.
    pub(super) unfinished: u64,
}

impl Tally {
    /// Counts one game. A game with more rolls than the limit is counted as unfinished.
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

    /// Adds the counts of `other` to these counts.
    pub(super) fn merge(mut self, other: Self) -> Self {
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        self.lengths.iter_mut().zip(other.lengths).for_each(|(ours, theirs)| *ours += theirs);
        self.wins.iter_mut().zip(other.wins).for_each(|(ours, theirs)| *ours += theirs);
        self.unfinished += other.unfinished;
        self
    }
}
