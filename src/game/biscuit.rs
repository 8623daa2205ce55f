//! The item that saves a player from a snake.

use super::{Snake, Square};

/// A biscuit. It lies on the board until a player picks it up, and it saves them from one snake.
///
/// Feeding takes the biscuit by value, so the player who fed it no longer has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Biscuit;

impl Biscuit {
    /// What it is worth if it is still held at the end.
    pub(super) const POINTS: usize = 1;

    /// Feeds the biscuit to a snake, and returns the snake's head, where the piece stays.
    pub fn feed_to(self, snake: Snake) -> Square {
        snake.head()
    }
}
