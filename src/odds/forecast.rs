//! Estimates each player's chance to win from the middle of a game, by playing the rest of the game many
//! times.

use crate::game::{Dice, Game};
use crate::support::threads;

/// The numbers of the four batches (groups of games) that a forecast plays. Batches can run on
/// different processor cores, and each batch uses its number to seed its dice.
const BATCHES: [u64; 4] = [1, 2, 3, 4];
/// A batch starts no new game after this many moves. We limit moves, not games, so that a forecast
/// is quick on any board. We do not limit time, so that every computer gives the same answer.
const MOVES_PER_BATCH: usize = 120_000;

/// Counts how often each player won, when the rest of one game was played many times.
#[derive(Debug, Default)]
pub(crate) struct Forecast {
    /// How many games each player won. The index is the player's position in the list of players.
    pub(crate) wins: Vec<u64>,
    /// How many games were stopped with no winner, because they used the most rolls that a game may use.
    pub(crate) unfinished: u64,
}

impl Forecast {
    /// Plays the rest of `game` many times. Call this only if no player has finished.
    pub(crate) fn new(game: &Game) -> Self {
        let winners = threads::map(threads::cores(), &BATCHES, |batch| {
            let (mut winners, mut moves) = (Vec::new(), 0);
            while moves < MOVES_PER_BATCH {
                let seed = batch << 32 | winners.len() as u64;
                winners.push(winner(game.clone(), Dice::seeded(seed), &mut moves));
            }
            winners
        });
        let count =
            |seat| winners.iter().flatten().filter(|&&winner| winner == seat).count() as u64;
        Self {
            wins: (0..game.players().len()).map(Some).map(count).collect(),
            unfinished: count(None),
        }
    }
}

fn winner(mut game: Game, mut dice: Dice, moves: &mut usize) -> Option<usize> {
    // `moves` measures the work done. Copying the game for this call took about as much time as a
    // few moves, so we count the copy as 4 moves.
    *moves += 4;
    loop {
        let seat = game.turn();
        *moves += 1;
        game.make_move(&mut dice).ok()?;
        if game.has_finished(seat) {
            return Some(seat);
        }
    }
}
