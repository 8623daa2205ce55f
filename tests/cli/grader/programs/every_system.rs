//! What differs from system to system: names of files, line ends, and ending a program.

use std::io::{Cursor, Write};

use crate::helpers::*;

const GAME: &str = "players: [{name: Zoë, square: 99}]\nsnakes: {}\nrolls: [1]";

/// Marks a zip of these files, and gives each student's name and score.
fn mark(folder: &Folder, what: &str, files: &[(String, String)]) -> Vec<(String, f64)> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.replace('\n', "\r\n").as_bytes()).unwrap();
    }
    folder.write("class.zip", archive.finish().unwrap().into_inner());
    let ran =
        folder.run(&format!("grade {what} --submissions class.zip --out marks --format json"), "");
    let report: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.err);
    let row = |it: &serde_json::Value| {
        (it["name"].as_str().unwrap().into(), it["mark"].as_f64().expect(&ran.out))
    };
    report["submissions"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn names_that_windows_forbids_lose_nobody() {
    if !has_python() {
        return;
    }
    let long = format!("long/{}game.py", "a folder with a long name/".repeat(5));
    let names = ["Amy/game.py", "CON.py", "Jr./game.py", "amy/game.py", "lee:a/what?.py", &long];
    let files = names.map(|name| (name.into(), "print('Zoë rolled 1 from 99 to 100')\n".into()));
    let folder = Folder::new();
    let marks = mark(folder.write("a.yaml", GAME), "a.yaml --match moves", &files);
    assert_eq!(marks, ["Amy", "CON", "Jr.", "amy", "lee_a", "long"].map(|name| (name.into(), 1.0)));
    assert_eq!(std::fs::read_dir(folder.path("marks/feedback")).unwrap().count(), names.len());
}

#[test]
fn java_is_built_and_run() {
    if !has_java() {
        return;
    }
    let source = "package game;\npublic class Main { public static void main(String[] all) { System.out.println(\"Zoë rolled 1 from 99 to 100\"); } }\n";
    let folder = Folder::new();
    let files = [("leeamy_1_2_Main.java".into(), source.into())];
    assert_eq!(
        mark(folder.write("a.yaml", GAME), "a.yaml --match moves", &files),
        [("leeamy".into(), 1.0)]
    );
}

#[test]
fn both_scripted_assignments_are_set_and_marked() {
    if !has_python() {
        return;
    }
    let files = [("amy/live.py", LIVE_PY), ("amy/right.py", RIGHT_PY), ("ben/right.py", RIGHT_PY)]
        .map(|(name, text)| (name.into(), text.into()));
    let folder = Folder::new();
    folder.copy(&HOMEWORK, "plain");
    assert_eq!(mark(&folder, "plain --only ben", &files), [("ben".into(), 100.0)]);
    let folder = Folder::new();
    folder.copy(&FULL, "full");
    // It has no classes.
    assert_eq!(mark(&folder, "full --only amy", &files), [("amy".into(), 84.0)]);
}

#[test]
fn what_a_program_starts_ends_with_it() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    let child = format!("import time; time.sleep(3); open({:?}, 'w')", folder.path("alive"));
    let parent = format!(
        "import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', {child:?}], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)\nprint('Zoë rolled 1 from 99 to 100')\n"
    );
    let marks = mark(
        folder.write("a.yaml", GAME),
        "a.yaml --match moves --sandbox off",
        &[("amy.py".into(), parent)],
    );
    std::thread::sleep(std::time::Duration::from_secs(5));
    assert_eq!((marks[0].1, folder.path("alive").exists()), (1.0, false));
}
