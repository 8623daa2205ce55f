//! `ladders assignment`, and grading by topic.

use std::fs;

use crate::helpers::*;

fn grade(folder: &Folder, flags: &str, program: &[&str]) -> Ran {
    finish(folder.command(&format!("grade {flags}")).args([&HOMEWORK, "--"]).args(program), "")
}

fn with_edit(flags: &str, script: &str) -> Ran {
    grade(&Folder::new(), flags, &[&SHELL, "-c", script, LADDERS])
}

fn files(folder: impl AsRef<std::path::Path>) -> Vec<(String, String)> {
    let entries =
        walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let name = |path: &std::path::Path| path.strip_prefix(&folder).unwrap().display().to_string();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| (name(entry.path()), fs::read_to_string(entry.path()).unwrap()))
        .collect()
}

#[test]
fn the_seed_decides_the_hidden_tests_and_nothing_that_is_handed_out() {
    let folder = Folder::new();
    for (name, seed) in [("a", 1), ("b", 1), ("c", 2)] {
        folder
            .run(&format!("assignment {name} --rules basic --squares 30 --seed {seed}"), "")
            .exits(0);
    }
    let part = |path: &str| files(folder.path(path));
    assert!(part("a") == part("b") && part("a/students") == part("c/students"));
    assert!(part("a/hidden").iter().all(|test| !part("c/hidden").contains(test)));
    assert!(part("a/students").iter().all(|(_, text)| !text.contains("seed")));
    let handout = folder.read("a/students/HANDOUT.md");
    assert!(
        handout.contains("squares 1 to 30")
            && !["Knock", "another turn", "`Biscuit`"].iter().any(|word| handout.contains(word))
    );
    folder.run("check a/students/tests", "").exits(0);
}

#[test]
fn the_handout_in_the_manual_is_that_of_full() {
    let written = fs::read_to_string(format!("{}/students/HANDOUT.md", *FULL)).unwrap();
    assert!(written == fs::read_to_string(repo("docs/handout.md")).unwrap(), "{written}");
    assert!(written.split_whitespace().count() < 1900, "the handout is too long");
    assert!(
        files(&*HOMEWORK)
            .iter()
            .filter(|(name, _)| name.contains('-') && name.ends_with(".yaml"))
            .count()
            <= 50
    );
}

#[test]
fn wording_costs_little_and_silence_everything() {
    for (script, score) in [
        ("\"$0\" replay", 100.0),
        ("true", 0.0),
        ("\"$0\" replay | sed 's/Game paused/Game Paused/'", 98.0),
        ("echo Welcome; echo 'How many players?'; \"$0\" replay", 98.0),
        ("\"$0\" replay | tr -d '[]' | sed s/1st/first/ | sed s/square/cell/g", 90.0),
        // Every test of the results then fails, and so do two kinds of line.
        ("\"$0\" replay | grep -v 'big sticks'", 88.0),
    ] {
        let status = i32::from(score < 100.0);
        assert_eq!(
            with_edit("--format json", script).json(status)["submissions"][0]["score"],
            score,
            "{script}"
        );
    }
}

#[test]
fn a_kept_verdict_tells_of_a_crash_after_the_right_moves() {
    let folder = Folder::new();
    grade(&folder, "--keep k", &[&SHELL, "-c", "\"$0\" replay; exit 3", LADDERS]).exits(1);
    let kept = files(folder.path("k"));
    let verdicts = Vec::from_iter(kept.iter().filter(|it| it.0.ends_with("verdict.txt")));
    assert!(verdicts.iter().all(|it| it.1.contains("status 3")), "{verdicts:?}");
    assert!(verdicts.iter().any(|it| it.1.starts_with("passed, but")));
}

#[test]
fn the_report_fits_a_screen_and_gives_no_hidden_test_away() {
    let report = grade(&Folder::new(), "", &[&STUDENT, "biscuit-is-kept"]).out;
    has(&report, &["ok   turns", "FAIL biscuits", "kept the biscuit", &native("students/tests/")]);
    assert!(report.lines().count() <= 24, "{report}");

    // Only the visible tests have these names. The program hands any other input back.
    let folder = Folder::new();
    let plays = |name| format!("grep -q {name} && \"$0\" replay && exit 0;");
    let script = ["Jane", "Ben", "Amy", "Raj", "Mary"].map(plays).concat() + "cat >&2; exit 9";
    let shown = grade(&folder, "--gradescope g.json", &[&SHELL, "-c", &script, LADDERS]).out
        + &folder.read("g.json");
    has(&shown, &["Only hidden tests show it"]);
    assert!(!shown.contains("standard error") && !shown.contains("hidden/"), "{shown}");
    // The teacher's terminal gives the exit status. A student could hide a message in it.
    assert!(shown.contains("status 9") && !folder.read("g.json").contains("status 9"), "{shown}");
}

#[test]
fn bad_input_gets_a_clear_error_and_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("full/notes", "mine");
    for (flags, phrase) in [
        ("full", "not empty"),
        ("full/notes", "cannot write full/notes"),
        ("new --dice-count 2", "`bounce` or `win`"),
        ("new --rules classic --dice-count 2", "one die"),
        ("new --squares 9", "10 to 250"),
        ("new --feed short", "plain"),
    ] {
        folder.run(&format!("assignment {flags}"), "").refuses(&[phrase]);
    }
    assert_eq!(files(folder.root()), [(native("full/notes"), "mine".into())]);

    folder.run("assignment hw --rules basic --squares 10 --seed 1", "").exits(0);
    let clean = folder.read("hw/assignment.yaml");
    for (old, new, phrase) in [
        ("wording: 10", "wording: 15", "add up to 105"),
        ("wording", "wordng", "did you mean `wording`?"),
        ("wording: 10", "wording: ten", "needs a number"),
        ("wording", "biscuits", "no test of biscuits"),
        ("feed: plain", "feed: [", "line"),
        ("overshoot: stay", "overshoot: win", "write a new assignment"),
        (
            "feed: plain",
            "feed: plain\nlate_penalty: 110",
            "late_penalty: this needs a number from 0 to 100",
        ),
        ("feed: plain", "feed: plain\nlate penalti: 1", "did you mean `late_penalty`?"),
        (&clean, "", "title"),
    ] {
        folder
            .write("hw/assignment.yaml", clean.replace(old, new))
            .run("grade hw -- true", "")
            .refuses(&["assignment.yaml", phrase]);
    }
    let typed = clean.replace("title:", "Title:").replace('"', "”").replace(": 10\n", ":10\n");
    let right = format!("grade hw --feed yaml -- {LADDERS} replay");
    folder
        .write("hw/assignment.yaml", utf16(&(typed + "Late penalty: 10%")))
        .run(&right, "")
        .exits(0);
    folder
        .write("hw/assignment.yaml", clean)
        .run("grade hw --sixes again -- true", "")
        .refuses(&["its own tests"]);
}
