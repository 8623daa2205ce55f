//! What the referee decided, and what the game has shown.

use std::collections::BTreeSet;

use super::{fairness::Roll, fault::Fault, map::Map};
use crate::game::Game;
use crate::grader::reading::ObservedMove;
use crate::rulebook::{Rule, Topic};

/// The referee's decision.
#[derive(Debug)]
pub(crate) struct Verdict {
    /// How many legal moves were read.
    pub(crate) moves: usize,
    /// The first thing that was wrong, if anything was.
    pub(crate) fault: Option<Fault>,
    pub(crate) evidence: Evidence,
}

impl Verdict {
    /// Creates a verdict. Only the moves before the fault's line are counted as legal.
    pub(crate) fn new(moves: &[ObservedMove], fault: Option<Fault>, evidence: Evidence) -> Self {
        let end = fault.as_ref().and_then(|fault| fault.line).unwrap_or(usize::MAX);
        Self { moves: moves.iter().take_while(|seen| seen.line < end).count(), fault, evidence }
    }
}

/// The rules that came up, and the rolls that were made, in one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub(crate) rules: BTreeSet<Rule>,
    /// The game's rolls. Only the first [`Self::MOST_ROLLS`] rolls are kept.
    pub(crate) rolls: Vec<Roll>,
    /// What was learnt of the board, if it is the program's own.
    pub(crate) map: Map,
}

impl Evidence {
    /// This many rolls are plenty to judge a die by.
    pub(crate) const MOST_ROLLS: usize = 10_000;
}

/// Returns the rules of `game` that only come up with certain rolls, and that are not yet in `met`.
pub(crate) fn unmet(met: &BTreeSet<Rule>, game: &Game) -> impl Iterator<Item = Rule> {
    Rule::in_force(game).filter(|rule| rule.comes_up_by_chance() && !met.contains(rule))
}

/// Whether the referee can see that `rule` came up in a game, even when the board is unknown.
pub(crate) fn shows_on_any_board(rule: Rule) -> bool {
    !matches!(rule, Rule::Chain | Rule::LadderToLast)
        && !matches!(rule.topic(), Topic::PickUps | Topic::Biscuits | Topic::BigSticks)
}
