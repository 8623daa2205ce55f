//! What a program can be told that it got wrong: a rule, or a part of the task around the rules.

use crate::game::{DiceCount, Game, Rules};
use crate::rulebook::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Requirement {
    Rule(Rule),
    /// A move begins where the piece is.
    OwnSquare,
    PossibleMove,
    UseTheRolls,
    FairDie,
    RandomBoard,
    WholeGame,
    OneLineAMove,
    PausedLines,
}

impl Requirement {
    pub(crate) fn in_words(self, game: &Game) -> String {
        match self {
            Self::Rule(rule) if rule.is_in_force(game) => return rule.in_words(game),
            Self::Rule(rule) => {
                return format!("These rules do not have {}.", rule.name(game.rules()));
            }
            Self::OwnSquare => "A move begins on the square where that player's piece is.",
            Self::PossibleMove => {
                "Each move follows from one throw and from the board. Several rules could explain this line."
            }
            Self::UseTheRolls => {
                "Use the given rolls in order, until the game is over or they run out."
            }
            Self::FairDie => "Every face is equally likely, on every roll.",
            Self::RandomBoard => {
                "Each game has a new random board, with the snakes and ladders that were asked for."
            }
            Self::WholeGame => "Every game is played to its end, and the winner is named.",
            Self::OneLineAMove => "Every move prints exactly one move line.",
            Self::PausedLines => {
                "If the rolls end before the game does, say who is next, and then list every player in seat order."
            }
        }
        .into()
    }
}

impl From<Rule> for Requirement {
    fn from(rule: Rule) -> Self {
        Self::Rule(rule)
    }
}

impl Rule {
    /// A few words for the rule, to follow "never met" or "cannot see".
    pub(crate) fn name(self, rules: Rules) -> &'static str {
        let has_two_dice = rules.dice_count() == DiceCount::Two;
        match self {
            Self::Start => "the start square",
            Self::Turns => "the order of turns",
            Self::Walk => "walking",
            Self::Enter if has_two_dice => "needing a double to start",
            Self::Enter => "needing a six to start",
            Self::SummedSixes => "summed sixes",
            Self::ThreeSixes => "three sixes",
            Self::Overshoot => "an overshoot",
            Self::Snake => "a snake",
            Self::Ladder => "a ladder",
            Self::Chain => "a chain of snakes and ladders",
            Self::PickUp => "picking up an item",
            Self::Biscuit => "feeding a biscuit",
            Self::BigStick => "using a big stick",
            Self::StickKept => "keeping a big stick",
            Self::KnockBack => "a knock-back",
            Self::SafeSquare => "a safe square",
            Self::LadderToLast => "a ladder to the last square",
            Self::ExtraTurn if has_two_dice => "another turn on a double",
            Self::ExtraTurn => "another turn on a six",
            Self::Ending => "the end of the game",
            Self::Places => "the places",
            Self::Points => "extra points",
        }
    }
}
