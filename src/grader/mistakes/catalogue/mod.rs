//! Every known mistake. Each file lists the mistakes for a few steps of a move, in the table format
//! that [`table`] explains.

mod ending;
mod holding;
mod items;
mod jumps;
mod knock_backs;
mod options;
mod pairs;
mod table;
mod turns;
mod walks;

use super::Mistake;
use crate::game::{Die, RuleOption, Rules};
use crate::rulebook::{SETTINGS, six_in_words};

/// Returns the mistakes that a program for `rules` may make. Mistakes that are a wrong rule option
/// come first. Some of the mistakes have no visible effect under these rules.
///
/// A bigger die is included only if `highest`, the program's highest roll, is too high
/// for the right die.
pub(crate) fn catalogue(rules: Rules, highest: Option<u8>) -> Vec<Mistake> {
    let bigger = highest.and_then(|faces| Die::new(faces).ok()).filter(|&die| die > rules.die());
    let is_wrong = |option: &RuleOption| match option {
        RuleOption::Die(die) => Some(*die) == bigger,
        _ => rules.with(*option) != rules,
    };
    let options = SETTINGS.iter().flat_map(|setting| (setting.values)()).filter(is_wrong);
    let options = options.map(|option| options::mistake(option, rules));
    let steps = [
        walks::all(),
        jumps::all(),
        items::all(),
        knock_backs::all(),
        turns::all(),
        ending::all(),
        holding::all(),
        pairs::all(),
    ];
    let mut all: Vec<Mistake> = options.chain(steps.into_iter().flatten()).collect();
    for mistake in &mut all {
        mistake.as_if = mistake.as_if.replace("{six}", six_in_words(rules));
    }
    all
}
