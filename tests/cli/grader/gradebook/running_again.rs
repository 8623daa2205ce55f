//! The marks folder, run again and again through a term.

use std::fs::{self, File};

use crate::helpers::*;

const AGAIN: &str = "class --out out --format json";

/// Amy has 2 of 2, and Ben has 0. Their ids begin with noughts.
fn marked() -> Folder {
    let folder = with_game();
    folder.write("class/amy_00123_1_game.sh", RIGHT).write("class/ben_00456_2_game.sh", WRONG);
    mark(&folder, AGAIN).exits(1);
    folder
}

#[test]
fn an_edit_reaches_every_report_follows_the_scale_and_can_be_taken_back() {
    let folder = marked();
    type_in(&folder, "ben", "mark", "1.5");
    type_in(&folder, "ben", "comment", "Nearly, Ben");
    assert_eq!(rows(&mark(&folder, AGAIN), "score mark"), ["2.0|2.0", "0.0|1.5"]);
    has(&folder.read("out/feedback/ben.txt"), &["1.5/2", "Nearly, Ben"]);
    mark(&folder, "class --out out --out-of 20").exits(1);
    mark(&folder, "class --out out --only amy").exits(0);
    has(&folder.read("out/canvas.csv"), &["amy,00123,,20\nben,00456,,15\n"]);

    folder.write("class/ben_00456_2_game.sh", RIGHT);
    has(
        &mark(&folder, "class --out out").out.replace('\n', " "),
        &["set aside", "ben (mark 1.5 of 2)"],
    );
    has(
        &folder.read(TABLE),
        &["ben,00456,no,,", "Nearly, Ben", "typed for earlier work: mark 1.5 of 2"],
    );
    assert!(!folder.read("out/canvas.csv").contains("ben"));
    type_in(&folder, "ben", "mark", "19");
    assert_eq!(rows(&mark(&folder, AGAIN), "mark"), ["20.0", "19.0"]);
    type_in(&folder, "ben", "mark", "");
    assert_eq!(rows(&mark(&folder, AGAIN), "mark"), ["20.0", "20.0"]);
}

#[test]
fn the_table_comes_back_as_a_spreadsheet_saves_it() {
    let folder = marked();
    type_in(&folder, "ben", "mark", "0,5");
    type_in(&folder, "amy", "id", "123");
    let mut table = cells(&folder);
    table.swap(1, 2);
    for (row, seat) in table.iter_mut().zip(["seat", "B2", "A1"]) {
        row.insert(0, seat.into());
        row.swap(2, 4);
    }
    table.extend(
        [["", "total", "=SUM(C2:C3)"], ["", "total", "7"]].map(|row| row.map(String::from).into()),
    );
    save(&folder, &table, b';');
    for _ in 0..2 {
        assert_eq!(rows(&mark(&folder, AGAIN), "name mark"), ["amy|2.0", "ben|0.5"]);
        let text = folder.read(TABLE);
        has(
            &text,
            &["seat;name;mark;", "\nB2;ben;0,5;", "\nA1;amy;2;", ";total;=SUM(C2:C3)", ";total;7"],
        );
        assert_eq!(text.matches(";amy;").count(), 1);
    }
}

#[test]
fn a_table_that_cannot_be_read_is_named_and_nothing_changes() {
    let folder = marked();
    let (clean, upload) = (folder.read(TABLE), folder.read("out/canvas.csv"));
    folder.write("class/ben_00456_2_game.sh", "touch ../../ran");
    let ben = |mark: &str| clean.replace("00456,no,,", &format!("00456,no,{mark},")).into_bytes();
    for (bytes, phrases) in [
        (ben("good"), ["row 3", "not a number"]),
        (ben("3"), ["row 3", "from 0 to 2"]),
        (ben("\"1,000\""), ["row 3", "could mean 1 or 1000"]),
        (
            clean.replacen(",rev", ",revision", 2).replace("revisionision", "revision").into(),
            ["row 2", "never wrote the revision"],
        ),
        ([clean.as_bytes(), b"Zo\xeb\n"].concat(), ["row 4", "CSV UTF-8"]),
    ] {
        mark(folder.write(TABLE, &bytes), AGAIN).refuses(&["marks.csv", phrases[0], phrases[1]]);
        assert_eq!(fs::read(folder.path(TABLE)).unwrap(), bytes);
    }
    folder.write(TABLE, clean).write("out/~$marks.csv", "");
    mark(&folder, AGAIN).refuses(&["marks.csv", "open in a spreadsheet"]);
    assert_eq!(folder.read("out/canvas.csv"), upload);
}

#[test]
fn edited_feedback_is_never_lost() {
    let folder = marked();
    folder.write("out/feedback/ben.txt", "See me");
    mark(&folder, AGAIN).exits(1);
    assert_eq!(folder.read("out/feedback/ben.txt"), "See me");
    mark(folder.write("class/ben_00456_2_game.sh", RIGHT), AGAIN).exits(0);
    assert_eq!(folder.read("out/edited-feedback/ben (1).txt"), "See me");
}

#[test]
fn a_second_run_at_the_same_time_is_refused() {
    let folder = marked();
    let lock = File::open(folder.path("out/record/lock")).unwrap();
    lock.lock().unwrap();
    mark(&folder, AGAIN).refuses(&["another `ladders grade`"]);
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn after_a_kill_at_any_moment_the_next_run_gives_the_same_marks() {
    let folder = marked();
    type_in(&folder, "ben", "mark", "1");
    let mut during_a_write = 0;
    for step in 0..40 {
        let line = format!(
            "grade a.yaml --match moves --submissions class --out out --out-of {} -- {} game.sh",
            10 + step,
            *SHELL
        );
        during_a_write += usize::from(folder.kill_at_write(&line, step % 10));
        let again = mark(&folder, &format!("{AGAIN} --out-of 20"));
        assert_eq!(rows(&again, "score mark"), ["20.0|20.0", "0.0|10.0"], "step {step}");
    }
    assert!(during_a_write > 0 && !folder.path("out/edited-feedback").exists());
}

#[test]
fn only_what_has_changed_is_run_again() {
    if !has_python() {
        return;
    }
    let folder = with_game();
    let log = folder.path("log");
    let program = |name: &str| format!("open({log:?}, 'a').write('{name} ')\nprint('{MOVE}')");
    let runs = |flags: &str| {
        let line = format!(
            "grade a.yaml --match moves --submissions class --out out --sandbox off --jobs 1 {flags}"
        );
        folder.write("log", "").run(&line, "").exits(0);
        folder.read("log")
    };
    folder.write("class/amy.py", program("amy")).write("class/ben.py", program("ben"));
    assert_eq!([runs(""), runs("--out-of 5"), runs("--only ben")], ["amy ben ", "", "ben "]);
    folder.write("class/ben.py", program("Ben")).write("class/cy.py", program("cy"));
    assert_eq!([runs(""), runs("--timeout 20")], ["Ben cy ", "amy Ben cy "]);
    assert_eq!(folder.read("out/sources/ben/ben.py"), program("Ben"));
}

#[test]
fn late_work_topics_and_flags() {
    if !has_python() {
        return;
    }
    let folder = with_homework("hw", "late_penalty: 10\n");
    let visible =
        fs::read_dir(folder.path("hw/students/tests")).unwrap().map(|it| it.unwrap().path());
    let learnt = visible.filter(|it| it.extension().unwrap() == "in").map(|it| {
        let [input, output] =
            [it.clone(), it.with_extension("out")].map(|it| fs::read_to_string(it).unwrap());
        format!("{input:?}: {output:?},")
    });
    let parrot = format!(
        "import sys\nprint({{{}}}.get(sys.stdin.read(), 'Jane rolled 1 from 0 to 0'), end='')",
        String::from_iter(learnt)
    );
    folder.write("class/amy_1_1_game.py", RIGHT_PY).write("class/cy_3_3_game.py", parrot);
    folder.write("class/ben_LATE_2_2_mine.py", format!("# Mine\n\n{}", RIGHT_PY));
    folder.write("class/dee_4_4_game.py", folder.read("hw/students/starter/python/game.py"));
    let grade = |keys| rows(&folder.run(&format!("grade hw --submissions {AGAIN}"), ""), keys);
    let flags =
        [r#"["same code as ben"]"#, r#"["same code as amy"]"#, r#"["visible tests only"]"#, "[]"];
    assert_eq!(grade("flags"), flags);
    assert_eq!(grade("score mark")[..2], ["100.0|100.0", "100.0|90.0"]);
    has(&folder.read("out/summary.txt"), &["ate", "starter", "dee"]);
    type_in(&folder, "ben", "wording", "4");
    assert_eq!(grade("mark")[1], "84.0");
    type_in(&folder, "ben", "mark", "95");
    assert_eq!(grade("mark")[1], "95.0");
}

#[test]
fn the_folders_of_version_1_open_whole() {
    if !has_python() {
        return;
    }
    let folder = stored("stored-1.0.zip");
    let (before, feedback) = (cells(&folder), folder.read("out/feedback/roebo.txt"));
    folder.run("grade hw --submissions class --out out --only leeamy", "").exits(0);
    for (old, new) in before.iter().zip(cells(&folder)) {
        assert_eq!(old[..], new[..old.len()]);
    }
    assert_eq!(folder.read("out/feedback/roebo.txt"), feedback);

    zip::ZipArchive::new(File::open(repo("tests/cli/stored-1.0.zip")).unwrap())
        .unwrap()
        .extract(folder.root())
        .unwrap();
    folder
        .write("marks/marks.csv", folder.read("marks/marks.csv").replacen(",no,20,", ",no,17,", 1));
    let marks = rows(
        &folder.run("grade hw --submissions class --out marks --format json", ""),
        "score mark max_score",
    );
    assert_eq!(marks[0], "20.0|17.0|20.0");
    assert!(!marks[1].contains("null") && marks[1].ends_with("|20.0"));
    #[cfg(unix)]
    {
        let open = folder
            .run(&format!("grade open --runs 2 --format json -- {LADDERS} play --view plain"), "");
        assert_eq!(rows(&open, "max_score"), ["100.0"]);
    }
}

#[test]
fn a_folder_of_version_2_opens_whole() {
    if !has_python() {
        return;
    }
    let folder = stored("stored-1.1.zip");
    let (before, upload) = (cells(&folder), folder.read("out/canvas.csv"));
    folder.run("grade hw --submissions class --out out --only leeamy", "").exits(0);
    for (old, new) in before.iter().zip(cells(&folder)) {
        assert_eq!(old[..], new[..old.len()]);
    }
    let ran = folder.run("grade hw --submissions class --out out --format json", "");
    // Version 2 gave 15.28, because it also charged the missing chains to `big sticks`.
    assert_eq!(rows(&ran, "score mark"), ["20.0|20.0", "16.25|15.5"]);
    assert_eq!(folder.read("out/canvas.csv"), upload);
    has(
        &folder.read("out/feedback/roebo.txt"),
        &["Agreed in office hours", "marked with Python 3."],
    );
    let files = walkdir::WalkDir::new(folder.path("out")).into_iter().flatten();
    assert!(!files.into_iter().any(|it| it.path().extension().is_some_and(|end| end == "old")));
}

/// The marks folder that an earlier release wrote, as `out`, with its assignment and its class.
fn stored(name: &str) -> Folder {
    let (folder, file) = (Folder::new(), File::open(repo(&format!("tests/cli/{name}"))).unwrap());
    zip::ZipArchive::new(file).unwrap().extract(folder.root()).unwrap();
    fs::rename(folder.path("marks"), folder.path("out")).unwrap();
    folder
}

#[test]
fn a_folder_of_version_3_opens_whole() {
    if !has_python() {
        return;
    }
    let folder = stored("stored-1.2.zip");
    let upload = folder.read("out/canvas.csv");
    type_in(&folder, "leeamy", "comment", "Typed before the upgrade");
    let before = cells(&folder);
    let ran = folder.run("grade hw --submissions class --out out --only leeamy", "");
    assert!(!ran.err.contains("Not used") && !ran.err.contains("changed"), "{}", ran.err);
    for (old, new) in before.iter().zip(cells(&folder)) {
        assert_eq!(old[..], new[..old.len()]);
    }
    let ran = folder.run("grade hw --submissions class --out out --format json", "");
    assert_eq!(rows(&ran, "late mark"), ["false|20.0", "false|15.5", "false|20.0"]);
    has(&rows(&ran, "flags")[2], &["fixed by the teacher"]);
    has(&folder.read("out/feedback/roebo.txt"), &["Agreed in office hours"]);
    assert_eq!(folder.read("out/canvas.csv"), upload);
}

#[test]
fn a_zero_that_version_2_wrote_stays_until_the_work_changes() {
    if !has_python() {
        return;
    }
    let folder = stored("stored-1.1.zip");
    let amy = "out/record/key0553c99cbc77.json";
    folder.write(amy, folder.read(amy).replace("\"passed\":true", "\"passed\":false"));
    let amys_row = |only: &str| {
        folder.run(&format!("grade hw --submissions class --out out --only {only}"), "");
        folder.read(TABLE).lines().nth(1).unwrap().to_owned()
    };
    has(&amys_row("roebo"), &["leeamy,101,no,20,marked"]);
    folder.write("class/leeamy_101_9001_game.py", "print('Jane rolled 1 from 0 to 0')");
    has(&amys_row("leeamy"), &["leeamy,101,no,,"]);
}

#[test]
fn a_folder_whose_record_is_lost_is_left_alone_and_its_edits_can_be_taken_over() {
    let folder = marked();
    type_in(&folder, "ben", "mark", "1");
    type_in(&folder, "amy", "late", "yes");
    mark(&folder, AGAIN).exits(1);
    fs::remove_dir_all(folder.path("out/record")).unwrap();
    let mut table = cells(&folder);
    mark(&folder, AGAIN).refuses(&[
        "folder.json",
        "it is missing",
        "without its `revision` column",
    ]);
    assert!(cells(&folder) == table && !folder.path("out/record").exists());

    fs::rename(folder.path("out"), folder.path("old")).unwrap();
    mark(&folder, AGAIN).exits(1);
    table.iter_mut().for_each(|row| drop(row.pop()));
    save(&folder, &table, b',');
    assert_eq!(rows(&mark(&folder, AGAIN), "late mark"), ["true|2.0", "false|1.0"]);
}

#[test]
fn a_folder_is_for_the_work_of_one_site() {
    let folder = marked();
    folder.write("moodle/Cy Fox_123_assignsubmission_file/game.sh", WRONG);
    mark(&folder, "moodle --out out").refuses(&["work from Canvas", "from Moodle"]);
}

#[test]
fn new_weights_run_nobody_again() {
    if !has_python() {
        return;
    }
    let folder = small_assignment();
    let log = folder.path("log");
    folder.write(
        "class/amy.py",
        format!("open({log:?}, 'a').write('.')\nprint('Ann rolled 2 from 1 to 3')"),
    );
    let score = |turns| {
        set_scheme(&folder, turns, 0);
        folder.write("log", "");
        let ran =
            folder.run("grade hw --submissions class --out out --sandbox off --format json", "");
        (rows(&ran, "score").concat(), folder.read("log").is_empty())
    };
    let expected = [("50.0", false), ("70.0", true), ("90.0", true), ("30.0", true)];
    assert_eq!(
        [50, 70, 90, 30].map(score),
        expected.map(|(score, is_kept)| (score.into(), is_kept))
    );
}
