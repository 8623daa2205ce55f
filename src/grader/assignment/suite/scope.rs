//! Which rules may be used in each topic's tests. The tests of a topic should depend on other
//! topics as little as possible.

use crate::game::{Overshoot, Rules, Sixes};
use crate::rulebook::{Rule, Topic};

/// A topic and the game's rules. Together they decide what may happen in a test of that topic.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) topic: Topic,
    pub(super) rules: Rules,
}

impl Scope {
    /// Whether a move in this topic's tests may use `rule`.
    pub(super) fn allows(self, rule: Rule) -> bool {
        let is_needed = match self.topic {
            Topic::Together => true,
            Topic::Entering => rule.topic() == Topic::Sixes,
            Topic::Overshoot => rule == Rule::Ending && self.rules.overshoot() == Overshoot::Win,
            // Picking up an item changes a move line only when the item is used later. So these
            // tests also need the rules for using items.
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

    /// Whether this topic's tests may roll a six. Sixes are limited to certain topics even when the
    /// rules give a six no special effect, because some programs wrongly give it an effect.
    pub(super) fn allows_sixes(self) -> bool {
        let does_nothing = self.rules.sixes() == Sixes::Normal;
        self.allows(Rule::ExtraTurn) || (does_nothing && self.topic == Topic::Turns)
    }

    /// Whether a player may land on another player's square. This is limited to certain topics even
    /// when knock-backs are off, because some programs wrongly knock the other player back.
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
