use crate::helpers::*;

const GAME: &str = "players: [Jane]\nsnakes: {}\nrolls: [4, 1]\n";

#[test]
fn bless_writes_what_check_then_accepts() {
    let folder = Folder::new();
    folder.write("s/b/deep.yml", GAME).write("s/a.yaml", GAME).write("s/notes.txt", "");
    has(folder.run("check s", "").exits(1), &["a.out is missing", "0 passed, 2 failed"]);
    has(folder.run("check --bless s", "").exits(0), &["wrote"]);
    assert_eq!(folder.read("s/a.out"), ladders("replay", GAME).out);
    let listed = folder.run("check s", "").exits(0).replace('\\', "/");
    assert_eq!(listed, "ok   s/a.yaml\nok   s/b/deep.yml\n2 passed, 0 failed\n");
}

#[test]
fn a_difference_is_shown_as_a_diff() {
    let folder = Folder::new();
    folder
        .write("a.yaml", GAME)
        .write("a.out", ladders("replay", GAME).out.replace("to [6]", "to [7]\x07"));
    let expected = [
        "-[Jane] rolled a [1] and moved from square [5] to [7]\\u{7}.\n",
        "+[Jane] rolled a [1] and moved from square [5] to [6].\n",
    ];
    has(folder.run("check a.yaml", "").exits(1), &expected);
}

#[test]
fn a_golden_file_may_be_saved_by_any_editor() {
    let clean = ladders("replay", GAME).out;
    let messy = format!(
        "{}\r\n\r\n",
        clean
            .replace('\n', "  \r\n")
            .replace("Jane", "\x1b[31mJane\x1b[0m")
            .replace(" a ", "\u{a0}a ")
    );
    for golden in [format!("\u{feff}{messy}").into_bytes(), utf16(&messy), clean.trim_end().into()]
    {
        Folder::new().write("a.yaml", GAME).write("a.out", golden).run("check .", "").exits(0);
    }
    Folder::new()
        .write("a.yaml", GAME)
        .write("a.out", format!("\n{clean}"))
        .run("check .", "")
        .exits(1);
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let folder = Folder::new();
    folder.write("a.yaml", "playrs: 2").write("a.out", "kept").write("b.yaml", GAME);
    let ran = folder.run("check --bless .", "");
    has(ran.exits(2), &["1 passed, 1 failed"]);
    has(&ran.err, &["a.yaml: line 1", "did you mean `players`?"]);
    assert_eq!(folder.read("a.out"), "kept");
    assert_eq!(moves(&folder.read("b.out")), 2);
}

#[test]
fn finding_no_scenario_is_an_error() {
    let ran = ladders("check .", "");
    ran.exits(2);
    has(&ran.err, &["no .yaml or .yml file"]);
}

#[test]
fn bless_refuses_to_write_one_file_for_two_scenarios() {
    let folder = Folder::new();
    folder.write("a.yaml", GAME).write("a.yml", GAME.replace('4', "3"));
    folder.run("check --bless .", "").refuses(&["a.yml", "a.out", "a.yaml"]);
    assert!(!folder.path("a.out").exists());
    std::fs::remove_file(folder.path("a.yml")).unwrap();
    folder.run("check --bless a.yaml ./a.yaml", "").exits(0);
}

#[test]
fn hidden_files_and_folders_are_skipped_unless_they_are_named() {
    let folder = Folder::new();
    folder.write(".github/workflows/ci.yml", "on: push").write(".gitlab-ci.yml", "image: rust");
    folder.write("a.yaml", GAME).write(".drafts/b.yaml", GAME);
    for path in [".", ".drafts"] {
        has(folder.run(&format!("check --bless {path}"), "").exits(0), &["1 passed, 0 failed"]);
    }
}
