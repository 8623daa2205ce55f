//! Finds the row and the column of each square. Only the drawing code needs rows and columns. The
//! rules of the game do not use them.

use crate::game::Square;

impl Square {
    /// The number of squares in one row of the board.
    pub(crate) const PER_ROW: u8 = 10;

    /// Returns the row of this square. The bottom row is row 0.
    pub(crate) fn row(self) -> u8 {
        self.number().saturating_sub(1) / Self::PER_ROW
    }

    /// Returns the column of this square. The leftmost column is column 0. In every second row the
    /// numbers run from right to left, so squares 10 and 11 are both in column 9.
    pub(crate) fn column(self) -> u8 {
        let along = self.number().saturating_sub(1) % Self::PER_ROW;
        if self.row().is_multiple_of(2) { along } else { Self::PER_ROW - 1 - along }
    }
}
