//! Finding, building and running programs in each language, as students hand them in.
//!
//! Every right program prints a name with an accent, and the locale is POSIX.

use crate::helpers::*;

const GRADE: &str = "grade a.yaml --match moves --submissions class --format json";

/// A class of these files, in which `MOVE` stands for the right line.
fn class(files: &[(&str, &str)]) -> Folder {
    let folder = with_game();
    for (name, text) in files {
        folder.write(&format!("class/{name}"), text.replace("MOVE", MOVE));
    }
    folder
}

/// Checks that all pass but the last, which does not compile. Gives each one's note.
#[track_caller]
fn notes(folder: &Folder, compiler_says: &str) -> Vec<String> {
    let ran = folder.run(GRADE, "");
    let mut marks = rows(&ran, "score status name note tests");
    has(&marks.pop().unwrap(), &["0.0|not built", "does not compile", compiler_says]);
    assert!(!marks.is_empty());
    marks.iter().for_each(|marks| has(marks, &["2.0|marked"]));
    rows(&ran, "note")
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.replace("MOVE", MOVE).chars().map(|c| u8::try_from(c).unwrap()).collect()
}

#[test]
fn java_is_found_in_packages_and_among_other_projects() {
    if !has_java() {
        return;
    }
    let main = |class: &str, body: &str| {
        format!("public class {class} {{ public static void main(String[] a) {{ {body} }} }}")
    };
    let prints = main("Main", "System.out.println(\"MOVE\");");
    let app = main("App", "System.out.println(Snake.LINE);");
    let folder = class(&[
        ("amy/my é/src/main/java/hw/App.java", &format!("package hw; import hw.model.*; {app}")),
        (
            "amy/my é/src/main/java/hw/model/Snake.java",
            "package hw.model; public class Snake { public static String LINE = \"MOVE\"; }",
        ),
        (
            "amy/my é/src/test/java/hw/AppTest.java",
            "package hw; import org.junit.Test; class AppTest {}",
        ),
        ("amy/my é/target/classes/hw/App.class", "stale"),
        ("amy/.idea/Main.java", "not Java"),
        ("amy/parking/Main.java", &main("Main", "broken")),
        ("ben/Main-1.java", &prints),
        ("ben/old/Main.java", &main("Main", "")),
        ("zed.java", &main("Main", "int dice = missing;")),
    ]);
    folder.write("class/cy/Main.java", windows_1252(&prints));
    let notes = notes(&folder, "cannot find symbol");
    has(&notes[0], &[&native("App.java, and not parking/Main.java.")]);
    assert_eq!(notes[1..3], [&native("Ran Main-1.java, and not old/Main.java."), ""]);
}

#[test]
fn python_is_found_in_packages_and_zips() {
    if !has_python() {
        return;
    }
    let folder = class(&[
        ("amy/play.py", "from rules.board import LINE\nprint(LINE)"),
        ("amy/rules/board.py", "LINE = 'MOVE'"),
        ("amy/test_play.py", "import unittest\nif __name__ == '__main__': unittest.main()"),
        ("amy/env/lib/site-packages/pip/__main__.py", "print('snake', input())"),
        ("ben/game/__main__.py", "from .board import LINE\nprint(LINE)"),
        ("ben/game/board.py", "LINE = 'MOVE'"),
        // Buffered output would be lost here.
        ("cy.py", "import os\nprint('MOVE')\nopen('made', 'w')\nos._exit(0)"),
        ("zed/game.py", "print('a'"),
    ]);
    let inner =
        zip(&[("hw 3/gäme.py", windows_1252("print('MOVE')")), ("__MACOSX/._main.py", vec![0])]);
    folder.write("class/dee.zip", zip(&[("final.zip", inner)]));
    notes(&folder, "SyntaxError");
    assert_eq!(std::fs::read_dir(folder.path("class/zed")).unwrap().count(), 1);
    assert!(!folder.path("class/made").exists());
}

#[test]
fn c_and_cpp_are_built_without_their_makefiles() {
    if !has_c_and_cpp() {
        return;
    }
    let say = "#include <stdio.h>\nvoid say() { puts(\"MOVE\"); }";
    let folder = class(&[
        ("amy/src/main.cpp", "#include \"board.h\"\nint main() { say(); }"),
        ("amy/include/Board.h", "void say();"),
        ("amy/src/Board.cpp", say),
        ("amy/Makefile", "all:\n\tfalse"),
        ("ben/game.cpp", "#include \"say.cpp\"\nint main() { say(); }"),
        ("ben/say.cpp", say),
        ("cy/main.c", "void say();\nint main() { int class = 0; say(); return class; }"),
        ("cy/say.c", say),
        (
            "mac.cpp",
            "#include <iostream>\nint main() { std::unique_ptr<int> die; std::cout << \"MOVE\"; }",
        ),
        ("mac2.cpp", "#include \"stdc++.h\"\nint main() { std::cout << \"MOVE\"; }"),
        ("zed.cpp", "int main() { return missing; }"),
    ]);
    notes(&folder, if cfg!(target_os = "macos") { "undeclared" } else { "was not declared" });
}

#[test]
fn javascript_starts_in_the_file_that_loads_the_others() {
    if !can_test("JavaScript", "node --version") {
        return;
    }
    let folder = class(&[
        ("amy/play.js", "console.log(require('./board').line)"),
        ("amy/board.js", "exports.line = 'MOVE'"),
        ("amy/node_modules/dice/main.js", "console.log('dice')"),
        ("zed.js", "let = = 1"),
    ]);
    notes(&folder, "SyntaxError");
}

#[test]
fn rust_is_built_without_its_build_script() {
    if !can_test("Rust", "rustc --version") {
        return;
    }
    let folder = class(&[
        ("amy/src/main.rs", "mod board; fn main() { println!(\"{}\", board::LINE) }"),
        ("amy/src/board.rs", "pub const LINE: &str = \"MOVE\";"),
        ("amy/build.rs", "fn main() { panic!() }"),
        ("zed.rs", "fn main() { missing() }"),
    ]);
    notes(&folder, "cannot find function");
}

#[test]
fn a_missing_compiler_gives_nobody_a_zero() {
    let folder = class(&[
        ("amy_1_2_Main.java", "class Main { public static void main(String[] a) {} }"),
        ("ben_3_4_main.go", "package main"),
    ]);
    let mut command = folder.command("grade a.yaml --submissions class --out out");
    let path = std::env::var_os("PATH").unwrap();
    let has_tools = |bin: &std::path::PathBuf| {
        ["javac", "javac.exe", "bwrap"].iter().any(|it| bin.join(it).exists())
    };
    let path = std::env::join_paths(std::env::split_paths(&path).filter(|bin| !has_tools(bin)));
    let ran = finish(command.env("PATH", path.unwrap()), "");
    has(ran.exits(1), &["Needs a look (2)", "Install a JDK"]);
    assert_eq!(folder.read("out/canvas.csv"), "Student,ID,Section,Snakes and Ladders\n");
    has(&folder.read("out/marks.csv"), &["amy,1,no,,needs a look"]);
    has(&folder.read("out/feedback/amy.txt"), &["no mark yet"]);
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn the_starters_compile_and_read_every_visible_test_in_both_feeds() {
    let starters = [("java", has_java()), ("python", has_python()), ("cpp", has_c_and_cpp())];
    for feed in ["plain", "yaml"] {
        let folder = Folder::new();
        match feed {
            "plain" => drop(folder.copy(&HOMEWORK, "hw")),
            _ => drop(folder.run("assignment hw --seed 1 --feed yaml", "").exits(0)),
        }
        for (language, _) in starters.iter().filter(|(_, is_here)| *is_here) {
            let line = format!(
                "grade hw/students --submissions hw/students/starter --only {language} --keep kept"
            );
            folder.run(&line, "").exits(1);
            let runs = std::fs::read_dir(folder.path(&format!("kept/{language}"))).unwrap();
            let endings = Vec::from_iter(runs.map(|run| {
                std::fs::read_to_string(run.unwrap().path().join("status.txt")).unwrap()
            }));
            assert!(endings.len() > 10, "{language} {feed}");
            endings.iter().for_each(|ending| {
                assert_eq!(ending, "exited with status 0\n", "{language} {feed}")
            });
        }
    }
}
