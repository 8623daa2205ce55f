//! A low mark must be the student's own doing.

use crate::helpers::*;

const GRADE: &str = "grade a.yaml --match moves --submissions class --out out --format json";

/// Marks these files, in which `MOVE` stands for the right line, on a game of one move.
fn class(files: &[(&str, &str)]) -> (Folder, Vec<String>) {
    let folder = with_game();
    for (name, text) in files {
        folder.write(&format!("class/{name}"), text.replace("MOVE", MOVE));
    }
    let marks = rows(&folder.run(GRADE, ""), "name score status note");
    (folder, marks)
}

/// Marks one program on the default assignment, and gives its row and its feedback.
fn homework(program: &str) -> (String, String) {
    let folder = Folder::new();
    folder.write("class/amy.py", program);
    let ran =
        folder.run(&format!("grade {} --submissions class --out out --format json", *HOMEWORK), "");
    (rows(&ran, "score status mistakes").remove(0), folder.read("out/feedback/amy.txt"))
}

#[test]
fn a_zipped_folder_is_a_class_unless_its_files_make_one_program() {
    let folder = with_game();
    let names = |files: &[(&str, &str)]| {
        folder.write("class.zip", zip(files));
        rows(&folder.run("grade a.yaml --submissions class.zip --format json -- true", ""), "name")
    };
    assert_eq!(names(&[("hw/amy.py", "print(1)"), ("hw/bo.py", "print(2)")]), ["amy", "bo"]);
    assert_eq!(names(&[("hw/play.py", "import board\nprint(1)"), ("hw/board.py", "")]), ["hw"]);
}

#[test]
fn programs_and_folders_are_chosen_by_trying() {
    if !has_python() {
        return;
    }
    let (_, marks) = class(&[
        ("amy/main.py", "print('snake dice: Zoë rolled 1 from 99 to 98', input())"),
        ("amy/old/backup.py", "print('MOVE')"),
        ("ben/src/game.py", "print(open('line.txt').read())"),
        ("ben/src/line.txt", "MOVE"),
        ("cy/my.game-1.0/pkg/MAIN.PY", "from .line import LINE\nprint(LINE)"),
        ("cy/my.game-1.0/pkg/line.PY", "LINE = 'MOVE'"),
        (
            "dee.py",
            "import os\nassert os.read(0, 9999) + os.read(0, 9999) == b'rules:\\n  preset: assignment\\n'\nprint('MOVE')",
        ),
        ("eve/main.py", "print('snake', input()"),
        ("eve/test_game.py", "print()"),
        ("fay.py", "import multiprocessing\nmultiprocessing.Lock()\nprint('MOVE')"),
    ]);
    assert_eq!(marks[0], native("amy|2.0|marked|Ran old/backup.py, and not main.py."));
    assert_eq!(marks[1], "ben|2.0|marked|It had to be run in the folder ./src.");
    assert_eq!((&marks[2][..], &marks[5][..]), ("cy|2.0|marked|", "fay|2.0|marked|"));
    has(&marks[3], &["dee|2.0|marked|", "a line at a time"]);
    has(&marks[4], &["eve|0.0|not built|In main.py: It does not compile"]);
}

#[test]
fn java_with_two_mains_or_a_scanner_for_each_line_is_marked() {
    if !has_java() {
        return;
    }
    let class_with = |name: &str, body: &str| {
        format!("class {name} {{ public static void main(String[] a) {{ {body} }} }}")
    };
    let prints = "System.out.println(\"MOVE\");";
    let reads = "for (int i = 0; i < 9; i++) new java.util.Scanner(System.in).nextLine();";
    let (_, marks) = class(&[
        (
            "amy.java",
            &[("A", ""), ("B", prints), ("C", "")]
                .map(|(name, body)| class_with(name, body))
                .concat(),
        ),
        ("ben.java", &class_with("Main", &format!("{reads} {prints}"))),
        ("cy.java", &format!("void main() {{ {prints} }}")),
    ]);
    has(&marks[0], &["amy|2.0|marked|Ran amy.java (class B)"]);
    has(&marks[1], &["ben|2.0|marked|", "a line at a time"]);
    assert!(marks[2] == "cy|2.0|marked|" || marks[2].contains("not built|It does not compile"));
}

#[test]
fn old_fashioned_c_builds_and_a_missing_header_is_named() {
    if !has_c_and_cpp() {
        return;
    }
    let (_, marks) = class(&[
        (
            "amy.c",
            "#include <conio.h>\n#define N 1\nmain() { char *p = malloc(N); puts(\"MOVE\"); getch(); }",
        ),
        ("ben.cpp", "#include <bits/stdc++.h>\nmain() { std::cout << \"MOVE\"; }"),
        ("cy.c", "#include <no_such_library.h>\nint main() {}"),
        ("dee.c", "#include \"forgotten.h\"\nint main() {}"),
    ]);
    assert_eq!(marks[..2], ["amy|2.0|marked|", "ben|2.0|marked|"]);
    has(&marks[2], &["not built", "no_such_library.h"]);
    has(&marks[3], &["not built"]);
}

#[test]
#[cfg(unix)]
fn a_broken_compiler_is_blamed_on_nobody() {
    if !has_python() {
        return;
    }
    let folder = with_game();
    folder.write("class/amy.java", "class Main { public static void main(String[] a) {} }");
    folder.write("class/ben.py", format!("print('{MOVE}')"));
    for tool in ["bin/javac", "bin/java"] {
        folder.write(tool, "#!/bin/sh\necho Unable to locate a Java Runtime. >&2; exit 1");
        std::fs::set_permissions(
            folder.path(tool),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    let ran = finish(folder.command(&format!("{GRADE} --sandbox off")).env("PATH", path), "");
    let marks = rows(&ran, "score status note");
    has(
        &marks[0],
        &["needs a look|Even a right Java program fails here. Install", "Unable to locate"],
    );
    assert_eq!(marks[1], "2.0|marked|");
    has(&folder.read("out/summary.txt"), &["amy: Even a right Java", "ran with no sandbox"]);
}

#[test]
fn what_may_not_be_the_students_fault_needs_a_look() {
    if !has_python() {
        return;
    }
    let (folder, marks) = class(&[
        ("amy/game.py", "print()"),
        ("amy/hw.TAR.GZ", ""),
        ("ben/game.py", "print('MOVE')"),
        ("ben/notes.ipynb", ""),
        ("cy.py", "import sys\nsys.stdin.read()\nprint('MOVE')\ninput('Press Enter')"),
        ("dee.py", "import no_such_library"),
        ("eve.rar", ""),
    ]);
    has(&marks[0], &["needs a look", "hw.TAR.GZ"]);
    assert_eq!(marks[1], "ben|2.0|marked|");
    has(&marks[2], &["needs a look", "printed the right game"]);
    has(&marks[4], &["eve|0.0|needs a look", "eve.rar"]);
    has(&folder.read("out/summary.txt"), &["dee: It needs the library `no_such_library`"]);
}

#[test]
fn a_python_file_is_read_whatever_its_first_comment_says() {
    if !has_python() {
        return;
    }
    let folder = with_game();
    for (index, comment) in
        ["Coding 3, coding by José", "coding: latin-1", "-*- coding: utf-8 -*-"].iter().enumerate()
    {
        let text = format!("# {comment}\nprint('{MOVE}')");
        folder.write(&format!("class/a{index}.py"), Vec::from_iter(text.chars().map(|c| c as u8)));
        folder.write(&format!("class/b{index}.py"), utf16(&text));
    }
    assert_eq!(rows(&folder.run(GRADE, ""), "score"), ["2.0"; 6]);
}

#[test]
fn each_test_starts_from_the_files_as_built() {
    if !has_python() {
        return;
    }
    let folder = with_game();
    for copy in 0..8 {
        folder.write(&format!("suite/{copy}.yaml"), folder.read("a.yaml"));
    }
    let program = "import os\nassert open('data').read() == 'new'\nopen('data', 'w').write('old')\nopen(os.environ['HOME'] + '/x', 'x')";
    folder
        .write("class/amy/game.py", format!("{program}\nprint('{MOVE}')"))
        .write("class/amy/data", "new");
    for flags in ["--jobs 1", "--jobs 4", "--jobs 4 --only amy --sandbox off"] {
        folder.run(&format!("grade suite --match moves --submissions class {flags}"), "").exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_runaway_is_stopped_and_told_so() {
    if !has_python() {
        return;
    }
    let (folder, _) = class(&[
        ("amy.py", "import time\nheld = [b'x' * (1 << 26) for _ in range(40)]\ntime.sleep(600)"),
        ("ben.py", "import os\nos.system('for i in $(seq 280); do sleep 600 & done; wait')"),
    ]);
    has(&folder.read("out/feedback/amy.txt"), &["more than 2 GiB of memory"]);
    has(&folder.read("out/feedback/ben.txt"), &["more than 256 processes"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_loop_is_its_own_fault_on_a_busy_machine() {
    let folder = with_game();
    // It keeps the machine busy itself.
    folder.write("game.sh", "(while :; do :; done) &\nwhile :; do :; done");
    let ran = folder.run("grade a.yaml --timeout 0.3 --format json -- sh game.sh", "");
    has(&rows(&ran, "status tests")[0], &["marked", "timed out"]);
}

#[test]
fn each_mistake_shows_its_own_line_and_costs_once() {
    if !has_python() {
        return;
    }
    let no_sixes = RIGHT_PY.replace("roll == 6", "roll == 7");
    let (_, feedback) = homework(&no_sixes.replace("square <= 90", "square < 90"));
    has(&feedback, &["could not reach the last square", "They hide this one."]);
    assert_eq!(feedback.matches("gets another turn").count(), 1, "{feedback}");

    let wrong = no_sixes.replace("piece[1] -= 1", "pass");
    let (_, feedback) = homework(&wrong.replace("] is next.", "] is next"));
    has(&feedback, &["wording                  8 of 10", "] gets another turn.\n       actual: "]);
    has(
        &feedback,
        &["biscuits [1], big sticks [0].\n- ", "is next.\n       actual:   Game paused."],
    );
    assert!(!feedback.contains("--") && !feedback.contains("homework-"), "{feedback}");
}

#[test]
fn ignoring_where_players_begin_costs_only_the_topics_about_that() {
    if !has_python() {
        return;
    }
    let (marks, feedback) = homework(
        &RIGHT_PY.replace("[numbers() for _ in names]", "[numbers() and [1, 0, 0] for _ in names]"),
    );
    let score: f64 = marks.split('|').next().unwrap().parse().unwrap();
    assert!((70.0..92.0).contains(&score), "{feedback}");
    has(&marks, &["as if every player began on the start square", "began with no items"]);
}

#[test]
fn a_crash_shows_the_error_with_the_students_own_line() {
    if has_python() {
        let (folder, _) =
            class(&[("amy.py", "import json\ndef read():\n    json.loads('')\nread()")]);
        let feedback = folder.read("out/feedback/amy.txt");
        has(&feedback, &["File \"amy.py\", line 3, in read", "JSONDecodeError: Expecting value"]);
        assert!(!feedback.contains("\"/"), "{feedback}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow: .ci/run runs it"]
fn the_handouts_commands_work_on_a_starter_that_was_edited_in_place() {
    if has_python() && has_java() {
        let folder = with_homework("hw", "");
        for file in std::fs::read_dir(repo("tests/stand-in/java")).unwrap().map(Result::unwrap) {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let path = format!("hw/students/starter/java/{}", file.file_name().display());
            folder.write(&path, text.replace("args.length > 0 &&", "args.length == 0 ||"));
        }
        folder.write("hw/students/starter/python/game.py", RIGHT_PY);
        let handout = folder.read("hw/students/HANDOUT.md");
        let commands =
            handout.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
        let script = format!("set -e; cd hw/students\n{}", commands.collect::<String>());
        shell(&folder, &script).exits(0);
    }
}

#[test]
fn a_game_is_not_hidden_by_its_unit_test_or_by_many_drafts() {
    if !has_python() {
        return;
    }
    let drafts = Vec::from_iter((1..=8).map(|it| format!("ben/v{it}.py")));
    let draft =
        "print('snake dice: Zoë rolled 1 from 99 to 98', 'and more ' * 9, input(), input())";
    let mut files = Vec::from_iter(drafts.iter().map(|name| (name.as_str(), draft)));
    files.extend([
        ("ben/z.py", "print('MOVE') # snake input("),
        ("amy/game.py", "def main():\n    print('MOVE')\nmain()"),
        ("amy/test_game.py", "import game\nprint(1 / 0)"),
        ("cy/game.py", "import sys\nif sys.argv:\n    print('MOVE')"),
        ("cy/test_game.py", "import game\nprint(1 / 0)"),
    ]);
    let (_, marks) = class(&files);
    assert_eq!(marks[0], "amy|2.0|marked|Ran game.py, and not test_game.py.");
    has(&marks[1], &["ben|0.0|needs a look|", "Not tried: z.py."]);
    assert_eq!(marks[2], "cy|2.0|marked|Ran game.py, and not test_game.py.");
}

#[test]
fn untried_programs_need_a_look_even_if_the_marked_one_passes_every_test() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("class/amy/main.py", RIGHT_PY.replace("gets another", "gets one more"));
    for draft in 1..=8 {
        folder.write(&format!("class/amy/v{draft}.py"), "print('snake') # input(");
    }
    let ran = folder.run(&format!("grade {} --submissions class --format json", *HOMEWORK), "");
    has(&rows(&ran, "score status note")[0], &["98.0|needs a look|", "Not tried: v8.py."]);
}
