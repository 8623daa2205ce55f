use super::{Bounds, Freedom, ReadGame, explain, judge_freely};
use super::{explain::on_an_empty_board, judge::Opinion};
use crate::game::{Action, Colour, Dice, Game, Overshoot, Player};
use crate::grader::gradebook::{Phrasing, describe_fault};
use crate::grader::mistakes::{self, Played, Shows, wrong_game::under_rules};
use crate::grader::open::any_wording::{self, Style};
use crate::grader::referee::{Fault, TriedCause, tests::sentences};
use crate::sample::Chance;
use crate::support::text::Keyword;

fn parsed(scenario: &str) -> Game {
    scenario.parse::<crate::Scenario>().unwrap().game().clone()
}

/// A lone player's moves, each given as its roll and its square.
fn lone_moves(moves: &[(u8, u8)]) -> String {
    moves.iter().map(|(roll, square)| format!("Dice {roll}\nNow on {square}\n")).collect()
}

fn faults(opinion: Opinion) -> impl Iterator<Item = Fault> {
    opinion.verdict.ok().and_then(|verdict| verdict.fault).into_iter().chain(opinion.later_faults)
}

/// A game with plain names, everyone on the start square, and rolls enough to end it.
fn game(chance: &mut Chance) -> Option<(Game, Vec<u8>)> {
    let squares = chance.pick(&[60, 100, 100, 150]);
    let drawn = chance.game(squares);
    let (rules, names) = (drawn.rules(), ["Jane", "Mary Ann", "Ben", "Zoë"]);
    let seat = |(name, colour)| Player::new(name, colour, rules.start()).unwrap();
    let players = names.into_iter().zip(Colour::all()).take(drawn.players().len()).map(seat);
    let game = Game::new(rules, drawn.board().clone(), players.collect()).unwrap();
    let (mut end, mut dice) = (game.clone(), Dice::seeded(chance.below(1 << 20) as u64));
    (0..600).find(|_| end.make_move(&mut dice).is_err())?;
    Some((game, dice.rolled().to_vec()))
}

/// The game in made-up words. Each choice is made once, for the whole game.
fn retell(game: &Game, played: &Played, may_be_silent: bool, chance: &mut Chance) -> String {
    let naming = chance.below(4);
    let who = |name: &str| {
        let seat = game.players().iter().position(|player| player.name() == name).unwrap_or(0);
        let sign = format!("Player {}", &"WXYZ"[seat..=seat]);
        [name.to_owned(), format!("Player {}", seat + 1), format!("P{seat}"), sign][naming].clone()
    };
    let roll = chance.pick(&[
        "{who} rolled a {n}",
        "{who}, press Enter\nYou got {n}!",
        "Turn of {who}\nDice = {n}",
        "{who} wirft eine {n}.",
    ]);
    let square = chance.pick(&[
        " and moved from {from} to {n}",
        "\n{who} is now on {n}",
        "\nNew position: {n}",
        " -> square {n}",
    ]);
    let jump = chance.pick(&["", "Whoosh, off to {n}\n", "{who} goes from {from} to {n}\n"]);
    let (prints_rest, is_silent, has_grid) =
        (jump.is_empty() && chance.below(2) == 0, chance.below(4) == 0, chance.below(4) == 0);
    let fill = |words: &str, name: &str, from: u8, n: u8| {
        let words = words.replace("{who}", &who(name)).replace("{from}", &from.to_string());
        words.replace("{n}", &n.to_string())
    };

    let mut text = "Welcome to 1 great game\n".to_owned();
    for player in game.players().iter().filter(|_| has_grid) {
        text += &(fill(roll, player.name(), 0, 2) + "\n");
    }
    let events: Vec<_> = played.events().collect();
    for one_move in events.chunk_by(|_, next| !next.is_move_line()) {
        let Action::Moved { value, from, to, overshot } = *one_move[0].action() else { continue };
        let path: Vec<u8> =
            one_move.iter().filter_map(|it| Some(it.square_after()?.number())).collect();
        let stays = overshot && from == to && game.rules().overshoot() == Overshoot::Stay;
        if is_silent && may_be_silent && stays {
            continue;
        }
        let (name, shown) =
            (one_move[0].player(), if prints_rest { path[path.len() - 1] } else { to.number() });
        text += &(fill(roll, name, 0, value) + &fill(square, name, from.number(), shown) + "\n");
        let hops = path.windows(2).filter(|hop| hop[0] != hop[1]);
        text.extend(hops.map(|hop| fill(jump, name, hop[0], hop[1])));
        text += if has_grid { "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |\n" } else { "" };
    }
    text
}

/// The game as a program would tell it that does not print a roll and then a square.
fn retell_in(style: Style, game: &Game, played: &Played, chance: &mut Chance) -> String {
    let (mut squares, form) = (vec![game.rules().start().number(); 4], chance.below(3));
    let seat = |name: &str| game.players().iter().position(|player| player.name() == name).unwrap();
    let (mut text, events) = (String::new(), played.events().collect::<Vec<_>>());
    for one_move in events.chunk_by(|_, next| !next.is_move_line()) {
        let Action::Moved { value, from, .. } = *one_move[0].action() else { continue };
        let name = one_move[0].player();
        for event in one_move {
            if let Action::SentBack { rival, .. } = event.action() {
                squares[seat(rival)] = game.rules().start().number();
            } else if let Some(square) = event.square_after() {
                squares[seat(name)] = square.number();
            }
        }
        let all = game.players().iter().zip(&squares);
        let table: String = all.map(|(it, square)| format!("{}: {square}\n", it.name())).collect();
        let cell = |square: u8| match (squares.iter().position(|&at| at == square), form) {
            (Some(seat), 0) => format!(" P{seat} "),
            (Some(seat), 1) => format!("| {square} {} ", &"XYZW"[seat..=seat]),
            (Some(_), _) => format!(" <{square}> "),
            (None, 1) => format!("| {square}   "),
            (None, _) => format!(" {square} "),
        };
        let cells: Vec<String> = (1..=game.board().last().number()).map(cell).collect();
        let drawing: String = cells.chunks(10).rev().map(|row| row.concat() + "\n").collect();
        text += &match style {
            Style::Later => format!("{name} stands on {from} and throws {value}\n"),
            Style::Drawn => format!("{name} throws {value}\n{drawing}"),
            Style::OnlySquares if form == 0 => table,
            Style::OnlySquares => format!("{name} is at {}\n", squares[seat(name)]),
            _ => format!("{name} throws {value}\n"),
        };
    }
    text
}

/// Legal, illegal, or `None` for no verdict. With no `board`, it is hidden from the referee.
fn verdict(game: &Game, text: &str, knows_board: bool) -> Option<Result<(), String>> {
    let board = game.board();
    let bounds = Bounds {
        snakes: Some(board.snakes().count()),
        ladders: Some(board.ladders().count()),
        biscuits: Some(board.biscuits().count()),
        sticks: Some(board.big_sticks().count()),
    };
    let (own_board, bare) = ((!knows_board).then_some(bounds), on_an_empty_board(game)?);
    let freedom = Freedom { any_wording: true, own_board, ..Freedom::default() };
    let opinion = judge_freely(if knows_board { game } else { &bare }, text, freedom);
    let fault = opinion.verdict.ok()?.fault;
    Some(fault.map_or(Ok(()), |it| Err(describe_fault(&it, &opinion.game, Phrasing::FULL))))
}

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
    assert!(reason.contains("where square 19 led to 7"), "{reason}");
    // Nor may two tails be put down to unprinted jumps from the squares before.
    let told =
        tell(&[&start[..], &[(1, 16), (3, 11), (6, 17), (1, 18), (6, 24), (6, 30)]].concat(), "");
    let told = told.replace("Now on 7\n", "Snake at 19\nNow on 7\n");
    let reason = verdict(&game, &told.replace("Now on 11", "Snake at 19\nNow on 11"), false);
    assert!(reason.unwrap().unwrap_err().contains("where square 19 led to 7"));
    // The same where a number of some other kind comes before each square.
    let noisy = told.replace("Now on 11", "Snake at 19\nNow on 11");
    let noisy: String = (noisy.lines().enumerate())
        .map(|(at, line)| {
            line.replace("Now", &format!("{} 1 so now", ["a", "b", "c", "d"][at % 4])) + "\n"
        })
        .collect();
    assert!(verdict(&game, &noisy, false).unwrap().unwrap_err().contains("square 19 led to 7"));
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
fn on_an_unknown_board_a_changed_rule_is_blamed_and_no_other() {
    use crate::game::{Ends, RuleOption, Sixes};
    use crate::rulebook::{Requirement, Topic};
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
fn the_most_specific_cause_that_fits_every_game_is_named() {
    let game = parsed(
        "{rules: {preset: basic, items: true}, players: [{name: Jane, square: 80, sticks: 1, biscuits: 1}, Ben], snakes: {83: 70}, ladders: {82: 90, 84: 88}}",
    );
    let cause = |games: &[&str]| {
        let texts = games.iter().map(|moves| sentences(moves));
        let read = texts.map(|text| {
            ReadGame::new(&judge_freely(&game, &text, Freedom::default()), &text, None).unwrap()
        });
        match explain(&Vec::from_iter(read)) {
            Some(TriedCause::Mistake(suspect)) => suspect.mistake.as_if,
            other => format!("{other:?}"),
        }
    };
    let refused_at_90 = "Jane 2 80 90, Ben 1 0 1, Jane 5 90 95, Ben 2 1 3, Jane 5 95 100";
    let never_used = "Jane 4 80 88, Ben 1 0 1, Jane 6 88 94, Ben 2 1 3, Jane 6 94 100";
    let overshoots = "Jane 4 80 98, Ben 1 0 1, Jane 6 98 100";
    assert_eq!(cause(&[refused_at_90]), "a big stick could not reach the last square");
    assert_eq!(cause(&[refused_at_90, never_used]), "a big stick were never used");
    assert_eq!(cause(&[overshoots]), "a roll past the last square finished");
    assert_eq!(cause(&[refused_at_90, overshoots]), "None");
    // A die that shows 0 to 5 is not one whose sixes are added up.
    assert_eq!(cause(&["Jane 0 80 80, Ben 1 0 1, Jane 2 80 100"]), "None");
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
    assert!(faults(opinion).all(|fault| fault.rule != crate::rulebook::Rule::Ending.into()));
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
        match verdict(&game, &retell(&game, &wrong, false, &mut chance), true) {
            Some(Ok(())) => missed.extend((!is_a_limit).then(|| (seed, mistake.as_if.clone()))),
            Some(Err(_)) => illegal += 1,
            None => {}
        }
    }
    assert!(missed.is_empty() && illegal > 50, "{illegal} illegal; {missed:?}");
}

#[test]
fn an_unknown_board_still_shows_what_no_board_could_explain() {
    let bounds = Bounds { snakes: Some(1), ladders: Some(2), biscuits: Some(1), sticks: Some(1) };
    let game = parsed("{players: [Jane, Ben], squares: 40, snakes: {}, rules: {chains: false}}");
    for (moves, expected) in [
        ("J 3 1 4,J 2 4 6", "a move by Ben"),
        ("J 6 1 7,B 2 1 3", "a move by Jane"),
        ("J 3 1 4,B 3 1 4,J 1 4 5,B 2 4 6", "knocks them back"),
        ("J 3 1 38,B 1 1 2,J 5 38 37", "a move to square 38"),
        ("J 3 1 40,B 1 1 2", "no more moves"),
        ("J 4 1 2,B 4 1 3", "where square 5 led to 2"),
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

/// Whole right games, each move told from its seat, its roll and everyone's squares after it.
fn right_games(
    rules: &str,
    tell: impl Fn(usize, u8, [u8; 2], bool) -> String,
) -> (Game, Vec<String>) {
    let board = "snakes: {17: 5, 46: 22, 94: 58}, ladders: {7: 26, 35: 52}";
    let game = parsed(&format!("{{rules: {rules}, players: 2, {board}}}"));
    let told = |seed| {
        let (mut end, mut dice, mut text) = (game.clone(), Dice::seeded(seed), String::new());
        let mut seat = end.turn();
        while let Ok(events) = end.make_move(&mut dice) {
            let Action::Moved { value, overshot, .. } = *events[0].action() else { unreachable!() };
            text += &tell(
                seat,
                value,
                [0, 1].map(|seat| end.players()[seat].square().number()),
                overshot,
            );
            seat = end.turn();
        }
        text
    };
    let games = (0..40).map(told).collect();
    (game, games)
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
