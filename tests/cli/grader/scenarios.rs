//! `grade` and `referee`, with scripts for students.

use serde_json::json;

use crate::helpers::*;

/// Grades a script, to which `$0` is this binary.
fn grade(folder: &Folder, flags: &str, script: &str) -> Ran {
    finish(folder.command(&format!("grade {flags} --")).args([&SHELL, "-c", script, LADDERS]), "")
}

#[test]
fn the_referee_gives_a_verdict_as_text_or_json() {
    let folder = with_janes_game();
    has(folder.run("referee a.yaml", b"\xff\nJane rolled 1 from 99 to 100").exits(0), &["Legal"]);
    let legal = folder
        .write("t", utf16("Jane rolled 1 from 99 to 100\r\n"))
        .run("referee a.yaml t --format json", "");
    assert_eq!(legal.json(0), json!({"legal": true, "moves": 1, "line": null, "reason": null}));
    let illegal =
        folder.run("referee a.yaml --format json", "hi\nJane rolled 2 from 99 to 101").json(1);
    assert_eq!(
        (&illegal["legal"], &illegal["moves"], &illegal["line"]),
        (&json!(false), &json!(0), &json!(2))
    );
    folder.run("referee -", JANES_GAME).refuses(&["both"]);
}

#[test]
fn ladders_itself_passes_every_scenario_in_every_mode() {
    let folder = Folder::new();
    folder.copy(&repo("scenarios"), "s");
    grade(&folder, "s", "\"$0\" replay").exits(0);
    grade(&folder, "s --match moves", "\"$0\" replay").exits(0);
    grade(&folder, "s/classic --feed plain", "\"$0\" replay --rules classic").exits(0);
    grade(
        &folder,
        "s/own-dice --own-dice --runs 2 --feed plain --rules basic",
        "\"$0\" replay --rules basic --seed 4",
    )
    .exits(0);
}

#[test]
fn the_input_is_spelled_out_with_just_the_rolls_used() {
    let folder = Folder::new();
    folder.write("a.yaml", "name: Secret\nrules: basic\nplayers: [{square: 91}, No]\nladders: {5: 100, 3: 9}\nseed: 42");
    grade(&folder, "a.yaml --feed plain", "cat > in").exits(1);
    assert_eq!(folder.read("in"), "0\n2\n3 9\n5 100\n2\nRed\nNo\n0\n0\n91 0 0\n0 0 0\n2\n4\n5\n");
    grade(&folder, "a.yaml", "cat > in").exits(1);
    has(
        &folder.read("in"),
        &["  sixes: normal\n", "{name: \"No\", colour: green, square: 0,", "rolls: [4, 5]\n"],
    );
    grade(&folder, "a.yaml --own-dice", "cat > in").exits(1);
    assert!(["rolls", "seed", "Secret"].iter().all(|word| !folder.read("in").contains(word)));
}

#[test]
fn what_cannot_be_graded_is_refused_before_anything_runs() {
    let folder = with_janes_game();
    folder
        .write("small.yaml", format!("{JANES_GAME}squares: 120"))
        .write("basic.yaml", format!("{JANES_GAME}rules: basic"));
    folder.write("class/x/f", "").write("class/y/f", "").write("unseeded.yaml", "players: 2");
    folder.write("none.yaml", JANES_GAME.replace("[1]", "[]"));
    for (flags, phrase) in [
        ("a.yaml small.yaml --feed plain", "its size or its rules differ"),
        ("a.yaml basic.yaml --feed plain", "rules differ"),
        ("none.yaml --feed plain", "roll its own"),
        ("a.yaml --feed short", "add --own-dice"),
        ("a.yaml --feed short --own-dice", "not on the start square"),
        ("a.yaml --csv ./a.yaml", "a.yaml is read from there"),
        ("a.yaml --csv o --gradescope class/../o", "the --csv report is written there"),
        ("a.yaml --csv o --keep o", "the --csv report is written there"),
        ("a.yaml --submissions class --csv class/x/f", "is read from there"),
        ("a.yaml --submissions class --keep class/kept", "outside --submissions"),
        ("a.yaml --keep a.yaml/kept", "cannot write a.yaml/kept"),
        ("a.yaml unseeded.yaml", "needs a seed"),
        ("a.yaml --csv nowhere/marks.csv", "folder does not exist"),
        ("a.yaml --submissions class --gradescope g.json", "one submission"),
        ("a.yaml --timeout 0", "above 0"),
    ] {
        grade(&folder, flags, "touch ran").refuses(&[phrase]);
    }
    assert!(!folder.path("ran").exists());
    folder
        .write("game.sh", WIN)
        .run("grade a.yaml --csv game.sh -- sh game.sh", "")
        .refuses(&["read from"]);
    grade(&folder, "small.yaml --feed plain", "true").exits(1);
    folder
        .run("grade a.yaml -- ./no-such-program", "")
        .refuses(&["cannot start ./no-such-program"]);
}

#[test]
fn a_run_that_ends_badly_earns_nothing_and_says_why() {
    for (script, flags, phrase) in [
        (
            "echo oops >&2; exit 3",
            "",
            "exited with status 3.\n     From its standard error:\n       oops",
        ),
        ("sleep 600", "--timeout 0.2", "timed out"),
        ("yes", "--timeout 600", "flooded standard output"),
        ("yes >&2", "--timeout 600", "flooded standard error"),
    ] {
        has(
            grade(
                &with_janes_game(),
                &format!("a.yaml --match moves {flags}"),
                &format!("{WIN}; {script}"),
            )
            .exits(1),
            &[phrase, "Score: 0/2"],
        );
    }
    has(
        grade(&with_janes_game(), "a.yaml --own-dice", &format!("{WIN} >&2")).exits(1),
        &["No move lines", "move lines on standard error"],
    );
}

#[test]
fn a_program_need_not_read_its_input() {
    let folder = Folder::new();
    folder.write("a.yaml", JANES_GAME.replace("[1]", &format!("[{}1]", "1, ".repeat(90_000))));
    folder.write("noise", format!("echo {}\n", "y ".repeat(1000)).repeat(200));
    grade(&folder, "a.yaml --match moves", &format!("sh noise; {WIN}")).exits(0);
}

#[test]
fn a_class_is_reported_in_order_with_its_text_made_harmless() {
    let folder = with_janes_game();
    folder
        .write("class/=evil,/run", b"echo Jane rolled 9 from 99 to 99 \x1b]0,x\x07 \\377")
        .write("class/.git/x", "");
    folder.write("class/amy/run", format!("sleep 0.2; {WIN}")).write("class/ben/notes", "");
    let ran = folder.run(&format!("grade a.yaml --match moves --submissions class --jobs 3 --csv m.csv --keep k --format json -- {} run", *SHELL), "");
    let report = ran.json(1);
    assert_eq!(
        report["submissions"][1],
        json!({"name": "amy", "id": null, "late": false, "mistakes": [], "mark": 2.0, "flags": [], "score": 2.0, "max_score": 2.0, "status": "marked", "note": "", "tests": [{"name": "One step", "passed": true, "message": ""}]})
    );
    assert!(
        !report["submissions"][0]["tests"][0]["message"]
            .as_str()
            .unwrap()
            .contains(['\x1b', '\x07'])
    );
    assert_eq!(
        folder.read("m.csv"),
        "submission,score,max_score,One step,note\n\"'=evil,\",0,2,0,\namy,2,2,2,\nben,0,2,0,\n"
    );
    let kept = ["output", "errors", "status", "verdict"]
        .map(|name| folder.read(&format!("k/amy/001-a/{name}.txt")));
    assert_eq!(
        kept,
        ["Jane rolled a 1 and moved from 99 to 100\n", "", "exited with status 0\n", "passed\n"]
    );
    has(&folder.read("k/amy/001-a/input.txt"), &["rolls: [1]"]);

    has(
        folder.run("grade a.yaml --submissions class -- ./missing", "").exits(1),
        &["ben: 0/2", "not built. cannot start", "0 of 3 submissions"],
    );
}

#[test]
fn the_gradescope_file_carries_points_and_visibility() {
    let folder = with_janes_game();
    folder.write(
        "b.yaml",
        "points: 0.5\nvisibility: after due date\nplayers: [Ben]\nsnakes: {}\nrolls: [2]",
    );
    grade(&folder, ". --match moves --gradescope r.json", WIN).exits(1);
    let results: serde_json::Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    let summary = |test: &serde_json::Value| {
        json!([test["name"], test["score"], test["max_score"], test["status"], test["visibility"]])
    };
    assert_eq!(results["score"], 2.0);
    assert_eq!(summary(&results["tests"][0]), json!(["One step", 2.0, 2.0, "passed", "visible"]));
    assert_eq!(
        summary(&results["tests"][1]),
        json!(["b.yaml", 0.0, 0.5, "failed", "after_due_date"])
    );
}

#[test]
fn own_dice_plays_each_game_and_reports_the_rules_never_met() {
    let folder = with_janes_game();
    has(
        grade(&folder, "a.yaml --own-dice --runs 7", &format!("echo >> count; {WIN}")).exits(0),
        &["Not tested", "an overshoot", "a chain"],
    );
    assert_eq!(folder.read("count").len(), 7);
}

#[test]
fn matching_moves_warns_of_what_it_cannot_see() {
    let folder = Folder::new();
    folder
        .write("unseen.yaml", "players: 1\nsnakes: {5: 2}\nrolls: [4]")
        .write("seen.yaml", "players: 1\nsnakes: {5: 2}\nrolls: [4, 1]");
    let ran = grade(&folder, ". --match moves", "\"$0\" replay");
    ran.exits(0);
    assert_eq!(
        ran.err,
        native(
            "warning: ./unseen.yaml: --match moves cannot see a snake here, as no later move shows it\n"
        )
    );
}

#[test]
fn a_wrong_fact_is_not_called_wording() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: [Jane]\nladders: {4: 14}\nbiscuits: [14]\nrolls: [3]");
    for (edit, phrase) in [
        ("s/rolled a/rolls/", "only the wording"),
        ("s/picked up/Picked  up/", "only the wording"),
        ("s/a biscuit/a big stick/", "the facts"),
        ("1s/4/14/", "where the walk ended"),
    ] {
        has(grade(&folder, "a.yaml", &format!("\"$0\" replay | sed '{edit}'")).exits(1), &[phrase]);
    }
}

#[test]
fn a_verdict_looks_for_the_cause_behind_a_bad_ending() {
    for (flags, script, phrase) in [
        (
            "--own-dice --timeout 600",
            &format!("{WIN}; yes Jane rolled 2 from 100 to 100")[..],
            "no more moves",
        ),
        ("--timeout 1", "echo thinking; sleep 600", "It got as far as: thinking"),
        ("--timeout 0.2 --feed-delay 100", "cat", "--feed-delay needs"),
        ("", "echo invalid literal: 'rules:'. >&2; exit 1", "--feed plain"),
        (
            "--feed plain",
            "echo NoSuchElementException at java.util.Scanner >&2; exit 1",
            "one Scanner",
        ),
    ] {
        has(grade(&with_janes_game(), &format!("a.yaml {flags}"), script).exits(1), &[phrase]);
    }
}

#[test]
fn an_exact_match_shows_the_first_line_that_differs_and_names_no_rule() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: [{name: Jane, sticks: 1}, Ben]\nladders: {4: 91}\nsnakes: {7: 1}\nrolls: [3, 6, 2]");
    for (edit, line, expected, actual) in [
        ("2a [Jane] picked up a biscuit on square [91].", 3, "[Ben] rolled a [6]", "[Jane] picked"),
        (
            "3s/to [7/to [8/",
            3,
            "[Ben] rolled a [6] and moved from square [1] to [7]",
            "[Ben] rolled",
        ),
        ("4d", 4, "[Ben] slid down a snake", "[Ben] gets another turn."),
        ("1a Good luck!", 2, "[Jane] climbed a ladder", "Good luck!"),
    ] {
        let ran = grade(&folder, "a.yaml", &format!("\"$0\" replay | sed '{edit}'"));
        let phrases = [
            format!("Line {line} differs"),
            format!("expected: {expected}"),
            format!("actual:   {actual}"),
        ];
        has(ran.exits(1), &phrases.each_ref().map(String::as_str));
        assert!(!ran.out.contains("Rule:"), "{}", ran.out);
    }
}

#[test]
fn a_pick_up_is_unseen_if_the_item_that_is_used_was_held_before() {
    let folder = Folder::new();
    folder.write(
        "a.yaml",
        "{players: [{name: Jane, sticks: 1}], biscuits: [3], ladders: {6: 20}, rolls: [2,3,1]}",
    );
    has(&grade(&folder, "a.yaml --match moves", "true").err, &["cannot see picking up"]);
}

#[test]
fn a_warning_about_many_scenarios_is_given_once() {
    let folder = with_janes_game();
    folder.write("b.yaml", JANES_GAME).write("c.yaml", JANES_GAME);
    assert_eq!(
        grade(&folder, ". --overshoot bounce", "true").err,
        native(
            "warning: ./a.yaml and 2 more: the flags change the rules, so a test's name may no longer be true\n"
        )
    );
    assert_eq!(grade(&folder, ". --overshoot stay", "true").err, "");
}

#[test]
fn the_short_feed_ends_after_the_names() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: [Jane, Ben]\nsnakes: {16: 6}\nladders: {4: 14}\nsticks: [5]");
    grade(&folder, "a.yaml --own-dice --rules basic --feed short", "cat > in").exits(1);
    assert_eq!(folder.read("in"), "1\n16 6\n1\n4 14\n2\nJane\nBen\n");
    has(
        grade(&folder, "a.yaml --own-dice --rules basic --feed plain", "exit 1").exits(1),
        &["--feed short"],
    );
}

#[test]
fn kept_runs_replace_the_old_ones_and_cannot_cost_the_marks() {
    let folder = with_janes_game();
    folder.write("b.yaml", JANES_GAME).write("k/002-b/notes.txt", "mine");
    grade(&folder, ". --own-dice --runs 2 --keep k", WIN).exits(0);
    grade(&folder, "a.yaml --keep k", "true").exits(1);
    assert!(!folder.path("k/001-a/game-1").exists() && !folder.path("k/002-b/game-2").exists());
    assert_eq!(folder.read("k/002-b/notes.txt"), "mine");

    let blocked =
        grade(&folder, ". --match moves --keep k --csv m.csv", &format!("touch k/001-a; {WIN}"));
    has(blocked.exits(2), &["Score: 4/4"]);
    has(&blocked.err, &[&native("cannot write k/001-a")]);
    has(&folder.read("m.csv"), &[",4,4,2,2"]);
}

#[test]
fn the_short_help_fits_a_screen_and_the_long_one_has_every_flag() {
    let help = |line: &str| {
        finish(Folder::new().command(line).current_dir(".").env("COLUMNS", "80"), "").out
    };
    let short = help("grade -h");
    assert!(short.lines().count() <= 24 && short.lines().all(|line| line.len() <= 80), "{short}");
    has(&short, &["--submissions", "--out-of", "ladders grade hw3"]);
    has(
        &help("grade --help"),
        &["Other reports:", "--feed-delay", "Rule options:", "--knock-back"],
    );
    assert!(
        !help("replay -h").contains("--knock-back")
            && help("replay --help").contains("--knock-back")
    );
}
