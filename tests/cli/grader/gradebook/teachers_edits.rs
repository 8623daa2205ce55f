//! What the teacher types or fixes in a marks folder, and what the folder refuses.

use crate::helpers::*;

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
    let ran = folder.run(&marking("class", ""), "");
    assert!(ran.status < 2, "{}", ran.err);
    Vec::from_iter(ran.out.split_whitespace()).join(" ")
}

fn marks(folder: &Folder) -> Vec<String> {
    rows(&folder.run(&marking("class", "--format json"), ""), "score max_score mark")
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
    has(
        &summary(&folder),
        &["typed for ben has lapsed", "ben: 48/100 to no mark (new work", "ben (style 7.7 of 10)"],
    );
    type_in(&folder, "ben", "style", "7.7");
    has(&summary(&folder), &["ben: no mark to 87.7/100 (your edit)"]);
    folder.write("class/cy_13_903_game.sh", program([true, true]));
    has(&summary(&folder), &["or type a mark, for: cy (mark 70 of 100)"]);
    assert_eq!(folder.read(TABLE).matches(",13,").count(), 1);
}

#[test]
fn a_table_that_a_spreadsheet_has_mixed_up_is_refused() {
    let folder = marked();
    let clean = folder.read(TABLE);
    let [heading, amy, ben] = Vec::from_iter(clean.lines())[..] else { panic!("{clean}") };
    let [amys_key, bens_key] = [amy, ben].map(|row| &row[row.find(",key").unwrap()..]);
    for (amy, ben, cause) in [
        (ben.replace(bens_key, amys_key), amy.replace(amys_key, bens_key), "sort"),
        (format!("\"{}\"", amy.replace('"', "\"\"")), ben.into(), "one cell"),
        (format!("{amy};40"), ben.into(), "one cell"),
        (amy.replace(",,90,", ",\"Nice,90,"), ben.into(), "quote"),
        (amy.replace(",,90,", ",Nice, but long,90,"), ben.into(), "more cells"),
        (amy.replace(",no,", ",maybe,"), ben.into(), "yes or no"),
    ] {
        let typed = format!("{heading}\n{amy}\n{ben}\n");
        folder.write(TABLE, &typed).run(&marking("class", ""), "").refuses(&[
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
    let said = folder.run(&marking("old", ""), "").out.replace('\n', " ");
    has(&said, &["the newer work stays: ben", "Everyone: scored again with the new weights"]);
    has(&folder.read("out/canvas.csv"), &["amy,11,,98\nben,12,,68\n"]);

    folder.write("hw/hidden/turns-1.yaml", "players: [Ann]\nsnakes: {9: 2}\nrolls: [2]");
    has(folder.run(&marking("class", "--only amy"), "").exits(0), &["Score: 90/90"]);
    has(&folder.read("out/summary.txt"), &["Marked on earlier tests (1): ben"]);

    let before = folder.read("out/record/folder.json");
    folder.write("hw/hidden/turns-1.yaml", "players: [Al]\nsnakes: {}\nrolls: [2]");
    folder.write(
        "hw/hidden/overshoot-1.yaml",
        "players: [{name: Al, square: 99}]\nsnakes: {}\nrolls: [3]",
    );
    folder
        .run(&marking("class", ""), "")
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
    folder.run(&marking("class", ""), "").exits(0);
    folder.write(
        "hw/assignment.yaml",
        folder.read("hw/assignment.yaml").replace("turns: 50", "turns: 30\n  sixes: 20"),
    );
    type_in(&folder, "amy", "style", "10");
    folder.run(&marking("later", ""), "").exits(1);
    has(&folder.read(TABLE), &["amy,11,no,,needs a look", "never tested on sixes"]);
    type_in(&folder, "amy", "sixes", "15");
    folder.run(&marking("later", ""), "").exits(1);
    has(&folder.read(TABLE), &["amy,11,no,95,marked"]);
}

#[test]
fn topics_by_hand_reach_the_handout_and_must_fit_the_100() {
    let folder = with_homework("hw", "by_hand: {code quality: 10}\n");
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
        folder.run(&marking("class", "--roster roster.csv"), "").exits(0);
        type_in(&folder, "Cy Fox", "mark", "0");
        marks(&folder);
        folder.write(&format!("class/{}/game.sh", work[1]), program([true, true]));
        has(
            &summary(&folder),
            &["or type a mark, for: Cy Fox (mark 0 of 100)", "Cy Fox: 0/100 to no mark (new work"],
        );
        assert_eq!(folder.read(TABLE).lines().count(), 3);
        type_in(&folder, name, "mark", "1");
        marks(&folder);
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

#[test]
fn a_zero_that_was_typed_is_set_aside_by_a_fix_unless_it_was_typed_with_the_fix() {
    let folder = small_assignment();
    let line = marking("class", "--format json").replace("game.sh", "game.py");
    let amy = || rows(&folder.run(&line, ""), "mark flags").concat();
    folder.write("class/amy_11_901_game.py", program([false, false]));
    amy();
    type_in(&folder, "amy", "mark", "0");
    type_in(&folder, "amy", "style", "4");
    assert_eq!(amy(), "0.0|[]");
    folder.write("out/sources/amy/game.py", program([true, false]));
    has(&amy(), &["null|", "typed for earlier work: mark 0 of 100\""]);
    folder.write("out/sources/amy/game.py", program([true, true]));
    type_in(&folder, "amy", "mark", "85");
    assert_eq!([amy(), amy()], [r#"85.0|["fixed by the teacher"]"#; 2]);
    type_in(&folder, "amy", "mark", "");
    has(&amy(), &["94.0|"]);
}

#[test]
fn work_that_is_newer_than_the_roster_waits_until_its_lateness_is_known() {
    let folder = small_assignment();
    set_scheme(&folder, 50, 10);
    let roster = |bens_status: &str| {
        let heading = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)";
        let rows = format!(
            "Participant 1,Amy Lee,Submitted,,100,-\nParticipant 2,Ben Roe,{bens_status},,100,-"
        );
        folder.write("roster.csv", format!("{heading}\n{rows}\n"));
        let said = folder.run(&marking("class", "--roster roster.csv"), "").out;
        Vec::from_iter(said.split_whitespace()).join(" ")
    };
    folder.write("class/Amy Lee_1_assignsubmission_file/game.sh", program([true, true]));
    has(&summary(&folder), &["no late penalty was applied"]);
    assert!(!roster("No submission").contains("newer than the roster"));

    folder.write("class/Amy Lee_1_assignsubmission_file/game.sh", program([true, false]));
    folder.write("class/Ben Roe_2_assignsubmission_file/game.sh", program([true, true]));
    has(&roster("No submission"), &["newer than the roster", "for: Amy Lee and Ben Roe."]);
    for name in ["Amy Lee", "Ben Roe"] {
        type_in(&folder, name, "style", "10");
    }
    type_in(&folder, "Amy Lee", "late", "no");
    assert_eq!(marks(&folder), ["50.0|90.0|60.0", "90.0|90.0|null"]);
    has(&roster("Submitted - 2 days late"), &["Ben Roe: no mark to 90/100 (the roster)"]);
}

#[test]
fn the_summary_uses_the_rosters_names_and_gives_each_reason() {
    let folder = small_assignment();
    folder.write(
        "roster.csv",
        "Student,ID,Section,HW (1)\n\"Lee, Amy\",11,A,\n\"Roe, Ben\",12,A,\n\"Fox, Cy\",13,A,\n",
    );
    folder.write("class/leeamy_11_901_game.sh", program([true, true]));
    folder.write("class/roeben_12_902_game.sh", program([true, true]));
    folder.write("class/foxcy_13_903_game.sh", "echo hello");
    folder.run(&marking("class", "--roster roster.csv --out-of 20"), "").exits(1);
    has(
        &summary(&folder),
        &[
            "2 marked (2 waiting for you)",
            "Needs a look (1): \"Fox, Cy\": It prints something, but no line",
            "\"Lee, Amy\" and \"Roe, Ben\". Type their style (0 to 2)",
        ],
    );
    let mut only = folder.command("grade hw --submissions class --out out --sandbox off --only");
    has(finish(only.args(["Lee, Amy", "--", &SHELL, "game.sh"]), "").exits(0), &["Score: 18/18"]);
}

#[test]
fn an_older_copy_brings_in_only_what_was_typed_in_it() {
    let folder = marked();
    let older = folder.read(TABLE);
    let with_seats =
        older.replacen("revision", "revision,seat", 1).replacen("\nben", ",A1\nben", 1);
    folder.write(TABLE, with_seats.replace(",no,98,", ",no,91,") + "average,,,,73\n");
    marks(&folder);
    folder.write(TABLE, older.replace(",yes,48,", ",yes,55,"));
    has(&summary(&folder), &["no longer in marks.csv: `average, 73`"]);
    has(&folder.read(TABLE), &["amy,11,no,91,", "ben,12,yes,55,", ",seat\n", ",A1\n"]);
    folder.write(TABLE, older.replace(",no,98,", ",no,92,"));
    has(&summary(&folder), &["changed `mark` for amy. The later one, `92`, is used, and not `91`"]);
}

#[test]
fn an_edit_that_an_older_copy_lacks_is_quoted() {
    let folder = marked();
    let older = folder.read(TABLE);
    folder.write(TABLE, older.replace(",no,98,", ",no,91,"));
    assert!(!summary(&folder).contains("older copy"));
    folder.write(TABLE, &older);
    has(&summary(&folder), &["They still count", "marks.csv: `91` under `mark` for amy."]);
    assert!(!summary(&folder).contains("older copy"));
}

#[test]
fn a_roster_that_leaves_a_student_out_does_not_cancel_their_penalty() {
    let folder = small_assignment();
    set_scheme(&folder, 50, 10);
    let roster = |rows: &str| {
        let heading = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)";
        folder.write(
            "roster.csv",
            format!("{heading}\nParticipant 1,Al Po,No submission,,100,-\n{rows}"),
        );
        folder.run(&marking("class", "--roster roster.csv"), "");
    };
    folder.write("class/Ben Roe_2_assignsubmission_file/game.sh", program([true, true]));
    roster("Participant 2,Ben Roe,Submitted - 2 days late,,100,-");
    type_in(&folder, "Ben Roe", "style", "10");
    roster("");
    has(&folder.read(TABLE), &["Ben Roe,2,yes,90,"]);
    roster("Participant 2,Ben Roe,No submission,,100,-");
    has(
        &summary(&folder),
        &["shows no submission, but the work in this folder still counts, for: Ben"],
    );
}

#[test]
fn an_extension_can_be_given_before_the_work_comes() {
    let folder = marked();
    folder.write("roster.csv", "Student,ID,Section,HW (1)\namy,11,A,\nben,12,A,\ncy,13,A,\n");
    folder.run(&marking("class", "--roster roster.csv"), "");
    type_in(&folder, "cy", "late", "no");
    marks(&folder);
    folder.write("class/cy_LATE_13_903_game.sh", program([true, true]));
    marks(&folder);
    has(&folder.read(TABLE), &["cy,13,no,"]);
}

#[test]
fn a_zero_that_waits_for_the_teacher_is_listed_once_with_the_file_to_type_it_in() {
    let folder = with_janes_game();
    folder.write("class/amy/game.sh", "echo Jane rolled a 1 and moved from 99 to 98");
    for (flags, file) in
        [("class", "the marks.csv that --out writes"), ("class --out m", "marks.csv")]
    {
        let said = Vec::from_iter(mark(&folder, flags).exits(1).split_whitespace()).join(" ");
        has(&said, &[&format!("until you type one in {file}: amy")]);
        assert!(!said.contains("Zero"), "{said}");
    }
}

#[test]
fn an_extension_in_an_added_row_outlasts_an_older_copy() {
    let folder = marked();
    let older = folder.read(TABLE);
    folder.write(TABLE, older.clone() + "Cy,13,no\n");
    let said = summary(&folder);
    assert!(said.contains("Cy now counts as on time") && !said.contains("needs an id"), "{said}");
    folder.write(TABLE, older);
    has(&summary(&folder), &["you added for Cy is put back"]);
    folder.write("class/cy_LATE_13_903_game.sh", program([true, true]));
    marks(&folder);
    has(&folder.read(TABLE), &["cy,13,no,"]);
}

#[test]
fn a_change_is_called_an_edit_only_if_a_typed_mark_caused_it() {
    let folder = marked();
    type_in(&folder, "ben", "style", "7.7");
    marks(&folder);
    type_in(&folder, "ben", "mark", "48");
    marks(&folder);
    type_in(&folder, "ben", "comment", "Good");
    type_in(&folder, "amy", "mark", "80");
    set_scheme(&folder, 70, 10);
    has(
        &summary(&folder),
        &[
            "amy: 98/100 to 80/100 (your edit)",
            "ben: 48/100 to 67.7/100 (a rounded number lapsed, and the new weights)",
        ],
    );
}

#[test]
fn a_mark_may_be_typed_with_its_maximum_as_the_summary_quotes_it() {
    let folder = marked();
    type_in(&folder, "amy", "style", "3 of 5");
    type_in(&folder, "ben", "mark", "15 of 20");
    assert_eq!(marks(&folder), ["90.0|90.0|96.0", "50.0|90.0|75.0"]);
    type_in(&folder, "amy", "style", "6 of 5");
    folder.run(&marking("class", ""), "").refuses(&["style", "6 is not from 0 to 5"]);
    type_in(&folder, "amy", "style", "1 of 1.000");
    folder.run(&marking("class", ""), "").refuses(&["style", "is not a number"]);
}

#[test]
fn a_row_added_to_an_older_copy_knows_nothing_of_what_came_later() {
    let folder = marked();
    let older = folder.read(TABLE);
    let with_cy = |mark: &str| older.clone() + &format!("Cy,13,,{mark},,,,,,{mark} is fair\n");
    folder.write(TABLE, with_cy("50"));
    marks(&folder);
    type_in(&folder, "Cy", "mark", "65");
    marks(&folder);
    folder.write(TABLE, with_cy("50"));
    marks(&folder);
    has(&folder.read("out/canvas.csv"), &["Cy,13,,65"]);
    folder.write(TABLE, with_cy("60"));
    has(&summary(&folder), &["`60`, is used, and not `65`", "and not `50 is fair`"]);

    folder.write("class/dee_14_904_game.sh", program([true, true]));
    marks(&folder);
    folder.write(TABLE, older + "Dee,14,,0\n");
    has(&summary(&folder), &["dee (mark 0 of 100)"]);
    assert!(!folder.read("out/canvas.csv").contains(",14,"));
}
