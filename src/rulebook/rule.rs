//! The list of rules, and when each is in force.

use crate::game::{BigStick, DiceCount, Enter, Game, Sixes};
use crate::support::text::{Keyword, keywords};

/// One rule that a move can meet, and that a program can get wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rule {
    Start,
    Turns,
    Walk,
    Enter,
    SummedSixes,
    ThreeSixes,
    Overshoot,
    Snake,
    Ladder,
    Chain,
    PickUp,
    Biscuit,
    BigStick,
    StickKept,
    KnockBack,
    SafeSquare,
    LadderToLast,
    ExtraTurn,
    Ending,
    Places,
    Points,
}

// These words are what a user types to ask for a rule.
keywords!(Rule {
    Start => "start",
    Turns => "turns",
    Walk => "walk",
    Enter => "enter",
    SummedSixes => "summed-sixes",
    ThreeSixes => "three-sixes",
    Overshoot => "overshoot",
    Snake => "snake",
    Ladder => "ladder",
    Chain => "chain",
    PickUp => "pick-up",
    Biscuit => "biscuit",
    BigStick => "stick",
    StickKept => "stick-kept",
    KnockBack => "knock-back",
    SafeSquare => "safe-square",
    LadderToLast => "ladder-to-finish",
    ExtraTurn => "extra-turn",
    Ending => "ending",
    Places => "places",
    Points => "points",
});

impl Rule {
    /// Whether the game's options, size and players give this rule any part.
    pub(crate) fn is_in_force(self, game: &Game) -> bool {
        let rules = game.rules();
        let has_six = rules.die().has_face(6) || rules.dice_count() == DiceCount::Two;
        match self {
            Self::SummedSixes | Self::ThreeSixes => has_six && rules.sixes() == Sixes::Sum,
            Self::ExtraTurn => has_six && rules.sixes() == Sixes::Again,
            Self::Enter => rules.enter() == Enter::Six,
            // The lowest top is on square 2.
            Self::BigStick => rules.items() && game.board().last().number() >= 2 + BigStick::LENGTH,
            Self::PickUp | Self::Biscuit | Self::StickKept | Self::Points => rules.items(),
            Self::KnockBack | Self::SafeSquare => rules.knock_back() && game.players().len() > 1,
            Self::Start
            | Self::Turns
            | Self::Walk
            | Self::Overshoot
            | Self::Snake
            | Self::Ladder
            | Self::Chain
            | Self::LadderToLast
            | Self::Ending
            | Self::Places => true,
        }
    }

    /// Every rule in force, in the order of a move.
    pub(crate) fn in_force(game: &Game) -> impl Iterator<Item = Self> {
        Self::all().filter(|rule| rule.is_in_force(game))
    }
}
