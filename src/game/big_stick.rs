//! The item that makes a ladder longer.

use super::{Board, Ladder, Square};

/// A big stick. A player picks it up from the board, and uses it to make one ladder longer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigStick;

impl BigStick {
    /// What it is worth if it is still held at the end.
    pub(super) const POINTS: usize = 1;

    /// How many squares it adds to a ladder.
    pub(crate) const LENGTH: u8 = 10;

    /// The square that the stick reaches from the ladder's top, or `None` past the last square.
    pub fn extend(&self, ladder: Ladder, board: &Board) -> Option<Square> {
        ladder.top().ahead(Self::LENGTH, board.last())
    }
}
