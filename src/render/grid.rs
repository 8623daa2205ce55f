//! Finds the row and the column of each square. The drawing code needs these, but the rules do not.

use crate::game::Square;

impl Square {
    /// How many squares make a row of the board.
    pub(crate) const PER_ROW: u8 = 10;

    /// The row, counted from 0 at the bottom.
    pub(crate) fn row(self) -> u8 {
        self.number().saturating_sub(1) / Self::PER_ROW
    }

    /// The column, counted from 0 at the left. Every second row runs right to left.
    pub(crate) fn column(self) -> u8 {
        let along = self.number().saturating_sub(1) % Self::PER_ROW;
        if self.row().is_multiple_of(2) { along } else { Self::PER_ROW - 1 - along }
    }
}
