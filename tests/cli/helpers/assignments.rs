//! Assignments to mark against.

use std::fs;
use std::sync::LazyLock;

use super::*;

/// The default assignment and the full one, each written once. No test changes them.
pub(crate) static HOMEWORK: LazyLock<String> = LazyLock::new(|| written("homework", ""));

pub(crate) static FULL: LazyLock<String> = LazyLock::new(|| written("full", "--full"));

fn written(name: &str, flags: &str) -> String {
    let path = format!("{}/{name}-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let _ = fs::remove_dir_all(&path);
    let line = format!("assignment --seed 1 {flags}");
    finish(Folder::new().command(&line).current_dir(".").arg(&path), "").exits(0);
    path
}

/// A copy of the default assignment as `hw`, with more lines in its `assignment.yaml`.
pub(crate) fn with_homework(name: &str, settings: &str) -> Folder {
    let folder = Folder::new();
    folder.copy(&HOMEWORK, name);
    let file = format!("{name}/assignment.yaml");
    folder.write(&file, folder.read(&file) + settings);
    folder
}

/// An assignment with one test of `turns`, one of `overshoot`, and `style` to mark by hand.
pub(crate) fn small_assignment() -> Folder {
    let folder = Folder::new();
    folder.write("hw/hidden/turns-1.yaml", "players: [Ann]\nsnakes: {}\nrolls: [2]");
    folder.write(
        "hw/hidden/overshoot-1.yaml",
        "players: [{name: Bo, square: 99}]\nsnakes: {}\nrolls: [2]",
    );
    set_scheme(&folder, 50, 0);
    folder
}

pub(crate) fn set_scheme(folder: &Folder, turns: u32, penalty: u32) {
    write_scheme(folder, turns, 10, penalty);
}

/// Gives `overshoot` the marks that are left. With 0 for `style`, there is no topic by hand.
pub(crate) fn write_scheme(folder: &Folder, turns: u32, style: u32, penalty: u32) {
    let by_hand = if style > 0 { format!("by_hand:\n  style: {style}\n") } else { String::new() };
    let marks =
        format!("marks:\n  turns: {turns}\n  overshoot: {}\n{by_hand}", 100 - turns - style);
    let settings = format!(
        "title: HW\nrules: assignment\nsquares: 100\nfeed: plain\nlate_penalty: {penalty}\n{marks}"
    );
    folder.write("hw/assignment.yaml", settings);
}

/// A program that gets each of the two topics right or wrong.
pub(crate) fn program([turns, overshoot]: [bool; 2]) -> String {
    let (ann, bo) = (if turns { 3 } else { 4 }, if overshoot { 99 } else { 98 });
    format!(
        "grep -q Ann && echo Ann rolled 2 from 1 to {ann} && exit 0; echo Bo rolled 2 from 99 to {bo}"
    )
}

pub(crate) fn marking(class: &str, flags: &str) -> String {
    format!("grade hw --submissions {class} --out out --sandbox off {flags} -- {} game.sh", *SHELL)
}
