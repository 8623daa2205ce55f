//! Mistakes that are the right way to play under other rules.

use crate::game::{DiceCount, Ends, Enter, Overshoot, RuleOption, Rules, Sixes, Start};
use crate::grader::mistakes::mistake::{Change, Mistake};
use crate::rulebook::Rule;

/// The mistake of a program that plays `option` in place of the one in `rules`.
pub(super) fn mistake(option: RuleOption, rules: Rules) -> Mistake {
    let sixes = match rules.sixes() {
        Sixes::Again => Rule::ExtraTurn,
        Sixes::Sum => Rule::SummedSixes,
        Sixes::Normal => Rule::Turns,
    };
    let (rule, words) = match option {
        RuleOption::Start(Start::OffBoard) => (Rule::Start, "the start square were 0"),
        RuleOption::Start(Start::FirstSquare) => (Rule::Start, "the start square were 1"),
        RuleOption::Sixes(Sixes::Normal) => (sixes, "{six} were an ordinary roll"),
        RuleOption::Sixes(Sixes::Again) => (sixes, "{six} gave another turn"),
        RuleOption::Sixes(Sixes::Sum) => (sixes, "{six} were rolled again and added up"),
        RuleOption::Overshoot(Overshoot::Stay) => {
            (Rule::Overshoot, "a roll past the last square did not move the piece")
        }
        RuleOption::Overshoot(Overshoot::Bounce) => {
            (Rule::Overshoot, "a roll past the last square bounced back")
        }
        RuleOption::Overshoot(Overshoot::Win) => {
            (Rule::Overshoot, "a roll past the last square finished")
        }
        RuleOption::KnockBack(true) => (Rule::Turns, "landing on a player sent them back"),
        RuleOption::KnockBack(false) => (Rule::KnockBack, "nobody were ever knocked back"),
        RuleOption::Items(true) => (Rule::Walk, "there were biscuits and big sticks"),
        RuleOption::Items(false) => (Rule::PickUp, "there were no biscuits or big sticks"),
        RuleOption::Ends(Ends::First) => (Rule::Ending, "the game ended at the first finish"),
        RuleOption::Ends(Ends::AllButOne) => {
            (Rule::Ending, "play went on until one player is left")
        }
        RuleOption::Chains(true) => {
            (Rule::Chain, "a snake or ladder that ends on another led on to it")
        }
        RuleOption::Chains(false) => {
            (Rule::Chain, "a move took at most one snake or ladder, and never a chain")
        }
        RuleOption::DiceCount(DiceCount::One) => (Rule::Walk, "a throw were one die"),
        RuleOption::DiceCount(DiceCount::Two) => (Rule::Walk, "a throw were two dice"),
        RuleOption::Enter(Enter::Any) => (Rule::Enter, "any throw let a piece start"),
        RuleOption::Enter(Enter::Six) => (Rule::Start, "a piece needed {six} to start"),
        RuleOption::Die(die) => (Rule::Walk, &*format!("the die had {} faces", die.faces())),
    };
    Mistake {
        rule,
        as_if: words.into(),
        is_omission: true,
        is_subtle: false,
        change: Change::Option(option),
    }
}
