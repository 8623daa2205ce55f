//! One mistake, and what it changes in the game.

use super::steps::Step;
use crate::game::{self, RuleOption};
use crate::rulebook::Rule;

/// One way to get a rule wrong.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub(crate) rule: Rule,
    /// Describes how a program with this mistake plays. The text is written to follow the words "as
    /// if".
    pub(crate) as_if: String,
    /// True if the rule is left out, or another rule option is used. False if only a detail is wrong.
    pub(crate) is_omission: bool,
    /// True if the mistake is a special case of a plainer one, or looks like a plainer one in most
    /// games. It takes a test that was made for it to tell the two apart.
    pub(crate) is_subtle: bool,
    pub(super) change: Change,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Option(RuleOption),
    Step(Step),
}

impl Mistake {
    /// Creates a mistake in which one detail of a rule is wrong.
    pub(super) fn wrong(rule: Rule, as_if: &str, step: Step) -> Self {
        Self {
            rule,
            as_if: as_if.into(),
            is_omission: false,
            is_subtle: false,
            change: Change::Step(step),
        }
    }

    /// Creates a mistake that is easy to confuse with a plainer one.
    pub(super) fn subtle(rule: Rule, as_if: &str, step: Step) -> Self {
        Self { is_subtle: true, ..Self::wrong(rule, as_if, step) }
    }

    /// Creates a mistake in which a whole rule is left out.
    pub(super) fn missing(rule: Rule, as_if: &str, step: Step) -> Self {
        Self { is_omission: true, ..Self::wrong(rule, as_if, step) }
    }

    /// Returns the rule option that would make this behaviour correct, if there is such an option.
    pub(crate) fn option(&self) -> Option<RuleOption> {
        match self.change {
            Change::Option(option) => Some(option),
            Change::Step(_) => None,
        }
    }

    /// Whether a program with this mistake has no code at all for some part of the game.
    pub(crate) fn is_unwritten_part(&self) -> bool {
        use RuleOption::{Chains, Enter, Items, KnockBack, Sixes};
        match self.change {
            Change::Option(option) => [
                Sixes(game::Sixes::Normal),
                KnockBack(false),
                Items(false),
                Chains(false),
                Enter(game::Enter::Any),
            ]
            .contains(&option),
            Change::Step(_) => {
                let parts = [
                    Rule::Snake,
                    Rule::Ladder,
                    Rule::PickUp,
                    Rule::Biscuit,
                    Rule::BigStick,
                    Rule::Points,
                ];
                self.is_omission && parts.contains(&self.rule)
            }
        }
    }

    /// Whether this mistake changes only the squares or the items that the players start with.
    pub(crate) fn is_about_the_start(&self) -> bool {
        matches!(
            (self.rule, self.change),
            (Rule::Start | Rule::PickUp, Change::Step(Step::Begin(_)))
        )
    }

    /// Whether this mistake changes only what is printed, or the players' names or order. Such
    /// differences are allowed when any wording is accepted.
    #[cfg(test)]
    pub(crate) fn is_wording(&self) -> bool {
        let is_seating =
            self.rule == Rule::Turns && matches!(self.change, Change::Step(Step::Begin(_)));
        is_seating || matches!(self.change, Change::Step(Step::Silent(_) | Step::Print(_)))
    }

    /// Whether this mistake changes only who moves next.
    #[cfg(test)]
    pub(crate) fn is_about_turns(&self) -> bool {
        matches!(self.change, Change::Step(Step::Next(_)))
    }

    /// Whether both mistakes change the same option or step, so that no program can have both mistakes.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        use std::mem::discriminant;
        match (self.change, other.change) {
            (Change::Option(a), Change::Option(b)) => discriminant(&a) == discriminant(&b),
            (Change::Step(a), Change::Step(b)) => discriminant(&a) == discriminant(&b),
            _ => false,
        }
    }
}
