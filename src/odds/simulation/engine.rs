//! Simulates games by asking `Game` to make every move. This is slow, so it is used only when a table of
//! all the moves would be too large.

use super::{draws::Draws, tally::Tally};
use crate::game::{Dice, Game};

/// Plays `games` games from `start`, each with dice of its own.
pub(super) fn play(start: &Game, games: usize, mut draws: Draws, tally: &mut Tally) {
    for _ in 0..games {
        let (mut game, mut dice) = (start.clone(), Dice::seeded(draws.word()));
        // The moves stop when the game is over, or at the limit on rolls.
        let moves = std::iter::from_fn(|| game.make_move(&mut dice).ok()).count();
        if game.is_over() {
            tally.add(moves, dice.rolled().len(), game.seats_by_place()[0]);
        } else {
            tally.unfinished += 1;
        }
    }
}
