//! Estimates each player's chance to win from the middle of a game, by playing the rest of the game many
//! times.

use crate::game::{Dice, Game};
use crate::support::threads;

/// A forecast plays a fixed number of moves, so it is quick on any board and gives the same answer on any
/// computer. The moves are divided into batches, which can run on different cores.
const BATCHES: [u64; 4] = [1, 2, 3, 4];
const MOVES_PER_BATCH: usize = 120_000;

/// The winners of many games that were played from one position.
#[derive(Debug, Default)]
pub(crate) struct Forecast {
    /// How many games each player won. The index is the player's position in the list of players.
    pub(crate) wins: Vec<u64>,
    /// How many games had no winner when the limit on rolls was reached.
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
    // Copying the game takes about as much time as a few moves, so count it as 4 moves.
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
