//! The item that makes a ladder longer.

use super::{Board, Ladder, Player, Square};

/// A big stick. A player picks it up from the board, and uses it to make one ladder longer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigStick;

impl BigStick {
    /// What it is worth if it is still held at the end.
    pub(super) const POINTS: usize = 1;

    /// How many squares it adds to a ladder.
    pub(crate) const LENGTH: u8 = 10;

    /// Lifts a player further from a ladder's top, if they hold a stick that fits there. The stick is
    /// then used up. Returns the square that they reach.
    pub(super) fn lift(player: &mut Player, ladder: Ladder, board: &Board) -> Option<Square> {
        let to = player.big_stick()?.extend(ladder, board)?;
        player.take_big_stick();
        player.move_to(to);
        Some(to)
    }

    /// The square that the stick reaches from the ladder's top.
    ///
    /// A stick adds one row, so it cannot be used in the top row, and this returns `None`. On 100 squares, a
    /// top of 91 or more keeps the stick, and a top of 90 reaches the finish.
    pub fn extend(&self, ladder: Ladder, board: &Board) -> Option<Square> {
        ladder.top().ahead(Self::LENGTH, board.last())
    }
}
