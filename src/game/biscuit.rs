//! The item that saves a player from a snake.

use super::{Player, Snake, Square};

/// A biscuit. It lies on the board until a player picks it up, and it saves them from one snake.
///
/// Feeding takes the biscuit by value, so the player who fed it no longer has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Biscuit;

impl Biscuit {
    /// What it is worth if it is still held at the end.
    pub(super) const POINTS: usize = 1;

    /// Keeps a player from sliding down a snake, if they hold a biscuit, and returns whether it did.
    /// They have no choice: one biscuit is always spent.
    pub(super) fn protect(player: &mut Player, snake: Snake) -> bool {
        let Some(biscuit) = player.take_biscuit() else { return false };
        player.move_to(biscuit.feed_to(snake));
        true
    }

    /// Feeds the biscuit to a snake, and returns the snake's head, where the piece stays.
    pub fn feed_to(self, snake: Snake) -> Square {
        snake.head()
    }
}
