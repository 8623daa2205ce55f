//! No command replaces or deletes anything but its own files, and the reports that were named.

use crate::helpers::*;

const GAME: &str = "--seed 1 --players 2 --difficulty easy --snakes 3 --ladders 3";

#[test]
fn a_save_keeps_any_file_but_an_earlier_point_of_its_own_game() {
    let folder = Folder::new();
    folder.write("s.yaml", "my essay");
    let play = |input: &str| {
        folder.run(&format!("play {GAME} --save s.yaml"), format!("\n\n{input}quit\n"))
    };
    has(&play("\n\n").err, &["kept as s.yaml.old"]);
    assert_eq!(folder.read("s.yaml.old"), "my essay");

    let resumed = folder.run("play --resume s.yaml --save s.yaml", "\nsave s.yaml\n\nquit\n");
    assert!(!resumed.err.contains("kept as") && !folder.path("s.yaml.old2").exists());
    let later = folder.read("s.yaml");
    has(&play("").err, &["kept as s.yaml.old2"]);
    assert_eq!((folder.read("s.yaml.old2"), folder.read("s.yaml.old")), (later, "my essay".into()));
}

#[test]
fn bless_replaces_only_a_transcript() {
    let folder = Folder::new();
    let program = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0";
    folder.write("a.yaml", "players: 2\nsnakes: {}\nrolls: [1]").write("a.out", program);
    let ran = folder.run("check --bless a.yaml", "");
    ran.exits(2);
    has(&ran.err, &["a.out", "compiled program"]);
    assert_eq!(std::fs::read(folder.path("a.out")).unwrap(), program);

    folder.write("a.out", "a log");
    has(folder.run("check --bless a.yaml", "").exits(0), &["a.out.old"]);
    folder
        .write("a.yaml", "players: 2\nsnakes: {}\nrolls: [2]")
        .run("check --bless a.yaml", "")
        .exits(0);
    assert_eq!(folder.read("a.out.old"), "a log");
    assert!(!folder.path("a.out.old2").exists());

    let with_a_note = folder.read("a.out") + "[Red] should win here.\n";
    folder.write("a.out", &with_a_note).run("check --bless a.yaml", "").exits(0);
    assert_eq!(folder.read("a.out.old2"), with_a_note);

    for (name, roll) in [("t1.1", 1), ("t1.2", 2)] {
        folder.write(name, format!("players: 2\nsnakes: {{}}\nrolls: [{roll}]"));
        folder.run(&format!("check --bless {name}"), "").exits(0);
    }
    folder.run("check t1.1 t1.2", "").exits(0);

    let golden = folder.read("a.out");
    folder.write("a", folder.read("t1.1")).run("check --bless a", "").refuses(&["a.out", "a.yaml"]);
    assert_eq!(folder.read("a.out"), golden);
}

#[cfg(feature = "grader")]
mod grading {
    use crate::helpers::*;

    fn with_class() -> Folder {
        let folder = with_game();
        folder.write("class/amy_1_1_game.sh", RIGHT).write("class/amy_1_2_a.py", "print(1)");
        folder.write("class/ben_2_3_game.sh", WRONG);
        folder
    }

    #[test]
    fn a_folder_with_somebody_elses_files_is_refused() {
        for theirs in [
            "marks.csv",
            "summary.txt",
            "canvas.csv",
            "sources/amy/report.pdf",
            "feedback/amy.txt",
            "record/a",
        ] {
            let (folder, file) = (with_class(), format!("course/{theirs}"));
            folder.write(&file, "name,mark\namy,7\n");
            mark(&folder, "class --out course").refuses(&["no record that it wrote this"]);
            assert_eq!(folder.read(&file), "name,mark\namy,7\n");
            assert_eq!(folder.path("course").read_dir().unwrap().count(), 1);
        }
        let folder = with_class();
        folder.write("course/syllabus.txt", "");
        mark(&folder, "class --out course").exits(1);
    }

    #[test]
    fn no_output_goes_where_it_would_do_harm() {
        let folder = with_class();
        folder
            .write("sources/amy/game.sh", RIGHT)
            .run("assignment hw --interactive --seed 1", "")
            .exits(0);
        mark(&folder, "sources --out .").refuses(&["the submissions are in its sources/"]);
        mark(&folder, "class --out hw/students/marks").refuses(&["outside students/"]);
        mark(&folder, "class --out out").exits(1);
        let table = folder.read("out/marks.csv");
        for flag in [
            "--csv out/marks.csv",
            "--keep out/runs",
            "--only amy --gradescope out/record/folder.json",
        ] {
            mark(&folder, &format!("class {flag}")).refuses(&["in the marks folder"]);
        }
        for flag in ["--csv hw/assignment.yaml", "--keep hw/students/runs"] {
            mark(&folder, &format!("class {flag}")).refuses(&["in the assignment"]);
        }
        assert_eq!(folder.read("out/marks.csv"), table);
    }

    #[test]
    fn what_the_teacher_puts_in_the_marks_folder_stays() {
        let folder = with_class();
        folder.write("class/amy_1_4_b.py", "print(2)").write("class/amy_1_5_c.py", "print(3)");
        mark(&folder, "class --out out").exits(1);
        folder.write("out/sources/amy/notes.txt", "mine").write("out/summary.txt", "my summary");
        folder.write("out/sources/amy/a.py", "# mine").write("class/amy_1_2_a.py", "print(4)");
        std::fs::remove_file(folder.path("class/amy_1_4_b.py")).unwrap();
        folder.write("class/amy_1_5_c.py", "print(5)");
        has(mark(&folder, "class --out out").exits(1), &["kept as summary.txt.old"]);
        let files = ["notes.txt", "a.py.old", "a.py", "c.py", "../../summary.txt.old"];
        assert_eq!(
            files.map(|name| folder.read(&format!("out/sources/amy/{name}"))),
            ["mine", "# mine", "print(4)", "print(5)", "my summary"]
        );
        assert_eq!(folder.path("out/sources/amy").read_dir().unwrap().count(), 4);
    }

    #[test]
    fn a_zero_waits_for_the_teacher() {
        let folder = with_class();
        let ran = mark(&folder, "class --out out --format json");
        assert_eq!(rows(&ran, "status score mark"), ["marked|2.0|2.0", "marked|0.0|null"]);
        assert!(!folder.read("out/canvas.csv").contains("ben"));
        has(&folder.read("out/marks.csv"), &["ben,2,no,,marked,"]);
        has(&folder.read("out/summary.txt"), &["are not uploaded", "  ben: "]);
        has(&folder.read("out/feedback/ben.txt"), &["It has no mark yet."]);
        type_in(&folder, "ben", "mark", "0");
        mark(&folder, "class --out out").exits(1);
        has(&folder.read("out/canvas.csv"), &["ben,2,,0\n"]);
        assert!(!folder.read("out/summary.txt").contains("are not uploaded"));
    }

    /// A write fails past a few KiB, as on a full disk.
    #[cfg(unix)]
    fn with_little_room(folder: &Folder, line: &str) -> Ran {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec {LADDERS} {line}");
        finish(
            std::process::Command::new("sh").args(["-c", &script]).current_dir(folder.root()),
            "",
        )
    }

    #[cfg(unix)]
    #[test]
    fn a_failed_assignment_leaves_nothing() {
        let folder = Folder::new();
        with_little_room(&folder, "assignment new/hw --interactive --seed 1").refuses(&["hw"]);
        assert!(!folder.path("new").exists());
        folder.run("assignment new/hw --interactive --seed 1", "").exits(0);
    }

    #[cfg(unix)]
    #[test]
    fn a_failure_of_ours_replaces_no_result() {
        let folder = with_class();
        folder.write("class/amy_1_9_data.txt", "x".repeat(20_000));
        mark(&folder, "class --out out").exits(1);
        let table = folder.read("out/marks.csv");
        let line =
            "grade a.yaml --match moves --submissions class --out out --sandbox off -- sh game.sh";
        has(
            with_little_room(&folder, line).exits(1),
            &["Not yet marked (1): amy.", "could not be copied"],
        );
        assert_eq!(folder.read("out/marks.csv"), table);
        assert_eq!(folder.read("out/sources/amy/a.py"), "print(1)");
        assert!(!mark(&folder, "class --out out").out.contains("Not yet marked"));
    }
}
