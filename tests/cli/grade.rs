//! `grade` and `referee`, with shell scripts for students.

use serde_json::json;

use crate::support::*;

const GAME: &str =
    "name: One step\npoints: 2\nplayers: [{name: Jane, square: 99}]\nsnakes: {16: 6}\nrolls: [1]\n";
const WIN: &str = "echo Jane rolled a 1 and moved from 99 to 100";

fn with_game() -> Folder {
    let folder = Folder::new();
    folder.write("a.yaml", GAME);
    folder
}

/// Grades a script, to which `$0` is this binary.
fn grade(folder: &Folder, flags: &str, script: &str) -> Ran {
    finish(folder.command(&format!("grade {flags} -- sh -c")).args([script, LADDERS]), "")
}

/// Whether the process whose number is in this file has ended.
fn has_ended(folder: &Folder, file: &str) -> bool {
    let pid = folder.read(file);
    let is_zombie = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
        .is_ok_and(|stat| stat.contains(") Z "));
    is_zombie
        || rustix::process::test_kill_process(
            rustix::process::Pid::from_raw(pid.trim().parse().unwrap()).unwrap(),
        )
        .is_err()
}

#[test]
fn the_referee_gives_a_verdict_as_text_or_json() {
    let folder = with_game();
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
    folder.run("referee -", GAME).refuses(&["both"]);
}

#[test]
fn ladders_itself_passes_every_scenario_in_every_mode() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(repo("scenarios"), folder.path("s")).unwrap();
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
    let folder = with_game();
    folder
        .write("small.yaml", format!("{GAME}squares: 120"))
        .write("basic.yaml", format!("{GAME}rules: basic"));
    folder.write("class/x/f", "").write("class/y/f", "").write("unseeded.yaml", "players: 2");
    for (flags, phrase) in [
        ("a.yaml small.yaml --feed plain", "100 squares only"),
        ("a.yaml basic.yaml --feed plain", "rules differ"),
        ("a.yaml unseeded.yaml", "needs a seed"),
        ("a.yaml --csv nowhere/marks.csv", "folder does not exist"),
        ("a.yaml --submissions class --gradescope g.json", "one submission"),
        ("a.yaml --timeout 0", "above 0"),
    ] {
        grade(&folder, flags, "touch ran").refuses(&[phrase]);
    }
    assert!(!folder.path("ran").exists());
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
        ("kill -9 $$", "", "crashed"),
        ("sleep 600", "--timeout 0.2", "timed out"),
        ("exec >&- 2>&-; sleep 600", "--timeout 0.2", "timed out"),
        ("yes", "--timeout 600", "flooded standard output"),
        ("yes >&2", "--timeout 600", "flooded standard error"),
    ] {
        has(
            grade(
                &with_game(),
                &format!("a.yaml --match moves {flags}"),
                &format!("{WIN}; {script}"),
            )
            .exits(1),
            &[phrase, "Score: 0/2"],
        );
    }
    has(
        grade(&with_game(), "a.yaml --own-dice", &format!("{WIN} >&2")).exits(1),
        &["No move lines", "move lines on standard error"],
    );
}

#[test]
fn a_program_need_not_read_its_input() {
    let folder = Folder::new();
    folder.write("a.yaml", GAME.replace("[1]", &format!("[{}1]", "1, ".repeat(90_000))));
    grade(&folder, "a.yaml --match moves", &format!("yes | head -n 200000; {WIN}")).exits(0);
}

#[test]
fn feed_delay_gives_each_reader_one_line() {
    let script = format!("sleep 0.3; dd bs=4096 count=1 > first 2>&-; {WIN}");
    let folder = with_game();
    grade(&folder, "a.yaml --match moves --feed plain --feed-delay 20", &script).exits(0);
    if cfg!(target_os = "linux") {
        assert_eq!(folder.read("first"), "1\n");
    }
}

#[test]
fn whatever_a_program_starts_is_ended_with_it() {
    for (flags, last, status) in [("--timeout 600", WIN, 0), ("--timeout 1", "wait", 1)] {
        let folder = with_game();
        grade(
            &folder,
            &format!("a.yaml --match moves {flags}"),
            &format!("sleep 600 & echo $! > pid; {last}"),
        )
        .exits(status);
        eventually(|| has_ended(&folder, "pid"));
    }
}

#[test]
fn ctrl_c_ends_the_children_and_writes_no_report() {
    let folder = with_game();
    let mut command = folder.command("grade a.yaml --timeout 600 --csv marks.csv -- sh -c");
    let mut grading = command.arg("sleep 600 & echo $! > new; mv new pid; wait").spawn().unwrap();
    eventually(|| folder.path("pid").exists());
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&grading),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(grading.wait().unwrap().code(), Some(130));
    eventually(|| has_ended(&folder, "pid"));
    assert!(!folder.path("marks.csv").exists());
}

#[test]
fn a_class_is_reported_in_order_with_its_text_made_harmless() {
    let folder = with_game();
    folder
        .write("class/=evil,/run", "printf 'Jane rolled 9 from 99 to 99 \\033]0;x\\007 \\377'")
        .write("class/.git/x", "");
    folder.write("class/amy/run", format!("sleep 0.2; {WIN}")).write("class/ben/notes", "");
    let ran = folder.run("grade a.yaml --match moves --submissions class --jobs 3 --csv m.csv --keep k --format json -- sh run", "");
    let report = ran.json(1);
    assert_eq!(
        report["submissions"][1],
        json!({"name": "amy", "score": 2.0, "max_score": 2.0, "tests": [{"name": "One step", "passed": true, "message": ""}]})
    );
    assert!(
        !report["submissions"][0]["tests"][0]["message"]
            .as_str()
            .unwrap()
            .contains(['\x1b', '\x07'])
    );
    assert_eq!(
        folder.read("m.csv"),
        "submission,score,max_score,One step\n\"'=evil,\",0,2,0\namy,2,2,2\nben,0,2,0\n"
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
        &["ben: 0/2", "cannot start", "0 of 3 submissions"],
    );
}

#[test]
fn the_gradescope_file_carries_points_and_visibility() {
    let folder = with_game();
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
    let folder = with_game();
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
        "warning: ./unseen.yaml: --match moves cannot see a snake here, as no later move shows it\n"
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
            "after the win",
        ),
        ("--timeout 1", "echo thinking; sleep 600", "It got as far as: thinking"),
        ("--timeout 0.2 --feed-delay 100", "cat", "--feed-delay needs"),
        ("", "echo \"invalid literal: 'rules:'\" >&2; exit 1", "--feed plain"),
        ("--feed plain", "echo java.util.NoSuchElementException >&2; exit 1", "one Scanner"),
    ] {
        has(grade(&with_game(), &format!("a.yaml {flags}"), script).exits(1), &[phrase]);
    }
}

#[test]
fn an_exact_match_names_the_rule_behind_a_wrong_or_missing_move_line() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: [{name: Jane, square: 97}, {name: Ben, square: 98}]\nsnakes: {}\nrolls: [1, 2, 6]");
    for (edit, phrase) in
        [("3s/\\[1\\] to \\[3/[98] to [100/", "knocks them back"), ("4d", "exactly one move line")]
    {
        has(grade(&folder, "a.yaml", &format!("\"$0\" replay | sed '{edit}'")).exits(1), &[phrase]);
    }
}
