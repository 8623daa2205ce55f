//! The groups in which rules are taught and marked.

use crate::game::{DiceCount, Rules};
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

    /// What its tests check.
    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Turns => "where pieces begin, whose move it is, and walking",
            Self::Entering => "leaving the start square",
            Self::Sixes => "the throws that do more than walk",
            Self::Overshoot => "a roll that would pass the last square",
            Self::SnakesAndLadders => "sliding and climbing, also where one ends on another",
            Self::PickUps => "taking items off the board",
            Self::Biscuits => "feeding a snake",
            Self::BigSticks => "climbing on from a ladder's top",
            Self::KnockBacks => "landing on other players",
            Self::Finishing => "reaching the last square, and when the game stops",
            Self::Board => "a new random board each game, with the counts that were asked for",
            Self::Dice => "every face equally likely, on every roll",
            Self::LiveGame => {
                "each game reaches its end, and your own `replay` prints the same moves and closing for its board and rolls"
            }
            Self::Design => "your classes, and their comments",
            Self::Together => "moves in which several rules meet, and whole games",
            Self::Results => "the names, places and numbers of the closing lines, in any words",
            Self::Wording => {
                "the exact lines, where the moves are right. Each kind of line that is wrong, missing or stray costs a fifth"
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
