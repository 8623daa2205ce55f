//! Method forms of functions that have moved, for the callers that still use them.

use crate::game::{Game, RuleOption, Rules};
use crate::rulebook;

impl Rules {
    pub(crate) fn options(self) -> Vec<RuleOption> {
        rulebook::options_of(self)
    }
}

impl RuleOption {
    pub(crate) fn flag(self) -> String {
        rulebook::flag(self)
    }

    #[cfg(test)]
    pub(crate) fn spelled(self) -> (&'static str, String) {
        rulebook::spelled(self)
    }
}

impl Game {
    #[cfg(test)]
    pub(crate) fn under(&self, rules: Rules) -> Option<Self> {
        super::version::under_rules(self, rules)
    }
}
