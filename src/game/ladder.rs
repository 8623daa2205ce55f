//! Ladders, which send a piece forward.

use super::{Player, SetupError, Square};

/// A ladder, which lifts a piece from its foot up to its top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder {
    foot: Square,
    top: Square,
}

impl Ladder {
    /// A ladder, or an error if the top is not above the foot.
    pub fn new(foot: Square, top: Square) -> Result<Self, SetupError> {
        if top <= foot {
            return Err(SetupError::LadderGoesDown { foot, top });
        }
        Ok(Self { foot, top })
    }

    /// The square where a piece starts to climb.
    pub fn foot(self) -> Square {
        self.foot
    }

    /// The square that the piece climbs to.
    pub fn top(self) -> Square {
        self.top
    }

    /// Lifts a player who is on the foot up to the top.
    pub(super) fn lift(self, player: &mut Player) {
        player.move_to(self.top);
    }
}
