//! What happens during a move, and how the transcript says it.

use std::fmt;
use std::sync::Arc;

use super::{Item, Ladder, Player, Snake, Square, Throw};
use crate::support::text::ordinal;

/// One thing that happened. It displays as its line of the transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    player: Arc<str>,
    action: Action,
}

/// What the moving player did. The variants are in the order in which they can happen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Action {
    /// Made a throw of several rolls.
    Threw(Throw),
    /// Walked by a throw's value. Every move has one of these, even if the piece stayed.
    /// `overshot` says that the value was more than the squares left.
    Moved { value: u8, from: Square, to: Square, overshot: bool },
    /// Threw three sixes, which count as zero.
    ThrewThreeSixes,
    /// Stayed on the start square, because the throw did not begin with a six.
    NeedsSix,
    /// Stayed on the start square, because the two dice were not equal.
    NeedsDouble,
    /// Stayed, because the last square is only `steps` away.
    NeedsExactly { steps: u8 },
    /// Walked back from the last square.
    Bounced { from: Square },
    /// Slid down this snake.
    Slid(Snake),
    /// Fed a biscuit to a snake, and stayed on its head.
    FedBiscuit { head: Square },
    /// Climbed this ladder.
    Climbed(Ladder),
    /// Climbed further from a ladder's top with a big stick.
    UsedBigStick { from: Square, to: Square },
    /// Took an item off the board.
    PickedUp { item: Item, square: Square },
    /// Sent the player called `rival` back to the start.
    SentBack { rival: Arc<str>, from: Square, to: Square },
    /// Reached the last square. The winner's place is 1.
    Finished { place: usize },
    /// Will also make the next move.
    GetsAnotherTurn,
}

impl Event {
    /// Something that this player did.
    pub(crate) fn new(player: &Player, action: Action) -> Self {
        Self { player: player.shared_name(), action }
    }

    /// The name of the player who was moving.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// What they did.
    pub fn action(&self) -> &Action {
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
            Action::Moved { value, from, to, .. } => {
                write!(f, "rolled a [{value}] and moved from square [{from}] to [{to}].")
            }
            Action::ThrewThreeSixes => write!(f, "threw three sixes, which count as zero."),
            Action::NeedsSix => write!(f, "needs a six to start."),
            Action::NeedsDouble => write!(f, "needs a double to start."),
            Action::NeedsExactly { steps } => write!(f, "needs exactly [{steps}] to finish."),
            Action::Bounced { from } => write!(f, "bounced back from square [{from}]."),
            Action::Slid(snake) => {
                let (head, tail) = (snake.head(), snake.tail());
                write!(f, "slid down a snake from square [{head}] to [{tail}].")
            }
            Action::FedBiscuit { head } => {
                write!(f, "fed a biscuit to the snake on square [{head}].")
            }
            Action::Climbed(ladder) => {
                let (foot, top) = (ladder.foot(), ladder.top());
                write!(f, "climbed a ladder from square [{foot}] to [{top}].")
            }
            Action::UsedBigStick { from, to } => {
                write!(f, "used a big stick to climb from square [{from}] to [{to}].")
            }
            Action::PickedUp { item, square } => {
                write!(f, "picked up {} on square [{square}].", item.name())
            }
            Action::SentBack { rival, from, to } => {
                write!(f, "sent [{rival}] back from square [{from}] to [{to}].")
            }
            Action::Finished { place } => write!(f, "finished [{}].", ordinal(*place)),
            Action::GetsAnotherTurn => write!(f, "gets another turn."),
        }
    }
}
