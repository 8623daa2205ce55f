//! The scripts that `ladders assignment` writes for Gradescope.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::Value;

use crate::helpers::*;

/// A folder laid out as on Gradescope, and open to every user as that is.
fn image(settings: &str) -> Folder {
    let folder = with_homework("source", settings);
    fs::create_dir(folder.path("source/bin")).unwrap();
    symlink(LADDERS, folder.path("source/bin/ladders")).unwrap();
    fs::set_permissions(folder.root(), fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

fn results(folder: &Folder) -> Value {
    let mut script = Command::new("sh");
    script.arg(folder.path("source/autograder/run_autograder")).env("AUTOGRADER", folder.root());
    // The tools in a home folder are closed to another user.
    finish(script.env("PATH", "/usr/bin:/bin"), "").exits(0);
    serde_json::from_str(&folder.read("results/results.json")).unwrap()
}

fn can_run() -> bool {
    can_test("the autograder", "PATH=/usr/bin:/bin; timeout 10 gcc --version")
}

#[test]
fn a_submission_is_built_and_marked_by_topic() {
    if !can_run() {
        return;
    }
    let folder = image("");
    folder.write("submission/game.c", "int main() { return missing; }");
    let broken = results(&folder);
    assert_eq!(broken["score"], 0.0);
    has(broken["output"].as_str().unwrap(), &["does not compile", "undeclared"]);

    // This student's program hands over to a right one.
    fs::copy(&*STUDENT, folder.path("submission/right")).unwrap();
    let program = r#"#include <stdio.h>
        #include <unistd.h>
        int main() {
            if (fopen("/dev/stdin", "r") && fopen("/dev/stdout", "w")) execl("./right", "right", "", NULL);
        }"#;
    let right = results(folder.write("submission/game.c", program));
    assert_eq!(right["score"], 100.0, "{right}");
    // A hidden entry would hide the total too.
    assert!(right["tests"].as_array().unwrap().iter().all(|topic| topic["visibility"].is_null()));
}

#[test]
fn work_that_needs_a_look_shows_the_student_no_score_and_no_topic() {
    if can_run() {
        let results = results(image("").write("submission/game.go", "package main"));
        has(results["output"].as_str().unwrap(), &["needs a look", "no mark yet"]);
        let topics = results["tests"].as_array().unwrap();
        assert!(
            !topics.is_empty() && topics.iter().all(|it| it["visibility"] == "after_published")
        );
    }
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn the_live_game_and_the_design_of_a_full_assignment_are_marked() {
    if !can_run() || !can_test("Java in the autograder", "PATH=/usr/bin:/bin; javac -version") {
        return;
    }
    let folder = image("");
    fs::rename(folder.path("source"), folder.path("usual")).unwrap();
    folder.copy(&FULL, "source");
    fs::rename(folder.path("usual/bin"), folder.path("source/bin")).unwrap();
    let results = results(folder.copy(&repo("tests/stand-in/java"), "submission"));
    assert_eq!(results["score"], 100.0, "{results}");
    has(&results["tests"].to_string(), &["live game", "design"]);
}

#[test]
fn a_program_cannot_reach_the_tests_or_the_results() {
    // Only root can run a program as another user. If nothing may be skipped, `sudo` runs this test.
    let is_root = rustix::process::geteuid().is_root();
    if !is_root && may_skip() {
        return say_skipped("running as another user, which needs root");
    } else if !is_root {
        let mut as_root = Command::new("sudo");
        as_root.args(["-n", "LADDERS_SKIP_NOTHING=1"]).arg(std::env::current_exe().unwrap());
        let ran = finish(as_root.arg("a_program_cannot_reach_the_tests_or_the_results"), "");
        return has(ran.exits(0), &["1 passed"]);
    } else if !can_run() {
        return;
    }
    let folder = image("command: sh game.sh\n");
    let root = folder.root().display();
    let script = format!(
        "ls '{root}/source/hidden' || echo >> '{root}/results/results.json' || {{ echo shut out as $(id -u) >&2; exit 1; }}"
    );
    let results = results(folder.write("submission/game.sh", script));
    has(results["output"].as_str().unwrap(), &["shut out as 65534"]);
}

#[test]
fn the_zip_has_the_scripts_at_its_top() {
    if !can_test("packing the autograder", "zip -v") {
        return;
    }
    let folder = with_homework("hw 3", "");
    let pack = |source: &str| {
        finish(Command::new("sh").arg(folder.path("hw 3/autograder/pack.sh")).arg(source), "")
    };
    pack("nowhere").refuses(&["usage"]);
    pack(&repo("")).exits(0);
    let file = fs::File::open(folder.path("hw 3/autograder/autograder.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    for name in ["setup.sh", "assignment.yaml", "hidden/", "students/tests/", "ladders/Cargo.lock"]
    {
        assert!(archive.by_name(name).is_ok(), "{name}");
    }
    assert!(archive.by_name("run_autograder").unwrap().unix_mode().unwrap() & 0o100 != 0);
}
