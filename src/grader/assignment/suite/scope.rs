//! Which rules may be used in each topic's tests. The tests of a topic should depend on other
//! topics as little as possible.

use crate::game::{Rules, Sixes};
use crate::rulebook::{Rule, Topic};

/// A topic and the game's rules. Together they decide what may happen in a test of that topic.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) topic: Topic,
    pub(super) rules: Rules,
    pub(super) reach: Reach,
}

/// How many rules a test of a topic may use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// The topic's plainest case, with none of its special cases.
    Plainest,
    /// The topic's rules, and the rules that they need.
    Topic,
    /// Any rule. Some mistakes show only beside another rule, such as a six that overshoots.
    AnyRule,
}

/// The rules that are left out of a topic's plainest case.
const SPECIAL_CASES: [Rule; 5] =
    [Rule::ThreeSixes, Rule::Chain, Rule::StickKept, Rule::SafeSquare, Rule::Points];

impl Scope {
    /// Whether a move in this topic's tests may use `rule`.
    pub(super) fn allows(self, rule: Rule) -> bool {
        match self.reach {
            Reach::Plainest => self.needs(rule) && !SPECIAL_CASES.contains(&rule),
            Reach::Topic => self.needs(rule),
            Reach::AnyRule => true,
        }
    }

    /// Whether a test can use `rule` without leaning on another topic more than it must.
    pub(super) fn needs(self, rule: Rule) -> bool {
        // A climb to the last square is a rule of `Finishing`, but it cannot happen without a ladder.
        let needs_a_ladder = rule == Rule::LadderToLast && self.topic != Topic::Together;
        self.topic.needs(rule, self.rules) && !needs_a_ladder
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
        self.reach == Reach::AnyRule || matches!(self.topic, Topic::Turns | Topic::Entering)
    }

    /// Whether a player may begin with the item of this rule.
    pub(super) fn allows_holding(self, rule: Rule) -> bool {
        let is_for_points = self.topic == Topic::Results && self.allows(Rule::Points);
        self.rules.items() && (self.allows(rule) || is_for_points)
    }
}
