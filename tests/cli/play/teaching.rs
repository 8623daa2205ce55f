//! `undo`, `roll N`, `why`, `odds` and `--show`.

use crate::helpers::*;

fn play(scenario: &str, commands: &str) -> Ran {
    Folder::new().write("a.yaml", scenario).run("play a.yaml", format!("{commands}\nquit\n"))
}

#[test]
fn after_an_undo_the_same_dice_come_and_a_save_holds_what_stands() {
    let folder = Folder::new();
    // Seed 42 rolls 4, 5, 5, 6, 1.
    folder.write("a.yaml", "players: [Jane]\nsnakes: {}\nseed: 42");
    let ran =
        folder.run("play a.yaml --save b.yaml", "undo\n\nroll 1\n\nundo 2\n\nroll 2\n\nquit\n");
    let values: Vec<&str> =
        ran.exits(0).split("rolled a [").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(values, ["4", "1", "5", "5", "2", "6"]);
    has(&ran.err, &["no move to take back", "Took back 2 moves. Jane is next, on square 5."]);
    assert!(folder.read("b.yaml").ends_with("rolls: [4, 5, 2, 6]\n"));
    has(folder.run("--resume b.yaml", "\nquit\n").exits(0), &["[1] and moved from square [18]"]);
}

#[test]
fn a_chosen_throw_must_be_whole_and_on_the_die() {
    let ran =
        play("rules: classic\nplayers: 2\nsnakes: {}", "roll 7\nroll 6\nroll 2 2\n4\nroll 6 6 2");
    assert!(ran.exits(0).starts_with("[Red] threw [6] + [6] + [2].\n[Red] rolled a [14]"));
    has(&ran.err, &["from 1 to 6", "as in: roll 6 2", "ends before `2`", "unknown command `4`"]);
}

#[test]
fn why_also_says_what_did_not_happen() {
    for (scenario, expected) in [
        (
            "players: [{name: Jane, sticks: 1}]\nladders: {4: 91}",
            "Jane keeps the big stick, because 10 more from 91 would pass 100.",
        ),
        (
            "players: [{name: Jane, sticks: 1}]\nladders: {4: 20}\nsnakes: {20: 2}",
            "The snake on 20 has no effect.",
        ),
        ("players: [Jane]\nsnakes: {4: 2}", "so Jane, who has no biscuit, slides to 2."),
        (
            "players: [{name: Jane, sticks: 1}]\nladders: {4: 95, 5: 30}\nsnakes: {95: 5}",
            "keeps the big stick, because 10 more from 95 would pass 100.",
        ),
        (
            "players: [Jane, Ben]\nsnakes: {4: 1}",
            "Ben is not knocked back, because square 1 is safe.",
        ),
        (
            "players: [Jane, {name: Ben, square: 4}]\nladders: {4: 9}",
            "because Jane does not rest on 4.",
        ),
        (
            "players: [{name: Jane, square: 98}]\nsnakes: {98: 2}",
            "no effect on a piece that does not walk.",
        ),
        (
            "rules: {chains: false}\nplayers: [Jane]\nladders: {4: 9, 9: 30}",
            "only one snake or ladder.",
        ),
        (
            "rules: {enter: six}\nplayers: [Jane]\nsnakes: {}",
            "only a six lets a piece leave the start.",
        ),
        (
            "rules: {overshoot: bounce}\nplayers: [{name: Jane, square: 99}]\nsnakes: {}",
            "walks 1 to 100, and the other 2 back to 98.",
        ),
    ] {
        let ran = play(scenario, "why\nroll 3\nwhy");
        has(
            &ran.err.split_whitespace().collect::<Vec<_>>().join(" "),
            &["Nobody has moved yet.", expected],
        );
        assert!(!ran.exits(0).contains("because"));
    }
}

#[test]
fn why_counts_only_the_steps_that_a_bounce_takes() {
    let scenario = "rules: {overshoot: bounce, die: 20}\nsquares: 10\nsnakes: {}\nplayers: [{name: Jane, square: 9}]";
    for (roll, words) in [(10, "the other 9 back to 1."), (17, "and 9 back to 1. A bounce cannot")]
    {
        has(&play(scenario, &format!("roll {roll}\nwhy")).err, &["Jane walks 1 to 10, ", words]);
    }
}

#[test]
fn why_speaks_of_a_rival_on_the_last_square_after_an_overshoot_that_wins() {
    for (knock_back, expected) in [(true, "square 100 is safe"), (false, "stays on 100 too")] {
        let rules = format!("rules: {{overshoot: win, knock_back: {knock_back}}}\nsnakes: {{}}");
        let players = "[{square: 99}, {square: 99}, {}, {}]";
        has(&play(&format!("{rules}\nplayers: {players}"), "roll 1\nroll 3\nwhy").err, &[expected]);
    }
}

#[test]
fn odds_are_for_the_position_and_say_how_sure_they_are() {
    // From 99, a turn finishes with the chance 1/5, so whoever moves first wins 5 times in 9.
    let ran = play(
        "players: [{name: Jane, square: 99}, {name: Ben, square: 99}]\nsnakes: {}",
        "roll 2\nodds",
    );
    let line = ran.err.lines().find(|line| line.starts_with("  Ben")).unwrap();
    let numbers: Vec<f64> = line.split([' ', '%', ')']).flat_map(str::parse).collect();
    assert!((numbers[0] - 500.0 / 9.0).abs() < 1.0 && numbers[2] - numbers[1] < 1.5, "{line}");
    has(
        &play("players: [{name: Jane, square: 99}, {}, {}]\nsnakes: {}", "roll 1\nodds").err,
        &["Jane has already won."],
    );
}

#[test]
fn show_plays_a_rules_example_and_stops() {
    let ran = ladders("--show stick-kept", "");
    has(ran.exits(0), &["climbed a ladder from square [76] to [91].\nGame paused."]);
    has(&ran.err, &["Rule: A big stick that", "with 1 big stick", "keeps the big stick"]);
    has(ladders("--show overshoot --overshoot bounce", "").exits(0), &["bounced back"]);
    has(&ladders("--show extra-turn --dice-count 2", "").err, &["because a double gives"]);
    has(ladders("--show big-stick", "").exits(0), &["used a big stick"]);
    ladders("--show cake", "").refuses(&["biscuit", "stick-kept", "knock-back"]);
    ladders("--show biscuit --rules basic", "").refuses(&["do not have `biscuit`", "snake"]);
}

#[test]
fn show_picks_rules_that_have_the_rule_and_explains_the_points_before_the_end() {
    has(ladders("--show three-sixes", "").exits(0), &["three sixes"]);
    ladders("--show enter", "").exits(0);
    let explained = ladders("--show points", "").err;
    has(&explained, &["Ben still holds 3 items, and so gets 3 extra points."]);
    assert!(explained.ends_with("- So the game is over.\n"), "{explained}");
}
