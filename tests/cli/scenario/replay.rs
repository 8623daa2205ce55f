use crate::helpers::*;

const GAME: &str = "players: [Jane]\nsnakes: {5: 2}\nrolls: [4]\n";
const TRANSCRIPT: &str = "[Jane] rolled a [4] and moved from square [1] to [5].
[Jane] slid down a snake from square [5] to [2].
Game paused. [Jane] is next.
[Jane] square [2], biscuits [0], big sticks [0].
";

#[test]
fn a_scenario_comes_from_a_file_or_standard_input() {
    let folder = Folder::new();
    folder.write("a.yaml", GAME);
    for (line, input) in
        [("replay a.yaml", ""), ("replay -", GAME), ("replay", GAME), ("", GAME), ("play", GAME)]
    {
        let ran = folder.run(line, input);
        assert_eq!((ran.exits(0), &ran.err[..]), (TRANSCRIPT, ""), "{line}");
    }
}

#[test]
fn bare_ladders_knows_a_scenario_by_its_first_line() {
    let json = r#"{"players": ["Jane"], "snakes": [[5, 2]], "rolls": [4]}"#;
    for input in [
        format!("# hi\n{GAME}"),
        format!("---\n{GAME}"),
        "\n".repeat(40) + GAME,
        format!("Big Sticks: []\n{GAME}"),
        json.into(),
    ] {
        assert_eq!(ladders("", &input).exits(0), TRANSCRIPT, "{input}");
    }
    assert_eq!(ladders("", utf16(GAME)).exits(0), TRANSCRIPT);
}

#[test]
fn the_plain_form_takes_its_rules_from_flags() {
    assert_eq!(ladders("replay", "1\n5 2\n0\n1\nJane\n0\n0\n1 0 0\n1\n4\n").exits(0), TRANSCRIPT);
    let short = ladders("replay --rules basic --seed 42", "1\n4 2\n0\n2\nJane\nBen\n");
    assert!(
        short
            .exits(0)
            .starts_with("[Jane] rolled a [4] and moved from square [0] to [4].\n[Jane] slid")
    );
}

#[test]
fn flags_replace_keys_whole_and_options_come_last() {
    let scenario =
        "rules: {overshoot: win}\nplayers: [{name: Jane, square: 99}]\nsnakes: {}\nrolls: [3]";
    has(ladders("replay", scenario).exits(0), &["[99] to [100]"]);
    has(ladders("replay --rules basic", scenario).exits(0), &["[99] to [99]"]);
    has(ladders("replay --overshoot bounce --rules basic", scenario).exits(0), &["[99] to [98]"]);
    has(
        ladders("replay --players Ann,Bob", scenario).exits(0),
        &["[Ann] rolled a [3] and moved from square [1]"],
    );
    ladders("replay --snakes 3", scenario).refuses(&["--snakes", "lists its own"]);
    ladders("replay --difficulty easy", scenario).refuses(&["--difficulty"]);
    ladders("--seed 1 replay", scenario).refuses(&["after the command"]);
}

#[test]
fn warnings_change_nothing_else() {
    let ran =
        ladders("replay --items false", "players: [{square: 99}]\nbiscuits: [3]\nrolls: [1, 2, 3]");
    assert!(ran.exits(0).ends_with("[1st] [Red] square [100].\n"));
    has(&ran.err, &["ignored", "2 rolls left over"]);
}

#[test]
fn a_throw_that_the_rolls_leave_unfinished_gets_a_warning() {
    for (flags, rolls, warning) in [
        ("--rules classic", "3, 6, 6", "only 6 and 6,"),
        ("--dice-count 2", "1, 2, 5", "only 5,"),
        ("--rules classic", "3", ""),
    ] {
        let scenario = format!("players: 2\nsnakes: {{}}\nrolls: [{rolls}]");
        let ran = ladders(&format!("replay {flags}"), &scenario);
        assert_eq!(ran.exits(0).matches(" rolled ").count(), 1);
        assert!(ran.err.contains(warning) && ran.err.is_empty() == warning.is_empty(), "{rolls}");
    }
}

#[test]
fn a_fault_names_the_file_and_the_line() {
    Folder::new()
        .write("a.yaml", "players: 2\nsnakes:\n  16: 6\n  20: 30\n")
        .run("replay a.yaml", "")
        .refuses(&["a.yaml: line 4: snakes: a snake goes down"]);
    ladders("replay nowhere.yaml", "").refuses(&["cannot read nowhere.yaml"]);
    ladders("replay", "players: 2\nrolls: [1]").refuses(&["needs a seed", "--seed 1"]);
    ladders("replay", "players: 2\nsnakes: {}").refuses(&["no rolls and no seed"]);
}

#[test]
fn a_trap_is_refused_only_for_random_dice() {
    ladders("replay --seed 1", WALL).refuses(&["square 49", "never finish"]);
    assert_eq!(moves(ladders("replay", format!("{WALL}rolls: [1, 2]")).exits(0)), 2);
}

#[test]
fn a_game_stops_at_roll_100001() {
    let heads: Vec<String> =
        (10..99).filter(|square| square % 6 != 0).map(|head| format!("{head}: 1")).collect();
    let scenario = format!("players: 1\nseed: 1\nsnakes: {{{}}}", heads.join(", "));
    ladders("replay", &scenario).refuses(&["100,000 rolls"]);

    let folder = Folder::new();
    let played = folder.write("a.yaml", scenario).run("play a.yaml --auto --save b.yaml", "");
    assert_eq!(moves(played.exits(2)), 100_000);
    assert!(folder.run("replay b.yaml", "").exits(0).starts_with(&played.out));
}

#[test]
fn colour_is_added_only_when_asked_for() {
    let coloured = ladders("--color always replay", GAME);
    assert_ne!(coloured.exits(0), TRANSCRIPT);
    assert_eq!(console::strip_ansi_codes(&coloured.out), TRANSCRIPT);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    for line in ["--seed 1 --auto", "board --seed 1", "--help", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(line).stdout(writer).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        let said: Vec<&str> = errors.lines().filter(|line| !line.starts_with("Board ")).collect();
        assert_eq!((output.status.code(), said), (Some(0), vec![]), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = || std::fs::File::create("/dev/full").unwrap();
    let folder = Folder::new();
    for line in ["--seed 1 --auto", "board --seed 1", "--help"] {
        let output = folder.command(line).stdout(full()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        has(&String::from_utf8_lossy(&output.stderr), &["cannot write to standard output"]);
    }
    assert_eq!(folder.command("--auto").stderr(full()).output().unwrap().status.code(), Some(0));
}

#[test]
#[cfg(unix)]
fn endless_input_is_refused_at_the_limit() {
    let folder = Folder::new();
    folder.write("a.yaml", GAME);
    let referee = cfg!(feature = "grader").then_some(("referee a.yaml", "16 MiB"));
    for (line, limit) in [("replay", "1 MiB"), ("", "1 MiB")].into_iter().chain(referee) {
        let output =
            folder.command(line).stdin(std::fs::File::open("/dev/zero").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        has(&String::from_utf8_lossy(&output.stderr), &[limit]);
    }
}

#[test]
fn no_error_echoes_a_control_character() {
    for ran in [
        ladders("replay", "\"\\e[2J\": 1"),
        ladders("replay \x1b[2J", ""),
        ladders("--rules \x07x", ""),
        ladders("", "\x1b[2J\n"),
    ] {
        ran.exits(2);
        assert!(!ran.err.contains(['\x1b', '\x07']), "{:?}", ran.err);
    }
}

#[test]
fn a_list_of_pairs_takes_its_players_from_the_flag() {
    let folder = Folder::new();
    folder.write("a.csv", "from,to\n5,2\n");
    // The first roll of seed 42 is a 4.
    let run = |players| folder.run(&format!("replay a.csv --seed 42 --players {players}"), "");
    has(run("小明，小红").exits(0), &["[小明] slid down a snake from square [5] to [2]", "[小红]"]);
    has(run("2people").exits(0), &["[Red] rolled", "[Green] rolled"]);
    let team = run("Jane&Ben");
    has(team.exits(0), &["[Jane&Ben] rolled"]);
    has(&team.err, &["`Jane&Ben` is one player's name"]);
}
