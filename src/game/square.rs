//! Where a piece can stand.

use std::fmt;

/// A numbered square. Square 0 is off the board, where some rules start the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Beside the board, one step before square 1.
    pub(crate) const OFF_BOARD: Self = Self(0);
    /// The lowest square of any board.
    pub(crate) const FIRST: Self = Self(1);

    /// The square with this number. A board checks that it has the square when it is used.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The number printed on the square.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The number, for looking the square up in a table.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square `steps` further on, or `None` if that is past `last`.
    pub(crate) fn ahead(self, steps: u8, last: Self) -> Option<Self> {
        let square = Self(self.0.checked_add(steps)?);
        (square <= last).then_some(square)
    }

    /// The square `steps` back, but never lower than square 1.
    pub(crate) fn back(self, steps: u8) -> Self {
        Self(self.0.saturating_sub(steps)).max(Self::FIRST)
    }

    /// How many steps lead from here up to `other`.
    pub(crate) fn steps_to(self, other: Self) -> u8 {
        other.0.saturating_sub(self.0)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
