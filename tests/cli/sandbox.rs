//! What the sandbox stops. Each attempt is also made without it, to show that it can succeed.

use std::net::TcpListener;

use crate::class::{RIGHT, rows, with_game};
use crate::stand_ins::*;
use crate::support::*;

fn has_sandbox() -> bool {
    can_test("the sandbox", "bwrap --unshare-all --ro-bind / / --proc /proc true")
}

/// Whether a student's shell command succeeds.
fn succeeds(folder: &Folder, sandbox: &str, attempt: &str) -> bool {
    folder.write("class/amy/game.sh", format!("({attempt}) >&2 && {RIGHT}"));
    let flags = format!("--submissions class --only amy --out out --sandbox {sandbox}");
    let ran =
        folder.run(&format!("grade a.yaml --match moves {flags} --format json -- sh game.sh"), "");
    rows(&ran, "score") == ["2.0"]
}

#[test]
fn a_program_can_reach_only_its_own_copy() {
    if !has_sandbox() {
        return;
    }
    let folder = with_game();
    folder.write("class/ben/game.sh", RIGHT);
    assert!(succeeds(&folder, "on", "echo > mine && cat mine && echo > $TMPDIR/mine"));
    assert!(!folder.path("class/amy/mine").exists());
    let root = folder.root().display();
    for attempt in [
        format!("cat '{root}/a.yaml'"),
        format!("cat '{root}/out/marks.csv'"),
        format!("cat '{root}/class/ben/game.sh'"),
        format!("echo > '{root}/outside'"),
        "head -c 70000000 /dev/zero > large".into(),
    ] {
        assert!(!succeeds(&folder, "on", &attempt), "{attempt}");
        assert!(succeeds(&folder, "off", &attempt), "{attempt}");
    }
    assert!(succeeds(&folder, "on", "! test -w /usr && ! test -w /etc && ! test -w /"));
}

#[test]
fn a_program_has_no_network() {
    if !has_sandbox() || !can_test("the sandbox's network", "bash --version") {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let attempt =
        format!("bash -c ': > /dev/tcp/127.0.0.1/{}'", listener.local_addr().unwrap().port());
    assert!(!succeeds(&with_game(), "on", &attempt));
    assert!(succeeds(&with_game(), "off", &attempt));
}

#[test]
fn a_build_cannot_see_the_tests_either() {
    if !has_sandbox() {
        return;
    }
    let folder = with_game();
    let program = format!("fn main() {{ include_str!({:?}); }}", folder.path("a.yaml"));
    folder.write("class/amy.rs", program);
    for (flag, status) in [("", "not built"), ("--sandbox off", "marked")] {
        let ran = folder.run(&format!("grade a.yaml --submissions class --format json {flag}"), "");
        assert_eq!(rows(&ran, "status"), [status]);
    }
}

#[test]
fn a_crash_in_the_sandbox_is_called_a_crash() {
    if has_sandbox() {
        let folder = with_game();
        folder.write("game.sh", "kill -SEGV $$");
        has(folder.run("grade a.yaml --sandbox on -- sh game.sh", "").exits(1), &["crashed"]);
    }
}
