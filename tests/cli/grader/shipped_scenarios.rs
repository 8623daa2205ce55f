//! The shipped scenarios: right themselves, and able to catch a wrong program.

use crate::helpers::*;

fn grade(suite: &str, flags: &str, mistake: &str) -> Ran {
    let folder = Folder::new();
    let mut command = folder.command(&format!("grade --feed plain {flags}"));
    finish(command.args([&repo(suite), "--", &STUDENT, mistake, "seeds=count"]), "")
}

#[test]
fn every_scenario_matches_its_golden_file() {
    let ran = finish(Folder::new().command("check").current_dir(repo("")).arg("scenarios"), "");
    has(ran.exits(0), &[" passed, 0 failed"]);
}

#[test]
fn a_right_program_gets_full_marks() {
    for flags in ["", "--match moves"] {
        grade("scenarios/assignment", flags, "").exits(0);
    }
    assert!(
        !grade("scenarios/own-dice", "--own-dice --jobs 1", "").exits(0).contains("Not tested")
    );
}

#[test]
fn the_own_dice_boards_catch_the_common_mistakes() {
    for (mistake, verdict) in [
        ("no-chains", "never a chain"),
        ("no-ladder-after-a-snake", "stopped at the first snake"),
        ("ladder-to-100-does-not-win", "a climb to the last square"),
        ("overshoot-moves", "walk past the last square"),
        ("silent-overshoot", "printed no move line"),
        ("starts-on-0", "where Jane begins"),
        ("plays-after-the-end", "no more moves"),
        ("no-extra-turn", "--sixes normal"),
        ("no-knock-back", "nobody were ever knocked back"),
        ("ends-at-first-finish", "--ends first"),
        ("nothing-after-a-stick", "no effect after a big stick"),
        ("never-rolls-six", "never showed a 6"),
    ] {
        let ran = grade("scenarios/own-dice", "--own-dice --jobs 1", mistake);
        // A verdict may be wrapped at any space.
        has(&Vec::from_iter(ran.exits(1).split_whitespace()).join(" "), &[verdict]);
    }
}

#[test]
fn wording_fails_an_exact_match_but_not_a_match_of_moves() {
    let suite = "scenarios/assignment/04-snakes-and-ladders";
    let reworded = grade("scenarios/assignment", "", "other-wording");
    has(reworded.exits(1), &["tests fail alike", "only the wording differs"]);
    assert!(
        reworded.out.lines().count() < 24 && !reworded.out.contains("as if"),
        "{}",
        reworded.out
    );
    grade(suite, "--match moves", "other-wording").exits(0);

    let wrong = grade(suite, "", "no-chains");
    has(
        wrong.exits(1),
        &[
            "Line 3 differs",
            "as if a move took at most one snake or ladder",
            "chain-to-100.yaml",
            "expected: [Jane] climbed a ladder from square [70] to [100].",
            "never a chain",
        ],
    );
    assert!(!wrong.out.contains("only the wording"));
    has(
        grade(suite, "--match moves", "no-chains").exits(1),
        &["expected: [Jane] rolled a [1] and moved from square [38]", "never a chain"],
    );
}

#[test]
fn three_mistakes_are_each_named_once() {
    let folder = Folder::new();
    let mut command = folder.command("grade --feed plain");
    command.args([
        &repo("scenarios/assignment"),
        "--",
        &STUDENT,
        "no-chains",
        "stick-is-kept",
        "knock-back-takes-items",
    ]);
    let text = finish(&mut command, "").out.split_whitespace().collect::<Vec<_>>().join(" ");
    has(&text, &["at most one snake or ladder", "kept the big stick", "lost their items"]);
    assert_eq!((text.matches("FAIL").count(), text.matches("behaves as if").count()), (3, 3));
}
