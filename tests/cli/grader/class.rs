//! `grade --submissions` on invented downloads, and the files of `--out`.

use std::fs;
use std::io::Cursor;

use zip::write::SimpleFileOptions;

use crate::helpers::*;

/// Who is found in a download, which must be the same zipped, unzipped and inside a folder.
fn found_in(files: &[(&str, &str)]) -> (Folder, Vec<String>) {
    let folder = with_game();
    let names: Vec<String> = files.iter().map(|(name, _)| format!("hw 3/{name}")).collect();
    let wrapped = Vec::from_iter(names.iter().zip(files).map(|(name, file)| (&name[..], file.1)));
    folder.write("class.zip", zip(files)).write("wrapped.zip", zip(&wrapped));
    for (name, contents) in files {
        folder.write(&format!("class/{name}"), contents);
    }
    let [zipped, unzipped, wrapped] = ["class.zip", "class", "wrapped.zip"].map(|class| {
        rows(&mark(&folder, &format!("{class} --out out --format json")), "name id late score")
    });
    assert_eq!((&zipped, &zipped), (&unzipped, &wrapped));
    (folder, zipped)
}

#[test]
fn a_name_that_was_zipped_on_a_mac_is_found_as_it_is_typed() {
    let files =
        [("amy/game.sh", "sh würfel.sh"), ("amy/wu\u{308}rfel.sh", RIGHT), ("bo/game.sh", WRONG)];
    let ran = mark(with_game().write("class.zip", zip(&files)), "class.zip --format json");
    assert_eq!(rows(&ran, "name score"), ["amy|2.0", "bo|0.0"]);
}

#[test]
fn blackboard_in_any_language_and_brightspace_give_a_row_a_student() {
    let receipt = "Naam: Bo Ng (bng)\nBestanden:\n\tOorspronkelijke naam: game.sh\n\tBestandsnaam: x7f3a9.sh\n";
    let blackboard = [
        ("HW 3_alee_poging_2026-03-01-10-00-00_game.sh", WRONG),
        ("HW 3_alee_poging_2026-03-02-10-00-00_game.sh", RIGHT),
        ("HW 3_bng_poging_2026-03-01-11-00-00.txt", receipt),
        ("x7f3a9.sh", RIGHT),
    ];
    assert_eq!(found_in(&blackboard).1, ["alee|alee|false|2.0", "bng|bng|false|2.0"]);
    let brightspace = [
        ("index.html", ""),
        ("11-22 - Amy Lee - Mar 10, 2026 900 AM/game.sh", RIGHT),
        ("11-22 - Amy Lee - Mar 9, 2026 1000 PM/game.sh", WRONG),
        ("12-22 - Bo Ng - Mar 1, 2026 1100 AM - game.sh", RIGHT),
    ];
    assert_eq!(found_in(&brightspace).1, ["Amy Lee|11|false|2.0", "Bo Ng|12|false|2.0"]);
}

#[test]
fn a_canvas_download_gives_a_canvas_gradebook() {
    let (folder, found) = found_in(&[
        ("leeamy_12_900_game-1.sh", "sh move.sh"),
        ("leeamy_12_901_move.sh", RIGHT),
        ("oseiben_LATE_34_902_game.sh", WRONG),
        ("__MACOSX/._leeamy_12_900_game-1.sh", ""),
    ]);
    assert_eq!(found, ["leeamy|12|false|2.0", "oseiben|34|true|0.0"]);
    assert_eq!(
        folder.read("out/canvas.csv"),
        "Student,ID,Section,Snakes and Ladders\nleeamy,12,,2\n"
    );
    let headings = "\u{feff}name,id,late,mark,status,first mistake,comment,automatic mark,flags,key,revision\n";
    has(
        &folder.read("out/marks.csv"),
        &[headings, "leeamy,12,no,2,marked,,,2,,key", "oseiben,34,yes,,marked,"],
    );
}

#[test]
fn a_moodle_download_gives_a_moodle_worksheet() {
    let (folder, found) = found_in(&[
        ("Amy Lee_71_assignsubmission_file/game.sh", RIGHT),
        ("Amy Lee_71_assignsubmission_onlinetext/onlinetext.html", ""),
        ("Amy Lee_72_assignsubmission_file_/game.sh", WRONG),
        ("Zoë Roy_73_assignsubmission_file_game.sh", RIGHT),
    ]);
    assert_eq!(found, ["Amy Lee|71|false|2.0", "Amy Lee|72|false|0.0", "Zoë Roy|73|false|2.0"]);
    let headings = "Identifier,Grade,Last modified (grade),Feedback comments\n";
    has(&folder.read("out/moodle.csv"), &[headings, "Participant 71,2,", "Participant 73,2,"]);
    assert_eq!(fs::read_dir(folder.path("out/feedback")).unwrap().count(), 3);
}

#[test]
fn the_latest_blackboard_attempt_counts() {
    let (_, found) = found_in(&[
        ("HW_3_a_lee_attempt_2025-03-01-10-00-00_game.sh", WRONG),
        ("HW_3_a_lee_attempt_2025-03-02-09-00-00_game.sh", RIGHT),
        ("HW_3_a_lee_attempt_2025-03-02-09-00-00.txt", "Name: Amy Lee"),
        ("HW_3_ben_attempt_2025-03-01-10-00-00_game.sh", WRONG),
    ]);
    assert_eq!(found, ["a_lee|a_lee|false|2.0", "ben|ben|false|0.0"]);
}

#[test]
fn attempts_are_never_merged() {
    let files = [
        ("11-22 - Amy Lee - 2 février 2026 10 h 00/game.sh", RIGHT),
        ("11-22 - Amy Lee - 10 février 2026 10 h 00/game.sh", WRONG),
        ("12-22 - Bo Ng - Mar 1, 2026 905 PM/game.sh", RIGHT),
        ("12-22 - Bo Ng - Mar 1, 2026 907 PM/report.txt", ""),
        ("13-22 - Cy Fox - Mar 1, 2026 905 PM/old.sh", WRONG),
        ("13-22 - Cy Fox - Mar 1, 2026 907 PM/game.sh", RIGHT),
        ("14-22 - Dee Roy - 2 février 2026 10 h 00/game.sh", RIGHT),
    ];
    let ran = mark(&found_in(&files).0, "class --format json");
    assert_eq!(rows(&ran, "status"), ["needs a look", "needs a look", "marked", "marked"]);
    let notes = rows(&ran, "note");
    has(&notes[0], &["which hand-in is the latest", "`2 février", "`10 février"]);
    has(&notes[1], &["game.sh from the earlier work of `Mar 1, 2026 905 PM`"]);
}

#[test]
fn a_module_in_an_earlier_attempt_is_not_a_library() {
    if !can_test("Python", "python3 --version") {
        return;
    }
    let folder = with_game();
    folder.write("class/HW_bo_attempt_2026-03-01-10-00-00_board.py", "SIZE = 100").write(
        "class/HW_bo_attempt_2026-03-01-10-05-00_main.py",
        "import board\nprint(board.SIZE)",
    );
    let ran = folder.run("grade a.yaml --submissions class --format json", "");
    let row = &rows(&ran, "status note")[0];
    has(row, &["needs a look|", "board.py from the earlier work of `2026-03-01-10-00-00`"]);
    assert!(!row.contains("library"), "{row}");
}

#[test]
fn with_a_program_a_zip_beside_the_folders_has_a_row() {
    let folder = with_game();
    folder.write("class/amy/game.sh", RIGHT).write("class/bo.zip", zip(&[("game.sh", RIGHT)]));
    folder.write("class/cy.rar", "").write("class/notes.txt", "").write("class/game.sh", "");
    let ran = mark(&folder, "class --format json");
    assert_eq!(rows(&ran, "name score"), ["amy|2.0", "bo|2.0", "cy|0.0"]);
    has(&ran.err, &["passed over `game.sh` and 1 more"]);
}

#[test]
fn everyone_in_a_gradescope_group_gets_a_row() {
    let metadata = "submission_1:\n  :submitters:\n  - :name: Amy Lee\n    :sid: '007'\n  - :name: Ben\n    :sid: 8\n  :created_at: 2025-03-01 10:00:00.000000000 Z\nsubmission_2:\n  :submitters:\n  - :name: Cy\n    :sid:\n";
    let (_, found) = found_in(&[
        ("submission_metadata.yml", metadata),
        ("submission_1/game.sh", RIGHT),
        ("submission_2/game.sh", WRONG),
    ]);
    assert_eq!(found, ["Amy Lee|007|false|2.0", "Ben|8|false|2.0", "Cy|null|false|0.0"]);
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn one_past_a_limit_is_not_built_and_the_rest_are_marked() {
    let nested =
        |depth| (1..depth).fold(zip(&[("game.sh", RIGHT)]), |inner, _| zip(&[("in.zip", inner)]));
    let names: Vec<String> = (0..20_001).map(|number| number.to_string()).collect();
    let folder = with_game();
    folder
        .write("class/deep.zip", nested(4))
        .write("class/fine.zip", nested(3))
        .write("class/large.zip", zip(&[("a.zip", zip(&[("zeros", vec![0; (200 << 20) + 1])]))]))
        .write("class/many.zip", zip(&Vec::from_iter(names.iter().map(|name| (&name[..], "")))));
    let found = rows(&mark(&folder, "class --format json"), "name score status note");
    has(&found[0], &["deep|0.0|not built", "3 deep"]);
    assert_eq!(found[1], "fine|2.0|marked|");
    has(&found[2], &["large|0.0|not built", "200 MiB"]);
    has(&found[3], &["many|0.0|not built", "20,000 files"]);

    folder.write(
        "all.zip",
        zip(&Vec::from_iter(names[..5001].iter().map(|name| format!("{name}.py")))
            .iter()
            .map(|name| (&name[..], ""))
            .collect::<Vec<_>>()),
    );
    mark(&folder, "all.zip").refuses(&["5,000 submissions"]);
    mark(folder.write("cut.zip", &nested(1)[..40]), "cut.zip").refuses(&["cut.zip", "whole zip"]);
}

#[test]
fn no_name_and_no_link_leads_outside_the_copy() {
    let folder = with_game();
    folder.write("secret", "").write("tmp/.keep", "");
    let (secret, escaped) = (folder.path("secret"), folder.path("escaped"));
    let script = format!("test -e link && exit 1; {RIGHT}");
    let mut archive = zip::ZipWriter::new_append(Cursor::new(zip(&[
        ("game.sh", &script[..]),
        ("../../../../../escaped", ""),
        ("..\\..\\..\\..\\..\\escaped", ""),
        (escaped.to_str().unwrap(), ""),
    ])))
    .unwrap();
    archive.add_symlink("link", secret.to_str().unwrap(), SimpleFileOptions::default()).unwrap();
    folder.write("class/amy.zip", archive.finish().unwrap().into_inner());
    let line = format!("grade a.yaml --match moves --submissions class -- {} game.sh", *SHELL);
    let temporary = ["TMPDIR", "TMP"].map(|name| (name, folder.path("tmp")));
    finish(folder.command(&line).envs(temporary), "").exits(0);
    assert!(!escaped.exists() && fs::read_dir(folder.path("tmp")).unwrap().count() == 1);
}

#[test]
#[cfg(unix)]
fn a_link_in_a_folder_is_not_followed() {
    let folder = with_game();
    let program = format!("fn main() {{ println!(\"{MOVE}\") }}");
    folder.write("model.rs", program).write("linked/ben/notes.rs", "");
    std::os::unix::fs::symlink(folder.path("model.rs"), folder.path("linked/ben/main.rs")).unwrap();
    let ran = folder.run("grade a.yaml --submissions linked --format json", "");
    assert_eq!(rows(&ran, "status"), ["not built"]);
}

#[test]
fn only_changes_one_student_and_out_of_scales() {
    let folder = with_game();
    folder.write("class/amy/game.sh", WRONG).write("class/ben/game.sh", WRONG);
    let ran = mark(&folder, "class --out out --out-of 12.5");
    assert_eq!(ran.exits(1), folder.read("out/summary.txt"));
    let bens = folder.read("out/feedback/ben.txt");

    folder.write("class/amy/game.sh", RIGHT).write("class/ben/game.sh", RIGHT);
    mark(&folder, "class --out out --out-of 12.5 --only amy").exits(0);
    has(&folder.read("out/marks.csv"), &["amy,,no,12.5,marked", "ben,,no,,marked"]);
    has(&folder.read("out/feedback/amy.txt"), &["12.5/12.5"]);
    assert_eq!(folder.read("out/feedback/ben.txt"), bens);
    assert_ne!(folder.read("out/summary.txt"), ran.out);
    mark(&folder, "class --only amyy").refuses(&["did you mean", "amy"]);
    mark(&folder, "class --out class/out").refuses(&["outside --submissions"]);
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_keeps_the_new_marks_and_the_earlier_ones() {
    use rustix::process::{Pid, Signal, kill_process};
    let folder = with_game();
    folder.write("class/amy/game.sh", WRONG).write("class/ben/game.sh", RIGHT);
    mark(&folder, "class --out out").exits(1);
    folder.write("class/amy/game.sh", RIGHT).write("class/ben/game.sh", "touch began; sleep 600");
    let line = "grade a.yaml --match moves --submissions class --out out --sandbox off --jobs 1 --timeout 600 -- sh game.sh";
    let mut grading = folder.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
    eventually(|| folder.path("class/ben/began").exists());
    kill_process(Pid::from_child(&grading), Signal::INT).unwrap();
    assert_eq!(grading.wait().unwrap().code(), Some(130));
    has(&folder.read("out/marks.csv"), &["amy,,no,2,marked", "ben,,no,2,marked"]);
    has(&folder.read("out/summary.txt"), &["Not yet marked (1): ben. The run was cut short."]);
}

#[test]
fn names_and_output_stay_text() {
    let metadata = "submission_1:\n  :submitters:\n  - :name: \"=1+1\\e[2J\"\n    :sid: '@id'\n  - :name: ../../up\n";
    let folder = with_game();
    folder.write("class/submission_metadata.yml", metadata);
    folder.write("class/submission_1/game.sh", "echo \x1b]0,title\x07=2+2 >&2; exit 1");
    let shown = mark(&folder, "class").out + &mark(&folder, "class --out out").out;
    let files = fs::read_dir(folder.path("out/feedback")).unwrap().map(|file| file.unwrap().path());
    let feedback: Vec<String> = files
        .map(|file| format!("{} {}", file.display(), fs::read_to_string(&file).unwrap()))
        .collect();
    let table = folder.read("out/marks.csv");
    assert_eq!(feedback.len(), 2);
    assert!(![shown, feedback.concat(), table.clone()].concat().contains(['\x1b', '\x07']));
    has(&table, &["\n'=1+1", ",'@id,"]);
}

#[test]
fn the_teacher_sets_commands_and_sees_the_commonest_mistake() {
    let settings = format!(
        "command: ['{LADDERS}', replay, --sixes, normal]\ncommands:\n  amy: ['{LADDERS}', replay]\n  dee: no-such-tool game\n"
    );
    let folder = with_homework("hw", &settings);
    for name in ["amy", "ben", "cy", "dee"] {
        folder.write(&format!("class/{name}/notes.txt"), "");
    }
    let ran = folder.run("grade hw --submissions class --out out", "");
    has(
        ran.exits(1),
        &[
            "1 of 4",
            "2  as if a six were an ordinary",
            "Needs a look (1):\n  dee: ",
            "no-such-tool",
        ],
    );
    assert!(ran.out.lines().count() <= 24);
    has(&folder.read("out/marks.csv"), &[",sixes,", "amy,,no,100,marked", "dee,,no,,needs a look"]);
    has(&folder.read("out/feedback/ben.txt"), &["as if a six were an ordinary"]);
}

#[test]
fn feedback_shows_nothing_of_a_hidden_test() {
    let folder = with_homework("hw", &format!("command: ['{}', game.sh]\n", *SHELL));
    let hidden = "name: SECRET name\nplayers: [SECRET, Ben]\nsnakes: {}\nrolls: [1, 2, 3]\n";
    folder.write("hw/hidden/rules-together-SECRET.yaml", hidden);
    // Each is right but for that test, and then tries to get its input into the feedback.
    for (student, leak) in [
        ("crashes", "cat | sed s/SECRET/Error:SECRET/ >&2 && exit 1"),
        ("echoes", "cat"),
        ("misplays", "echo SECRET rolled 1 from 1 to 77"),
        ("rewords", "./ladders replay && cat"),
    ] {
        let script = format!("grep -q SECRET && {leak} && exit 0; ./ladders replay");
        let folder_name = format!("class/A {student}_1_assignsubmission_file");
        folder.write(&format!("{folder_name}/game.sh"), script.replace("./ladders", LADDERS));
    }
    folder.run("grade hw --submissions class --out out --sandbox off", "").exits(1);
    for student in ["crashes", "echoes", "misplays", "rewords"] {
        let feedback = folder.read(&format!("out/feedback/A {student}.txt"));
        has(&feedback, &["Only hidden tests"]);
        assert!(!feedback.contains("SECRET") && !feedback.contains("77"), "{feedback}");
    }
    assert!(!folder.read("out/moodle.csv").contains("SECRET"));
}

#[test]
fn a_program_that_always_hangs_is_run_no_further() {
    let folder = Folder::new();
    folder.write("class/amy/game.sh", "echo >> runs; sleep 600");
    let line = format!(
        "grade {} --submissions class --sandbox off --timeout 0.3 --jobs 1 --format json -- {} game.sh",
        *HOMEWORK, *SHELL
    );
    has(&rows(&folder.run(&line, ""), "status note")[0], &["needs a look", "run no further"]);
    // A timeout on a busy machine is tried a second time.
    assert!((5..=10).contains(&folder.read("class/amy/runs").len()));
}

#[test]
fn a_program_that_sometimes_hangs_gets_a_shorter_limit() {
    let folder = with_game();
    let hangs = "players: [Hang]\nsnakes: {}\nrolls: [1]";
    folder.write("b.yaml", hangs).write("c.yaml", hangs);
    folder.write("game.sh", format!("grep -q Hang && sleep 600; {RIGHT}"));
    let report = folder
        .run(
            &format!(
                "grade . --match moves --timeout 4 --jobs 1 --format json -- {} game.sh",
                *SHELL
            ),
            "",
        )
        .json(1);
    let message =
        |test: usize| report["submissions"][0]["tests"][test]["message"].as_str().unwrap();
    has(message(1), &["the limit was 4.0 s"]);
    has(message(2), &["timed out"]);
    assert!(!message(2).contains("4.0 s"), "{}", message(2));
}
