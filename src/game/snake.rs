//! The way down.

use super::{SetupError, Square};

/// A snake, which slides a piece from its head down to its tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snake {
    head: Square,
    tail: Square,
}

impl Snake {
    /// A snake whose head is above its tail. There is no other kind.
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
}
