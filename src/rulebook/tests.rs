use super::examples::Example;
use super::*;
use crate::game::{Dice, RuleOption, Rules};
use crate::sample::Chance;
use crate::support::text::Keyword;

#[test]
fn each_rule_in_force_has_an_example_that_meets_it() {
    let mut shown = std::collections::BTreeSet::new();
    for seed in 0..400 {
        let rules = Chance::new(seed).rules();
        let some_game = Rule::Walk.example(rules).unwrap().game;
        for rule in Rule::all() {
            let Some(Example { mut game, rolls }) = rule.example(rules) else {
                assert!(!rule.is_in_force(&some_game), "{rule:?} under {rules:?}");
                continue;
            };
            let squares: Vec<_> = game.players().iter().map(|player| player.square()).collect();
            assert!(squares[0] != squares[1] || squares[0] == rules.start(), "{rule:?}, {rules:?}");
            let (mut dice, mut met) = (Dice::listed(rolls.clone()), vec![Rule::Start, Rule::Turns]);
            while let Ok(events) = game.make_move(&mut dice) {
                met.extend(Rule::met_in(&events, &game));
            }
            met.extend([Rule::Places, Rule::Points].into_iter().filter(|_| game.is_over()));
            assert_eq!(dice.rolled(), rolls);
            // Off the board, only the last square is safe, and only after the first finish.
            let cannot_be_met =
                rule == Rule::SafeSquare && rules.start().number() == 0 && game.is_over();
            assert!(met.contains(&rule) || cannot_be_met, "{rule:?} under {rules:?}");
            shown.insert(rule);
        }
    }
    assert_eq!(shown.len(), Rule::WORDS.len());
}

#[test]
fn every_value_of_every_option_reads_back() {
    for setting in SETTINGS {
        for option in (setting.values)() {
            let (key, value) = spelled(option);
            assert_eq!((key, (setting.read)(&value)), (setting.key, Ok(option)));
            assert_eq!((setting.of)(crate::game::Rules::BASIC.with(option)), option);
        }
    }
}

#[test]
fn the_brief_rules_leave_room_for_the_board() {
    for seed in 0..2000 {
        let lines = in_brief(&Chance::new(seed).any_game());
        assert!(lines.len() <= 10 && lines.iter().all(|line| line.len() < 78), "{lines:#?}");
    }
}

#[test]
fn the_rule_for_a_stick_says_whether_a_chain_may_follow() {
    let words = |chains| {
        let rules = Rules::ASSIGNMENT.with(RuleOption::Chains(chains));
        Rule::BigStick.in_words(&Rule::BigStick.example(rules).unwrap().game)
    };
    assert!(words(true).contains("follow the rules for the new square"));
    assert!(words(false).contains("ignore any snake or ladder on the new square"));
}
