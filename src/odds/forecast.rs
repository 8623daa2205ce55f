//! Estimates each player's chance to win from the middle of a game, by playing the rest of the game
//! many times.

use crate::game::{Dice, Game};
use crate::support::threads;

/// One ID number for each batch (group of games) that a forecast plays. The four batches can run on
/// different processor cores. Each batch uses its ID to seed its dice, so the batches get different
/// rolls.
const BATCHES: [u64; 4] = [1, 2, 3, 4];
/// The number of moves after which a batch (a group of games) starts no new game. A limit on the
/// number of games would be slow on a board with long games. A limit on time would give different
/// answers on different computers.
const MOVES_PER_BATCH: usize = 120_000;

/// Counts how often each player won, when the rest of one game was played many times.
#[derive(Debug, Default)]
pub(crate) struct Forecast {
    /// How many games each player won. The index is the player's position in the list of players.
    pub(crate) wins: Vec<u64>,
    /// How many games were stopped with no winner, because they reached the limit on the number of
    /// rolls (`Dice::MOST_ROLLS`).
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

/// Plays `game` until a player finishes, and returns that player's index. Returns `None` if the
/// game reaches the limit on rolls first. Adds the work done, counted in moves, to `moves`.
fn winner(mut game: Game, mut dice: Dice, moves: &mut usize) -> Option<usize> {
    // The caller cloned `game`, which takes about as long as 4 moves.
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
