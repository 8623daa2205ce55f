//! The ways to get a rule wrong, each with a sentence for the student, and each playable.
//!
//! A [`Mistake`] changes an option or replaces one step of a move. A [`Version`] plays a game with
//! some mistakes in it, [`Played::shows`] says whether a scenario would notice, and [`explain()`]
//! finds the mistakes that reproduce a program's output.

mod catalogue;
mod explain;
mod old_names;
mod played;
mod steps;
pub(super) mod version;

pub(crate) use catalogue::catalogue;
pub(crate) use explain::{Explanation, Suspect, explain};
pub(crate) use played::{Played, Shows};
pub(super) use steps::hold;
pub(crate) use version::Version;

use crate::game::RuleOption;
use crate::rulebook::Rule;
use steps::Step;

/// One way to get a rule wrong.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub(crate) rule: Rule,
    /// How a program with it plays, in words that follow "as if".
    pub(crate) as_if: String,
    /// Whether it is to leave the rule out, as opposed to getting a detail wrong.
    pub(crate) is_omission: bool,
    change: Change,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Option(RuleOption),
    Step(Step),
}

impl Mistake {
    /// The option under which it would be no mistake, if there is one.
    pub(crate) fn option(&self) -> Option<RuleOption> {
        match self.change {
            Change::Option(option) => Some(option),
            Change::Step(_) => None,
        }
    }

    /// Whether both change the same option or step, so that no program can have the two.
    fn clashes_with(&self, other: &Self) -> bool {
        use std::mem::discriminant;
        match (self.change, other.change) {
            (Change::Option(a), Change::Option(b)) => discriminant(&a) == discriminant(&b),
            (Change::Step(a), Change::Step(b)) => discriminant(&a) == discriminant(&b),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests;
