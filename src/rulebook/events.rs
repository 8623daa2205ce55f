//! What the rulebook and the grader ask of an event.

use crate::game::{Action, Event, Square};

impl Event {
    /// The square where the event leaves the moving piece, if the event names one.
    pub(crate) fn square_after(&self) -> Option<Square> {
        match *self.action() {
            Action::Moved { to, .. } | Action::UsedBigStick { to, .. } => Some(to),
            Action::FedBiscuit { head } => Some(head),
            Action::Slid(snake) => Some(snake.tail()),
            Action::Climbed(ladder) => Some(ladder.top()),
            _ => None,
        }
    }

    /// Whether this is the one line that every move prints.
    #[cfg(feature = "grader")]
    pub(crate) fn is_move_line(&self) -> bool {
        matches!(self.action(), Action::Moved { .. })
    }
}
