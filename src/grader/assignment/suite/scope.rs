//! What each topic's tests may hold, so that they lean on other topics as little as they can.

use crate::game::{Overshoot, Rules, Sixes};
use crate::rulebook::{Rule, Topic};

/// A topic under some rules. It says what may happen in a test of that topic.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) topic: Topic,
    pub(super) rules: Rules,
}

impl Scope {
    /// Whether a move may meet this rule.
    pub(super) fn allows(self, rule: Rule) -> bool {
        let is_needed = match self.topic {
            Topic::Together => true,
            Topic::Entering => rule.topic() == Topic::Sixes,
            Topic::Overshoot => rule == Rule::Ending && self.rules.overshoot() == Overshoot::Win,
            // An item that is picked up only shows in a move line when it is used.
            Topic::PickUps => {
                matches!(rule, Rule::Snake | Rule::Ladder | Rule::Biscuit | Rule::BigStick)
            }
            Topic::Biscuits => rule == Rule::Snake,
            Topic::BigSticks => rule == Rule::Ladder,
            Topic::KnockBacks => rule == Rule::Enter,
            Topic::Results => rule == Rule::Ending,
            _ => false,
        };
        let is_own = rule.topic() == self.topic && rule != Rule::LadderToLast;
        is_needed || is_own || rule == Rule::Walk
    }

    /// A six is a rule of its own even where it does nothing, since some programs make it do something.
    pub(super) fn allows_sixes(self) -> bool {
        let does_nothing = self.rules.sixes() == Sixes::Normal;
        self.allows(Rule::ExtraTurn) || (does_nothing && self.topic == Topic::Turns)
    }

    /// The same goes for landing on another player.
    pub(super) fn allows_sharing(self) -> bool {
        self.allows(Rule::KnockBack)
            || (!self.rules.knock_back() && matches!(self.topic, Topic::Turns | Topic::Results))
    }

    pub(super) fn allows_the_start(self) -> bool {
        matches!(self.topic, Topic::Turns | Topic::Entering | Topic::Together)
    }

    /// Whether a player may begin with the item of this rule.
    pub(super) fn allows_holding(self, rule: Rule) -> bool {
        self.rules.items() && (self.allows(rule) || self.topic == Topic::Results)
    }
}
