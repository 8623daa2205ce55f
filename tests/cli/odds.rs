use serde_json::{Value, json};

use crate::helpers::*;

const MILTON_BRADLEY: &str = include_str!("../../scenarios/boards/milton-bradley.yaml");

#[track_caller]
fn is_close(value: &Value, expected: f64, within: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= within, "{value} is not {expected}");
}

/// A board that takes `sixes` sixes in a row, and sends any other roll back to the start.
fn gauntlet(sixes: u32) -> String {
    let last = 6 * sixes + 1;
    let heads: Vec<String> =
        (2..last).filter(|square| square % 6 != 1).map(|head| format!("{head}: 1")).collect();
    format!("rules: {{preset: basic, start: 1}}\nsquares: {last}\nsnakes: {{{}}}", heads.join(", "))
}

#[test]
fn milton_bradleys_board_has_its_published_length() {
    let odds = ladders("analyze - --format json", MILTON_BRADLEY).json(0);
    is_close(&odds["expected_moves"], 39.2251223082, 1e-10);
    assert_eq!(odds["shortest"].as_array().unwrap().len(), 7);
    assert_eq!(odds["win_chance"], json!([1.0]));
}

#[test]
fn a_race_from_99_has_the_chances_of_a_geometric_series() {
    let race = "players: [{square: 99}, {square: 99}]\nsnakes: {}";
    // A turn finishes with the chance 1/6, or 1/5 if a six rolls again. The first seat wins 1 / (2 - p).
    for (sixes, first) in [("normal", 6.0 / 11.0), ("sum", 6.0 / 11.0), ("again", 5.0 / 9.0)] {
        let odds = ladders(&format!("analyze - --format json --sixes {sixes}"), race).json(0);
        is_close(&odds["win_chance"][0], first, 1e-14);
        is_close(&odds["win_chance"][1], 1.0 - first, 1e-14);
    }
}

/// Checks both commands against one piece's mean length, and for a race of two against the mean
/// length and the first seat's chance. `options` change the `basic` rules.
#[track_caller]
fn has_odds(options: &str, board: &str, [alone, race, first_wins]: [f64; 3]) {
    const GAMES: f64 = 20_000.0;
    let scenario = format!("rules: {{preset: basic, {options}}}\n{board}");
    let odds = ladders("analyze - --format json --players 2", &scenario).json(0);
    is_close(&odds["expected_moves"], alone, 1e-9);
    is_close(&odds["win_chance"][0], first_wins, 1e-12);

    for (players, mean, share) in [(1, alone, 1.0), (2, race, first_wins)] {
        let line = format!("simulate - --format json --seed 1 --games {GAMES} --players {players}");
        let played = ladders(&line, &scenario).json(0);
        is_close(&played["mean_moves"], mean, 4.0 * played["std_error"].as_f64().unwrap());
        is_close(&played["wins"][0], GAMES * share, 4.0 * (GAMES * share * (1.0 - share)).sqrt());
    }
}

// In the next four tests, a turn finishes with some chance p. The first seat wins 1 / (2 - p).

#[test]
fn without_chains_a_piece_rests_on_a_foot() {
    let board = "squares: 10\nladders: {1: 3, 2: 3, 3: 10, 4: 10}\nsnakes: {5: 1}";
    has_odds("die: 2, chains: true", board, [1.0, 1.0, 1.0]);
    // The first move rests on 3. From there, and from 1, one face in two finishes.
    has_odds("die: 2, chains: false", board, [3.0, 4.0, 2.0 / 3.0]);
}

#[test]
fn two_dice_are_added_and_a_double_moves_again() {
    // Only 1 + 1 finishes. Any other throw goes back to the start.
    let board = "squares: 10\nladders: {3: 10}\nsnakes: {4: 1, 5: 1}";
    let options = "start: 1, die: 2, dice_count: 2";
    has_odds(options, board, [4.0, 4.0, 4.0 / 7.0]);
    // With another move after 2 + 2, a turn finishes with the chance 1/3.
    has_odds(&format!("{options}, sixes: again"), board, [4.0, 4.0, 3.0 / 5.0]);
}

#[test]
fn the_last_of_400_throws_counts_on_the_largest_board() {
    // Only 20 + 20 finishes, and 19 other doubles move again, so p is 1/381.
    let snakes: Vec<String> = (3..=40).map(|head| format!("{head}: 1")).collect();
    let board = format!("squares: 250\nladders: {{41: 250}}\nsnakes: {{{}}}", snakes.join(", "));
    let options = "start: 1, die: 20, dice_count: 2, sixes: again";
    has_odds(options, &board, [400.0, 400.0, 381.0 / 761.0]);
}

#[test]
fn a_piece_waits_for_a_six_or_a_double_to_enter() {
    has_odds("enter: six", "squares: 10\nladders: {6: 10}", [6.0, 6.0, 6.0 / 11.0]);
    // 1 + 1 finishes. 2 + 2 slides back to the start, where the piece must wait again.
    let board = "squares: 10\nladders: {3: 10}\nsnakes: {5: 1}";
    has_odds("enter: six, start: 1, die: 2, dice_count: 2", board, [4.0, 4.0, 4.0 / 7.0]);
}

#[test]
fn two_dice_that_must_finish_exactly_can_be_trapped() {
    // From 7, a 3 finishes, a 2 is trapped on 9, and a 4 is thrown again.
    let scenario = "rules: {preset: basic, die: 2, dice_count: 2}\nsquares: 10\nsnakes: {}\n\
                    players: [{square: 7}]";
    let odds = ladders("analyze - --format json", scenario).json(0);
    is_close(&odds["win_chance"][0], 2.0 / 3.0, 1e-14);
    assert!(odds["expected_moves"].is_null());
    ladders("simulate - --games 1", scenario).refuses(&["square 9", "`bounce` or `win`"]);
}

#[test]
fn a_trap_is_named_and_leaves_the_length_unknown() {
    let never = ladders("analyze - --format json", WALL).json(0);
    let expected = json!({"winnable": false, "expected_moves": null, "std_dev": null, "median": null, "mode": null,
        "shortest": null, "length_distribution": [0.0], "win_chance": [0.0]});
    assert_eq!(never, expected);
    has(ladders("analyze -", WALL).exits(0), &["never finish", "1-49"]);
    ladders("simulate - --games 1", WALL).refuses(&["never finish"]);

    // Only a first roll of 1 gets over the wall.
    let sometimes = format!("{}ladders: {{2: 60}}", WALL.replace(": 2", ": 9"));
    let odds = ladders("analyze - --format json", &sometimes).json(0);
    assert_eq!((&odds["winnable"], &odds["median"]), (&json!(true), &Value::Null));
    is_close(&odds["win_chance"][0], 1.0 / 6.0, 1e-14);
}

#[test]
fn a_very_slow_board_is_still_exact() {
    // The wait for n sixes in a row is (6^(n+1) - 6) / 5, and is very nearly exponential.
    let odds = ladders("analyze - --format json --players 2", gauntlet(10)).json(0);
    let mean = (6f64.powi(11) - 6.0) / 5.0;
    is_close(&odds["expected_moves"], mean, 1e-4);
    is_close(&odds["median"], mean * 2f64.ln(), 10.0);
    is_close(&odds["win_chance"][0], 0.5, 1e-7);
    assert_eq!(
        (&odds["mode"], odds["length_distribution"].as_array().unwrap().len()),
        (&json!(10), 100_000)
    );
}

#[test]
fn games_that_reach_the_limit_are_reported() {
    // About one game in six goes past the limit.
    for players in [1, 2] {
        let ran = ladders(
            &format!("simulate - --format json --games 700 --seed 1 --players {players}"),
            gauntlet(6),
        );
        let result = ran.json(0);
        let counted: u64 = result["length_counts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|count| count.as_u64().unwrap())
            .sum();
        is_close(&result["unfinished"], 700.0 * (-100_000f64 / 55_986.0).exp(), 45.0);
        assert_eq!(counted + result["unfinished"].as_u64().unwrap(), 700);
        has(&ran.err, &["100,000 rolls"]);
    }
    let none = ladders("simulate - --format json --games 2 --seed 1", gauntlet(20)).json(0);
    assert_eq!((&none["mean_moves"], &none["unfinished"]), (&Value::Null, &json!(2)));
}

#[test]
fn the_reports_fit_a_screen() {
    let analyzed = ladders("analyze --seed 7 --players 4 --difficulty hard", "");
    has(&analyzed.out, &["leave out items and knock-backs"]);
    has(&ladders("analyze --seed 7 --format json", "").err, &["leave out items;"]);
    has(
        analyzed.exits(0),
        &["Expected length", "standard deviation", "Median", "Shortest", "###", "Yellow"],
    );
    let simulated = ladders("simulate --seed 7 --players 4 --games 2000", "");
    has(simulated.exits(0), &["95% confidence", "Mean length", "###", "Yellow"]);
    for report in [analyzed.out, simulated.out] {
        assert!(
            report.lines().count() <= 22 && report.lines().all(|line| line.len() <= 80),
            "{report}"
        );
    }
    assert!(!ladders("analyze -", MILTON_BRADLEY).exits(0).contains("leave out"));
}

#[test]
fn both_commands_seat_the_fewest_players_and_ignore_rolls() {
    let scenario = "rules: classic\nsnakes: {}\nrolls: [1]";
    assert_eq!(
        ladders("analyze - --format json", scenario).json(0)["win_chance"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let drawn = ladders("simulate - --games 50 --format json", scenario).json(0);
    assert_eq!(
        ladders(&format!("simulate - --games 50 --format json --seed {}", drawn["seed"]), scenario)
            .json(0),
        drawn
    );
}

#[test]
fn a_win_that_takes_25_sixes_in_one_turn_is_found() {
    let odds = ladders("analyze - --format json --players 2 --sixes again", gauntlet(25)).json(0);
    is_close(&odds["win_chance"][1], 0.5, 1e-9);
}

#[test]
fn a_median_too_large_to_know_to_the_move_is_rounded() {
    let ran = ladders("analyze - --format json", gauntlet(41));
    let median = (6f64.powi(42) - 6.0) / 5.0 * 2f64.ln();
    is_close(&ran.json(0)["median"], median, median * 1e-9);
    assert_eq!(ran.json(0)["mode"], 41);
    has(&ran.err, &["median is too large", "100,000 moves or more"]);
}

#[test]
fn a_mode_that_rounding_hides_is_not_given() {
    // The first board's chances rise to a level that lasts. The second has one very wide peak.
    for board in [two_gauntlets(1, 30), two_gauntlets(20, 20)] {
        let ran = ladders("analyze - --format json", &board);
        assert!(ran.json(0)["mode"].is_null() && ran.json(0)["median"].is_number());
        has(&ran.err, &["mode is not known"]);
        has(ladders("analyze -", &board).exits(0), &["about ", ", not known", "mode is not known"]);
    }
}

/// Two gauntlets of so many sixes. A miss in the second goes back only to where that one begins.
fn two_gauntlets(first: u32, second: u32) -> String {
    let (middle, last) = (6 * first + 1, 6 * (first + second) + 1);
    let snake = |head| format!("{head}: {}", if head < middle { 1 } else { middle });
    let snakes: Vec<String> = (2..last).filter(|square| square % 6 != 1).map(snake).collect();
    format!(
        "rules: {{preset: basic, start: 1}}\nsquares: {last}\nsnakes: {{{}}}",
        snakes.join(", ")
    )
}

#[test]
fn a_mode_past_the_end_of_the_list_is_found() {
    // The sum of two exponential waits is likeliest at the mean of one.
    let odds = ladders("analyze - --format json", two_gauntlets(7, 7)).json(0);
    is_close(&odds["mode"], (6f64.powi(8) - 6.0) / 5.0, 10.0);
}

#[test]
fn a_slow_race_is_followed_to_its_end() {
    // One exponential wait is longer than the sum of two in a quarter of all races.
    let race = format!("{}\nplayers: [{{square: 1}}, {{square: 91}}]", two_gauntlets(15, 15));
    let ran = ladders("analyze - --format json", race);
    is_close(&ran.json(0)["win_chance"][0], 0.25, 1e-10);
}

#[test]
fn a_slow_board_with_a_trap_gives_the_whole_chance_of_finishing() {
    // Ten sixes reach square 61. There a 5 climbs to the finish, and a 6 into a closed pocket.
    let board = gauntlet(10).replace("squares: 61", "squares: 80").replace(
        "snakes: {",
        "ladders: {66: 80, 67: 70}\nsnakes: {62: 1, 63: 1, 64: 1, 65: 1, \
         71: 70, 72: 70, 73: 70, 74: 70, 75: 70, 76: 70, ",
    );
    is_close(&ladders("analyze - --format json", &board).json(0)["win_chance"][0], 0.5, 1e-12);
    has(ladders("analyze -", &board).exits(0), &["finishes in 50.00% of games"]);
}

#[test]
fn a_lone_player_is_not_told_their_chance_to_win() {
    for (line, heading) in [("analyze", "finish first"), ("simulate --games 10", "First places")] {
        for (players, has_chances) in [(1, false), (2, true)] {
            let ran = ladders(&format!("{line} --seed 7 --players {players}"), "");
            assert_eq!(ran.exits(0).contains(heading), has_chances, "{}", ran.out);
        }
    }
    has(&ladders("--seed 7", "1\nJane\n\n\n\nodds\nquit\n").err, &["Jane plays alone"]);
}
