//! What a legal game has shown, and what it has not.

use std::collections::BTreeSet;

use super::{Map, Roll};
use crate::game::Game;
use crate::rulebook::{Rule, Topic};

/// The rules met and the rolls made in one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub(crate) rules: BTreeSet<Rule>,
    /// The first [`Self::MOST_ROLLS`] of them.
    pub(crate) rolls: Vec<Roll>,
    /// What was learnt of the board, if it is the program's own.
    pub(crate) map: Map,
}

impl Evidence {
    /// This many rolls are plenty to judge a die by.
    pub(crate) const MOST_ROLLS: usize = 10_000;
}

/// The rules of `game` that come up by chance, and are not among those `met`.
pub(crate) fn unmet(met: &BTreeSet<Rule>, game: &Game) -> impl Iterator<Item = Rule> {
    Rule::in_force(game).filter(|rule| rule.comes_up_by_chance() && !met.contains(rule))
}

/// Whether the referee sees a game meet this rule even where the board is unknown.
pub(crate) fn shows_on_any_board(rule: Rule) -> bool {
    !matches!(rule, Rule::Chain | Rule::LadderToLast)
        && !matches!(rule.topic(), Topic::PickUps | Topic::Biscuits | Topic::BigSticks)
}
