//! Snakes, which send a piece back.

use super::{Player, SetupError, Square};

/// A snake, which moves a piece from its head down to its tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snake {
    head: Square,
    tail: Square,
}

impl Snake {
    /// A snake, or an error if the head is not above the tail.
    pub fn new(head: Square, tail: Square) -> Result<Self, SetupError> {
        if head <= tail {
            return Err(SetupError::SnakeGoesUp { head, tail });
        }
        Ok(Self { head, tail })
    }

    /// The square where it catches a piece.
    pub fn head(self) -> Square {
        self.head
    }

    /// The square where it leaves the piece.
    pub fn tail(self) -> Square {
        self.tail
    }

    /// Slides a player who is on the head down to the tail.
    pub(super) fn slide(self, player: &mut Player) {
        player.move_to(self.tail);
    }
}
