//! Judging games on a board that the program made.

use super::{faults, lone_moves, on_an_empty_board, parsed};
use crate::game::{Action, Dice, Overshoot};
use crate::grader::gradebook::{Phrasing, describe_fault};
use crate::grader::mistakes::wrong_game::under_rules;
use crate::grader::open::{Bounds, Freedom, judge_freely};
use crate::grader::referee::tests::sentences;
use crate::rulebook::{Requirement, Rule};

#[test]
fn on_an_unknown_board_a_changed_rule_is_blamed_and_no_other() {
    use crate::game::{Ends, RuleOption, Sixes};
    use crate::rulebook::Topic;
    for (option, topic) in [
        (None, None),
        (Some(RuleOption::Sixes(Sixes::Normal)), Some(Topic::Sixes)),
        (Some(RuleOption::KnockBack(false)), Some(Topic::KnockBacks)),
        (Some(RuleOption::Overshoot(Overshoot::Win)), Some(Topic::Overshoot)),
        (Some(RuleOption::Ends(Ends::First)), Some(Topic::Finishing)),
    ] {
        let (mut caught, mut games) = (0, 0);
        for seed in 0..60 {
            let text =
                format!("{{players: [Jane, Ben, Amy, Raj], seed: {seed}, difficulty: hard}}");
            let game = parsed(&text);
            let rules = option.map_or(game.rules(), |option| game.rules().with(option));
            let (mut end, mut dice) = (under_rules(&game, rules).unwrap(), Dice::seeded(seed));
            let mut text = String::new();
            while let Ok(events) = end.make_move(&mut dice) {
                text.extend(events.iter().map(|event| match event.action() {
                    // A line with two numbers is not always a snake or a ladder.
                    Action::FedBiscuit { head } => format!("Safe on {head}, with 0 left\n"),
                    _ => format!("{event}\n"),
                }));
            }
            let bounds = Bounds { biscuits: Some(1), sticks: Some(1), ..Bounds::default() };
            let freedom =
                Freedom { any_wording: true, own_board: Some(bounds), ..Freedom::default() };
            let opinion = judge_freely(&on_an_empty_board(&game).unwrap(), &text, freedom);
            games += usize::from(opinion.verdict.is_ok());
            caught += usize::from(opinion.verdict.as_ref().is_ok_and(|it| it.fault.is_some()));
            for fault in faults(opinion) {
                let is_its_topic =
                    matches!(fault.rule, Requirement::Rule(rule) if Some(rule.topic()) == topic);
                assert!(is_its_topic, "{option:?} {seed}: {fault:?}");
            }
        }
        assert!(
            games >= 54 && (option.is_none() || caught >= 30),
            "{option:?}: {caught} of {games}"
        );
    }
}

#[test]
fn a_missed_turn_is_not_taken_for_a_finish() {
    let scenario =
        "{players: [{name: Jane, square: 90}, Ben, {name: Amy, square: 95}], snakes: {}}";
    let game = parsed(scenario);
    let text = "Jane rolled 4 from 90 to 94\nBen rolled 6 from 1 to 7\n\
        Amy rolled 5 from 95 to 100\nJane rolled 6 from 94 to 100\n";
    let freedom = Freedom { own_board: Some(Bounds::default()), ..Freedom::default() };
    let opinion = judge_freely(&game, text, freedom);
    assert!(opinion.verdict.is_ok());
    assert!(faults(opinion).all(|fault| fault.rule != Rule::Ending.into()));
}

#[test]
fn an_unknown_board_still_shows_what_no_board_could_explain() {
    let bounds = Bounds { snakes: Some(1), ladders: Some(2), biscuits: Some(1), sticks: Some(1) };
    let game = parsed("{players: [Jane, Ben], squares: 40, snakes: {}, rules: {chains: false}}");
    for (moves, expected) in [
        ("J 3 1 4,J 2 4 6", "a move by Ben"),
        ("J 6 1 7,B 2 1 3", "a move by Jane"),
        ("J 3 1 4,B 3 1 4,J 1 4 5,B 2 4 6", "go back to square"),
        ("J 3 1 38,B 1 1 2,J 5 38 37", "a move to square 38"),
        ("J 3 1 40,B 1 1 2", "no more moves"),
        (
            "J 4 1 2,B 4 1 3",
            "square 5:\n  Line 1: Jane rolled 4 from square 1, and went to square 2, not 5.",
        ),
        ("J 4 1 2,B 5 1 3,J 2 2 40", "no more than 1 snake"),
        ("J 3 1 35,B 3 1 40", "A big stick that would take you past"),
        ("J 4 1 2,B 4 1 5,J 1 2 3,B 1 5 6,J 2 3 5,B 1 6 7,J 1 5 40", "no more than 1 biscuit"),
    ] {
        let text = sentences(&moves.replace(',', ", ").replace('J', "Jane").replace('B', "Ben"));
        let freedom = Freedom { own_board: Some(bounds), ..Freedom::default() };
        let opinion = judge_freely(&game, &text, freedom);
        assert!(opinion.verdict.is_ok(), "{moves}");
        let said: String =
            faults(opinion).map(|fault| describe_fault(&fault, &game, Phrasing::FULL)).collect();
        assert!(said.contains(expected), "{moves}: {said}");
    }
}

/// The first fault of a game on an unknown board: its line, the rule that is blamed, and its message.
fn first_fault(scenario: &str, text: &str, snakes: Option<usize>) -> (usize, Requirement, String) {
    let own_board = Some(Bounds { snakes, ..Bounds::default() });
    let freedom = Freedom { any_wording: !text.contains("from"), own_board, ..Freedom::default() };
    let game = parsed(scenario);
    let fault = faults(judge_freely(&game, text, freedom)).next().unwrap();
    (fault.line.unwrap(), fault.rule, describe_fault(&fault, &game, Phrasing::FULL.without_rule()))
}

#[test]
fn a_move_from_a_wrong_square_is_not_called_a_snake() {
    let scenario = "{rules: basic, players: [Jane], squares: 20, snakes: {}}";
    // The program prints its one snake. Its move at line 4 should start on square 9.
    let text = sentences("Jane 6 0 6")
        + "A snake: 6 to 3\n"
        + &sentences("Jane 6 3 9, Jane 1 8 9, Jane 5 9 14, Jane 6 14 20");
    let (line, _, said) = first_fault(scenario, &text, None);
    assert_eq!(line, 4, "{said}");

    let text = text.replace("1 and moved from 8", "2 and moved from 7");
    let moved = "Line 3: Jane rolled 6 from square 3, but the next move (line 4) starts on square 7, not 9.";
    let (line, rule, said) = first_fault(scenario, &text, Some(1));
    assert_eq!((line, rule), (4, Requirement::OwnSquare));
    assert_eq!(
        said,
        format!(
            "Line 4 says: Jane rolled a 2 and moved from 7 to 9\n\
             Expected: the same end for every move that leads to square 9:\n  {moved}\n  \
             Line 4: Jane rolled 2 from square 7, and stopped on square 9."
        )
    );

    // No later move shows that square 9 has no snake, but the board has only one snake.
    let text = text.replace("2 and moved from 7 to 9", "1 and moved from 7 to 8");
    let text = text.replace("5 and moved from 9", "6 and moved from 8");
    let (line, rule, said) = first_fault(scenario, &text, Some(1));
    assert_eq!((line, rule), (4, Requirement::OwnSquare));
    assert!(said.contains(&format!("to explain these moves:\n  {moved}")), "{said}");
}

#[test]
fn pieces_that_begin_on_another_square_show_no_snake() {
    let scenario = "{rules: {preset: basic, start: 1}, players: [Jane], squares: 30, snakes: {}}";
    let text = lone_moves(&[(2, 2), (4, 6), (3, 9), (6, 15), (1, 16), (5, 21), (3, 24), (6, 30)]);
    let (line, rule, said) = first_fault(scenario, &text, Some(0));
    assert_eq!((line, rule), (1, Requirement::OwnSquare));
    let moved =
        "Jane rolled 2 from the start (square 1 in this scenario), and went to square 2, not 3.";
    assert!(said.ends_with(moved), "{said}");

    let freedom =
        Freedom { any_wording: true, own_board: Some(Bounds::default()), ..Freedom::default() };
    let verdict = judge_freely(&parsed(scenario), &text, freedom).verdict.unwrap();
    assert!(verdict.fault.is_none() && !verdict.evidence.rules.contains(&Rule::Snake));
    let board = serde_json::to_string(&verdict.evidence.map.seen()).unwrap();
    assert_eq!(board, r#"{"snakes":{},"ladders":{}}"#);
}

#[test]
fn a_missed_knock_back_quotes_the_move_that_landed_on_the_piece() {
    let scenario = "{players: [Jane, Ben], squares: 40, snakes: {}}";
    let text = sentences("Jane 3 1 4, Ben 3 1 4, Jane 1 4 5, Ben 2 4 6");
    assert_eq!(
        first_fault(scenario, &text, None).2,
        "Line 3 says: Jane rolled a 1 and moved from 4 to 5\n\
         Expected: a move from square 1\n\
         Jane should have been sent back when Ben landed on square 4, in the move at line 2: \
         Ben rolled a 3 and moved from 1 to 4"
    );
}

#[test]
fn a_start_square_that_was_only_worked_out_is_not_quoted_as_the_programs() {
    let scenario = "{rules: {preset: basic, chains: false}, players: 1, snakes: {}}";
    // The piece walks forwards or backwards, as it likes.
    let moves = [
        (5, 5),
        (2, 7),
        (1, 8),
        (6, 2),
        (6, 8),
        (2, 6),
        (2, 4),
        (6, 10),
        (5, 15),
        (4, 19),
        (3, 16),
        (5, 21),
        (6, 27),
        (1, 28),
        (4, 32),
        (2, 30),
        (3, 33),
        (6, 39),
        (5, 44),
        (4, 48),
        (3, 45),
    ];
    let own_board = Some(Bounds::default());
    let freedom = Freedom { any_wording: true, own_board, ..Freedom::default() };
    let game = parsed(scenario);
    let said: String = faults(judge_freely(&game, &lone_moves(&moves), freedom))
        .map(|fault| describe_fault(&fault, &game, Phrasing::FULL))
        .collect();
    assert!(said.contains("would have to start on -4") && !said.contains("not from"), "{said}");
}
