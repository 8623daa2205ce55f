//! The files to upload, held to what Canvas's and Moodle's importers do with them.

use crate::helpers::*;

const CANVAS: &str = "Student,ID,SIS User ID,Section,Quiz (7),Snakes and Ladders (8),Current Score
    Points Possible,,,,5.00,2.00,(read only)
\"Lee, Amy\",12,s1,A,5.00,,100
\"Osei, Ben\",34,s2,A,4.00,1.00,80
\"Roy, Cy\",56,s3,B,3.00,2.00,60
\"Student, Test\",99,,A,,,
";

const MOODLE: &str = "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in7,Dee Fox,d@x,Keine Abgabe,Rot,,\"2,00\",Ja,-,-,
Teilnehmer/in71,Amy Lee,a@x,Abgegeben,Blau,,\"2,00\",Ja,\"Montag, 3. März 2025, 10:00\",-,
Teilnehmer/in72,Ben Osei,b@x,Abgegeben,Blau,,\"2,00\",Ja,\"Montag, 3. März 2025, 10:00\",-,
";

/// Canvas takes an empty cell for a change, and any other assignment's column too.
#[test]
fn canvas_gets_only_our_column_and_only_the_rows_with_a_mark() {
    let folder = with_game();
    folder
        .write("class/leeamy_12_1_game.sh", RIGHT)
        .write("class/oseiben_34_2_game.sh", "echo hello");
    folder.write("roster.csv", CANVAS);
    let ran = mark(&folder, "class --out out --roster roster.csv --format json");
    assert_eq!(
        rows(&ran, "status mark"),
        ["not handed in|null", "marked|2.0", "needs a look|null"]
    );
    let amy = "Student,ID,SIS User ID,Section,Snakes and Ladders (8)\n\"Lee, Amy\",12,s1,A,2\n";
    assert_eq!(folder.read("out/canvas.csv"), amy);

    type_in(&folder, "oseiben", "mark", "1");
    folder.write("class/roycy_LATE_56_3_game.sh", WRONG);
    assert_eq!(rows(&mark(&folder, "class --out out --format json"), "status"), ["marked"; 3]);
    assert_eq!(folder.read("out/canvas.csv"), format!("{amy}\"Osei, Ben\",34,s2,A,1\n"));
    assert_eq!(folder.read("out/marks.csv").lines().count(), 4);

    folder.write("roster.csv", "Snakes and Ladders (8); Section; ID; Student\n; A; 12; Amy");
    mark(&folder, "class --out out --roster roster.csv").exits(1);
    assert_eq!(
        folder.read("out/canvas.csv"),
        "Student,ID,Section,Snakes and Ladders (8)\nAmy,12,A,2\n"
    );
    folder.write("roster.csv", CANVAS.replace("Snakes and Ladders", "Homework"));
    mark(&folder, "class --out out --roster roster.csv").refuses(&[
        "roster.csv",
        "`title`",
        "Homework",
    ]);
}

#[test]
fn nobody_gets_a_row_under_an_id_that_is_not_their_own() {
    for (file, upload, reason) in [
        ("anon_a1B2c_1_game.sh", "canvas", "anonymous"),
        ("Blau_7_assignsubmission_file/game.sh", "moodle", "--roster"),
        ("Group 3_7_assignsubmission_file/game.sh", "moodle", "--roster"),
    ] {
        let folder = with_game();
        has(
            mark(folder.write(&format!("class/{file}"), RIGHT), "class --out out").exits(0),
            &[reason],
        );
        assert_eq!(folder.read(&format!("out/{upload}.csv")).lines().count(), 1);
    }
}

/// Moodle finds columns by their translated headings, skips a row with no later date than the grade
/// that it has, and shows a comment as HTML.
#[test]
fn moodle_gets_its_own_headings_each_member_of_a_team_and_a_date() {
    let folder = with_game();
    folder.write("class/Blau_7_assignsubmission_file/game.sh", RIGHT).write("roster.csv", MOODLE);
    mark(&folder, "class --out out --roster roster.csv").exits(0);
    type_in(&folder, "Blau", "comment", "- a < b");
    mark(&folder, "class --out out").exits(0);
    let text = folder.read("out/moodle.csv");
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(
        lines[0],
        "ID,Vollständiger Name,Bewertung,Zuletzt geändert (Bewertung),Feedback als Kommentar"
    );
    assert_eq!(lines.len(), 3);
    for (line, start) in
        lines[1..].iter().zip(["Teilnehmer/in71,Amy Lee,2,", "Teilnehmer/in72,Ben Osei,2,"])
    {
        let date = humantime::parse_rfc3339(&line.strip_prefix(start).unwrap()[..20]).unwrap();
        assert!(date.elapsed().unwrap().as_secs() < 3600);
        assert!(line.contains("- a &lt; b") && !line.contains("'-"), "{line}");
    }

    let bens_upload = || {
        mark(&folder, "class --out out");
        let upload = folder.read("out/moodle.csv");
        has(&upload, &["Amy Lee,2,"]);
        upload.split_once("Ben Osei,").map(|(_, rest)| rest[..2].to_owned())
    };
    folder.write("out/marks.csv", folder.read("out/marks.csv") + "Ben Osei,72,,1\n");
    assert_eq!([bens_upload(), bens_upload()], [Some("1,".into()), Some("1,".into())]);
    type_in(&folder, "Ben Osei", "mark", "EX");
    assert_eq!(bens_upload(), None);
    type_in(&folder, "Ben Osei", "mark", "");
    assert_eq!(bens_upload(), Some("2,".into()));
}

/// Marks these files, which are all right, and returns the summary on one line.
fn summary(folder: &Folder, files: &[&str], roster: &str, flags: &str) -> String {
    for file in files {
        folder.write(&format!("class/{file}"), RIGHT);
    }
    let ran = mark(
        folder.write("roster.csv", roster),
        &format!("class --out out --roster roster.csv {flags}"),
    );
    Vec::from_iter(ran.exits(0).split_whitespace()).join(" ")
}

#[test]
fn canvas_is_not_given_another_scale_an_excused_student_or_a_team_mates_zero() {
    let (folder, files) =
        (with_game(), ["leeamy_12_1_game.sh", "oseiben_34_2_game.sh", "roycy_56_3_game.sh"]);
    let said = summary(&folder, &files, &CANVAS.replace("3.00,2.00", "3.00,EX"), "");
    has(&said, &["Excused (1): \"Roy, Cy\"", "\"Osei, Ben\" (1 becomes 2)"]);
    assert_eq!(folder.read("out/canvas.csv").lines().count(), 3);
    has(&summary(&folder, &[], CANVAS, "--out-of 5"), &["canvas.csv is not written", "--out-of 2"]);
    assert!(!folder.path("out/canvas.csv").exists());

    let folder = with_game();
    let said = summary(&folder, &["team_1_112_9001_game.sh"], &CANVAS.replace(",12,", ",112,"), "");
    assert!(said.contains("one member of each group") && !said.contains("Not handed in"), "{said}");
    has(&folder.read("out/canvas.csv"), &["Amy\",112,s1,A,2\n"]);
}

#[test]
fn moodles_worksheet_is_read_in_any_order_with_its_teams_statuses_and_comments() {
    let worksheet = "Grade,Group,Status,Identifier,Feedback comments,Maximum grade,Grade can be changed,Last modified (grade)
,Lab 1-12,Submitted for grading - 3 days late,Participant 71,Part 1: 7.5,2.00,Yes,-
,Lab 11-2,No submission,Participant 72,,2.00,Yes,-
,Default group,Draft (not submitted),Participant 73,,2.00,Yes,-
,Zoë's,Submitted for grading,Participant 74,,2.00,No,-
";
    let files = ["Lab 1-12_45", "Default group", "Zoe\u{308}s_46"]
        .map(|it| format!("{it}_assignsubmission_file/game.sh"));
    let folder = with_game();
    has(
        &summary(&folder, &files.each_ref().map(String::as_str), worksheet, ""),
        &[
            "Not handed in (1): Participant 72",
            "Late (1): Lab 1-12",
            "from: Participant 73",
            "for: Participant 74",
        ],
    );
    let upload = folder.read("out/moodle.csv");
    has(
        &upload,
        &[
            "Identifier,Grade,Last modified (grade),Feedback comments\n",
            "Part 1: 7.5<pre>",
            "Participant 73,2,",
            "Participant 74,2,",
        ],
    );
    assert!(!upload.contains("Participant 72"));
}

#[test]
fn php_reads_every_row_whatever_backslashes_the_cells_had() {
    if !can_test("Moodle's CSV reader", "php -v") {
        return;
    }
    // PHP writes the first comment like this, with no second quote after a backslash.
    let worksheet = r#"Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 71,Amy Lee,,2.00,-,"Print \"hi\" here"
Participant 72,"Kim, Bo\",,2.00,-,
"#;
    let files = ["Amy Lee_71", "Bo Kim_72"].map(|it| format!("{it}_assignsubmission_file/game.sh"));
    let as_php_writes = worksheet.replace(r#""Kim, Bo\""#, "Bo Kim");
    let as_excel_writes = worksheet.replace(r#"\"hi\""#, r#"\""hi\"""#);
    for (roster, name) in [(as_php_writes, "Bo Kim"), (as_excel_writes, "Kim, Bo/")] {
        let folder = with_game();
        summary(&folder, &files.each_ref().map(String::as_str), &roster, "");
        folder.write("out/feedback/Bo Kim.txt", r#"Not \", but C:\"#);
        summary(&folder, &[], &roster, "");
        let script = r#"<?php $file = fopen($argv[1], 'r');
            while ($row = fgetcsv($file, 0, ',', '"', '\\')) {
                echo count($row), "|$row[1]|$row[2]|", html_entity_decode($row[4]), "\n";
            }"#;
        folder.write("read.php", script);
        let paths = ["read.php", "out/moodle.csv"].map(|it| folder.path(it));
        let read = std::process::Command::new("php").args(paths).output().unwrap().stdout;
        let read = String::from_utf8(read).unwrap();
        let rows = Vec::from_iter(read.lines());
        assert_eq!(rows.len(), 3, "{read}");
        assert!(rows[1].starts_with(r#"5|Amy Lee|2|Print \"hi\" here<pre>"#), "{read}");
        assert!(rows[2].starts_with(&format!(r#"5|{name}|2|<pre>Not \", but C:\<br>"#)), "{read}");
    }
}

#[test]
fn canvas_feedback_is_the_kind_of_file_whose_name_it_will_get() {
    let folder = with_game();
    folder
        .write("class/amy_11_901_project.zip", zip(&[("game.sh", RIGHT)]))
        .write("class/bo_12_902_game.sh", RIGHT)
        .write("class/bo_12_903_report.pdf", "")
        .write("class/cy_13_904_report.pdf", "")
        .write("class/dee_14_905_photo.png", "");
    mark(&folder, "class --out out").exits(1);
    type_in(&folder, "cy", "mark", "1");
    type_in(&folder, "dee", "mark", "1");
    let said = mark(&folder, "class --out out").out;
    has(&Vec::from_iter(said.split_whitespace()).join(" "), &["feedback.zip has nothing for dee:"]);

    let file = |archive: &[u8], name: &str| {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap();
        let mut bytes = Vec::new();
        std::io::copy(&mut archive.by_name(name).unwrap(), &mut bytes).unwrap();
        bytes
    };
    let all = std::fs::read(folder.path("out/feedback.zip")).unwrap();
    let amys = file(&file(&all, "amy_11_901_feedback.zip"), "feedback.txt");
    assert_eq!(amys, folder.read("out/feedback/amy.txt").as_bytes());
    assert_eq!(file(&all, "bo_12_902_feedback.txt"), folder.read("out/feedback/bo.txt").as_bytes());
    assert!(file(&all, "cy_13_904_feedback.pdf").starts_with(b"%PDF-"));
}
