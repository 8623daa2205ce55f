//! The steps of a move and the lines of a transcript, as a handout gives them.

use crate::game::{Action, Game, Item};
use crate::rulebook::Rule;

const STEPS: [&str; 6] =
    ["Throw and walk", "Snakes and ladders", "Pick up", "Knock back", "Finish", "Next"];

/// The name and the words of each step that these rules have.
pub(crate) fn steps(game: &Game) -> Vec<(&'static str, String)> {
    let words = |step: usize| {
        let rules = Rule::in_force(game).filter(|rule| rule.step() == Some(step));
        let mut sentences: Vec<String> = rules.map(|rule| rule.in_words(game)).collect();
        if step == 0 {
            sentences.push("A piece that does not walk goes straight to the last step.".into());
        }
        sentences.join(" ")
    };
    (0..)
        .zip(STEPS)
        .map(|(step, name)| (name, words(step)))
        .filter(|(_, words)| !words.is_empty())
        .collect()
}

impl Rule {
    /// The step in which the rule applies, unless it is about the game as a whole or is said by
    /// another rule's sentence.
    fn step(self) -> Option<usize> {
        match self {
            Self::Walk | Self::Enter | Self::SummedSixes | Self::ThreeSixes | Self::Overshoot => {
                Some(0)
            }
            Self::Snake
            | Self::Ladder
            | Self::Chain
            | Self::Biscuit
            | Self::BigStick
            | Self::StickKept => Some(1),
            Self::PickUp => Some(2),
            Self::KnockBack => Some(3),
            Self::LadderToLast => Some(4),
            Self::Turns | Self::ExtraTurn => Some(5),
            Self::Start | Self::SafeSquare | Self::Ending | Self::Places | Self::Points => None,
        }
    }
}

/// A line's place among the others, and when it is printed.
pub(crate) fn when_printed(action: &Action) -> (usize, &'static str) {
    match action {
        Action::Threw(_) => {
            (0, "before the move line, if the throw has several rolls (all are listed)")
        }
        Action::Moved { .. } => (1, "**every move** (the move line, with the throw's value)"),
        Action::ThrewThreeSixes => (2, "three sixes, on any square, after a move line with `[0]`"),
        Action::NeedsSix | Action::NeedsDouble => {
            (3, "the piece cannot start (the move line still gives the value)")
        }
        Action::NeedsExactly { .. } => (4, "the roll is too high (the number is the squares left)"),
        Action::Bounced { .. } => (5, "a bounce (the move line ends where the bounce does)"),
        Action::Slid(_) => (6, "a snake"),
        Action::FedBiscuit { .. } => (7, "a biscuit is fed"),
        Action::Climbed(_) => (8, "a ladder"),
        Action::UsedBigStick { .. } => (9, "a big stick is used, after the ladder's line"),
        Action::PickedUp { item: Item::Biscuit(_), .. } => (10, "a biscuit is picked up"),
        Action::PickedUp { item: Item::BigStick(_), .. } => (11, "a big stick is picked up"),
        Action::SentBack { .. } => (12, "each player who is knocked back"),
        Action::Finished { .. } => (13, "a finish"),
        Action::GetsAnotherTurn => (14, "another turn, even if no roll is left"),
    }
}
