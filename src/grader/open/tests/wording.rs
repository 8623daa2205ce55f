//! Reading and judging games in a program's own words.

use super::retelling::{game, retell, retell_in, right_games};
use super::{lone_moves, parsed, verdict};
use crate::game::{Dice, Overshoot};
use crate::grader::mistakes::{self, Played, Shows};
use crate::grader::open::any_wording::{self, Style};
use crate::grader::open::{Freedom, judge_freely};
use crate::sample::Chance;

#[test]
fn our_own_games_in_any_words_are_never_illegal() {
    let (mut games, mut legal) = (0, [0, 0]);
    for seed in (0..700).chain([1080, 1938, 2182, 3317]) {
        let mut chance = Chance::new(seed);
        let Some((game, rolls)) = game(&mut chance) else { continue };
        let played = Played::right(&game, &rolls);
        let transcript = played.lines().collect::<Vec<_>>().join("\n");
        let text =
            if seed % 8 == 0 { transcript } else { retell(&game, &played, true, &mut chance) };
        games += 1;
        for knows_board in [true, false] {
            match verdict(&game, &text, knows_board) {
                Some(Ok(())) => legal[usize::from(knows_board)] += 1,
                Some(Err(reason)) => panic!("seed {seed}, board known: {knows_board}\n{reason}"),
                None => {}
            }
        }
    }
    assert!(games > 400 && legal.iter().all(|&n| 10 * n > 8 * games), "{legal:?} of {games}");
}

#[test]
fn our_own_games_in_every_other_style_are_never_illegal() {
    for style in [Style::Later, Style::Drawn, Style::OnlySquares, Style::OnlyRolls] {
        let (mut games, mut legal) = (0, 0);
        for seed in (0..100).chain([249, 1029]) {
            let mut chance = Chance::new(seed);
            let Some((game, rolls)) = game(&mut chance) else { continue };
            let text = retell_in(style, &game, &Played::right(&game, &rolls), &mut chance);
            let [known, unknown] = [true, false].map(|knows| verdict(&game, &text, knows));
            assert!(!matches!(known, Some(Err(_))), "{style:?} {seed}: {known:?}");
            assert!(!matches!(unknown, Some(Err(_))), "{style:?} {seed}, own board: {unknown:?}");
            (games, legal) = (games + 1, legal + usize::from(known.is_some()));
        }
        assert!(10 * legal > 6 * games, "{style:?}: {legal} of {games}");
    }
}

#[test]
fn a_snake_that_never_bites_is_found_in_every_style() {
    let game = |snakes: &str| {
        parsed(&format!(
            "{{rules: basic, players: [Jane, Ben], squares: 40, snakes: {{{snakes}}}}}"
        ))
    };
    // Jane goes 2, 7, 8, 12, 15, 21, 23, 28, 29, 33, 36, 40.
    let rolls = [2, 3, 5, 1, 1, 2, 4, 4, 3, 1, 6, 3, 2, 2, 5, 1, 1, 5, 4, 2, 3, 1, 4];
    let (harmless, biting) = (game("39: 1"), game("39: 1, 21: 5"));
    for (style, blame) in [
        (Style::Later, Some("snake's head")),
        (Style::Drawn, Some("snake's head")),
        (Style::OnlySquares, Some("snake's head")),
        (Style::OnlyRolls, None),
    ] {
        let played = Played::right(&harmless, &rolls);
        let text = retell_in(style, &harmless, &played, &mut Chance::new(1));
        assert_eq!(verdict(&harmless, &text, true), Some(Ok(())), "{style:?}");
        match (verdict(&biting, &text, true), blame) {
            (Some(Err(reason)), Some(rule)) => assert!(reason.contains(rule), "{reason}"),
            (verdict, blame) => assert_eq!((verdict, blame), (None, None), "{style:?}"),
        }
    }
}

#[test]
fn what_is_printed_around_the_moves_does_not_hide_a_fault_or_make_one() {
    let scenario = "{rules: basic, players: [Jane], squares: 30, snakes: {19: 7}, ladders: {5: 8}}";
    let game = parsed(scenario);
    let tell = |moves: &[(u8, u8)], around: &str| -> String {
        let one = |(turn, (roll, square)): (usize, &(u8, u8))| {
            format!("Dice {roll}\n{around}Now on {square}\nEnd of turn {turn}\n")
        };
        (1..).zip(moves).map(one).collect()
    };
    let start = [(2, 2), (4, 6), (3, 9), (6, 15), (4, 7), (5, 12), (1, 13), (2, 15)];
    let legal = [&start[..], &[(6, 21), (3, 24), (6, 30)]].concat();
    let list = "Snakes:\n19 -> 7\n27 -> 25\n17 -> 13\n";
    assert_eq!(verdict(&game, &tell(&legal, list), true), Some(Ok(())));
    // A count of the turns must not make the squares look unsure.
    let two_tails = [&start[..], &[(4, 11), (6, 17), (1, 18), (6, 24), (6, 30)]].concat();
    let reason = verdict(&game, &tell(&two_tails, ""), false).unwrap().unwrap_err();
    assert!(reason.contains("went to square 7, not 19"), "{reason}");
    // Nor may two tails be put down to unprinted jumps from the squares before.
    let told =
        tell(&[&start[..], &[(1, 16), (3, 11), (6, 17), (1, 18), (6, 24), (6, 30)]].concat(), "");
    let told = told.replace("Now on 7\n", "Snake at 19\nNow on 7\n");
    let reason = verdict(&game, &told.replace("Now on 11", "Snake at 19\nNow on 11"), false);
    assert!(reason.unwrap().unwrap_err().contains("went to square 7, not 19"));
    // The same where a number of some other kind comes before each square.
    let noisy = told.replace("Now on 11", "Snake at 19\nNow on 11");
    let noisy: String = (noisy.lines().enumerate())
        .map(|(at, line)| {
            line.replace("Now", &format!("{} 1 so now", ["a", "b", "c", "d"][at % 4])) + "\n"
        })
        .collect();
    assert!(
        verdict(&game, &noisy, false).unwrap().unwrap_err().contains("went to square 7, not 19")
    );
    // These rolls would end the game, but the piece is never seen again.
    let lost = tell(&start, "") + "Dice 6\nDice 3\nDice 2\nDice 1\nDice 3\n";
    assert_eq!(verdict(&game, &lost, true), None);
    assert_eq!(verdict(&game, &(lost + "Dice 4\n"), true), None);
}

#[test]
fn the_name_in_the_next_prompt_is_not_the_mover() {
    let scenario = "{rules: basic, players: [Jane, Ben, Joe], squares: 60, snakes: {59: 1}}";
    let game = parsed(scenario);
    for seed in 0..40 {
        let (mut end, mut dice) = (game.clone(), Dice::seeded(seed));
        while end.make_move(&mut dice).is_ok() {}
        let played = Played::right(&game, dice.rolled());
        let text = retell_in(Style::Drawn, &game, &played, &mut Chance::new(seed));
        let text = text + end.standings()[0].name() + " wins";
        let reading = any_wording::read(&game, &text, "").unwrap();
        assert_eq!(reading.players, ["jane", "ben", "joe"], "{seed}");
    }
}

#[test]
fn an_extra_roll_may_have_words_of_its_own() {
    let scenario = "{rules: {preset: basic, sixes: again}, players: 2, ladders: {8: 40, 14: 30}}";
    let game = parsed(scenario);
    for seed in 0..30 {
        let (mut end, mut dice) = (game.clone(), Dice::seeded(seed));
        let (mut text, mut last) = (String::new(), None);
        while !end.is_over() {
            let seat = end.turn();
            end.make_move(&mut dice).unwrap();
            let words = if last.replace(seat) == Some(seat) { "gets a bonus die" } else { "die" };
            let (roll, square) = (dice.rolled().last().unwrap(), end.players()[seat].square());
            text += &format!("P{seat} {words} {roll}\nP{seat} lands on {square}\n");
        }
        assert_eq!(verdict(&game, &text, true), Some(Ok(())), "{seed}");
    }
}

#[test]
fn a_short_game_is_read_with_the_help_of_another() {
    let scenario = "{rules: basic, players: [Jane], squares: 30, ladders: {5: 28}}";
    let game = parsed(scenario);
    let long = lone_moves(&[(2, 2), (4, 6), (3, 9), (6, 15), (1, 16), (5, 21), (3, 24), (6, 30)]);
    let judge = |moves: &[(u8, u8)], sample| {
        let freedom = Freedom { any_wording: true, sample, ..Freedom::default() };
        let verdict = judge_freely(&game, &lone_moves(moves), freedom).verdict.ok()?;
        Some(verdict.fault.map(|fault| fault.line))
    };
    assert_eq!(judge(&[(5, 28), (2, 30)], ""), None);
    assert_eq!(judge(&[(5, 28), (2, 30)], &long), Some(None));
    assert_eq!(judge(&[(5, 28), (3, 30)], &long), Some(Some(Some(3))));
}

#[test]
fn a_mistake_that_shows_in_the_moves_is_never_legal() {
    let (mut illegal, mut missed) = (0, Vec::new());
    for seed in 0..120 {
        let mut chance = Chance::new(seed);
        let Some((game, rolls)) = game(&mut chance) else { continue };
        let (right, catalogue) =
            (Played::right(&game, &rolls), mistakes::catalogue(game.rules(), None));
        let mistake = (0..60)
            .map(|_| &catalogue[chance.below(catalogue.len())])
            .find(|mistake| right.shows(&game, &rolls, &[mistake]) == Shows::InMoves);
        let Some(mistake) = mistake.filter(|mistake| !mistake.is_wording()) else { continue };
        let Some(wrong) = Played::with(&game, &rolls, &[mistake]) else { continue };
        // With its own dice, a program only shows a mistake where the rolls that it prints do.
        let lines: Vec<String> = wrong.lines().map(|line| line.to_string()).collect();
        let strict = crate::grader::referee::judge(&game, &lines.join("\n"), None);
        let Some(fault) = strict.fault else { continue };
        // Near the end, a missing move looks just like one that is not printed.
        let reach = game.rules().every_throw().iter().map(|throw| throw.value()).max().unwrap();
        let mut squares = wrong
            .events()
            .take(fault.line.unwrap_or(usize::MAX))
            .filter_map(|event| event.square_after());
        let may_be_silence = mistake.is_about_turns() || fault.line.is_none();
        // A win may be printed as the square that the roll would have reached.
        let may_be_wording = mistake.rule == crate::rulebook::Rule::Overshoot
            && game.rules().overshoot() == Overshoot::Win;
        let is_a_limit = may_be_wording
            || may_be_silence && squares.any(|square| square.steps_to(game.board().last()) < reach);
        let text = retell(&game, &wrong, false, &mut chance);
        match verdict(&game, &text, true) {
            Some(Ok(())) if is_a_limit => {}
            Some(Ok(())) => missed.push(format!(
                "seed {seed}, line {:?}: {}\n{}\n{text}",
                fault.line,
                mistake.as_if,
                lines.join("\n")
            )),
            Some(Err(_)) => illegal += 1,
            None => {}
        }
    }
    assert!(missed.is_empty() && illegal > 50, "{illegal} illegal; {}", missed.concat());
}

#[test]
fn the_rolls_of_a_throw_on_lines_of_their_own_are_not_blamed() {
    let game =
        parsed("{rules: {preset: basic, sixes: sum}, players: [Jane], squares: 30, snakes: {}}");
    let text = lone_moves(&[(2, 2), (4, 6), (3, 9), (1, 10)]) + "Dice 6\n";
    let text = text + &lone_moves(&[(3, 19), (5, 24), (2, 26), (4, 30)]);
    for knows_board in [true, false] {
        assert!(!matches!(verdict(&game, &text, knows_board), Some(Err(_))));
    }
}

#[test]
fn a_right_game_in_words_that_are_hard_to_read_is_never_blamed() {
    type Telling = fn(usize, u8, [u8; 2], bool) -> String;
    let tellings: [Telling; 7] = [
        |seat, roll, [a, b], _| format!("Player {seat} rolled {roll}\n0:{a} 1:{b}\n"),
        |seat, roll, [a, b], _| format!("Player {seat} rolled {roll}\n{a} {b}\n"),
        |seat, roll, at, _| format!("Turn of player {seat}\nFace: {roll}\n{at:?}\n"),
        |seat, roll, at, _| format!("Player {seat}\nDice=\n{roll}\nCount:\n{}\n", at[seat]),
        |seat, roll, at, _| {
            format!(
                "Player {seat} throws {roll}\nPlayer {} is on {}\n",
                ["one", "two"][seat],
                at[seat]
            )
        },
        |seat, roll, at, _| {
            format!(
                "P{seat} threw {roll}\nSnakes:\n17 -> 5\n46 -> 22\n94 -> 58\nNow on {}\n",
                at[seat]
            )
        },
        |seat, roll, at, overshot| {
            let refusal = format!("You threw {roll}\nThat is past 100\n").repeat(overshot.into());
            format!("P{seat} is next\n{refusal}You threw {roll} and stand on {}\n", at[seat])
        },
    ];
    for rules in ["basic", "{preset: basic, overshoot: bounce, die: 12}"] {
        for tell in tellings {
            let (game, games) = right_games(rules, tell);
            for text in games {
                for knows_board in [true, false] {
                    let verdict = verdict(&game, &text, knows_board);
                    assert!(!matches!(verdict, Some(Err(_))), "{verdict:?}\n{text:.200}");
                }
            }
        }
    }
}

#[test]
fn a_rule_is_named_for_a_square_past_the_end_but_not_for_a_walk_that_is_one_out() {
    let game = parsed("{rules: basic, players: [Jane], squares: 30, snakes: {}}");
    let start = lone_moves(&[(2, 2), (4, 6), (3, 9), (6, 15), (1, 16), (5, 21)]);
    let tell = |moves: &[(u8, u8)]| start.clone() + &lone_moves(moves);
    let said = verdict(&game, &tell(&[(6, 27), (5, 32), (3, 35)]), true).unwrap().unwrap_err();
    assert!(said.contains("would pass square 30"), "{said}");
    let game = parsed("{rules: basic, players: [Jane], squares: 30, snakes: {25: 15}}");
    let text = tell(&[(4, 15), (2, 17), (4, 22), (5, 27), (3, 30)]);
    let said = verdict(&game, &text, false).unwrap().unwrap_err();
    assert!(said.contains("Several rules could explain"), "{said}");
}

#[test]
fn a_piece_that_needs_a_six_is_blamed_at_its_first_move_without_one() {
    let game =
        parsed("{rules: {preset: basic, enter: six}, players: [Jane], squares: 30, snakes: {}}");
    let rest = lone_moves(&[(3, 9), (6, 15), (1, 16), (5, 21), (3, 24), (6, 30)]);
    // A six that only decides who starts is not a move.
    let roll_off = "Dice 6\n".to_owned() + &lone_moves(&[(6, 6)]) + &rest;
    assert_eq!(verdict(&game, &roll_off, true), Some(Ok(())));
    let no_six = lone_moves(&[(2, 2), (4, 6)]) + &rest;
    let said = verdict(&game, &no_six, true).unwrap().unwrap_err();
    assert!(said.starts_with("Line 1 says: Dice 2\nExpected: a move to square 0, not 2"), "{said}");
}
