//! `chains`, `dice_count` and `enter`: their flags, their errors, and how they are written.

use crate::helpers::*;

const GAME: &str = "players: [Jane, {name: Ben, square: 5, biscuits: 1}]
snakes: {16: 6}\nladders: {4: 14}\nbiscuits: [3]\nsticks: [9]\nseed: 7\nrolls: [3, 2]\n";

/// How version 1.0 writes `GAME`, under each of these flags: its rules, and then the rest.
/// Students' programs read this text, so not one byte of it may change.
const RELEASED: [(&str, &str, &str); 3] = [
    (
        "",
        "rules:\n  preset: assignment\n  start: 1\n  sixes: again\n  overshoot: stay\n  \
         knock_back: true\n  items: true\n  ends: all-but-one\n  die: 6\n",
        r#"players:
  - {name: "Jane", colour: red, square: 1, biscuits: 0, sticks: 0}
  - {name: "Ben", colour: green, square: 5, biscuits: 1, sticks: 0}
squares: 100
snakes: {16: 6}
ladders: {4: 14}
biscuits: [3]
sticks: [9]
"#,
    ),
    (
        "--rules classic",
        "rules:\n  preset: classic\n  start: 1\n  sixes: sum\n  overshoot: stay\n  \
         knock_back: false\n  items: false\n  ends: first\n  die: 6\n",
        r#"players:
  - {name: "Jane", colour: red, square: 1, biscuits: 0, sticks: 0}
  - {name: "Ben", colour: green, square: 5, biscuits: 0, sticks: 0}
squares: 100
snakes: {16: 6}
ladders: {4: 14}
biscuits: []
sticks: []
"#,
    ),
    (
        "--rules basic --overshoot bounce --die 8",
        "rules:\n  preset: basic\n  start: 0\n  sixes: normal\n  overshoot: bounce\n  \
         knock_back: false\n  items: false\n  ends: first\n  die: 8\n",
        r#"players:
  - {name: "Jane", colour: red, square: 0, biscuits: 0, sticks: 0}
  - {name: "Ben", colour: green, square: 5, biscuits: 0, sticks: 0}
squares: 100
snakes: {16: 6}
ladders: {4: 14}
biscuits: []
sticks: []
"#,
    ),
];

/// The new options, each with the value that every preset has.
const AS_IN_THE_PRESET: &str = "--chains true --dice-count 1 --enter any";

/// `GAME`, saved after both of its rolls.
fn saved(flags: &str) -> String {
    let folder = Folder::new();
    let moves = if flags.contains("--dice-count 2") { 1 } else { 2 };
    let command = format!("play a.yaml --save b.yaml {flags}");
    folder.write("a.yaml", GAME).run(&command, format!("auto {moves}\nquit\n")).exits(0);
    folder.read("b.yaml")
}

/// What `grade` sends to a program for `GAME`.
#[cfg(feature = "grader")]
fn sent(flags: &str) -> String {
    let folder = Folder::new();
    let mut command = folder.write("a.yaml", GAME).command(&format!("grade a.yaml {flags}"));
    finish(command.args(["--", &SHELL, "-c", "cat > sent"]), "").exits(1);
    folder.read("sent")
}

/// Checks that `flags` write the released text, with the lines `added` after its rules.
#[track_caller]
fn writes(flags: &str, rules: &str, added: &str, rest: &str) {
    let expected = format!("{rules}{added}{rest}rolls: [3, 2]\n");
    assert_eq!(saved(flags), format!("seed: 7\n{expected}"), "{flags}");
    #[cfg(feature = "grader")]
    assert_eq!(sent(flags), expected, "{flags}");
}

#[test]
fn the_earlier_options_are_written_as_in_the_release() {
    for (flags, rules, rest) in RELEASED {
        writes(flags, rules, "", rest);
        writes(&format!("{flags} {AS_IN_THE_PRESET}"), rules, "", rest);
    }
}

#[test]
#[cfg(feature = "grader")]
fn the_plain_form_is_as_in_the_release_under_any_of_the_options() {
    let released = "1\n16 6\n1\n4 14\n2\nJane\nBen\n1\n3\n1\n9\n1 0 0\n5 1 0\n2\n3\n2\n";
    for flags in ["", "--chains false --dice-count 2 --enter six"] {
        assert_eq!(sent(&format!("--feed plain {flags}")), released);
    }
}

#[test]
fn a_new_option_is_written_only_where_it_differs_from_the_preset() {
    let (_, rules, rest) = RELEASED[0];
    writes("--chains false", rules, "  chains: false\n", rest);
    writes("--dice-count 2", rules, "  dice_count: 2\n", rest);
    writes("--enter six", rules, "  enter: six\n", rest);
    writes("--enter six --chains false", rules, "  chains: false\n  enter: six\n", rest);
}

#[test]
fn a_saved_game_resumes_under_the_new_options() {
    let game = "play a.yaml --chains false --dice-count 2 --enter six --overshoot win";
    let folder = Folder::new();
    let unbroken = folder.write("a.yaml", "{players: [Jane, Ben], seed: 42}").run(game, "");
    has(unbroken.exits(0), &["needs a double to start.", "Game over."]);
    assert_eq!(moves(folder.run(&format!("{game} --save b.yaml"), "auto 5\nquit\n").exits(0)), 5);
    assert_eq!(folder.run("--resume b.yaml", "").exits(0), unbroken.out);
}

#[test]
fn a_flag_sets_an_option_and_overrules_the_file() {
    let game = "players: [Jane]\nladders: {4: 14, 14: 30}\nrolls: [3, 2]";
    for (key, value, preset_value, square) in
        [("chains", "false", "true", 16), ("dice_count", "2", "1", 6), ("enter", "six", "any", 1)]
    {
        let (flag, in_file) = (key.replace('_', "-"), format!("{game}\nrules: {{{key}: {value}}}"));
        let by_flag = ladders(&format!("replay --{flag} {value}"), game);
        has(by_flag.exits(0), &[&format!("[Jane] square [{square}],")]);
        assert_eq!(ladders("replay", &in_file).exits(0), by_flag.out);
        let overruled = ladders(&format!("replay --{flag} {preset_value}"), &in_file);
        has(overruled.exits(0), &["[Jane] square [32],"]);
    }
}

#[test]
fn a_value_that_an_option_lacks_is_refused() {
    for (key, value) in [("chains", "often"), ("dice_count", "3"), ("enter", "five")] {
        let flag = format!("--{}", key.replace('_', "-"));
        ladders(&format!("replay {flag} {value}"), GAME).refuses(&[&flag, value]);
        ladders("replay", format!("players: 1\nrules: {{{key}: {value}}}"))
            .refuses(&["line 2", key, value]);
    }
}

#[test]
fn options_that_cannot_be_used_together_are_refused_by_every_command() {
    let folder = Folder::new();
    folder.write("a.yaml", GAME);
    for command in ["replay", "play", "board", "analyze", "simulate --games 10"] {
        let run = |flags: &str| folder.run(&format!("{command} a.yaml {flags}"), "");
        for flags in ["--sixes sum --dice-count 2", "--rules classic --dice-count 2"] {
            run(flags).refuses(&["`sixes: sum` is for one die", "`normal` or `again`"]);
        }
        run("--enter six --die 5").refuses(&["`enter: six` needs a die that has a 6"]);
    }
    ladders("replay --enter six --die 6", GAME).exits(0);
    ladders("replay --enter six --die 5 --dice-count 2", GAME).exits(0);
}

#[test]
fn two_dice_that_could_trap_a_piece_are_refused_with_advice() {
    let game = "players: 1\nsnakes: {}\nseed: 1\nrules: {dice_count: 2}";
    let folder = Folder::new();
    folder.write("a.yaml", game);
    for command in ["replay", "play", "simulate --games 10"] {
        folder.run(&format!("{command} a.yaml"), "").refuses(&["square 99", "`bounce` or `win`"]);
    }
    for advice in ["bounce", "win"] {
        has(ladders(&format!("replay --overshoot {advice}"), game).exits(0), &["Game over."]);
    }
    // No piece can rest on square 99 if a snake's head is there.
    has(ladders("replay", game.replace("{}", "{99: 90}")).exits(0), &["Game over."]);
}
