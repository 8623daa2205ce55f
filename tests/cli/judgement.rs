//! What the teacher types or fixes in a marks folder, and what the folder refuses.

use crate::class::{MOVE, rows, with_game};
use crate::record::type_in;
use crate::stand_ins::*;
use crate::support::*;
use crate::term::{command, program, set_scheme, small_assignment};

const TABLE: &str = "out/marks.csv";

/// Amy has 90 from the tests, and Ben has 50 and is late. Both have 8 for style.
fn marked() -> Folder {
    let folder = small_assignment();
    folder.write("class/amy_11_901_game.sh", program([true, true]));
    folder.write("class/ben_LATE_12_902_game.sh", program([true, false]));
    set_scheme(&folder, 50, 10);
    has(&summary(&folder), &["Waiting for your topics by hand (2)"]);
    assert_eq!(folder.read("out/canvas.csv").lines().count(), 1);
    for name in ["amy", "ben"] {
        type_in(&folder, name, "style", "8");
    }
    assert_eq!(marks(&folder), ["90.0|90.0|98.0", "50.0|90.0|48.0"]);
    folder
}

fn summary(folder: &Folder) -> String {
    let ran = folder.run(&command("class", ""), "");
    assert!(ran.status < 2, "{}", ran.err);
    Vec::from_iter(ran.out.split_whitespace()).join(" ")
}

fn marks(folder: &Folder) -> Vec<String> {
    rows(&folder.run(&command("class", "--format json"), ""), "score max_score mark")
}

#[test]
fn an_extension_and_an_excuse_reach_the_upload_and_the_summary() {
    let folder = marked();
    has(
        &folder.read("out/feedback/ben.txt"),
        &["Final mark: 48/100", "costs 10", "style", "8 of 10"],
    );
    has(&summary(&folder), &["late policy in Canvas"]);
    type_in(&folder, "ben", "late", "No");
    type_in(&folder, "amy", "mark", "ex");
    has(
        &summary(&folder),
        &[
            "Excused (1): amy",
            "do that on the site for amy",
            "ben now counts as on time",
            "ben: 48/100 to 58/100 (your edit)",
        ],
    );
    assert_eq!(folder.read("out/canvas.csv"), "Student,ID,Section,HW\nben,12,,58\n");
    let zip = zip::ZipArchive::new(std::fs::File::open(folder.path("out/feedback.zip")).unwrap())
        .unwrap();
    assert_eq!(Vec::from_iter(zip.file_names().map(Result::unwrap)), ["ben_12_902_feedback.txt"]);
    assert!(!summary(&folder).contains("have changed"));
}

#[test]
fn a_rounded_mark_lapses_and_no_edit_is_dropped_in_silence() {
    let folder = marked();
    type_in(&folder, "ben", "style", "7.7");
    marks(&folder);
    type_in(&folder, "ben", "mark", "48");
    type_in(&folder, "amy", "status", "see me");
    type_in(&folder, "amy", "id", "011");
    folder.write(TABLE, folder.read(TABLE) + "Cy,13,,70\nDee,,,60\n");
    let said = summary(&folder);
    has(&said, &["Not used: `see me`", "Row 5 of marks.csv (`Dee`) is not uploaded"]);
    assert!(!said.contains("`011`"));
    has(&folder.read("out/canvas.csv"), &["ben,12,,48\n", "Cy,13,,70\n"]);

    folder.write("class/ben_LATE_12_902_game.sh", program([true, true]));
    has(&summary(&folder), &["typed for ben has lapsed", "ben: 48/100 to 87.7/100 (new work"]);
    folder.write("class/cy_13_903_game.sh", program([true, true]));
    has(&summary(&folder), &["the work has changed since you gave it: ben and cy"]);
    assert_eq!(folder.read(TABLE).matches(",13,").count(), 1);
}

#[test]
fn a_table_that_a_spreadsheet_has_mixed_up_is_refused() {
    let folder = marked();
    let clean = folder.read(TABLE);
    let [heading, amy, ben] = Vec::from_iter(clean.lines())[..] else { panic!("{clean}") };
    let (amys_key, bens_key) = (&amy[amy.len() - 15..], &ben[ben.len() - 15..]);
    for (amy, ben, cause) in [
        (ben.replace(bens_key, amys_key), amy.replace(amys_key, bens_key), "sort"),
        (format!("\"{}\"", amy.replace('"', "\"\"")), ben.into(), "one cell"),
        (format!("{amy};40"), ben.into(), "one cell"),
        (amy.replace(",,90,", ",\"Nice,90,"), ben.into(), "quote"),
        (amy.replace(",,90,", ",Nice, but long,90,"), ben.into(), "more cells"),
        (amy.replace(",no,", ",maybe,"), ben.into(), "yes or no"),
    ] {
        let typed = format!("{heading}\n{amy}\n{ben}\n");
        folder.write(TABLE, &typed).run(&command("class", ""), "").refuses(&[
            "marks.csv",
            "row 2",
            cause,
        ]);
        assert_eq!(folder.read(TABLE), typed);
    }
}

#[test]
fn a_folder_is_for_one_assignment_and_everyone_is_on_one_scheme() {
    let folder = marked();
    folder.write("old/ben_12_800_game.sh", program([true, true]));
    set_scheme(&folder, 70, 10);
    let said = folder.run(&command("old", ""), "").out.replace('\n', " ");
    has(&said, &["the newer work stays: ben", "Everyone: scored again with the new weights"]);
    has(&folder.read("out/canvas.csv"), &["amy,11,,98\nben,12,,68\n"]);

    folder.write("hw/hidden/turns-1.yaml", "players: [Ann]\nsnakes: {9: 2}\nrolls: [2]");
    has(folder.run(&command("class", "--only amy"), "").exits(0), &["Score: 90/90"]);
    has(&folder.read("out/summary.txt"), &["Marked on earlier tests (1): ben"]);

    let before = folder.read("out/record/folder.json");
    folder.write("hw/hidden/turns-1.yaml", "players: [Al]\nsnakes: {}\nrolls: [2]");
    folder.write(
        "hw/hidden/overshoot-1.yaml",
        "players: [{name: Al, square: 99}]\nsnakes: {}\nrolls: [3]",
    );
    folder
        .run(&command("class", ""), "")
        .refuses(&["another assignment", "0 of its 2 hidden tests"]);
    assert_eq!(folder.read("out/record/folder.json"), before);
}

#[test]
fn a_fix_in_sources_is_marked_until_new_work_comes() {
    if !has_python() {
        return;
    }
    let folder = with_game();
    let grade = || {
        let ran = folder
            .run("grade a.yaml --match moves --submissions class --out out --format json", "");
        rows(&ran, "status mark flags").concat()
    };
    folder.write("class/amy/game.py", format!("print('{MOVE}'"));
    assert_eq!(grade(), "not built|null|[]");
    folder.write("out/sources/amy/game.py", format!("print('{MOVE}')\r\n"));
    for _ in 0..2 {
        assert_eq!(grade(), r#"marked|2.0|["fixed by the teacher"]"#);
    }
    has(
        &folder.read("out/feedback/amy.txt"),
        &["changed game.py", &format!("+ 1: print('{MOVE}')")],
    );

    folder.write("class/amy/notes.txt", "I tried");
    assert_eq!(grade(), "not built|null|[]");
    has(&folder.read("out/summary.txt"), &["new work", "game.py.old"]);
    has(&folder.read("out/sources/amy/game.py.old"), &["')"]);
}

#[test]
fn a_mark_for_the_one_doubtful_topic_settles_it() {
    let folder = small_assignment();
    folder.write("hw/hidden/sixes-1.yaml", "players: [Ann]\nsnakes: {}\nrolls: [6]");
    folder
        .write("class/amy_11_1_game.sh", program([true, true]))
        .write("later/ben_12_2_game.sh", "");
    folder.run(&command("class", ""), "").exits(0);
    folder.write(
        "hw/assignment.yaml",
        folder.read("hw/assignment.yaml").replace("turns: 50", "turns: 30\n  sixes: 20"),
    );
    type_in(&folder, "amy", "style", "10");
    folder.run(&command("later", ""), "").exits(1);
    has(&folder.read(TABLE), &["amy,11,no,,needs a look", "never tested on sixes"]);
    type_in(&folder, "amy", "sixes", "15");
    folder.run(&command("later", ""), "").exits(1);
    has(&folder.read(TABLE), &["amy,11,no,95,marked"]);
}

#[test]
fn topics_by_hand_reach_the_handout_and_must_fit_the_100() {
    let folder = crate::class::with_homework("hw", "by_hand: {code quality: 10}\n");
    folder.run("assignment hw --refresh", "").refuses(&["with `by_hand`, they add up to 110"]);
    folder.write(
        "hw/assignment.yaml",
        folder.read("hw/assignment.yaml").replace("wording: 10", "wording: 0"),
    );
    folder.run("assignment hw --refresh", "").exits(0);
    has(&folder.read("hw/students/HANDOUT.md"), &["| code quality | 10 |"]);
    let ran = folder.run(&format!("grade hw/students -- {LADDERS} replay"), "");
    has(ran.exits(0), &["Score: 90/90", "code quality by hand"]);
}

#[test]
fn a_mark_for_earlier_work_hides_no_zero_and_edited_feedback_is_uploaded() {
    let folder = marked();
    type_in(&folder, "ben", "overshoot", "10");
    marks(&folder);
    folder.write("out/feedback/amy.txt", "Well done");
    folder.write("class/ben_LATE_12_902_game.sh", program([false, false]));
    assert_eq!(marks(&folder)[1], "0.0|90.0|null");
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(folder.path("out/feedback.zip")).unwrap())
            .unwrap();
    assert_eq!(std::io::read_to_string(zip.by_index(0).unwrap()).unwrap(), "Well done");
}

#[test]
fn a_student_who_hands_in_late_keeps_the_row_that_the_roster_gave_them() {
    for (roster, name, work) in [
        (
            "Student,ID,SIS Login ID,Section,HW (1)\nAmy,11,amy,A,\nCy Fox,13,cfox,A,\n",
            "cfox",
            ["amy", "cfox"],
        ),
        (
            "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 11,Amy,,100,-\nParticipant 13,Cy Fox,,100,-\n",
            "Cy Fox",
            ["Amy_11_assignsubmission_file", "Cy Fox_13_assignsubmission_file"],
        ),
    ] {
        let folder = small_assignment();
        folder
            .write("roster.csv", roster)
            .write(&format!("class/{}/game.sh", work[0]), program([true, true]));
        folder.run(&command("class", "--roster roster.csv"), "").exits(0);
        type_in(&folder, "Cy Fox", "mark", "0");
        marks(&folder);
        folder.write(&format!("class/{}/game.sh", work[1]), program([true, true]));
        has(&summary(&folder), &[&format!("the work has changed since you gave it: {name}")]);
        assert_eq!(folder.read(TABLE).lines().count(), 3);
        type_in(&folder, name, "mark", "");
        type_in(&folder, name, "style", "5");
        assert!(marks(&folder).contains(&"90.0|90.0|95.0".into()));
    }
}

#[test]
fn a_comment_can_be_taken_back_after_new_weights() {
    let folder = marked();
    folder.write("class/ben_LATE_12_902_game.sh", program([false, false]));
    marks(&folder);
    set_scheme(&folder, 70, 10);
    for comment in ["", "See me", ""] {
        type_in(&folder, "ben", "comment", comment);
        marks(&folder);
        assert_eq!(folder.read(TABLE).contains("See me"), !comment.is_empty());
    }
}
