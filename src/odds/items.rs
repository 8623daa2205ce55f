//! Checks whether a game has any items (biscuits or big sticks). The exact calculation of the
//! chances ignores items, so its report shows a warning if the game has any.

use crate::game::{Board, Game, Player};

impl Game {
    /// Returns true if a biscuit or a big stick is on the board or is held by a player.
    pub(crate) fn has_items(&self) -> bool {
        self.board().has_items() || self.players().iter().any(Player::has_items)
    }
}

impl Board {
    pub(crate) fn has_items(&self) -> bool {
        self.biscuits().chain(self.big_sticks()).next().is_some()
    }
}

impl Player {
    pub(crate) fn has_items(&self) -> bool {
        self.biscuits() + self.big_sticks() > 0
    }
}
