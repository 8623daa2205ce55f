//! The kinds of line in a transcript.

use crate::game::{Action, Event};
use crate::rulebook::Rule;

/// What a line of the transcript is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LineKind {
    /// The line that every move prints.
    Move,
    /// The faces of a throw of several rolls.
    Faces,
    /// Something else that happened in a move, by this rule.
    Event(Rule),
    GameOver,
    Place,
    Paused,
    Position,
}

/// A line that the game prints, with its kind.
#[derive(Clone, Debug)]
pub(crate) struct TranscriptLine {
    pub(crate) kind: LineKind,
    pub(crate) text: String,
}

impl TranscriptLine {
    pub(crate) fn of_event(event: &Event) -> Self {
        let kind = match event.action() {
            Action::Moved { .. } => LineKind::Move,
            Action::Threw(_) => LineKind::Faces,
            Action::ThrewThreeSixes => LineKind::Event(Rule::ThreeSixes),
            Action::NeedsSix | Action::NeedsDouble => LineKind::Event(Rule::Enter),
            Action::NeedsExactly { .. } | Action::Bounced { .. } => {
                LineKind::Event(Rule::Overshoot)
            }
            Action::Slid(_) => LineKind::Event(Rule::Snake),
            Action::FedBiscuit { .. } => LineKind::Event(Rule::Biscuit),
            Action::Climbed(_) => LineKind::Event(Rule::Ladder),
            Action::UsedBigStick { .. } => LineKind::Event(Rule::BigStick),
            Action::PickedUp { .. } => LineKind::Event(Rule::PickUp),
            Action::SentBack { .. } => LineKind::Event(Rule::KnockBack),
            Action::Finished { .. } => LineKind::Event(Rule::LadderToLast),
            Action::GetsAnotherTurn => LineKind::Event(Rule::ExtraTurn),
        };
        Self { kind, text: event.to_string() }
    }

    /// The closing lines of a game: a heading, and then a line for each player.
    pub(crate) fn of_closing(closing: Vec<String>, is_over: bool) -> impl Iterator<Item = Self> {
        let (heading, player) = match is_over {
            true => (LineKind::GameOver, LineKind::Place),
            false => (LineKind::Paused, LineKind::Position),
        };
        let kinds = [heading].into_iter().chain(std::iter::repeat(player));
        kinds.zip(closing).map(|(kind, text)| Self { kind, text })
    }
}
