//! What stands in for students' programs, on every system.

use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use super::*;

/// A whole game, in which mistakes can be planted.
pub(crate) static STUDENT: LazyLock<String> = LazyLock::new(|| built("student"));
/// A very small shell.
pub(crate) static SHELL: LazyLock<String> = LazyLock::new(|| built("shell"));
/// A right answer in Python, and the live game that goes with it.
pub(crate) const RIGHT_PY: &str = include_str!("../../stand-in/right.py");
pub(crate) const LIVE_PY: &str = include_str!("../../stand-in/live.py");
pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

fn built(name: &str) -> String {
    let program = format!("{}/{name}{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
    // Another test process may be running the old one.
    let fresh = format!("{}/{name}-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut rustc = Command::new(std::env::var("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2024", "-C", "strip=symbols", "-o", &fresh]);
    let Ok(status) = rustc.arg(repo(&format!("tests/stand-in/{name}.rs"))).status() else {
        // Where the tests were built for another system, `cargo test` has built it as an example.
        let example = Path::new(LADDERS).with_file_name(format!("examples/{name}{EXE_SUFFIX}"));
        return std::path::absolute(example).unwrap().display().to_string();
    };
    assert!(status.success());
    std::fs::rename(fresh, &program).unwrap();
    program
}

pub(crate) fn has_python() -> bool {
    can_test("Python", &format!("{PYTHON} --version"))
}

pub(crate) fn has_java() -> bool {
    can_test("Java", "javac -version")
}

pub(crate) fn has_c_and_cpp() -> bool {
    can_test("C and C++", "gcc --version && g++ --version")
}

/// Whether a command works here. If not, this says what is skipped, or fails where
/// `LADDERS_SKIP_NOTHING` is set.
pub(crate) fn can_test(what: &str, command: &str) -> bool {
    let tried = match cfg!(windows) {
        true => Command::new("cmd").args(["/c", command]).output(),
        false => Command::new("sh").args(["-c", command]).output(),
    };
    let works = tried.is_ok_and(|tried| tried.status.success());
    if !works {
        say_skipped(&format!("{what}, as `{command}` failed"));
    }
    works
}

pub(crate) fn may_skip() -> bool {
    std::env::var_os("LADDERS_SKIP_NOTHING").is_none()
}

pub(crate) fn say_skipped(what: &str) {
    assert!(may_skip(), "LADDERS_SKIP_NOTHING is set, and this would skip {what}");
    // The test harness would hide what `eprintln!` prints.
    let _ = writeln!(std::io::stderr(), "skipped {what}");
}
