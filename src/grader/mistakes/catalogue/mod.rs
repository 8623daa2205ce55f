//! Every known mistake. Each file has those of a few steps.

mod ending;
mod items;
mod jumps;
mod knock_backs;
mod options;
mod turns;
mod walks;

use super::steps::Step;
use super::{Change, Mistake};
use crate::game::{Die, RuleOption, Rules};
use crate::rulebook::{Rule, SETTINGS, six_in_words};

/// The mistakes that a program for these rules may make, those that are another option first.
/// Some cannot show under these rules.
///
/// Another die is among them only if the program has rolled a `highest` that its own lacks.
pub(crate) fn catalogue(rules: Rules, highest: Option<u8>) -> Vec<Mistake> {
    let bigger = highest.and_then(|faces| Die::new(faces).ok()).filter(|&die| die > rules.die());
    let is_wrong = |option: &RuleOption| match option {
        RuleOption::Die(die) => Some(*die) == bigger,
        _ => rules.with(*option) != rules,
    };
    let options = SETTINGS.iter().flat_map(|setting| (setting.values)()).filter(is_wrong);
    let options = options.map(|option| options::mistake(option, rules));
    let steps =
        [walks::all(), jumps::all(), items::all(), knock_backs::all(), turns::all(), ending::all()];
    let mut all: Vec<Mistake> = options.chain(steps.into_iter().flatten()).collect();
    for mistake in &mut all {
        mistake.as_if = mistake.as_if.replace("{six}", six_in_words(rules));
    }
    all
}

/// A detail of a rule that is wrong. `{six}` in the words stands for a six or a double.
fn wrong(rule: Rule, as_if: &str, step: Step) -> Mistake {
    Mistake { rule, as_if: as_if.into(), is_omission: false, change: Change::Step(step) }
}

/// A rule that is left out.
fn missing(rule: Rule, as_if: &str, step: Step) -> Mistake {
    Mistake { is_omission: true, ..wrong(rule, as_if, step) }
}
