//! What happens during a move, and how the transcript says it.

use std::fmt;

use super::{Item, Ladder, Name, Place, Snake, Square, Throw};

/// One thing that happened. It displays as its line of the transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    player: Name,
    action: Action,
}

/// What the moving player did. The variants are in the order in which they can happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Threw(Throw),
    Moved { throw: Throw, from: Square, to: Square },
    ThrewThreeSixes,
    NeedsExactly(u8),
    Bounced { from: Square },
    Slid(Snake),
    FedBiscuit(Square),
    Climbed(Ladder),
    UsedBigStick { from: Square, to: Square },
    PickedUp(Item, Square),
    SentBack { rival: Name, from: Square, to: Square },
    Finished(Place),
    GetsAnotherTurn,
}

impl Event {
    pub(super) fn new(player: Name, action: Action) -> Self {
        Self { player, action }
    }

    /// The name of the player who was moving.
    pub(crate) fn player(&self) -> &str {
        self.player.as_str()
    }

    pub(crate) fn action(&self) -> &Action {
        &self.action
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] ", self.player)?;
        match &self.action {
            Action::Threw(throw) => {
                let faces: Vec<String> =
                    throw.faces().iter().map(|face| format!("[{face}]")).collect();
                write!(f, "threw {}.", faces.join(" + "))
            }
            Action::Moved { throw, from, to } => {
                let value = throw.value();
                write!(f, "rolled a [{value}] and moved from square [{from}] to [{to}].")
            }
            Action::ThrewThreeSixes => write!(f, "threw three sixes, which count as zero."),
            Action::NeedsExactly(steps) => write!(f, "needs exactly [{steps}] to finish."),
            Action::Bounced { from } => write!(f, "bounced back from square [{from}]."),
            Action::Slid(snake) => {
                let (head, tail) = (snake.head(), snake.tail());
                write!(f, "slid down a snake from square [{head}] to [{tail}].")
            }
            Action::FedBiscuit(head) => write!(f, "fed a biscuit to the snake on square [{head}]."),
            Action::Climbed(ladder) => {
                let (foot, top) = (ladder.foot(), ladder.top());
                write!(f, "climbed a ladder from square [{foot}] to [{top}].")
            }
            Action::UsedBigStick { from, to } => {
                write!(f, "used a big stick to climb from square [{from}] to [{to}].")
            }
            Action::PickedUp(item, square) => {
                write!(f, "picked up {} on square [{square}].", item.name())
            }
            Action::SentBack { rival, from, to } => {
                write!(f, "sent [{rival}] back from square [{from}] to [{to}].")
            }
            Action::Finished(place) => write!(f, "finished [{place}]."),
            Action::GetsAnotherTurn => write!(f, "gets another turn."),
        }
    }
}
