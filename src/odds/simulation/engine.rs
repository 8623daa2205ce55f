//! Simulates games by asking `Game` to make every move. This is slow, so it is used only when a
//! table of all the moves would be too large.

use super::{draws::Draws, tally::Tally};
use crate::game::{Dice, Game};

/// Plays `games` games from the position `start`, and adds their results to `tally`. Each game gets
/// new dice, whose seed comes from `draws`.
pub(super) fn play(start: &Game, games: usize, mut draws: Draws, tally: &mut Tally) {
    for _ in 0..games {
        let (mut game, mut dice) = (start.clone(), Dice::seeded(draws.word()));
        // Make moves, and count them, until the game is over or reaches the limit on the number of
        // rolls.
        let moves = std::iter::from_fn(|| game.make_move(&mut dice).ok()).count();
        if game.is_over() {
            tally.add(moves, dice.rolled().len(), game.seats_by_place()[0]);
        } else {
            tally.unfinished += 1;
        }
    }
}
