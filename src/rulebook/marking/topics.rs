//! The groups in which rules are taught and marked.

use crate::game::{DiceCount, Overshoot, Rules};
use crate::rulebook::Rule;
use crate::support::text::{Keyword, keywords};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    Turns,
    Entering,
    Sixes,
    Overshoot,
    SnakesAndLadders,
    PickUps,
    Biscuits,
    BigSticks,
    KnockBacks,
    Finishing,
    /// This and the later ones are not one group of a move's rules.
    Together,
    Results,
    Wording,
    /// These two are for a program that makes its own board and rolls its own dice.
    Board,
    Dice,
    LiveGame,
    /// This one is read from the source.
    Design,
}

keywords!(Topic {
    Turns => "turns",
    Entering => "entering",
    Sixes => "sixes",
    Overshoot => "overshoot",
    SnakesAndLadders => "snakes and ladders",
    PickUps => "picking up",
    Biscuits => "biscuits",
    BigSticks => "big sticks",
    KnockBacks => "knock-backs",
    Finishing => "finishing",
    Together => "rules together",
    Results => "results",
    Wording => "wording",
    Board => "board",
    Dice => "dice",
    LiveGame => "live game",
    Design => "design",
});

impl Topic {
    pub(crate) fn name(self, rules: Rules) -> &'static str {
        match (self, rules.dice_count()) {
            (Self::Sixes, DiceCount::Two) => "doubles",
            _ => self.word(),
        }
    }

    /// Whether `rule` is one of this topic's rules, or one without which they cannot be tested.
    pub(crate) fn needs(self, rule: Rule, rules: Rules) -> bool {
        let is_needed = match self {
            Self::Together => true,
            Self::Entering => rule.topic() == Self::Sixes,
            Self::Overshoot => rule == Rule::Ending && rules.overshoot() == Overshoot::Win,
            // Picking up an item changes a move line only when the item is used later.
            Self::PickUps => {
                matches!(rule, Rule::Snake | Rule::Ladder | Rule::Biscuit | Rule::BigStick)
            }
            Self::Biscuits => rule == Rule::Snake,
            Self::BigSticks => rule == Rule::Ladder,
            Self::KnockBacks => rule == Rule::Enter,
            Self::Results => rule == Rule::Ending,
            _ => false,
        };
        is_needed || rule.topic() == self || rule.topic() == Self::Turns
    }

    /// What its tests check.
    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Turns => "starting, taking turns, and walking",
            Self::Entering => "leaving the start square",
            Self::Sixes => "what follows a six or a double",
            Self::Overshoot => "rolling past the last square",
            Self::SnakesAndLadders => "sliding, climbing and chains",
            Self::PickUps => "taking items",
            Self::Biscuits => "feeding a snake",
            Self::BigSticks => "longer ladders",
            Self::KnockBacks => "landing on other players",
            Self::Finishing => "finishing, and ending the game",
            Self::Board => "random, valid, with the right counts",
            Self::Dice => "every face equally likely",
            Self::LiveGame => "each game ends, and matches your own `replay`",
            Self::Design => "classes and comments",
            Self::Together => "several rules, and whole games",
            Self::Results => "names, places and numbers in the closing lines",
            Self::Wording => {
                "exact text: each kind of line that is wrong, missing or extra costs 20% of this topic"
            }
        }
    }
}

impl Rule {
    /// The topic in which the rule is marked.
    pub(crate) fn topic(self) -> Topic {
        match self {
            Self::Start | Self::Turns | Self::Walk => Topic::Turns,
            Self::Enter => Topic::Entering,
            Self::SummedSixes | Self::ThreeSixes | Self::ExtraTurn => Topic::Sixes,
            Self::Overshoot => Topic::Overshoot,
            Self::Snake | Self::Ladder | Self::Chain => Topic::SnakesAndLadders,
            Self::PickUp => Topic::PickUps,
            Self::Biscuit => Topic::Biscuits,
            Self::BigStick | Self::StickKept => Topic::BigSticks,
            Self::KnockBack | Self::SafeSquare => Topic::KnockBacks,
            Self::LadderToLast | Self::Ending => Topic::Finishing,
            Self::Places | Self::Points => Topic::Results,
        }
    }

    /// Whether a move may or may not meet the rule, as the dice decide, and every long game will.
    pub(crate) fn comes_up_by_chance(self) -> bool {
        let always = matches!(self.topic(), Topic::Turns | Topic::Results) || self == Self::Ending;
        !always && !matches!(self, Self::StickKept | Self::SafeSquare)
    }
}
