//! The item that lengthens a ladder.

use super::{Board, Ladder, Square};

/// A big stick. It lies on the board until a player picks it up, and it lengthens one ladder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigStick;

impl BigStick {
    /// What it is worth if it is still held at the end.
    pub(crate) const POINTS: usize = 1;

    /// How many squares it adds to a ladder.
    pub(crate) const LENGTH: u8 = 10;

    /// The square that the stick reaches from the ladder's top, unless that is past the last.
    pub fn extend(&self, ladder: Ladder, board: &Board) -> Option<Square> {
        ladder.top().ahead(Self::LENGTH, board.last())
    }
}
