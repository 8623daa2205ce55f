//! Marking a class as it is handed in.

use std::fs;
use std::io::Write;
use std::process::Command;

use crate::SCENARIOS;
use crate::figure::Target::AtMost;
use crate::figure::report;
use crate::measure::{LADDERS, ladders, medians, peak_memory, run};

/// A student who is always right. A game takes a Java program far less time than starting does,
/// so this one only looks up the transcript of its input. Like any real one, it joins strings.
const JAVA: &str = r#"
import java.nio.file.*;

public class Main {
    public static void main(String[] arguments) throws Exception {
        int key = 0;
        for (byte each : System.in.readAllBytes()) key = key * 31 + (each & 255);
        System.out.print(Files.readString(Path.of("answers/" + key)));
    }
}
"#;

/// The name of the file that holds the transcript of each test in a suite, and that transcript.
fn answers(suite: &str) -> Vec<(String, Vec<u8>)> {
    run(ladders("grade --feed plain --keep answers").args([suite, "--", LADDERS, "replay"]));
    let answer = |run: std::path::PathBuf| {
        let input = fs::read(run.join("input.txt")).unwrap();
        let key =
            input.iter().fold(0i32, |key, &byte| key.wrapping_mul(31).wrapping_add(byte.into()));
        (format!("answers/{key}"), fs::read(run.join("output.txt")).unwrap())
    };
    fs::read_dir("answers").unwrap().map(|run| answer(run.unwrap().path())).collect()
}

fn write_java_class(class: &str, students: usize, suite: &str) {
    let answers = answers(suite);
    for student in 0..students {
        fs::create_dir_all(format!("{class}/{student}/answers")).unwrap();
        fs::write(format!("{class}/{student}/Main.java"), JAVA).unwrap();
        for (name, transcript) in &answers {
            fs::write(format!("{class}/{student}/{name}"), transcript).unwrap();
        }
    }
}

/// The 30 students are marked in five batches, which take turns with the baseline so that a busy
/// machine slows both alike. The baseline is slow, so it has fewer students and is scaled up.
pub(crate) fn java() -> Vec<bool> {
    const BATCHES: usize = 5;
    const STUDENTS: usize = 6;
    const SAMPLE: usize = 2;
    let scenarios = format!("{SCENARIOS}/assignment");
    run(&mut ladders("assignment java-homework --seed 1"));
    write_java_class("java", STUDENTS, "java-homework");
    write_java_class("by-hand", SAMPLE, &scenarios);
    let mut by_hand = || {
        for student in 0..SAMPLE {
            run(Command::new("javac").arg(format!("by-hand/{student}/Main.java")));
        }
        run(ladders("grade --feed plain --submissions by-hand --sandbox off")
            .args([&scenarios, "--", "java", "Main"]));
    };
    let mut grading = ladders("grade java-homework --submissions java");
    let [graded, sample] = medians(BATCHES, [&mut || run(&mut grading), &mut by_hand]);
    let baseline = sample * (STUDENTS / SAMPLE) as f64;
    let detail =
        format!("a batch: {graded:.1} s against {baseline:.1} s, scaled from {SAMPLE} students");
    vec![report(
        "30 Java students / javac and 108 scenarios",
        graded / baseline,
        AtMost(0.5),
        detail,
    )]
}

/// Canvas downloads of 30 and 300 students. `ladders replay` stands in for each program, so the
/// time and the memory are nearly all the grader's own.
pub(crate) fn large() -> Vec<bool> {
    run(&mut ladders("assignment large-homework --seed 1"));
    let [mut small, mut large] = [30, 300].map(|students| {
        let file = fs::File::create(format!("{students}.zip")).unwrap();
        let mut archive = zip::ZipWriter::new(file);
        for student in 0..students {
            let name = format!("student_{student}_1_Main.java");
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(JAVA.repeat(100).as_bytes()).unwrap();
        }
        archive.finish().unwrap();
        let mut grading = ladders(&format!(
            "grade large-homework --submissions {students}.zip --out marks-{students} --sandbox off --"
        ));
        grading.args([LADDERS, "replay"]);
        grading
    });
    let memory = peak_memory(&large);
    let [short, long] = medians(1, [&mut || run(&mut small), &mut || run(&mut large)]);
    let times = format!("{long:.1} s against {short:.1} s");
    vec![
        report("a download of 300 students / 30: time", long / short, AtMost(12.0), times),
        report("a download of 300 students, MiB", memory, AtMost(200.0), String::new()),
    ]
}

/// The same command again, on 300 students whose C programs look up each transcript.
pub(crate) fn again() -> Vec<bool> {
    const C: &str = r#"#include <stdio.h>
        int main(void) {
            unsigned key = 0; int c; char name[40];
            while ((c = getchar()) != EOF) key = key * 31 + c;
            sprintf(name, "answers/%d", (int) key);
            FILE *answer = fopen(name, "r");
            while ((c = fgetc(answer)) != EOF) putchar(c);
        }"#;
    run(&mut ladders("assignment term-homework --seed 1"));
    let answers = answers("term-homework");
    let hand_in = |student: usize, version: usize| {
        fs::create_dir_all(format!("term/{student}/answers")).unwrap();
        let source = format!("{C} int version_{student}_{version};");
        fs::write(format!("term/{student}/main.c"), source).unwrap();
        answers
            .iter()
            .for_each(|(name, text)| fs::write(format!("term/{student}/{name}"), text).unwrap());
    };
    (0..300).for_each(|student| hand_in(student, 0));
    let grading = || ladders("grade term-homework --submissions term --out term-marks");
    let mut memory = 0.0;
    let [first] = medians(1, [&mut || memory = peak_memory(&grading())]);
    let mut version = 0;
    let [unchanged, changed, alone] = medians(
        5,
        [
            &mut || run(&mut grading()),
            &mut || {
                version += 1;
                hand_in(7, version);
                run(&mut grading());
            },
            &mut || run(&mut ladders("grade term-homework --submissions term --only 7")),
        ],
    );
    let memory = memory.max(peak_memory(&grading()));
    vec![
        report(
            "300 unchanged / the first run",
            unchanged / first,
            AtMost(0.05),
            format!("{unchanged:.2} s against {first:.0} s"),
        ),
        report(
            "one changed / none and that one alone",
            changed / (unchanged + alone),
            AtMost(1.5),
            format!("{changed:.2} s, and {alone:.2} s alone"),
        ),
        report("either run, MiB", memory, AtMost(200.0), String::new()),
    ]
}

/// A class with a roster and no program to run, so that only the marks folder is timed.
pub(crate) fn roster() -> Vec<bool> {
    run(&mut ladders("assignment roster-homework --seed 1"));
    for size in [300, 3000] {
        let mut roster = String::from("Student,ID,Section,Snakes and Ladders (1)\n");
        fs::create_dir(format!("roster-{size}")).unwrap();
        for id in 100_000..100_000 + size {
            let name =
                String::from_iter(id.to_string().bytes().map(|digit| char::from(digit + 49)));
            roster += &format!("{name},{id},A,\n");
            fs::write(format!("roster-{size}/{name}_{id}_9{id}_essay.txt"), "No program.").unwrap();
        }
        fs::write(format!("roster-{size}.csv"), roster).unwrap();
    }
    let grading = |size: usize, flags: &str| {
        let places = format!(
            "--submissions roster-{size} --roster roster-{size}.csv --out roster-marks-{size}"
        );
        ladders(&format!("grade roster-homework {places} {flags}"))
    };
    let mut figures = Vec::new();
    for (what, flags) in
        [("3,000 students on a roster / 300", ""), ("the same with --only", "--only 100007")]
    {
        let [small, large] = medians(
            3,
            [&mut || run(&mut grading(300, flags)), &mut || run(&mut grading(3000, flags))],
        );
        figures.push(report(
            what,
            large / small,
            AtMost(12.0),
            format!("{large:.2} s against {small:.2} s"),
        ));
    }
    // Each new scale gives every row a new revision, which is the most that a run can add.
    for scale in 1..=50 {
        for size in [300, 3000] {
            run(&mut grading(size, &format!("--out-of {scale} --only 100007")));
        }
    }
    let [small, large] =
        medians(3, [&mut || run(&mut grading(300, "")), &mut || run(&mut grading(3000, ""))]);
    let (times, memory) =
        (format!("{large:.2} s against {small:.2} s"), peak_memory(&grading(3000, "")));
    figures.push(report("the same after 50 runs", large / small, AtMost(12.0), times));
    figures.push(report("3,000 students after 50 runs, MiB", memory, AtMost(200.0), String::new()));
    figures
}

/// One right Java student, who opens a new Scanner for each question and each roll.
pub(crate) fn full() -> Vec<bool> {
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand-in/java");
    let [mut usual, mut full] = [("usual", ""), ("full", "--full")].map(|(name, flag)| {
        run(&mut ladders(&format!("assignment {name}-homework --seed 1 {flag}")));
        fs::create_dir_all(format!("{name}/amy")).unwrap();
        for file in fs::read_dir(sources).unwrap().map(Result::unwrap) {
            let text = fs::read_to_string(file.path()).unwrap();
            let always_replays =
                text.replace(r#"args.length > 0 && args[0].equals("replay")"#, "true");
            let path = format!("{name}/amy/{}", file.file_name().display());
            fs::write(path, if flag.is_empty() { always_replays } else { text }).unwrap();
        }
        ladders(&format!("grade {name}-homework --submissions {name} --jobs 1"))
    });
    let [short, long] = medians(3, [&mut || run(&mut usual), &mut || run(&mut full)]);
    let times = format!("{long:.1} s against {short:.1} s");
    vec![report("a Java student on --full / the default", long / short, AtMost(3.0), times)]
}

/// A Python student's 50 tests in each sandbox, divided by a bare loop that starts the same program.
#[cfg(target_os = "linux")]
pub(crate) fn sandboxes() -> Vec<bool> {
    run(&mut ladders("assignment python-homework --seed 1"));
    fs::create_dir_all("python/amy").unwrap();
    fs::write("python/amy/game.py", include_str!("../stand-in/right.py")).unwrap();
    let keeping = "grade python-homework --submissions python --keep python-runs";
    run(&mut ladders(keeping));
    let inputs = fs::read_dir("python-runs/amy").unwrap();
    let inputs = Vec::from_iter(inputs.map(|run| run.unwrap().path().join("input.txt")));

    // The PATH has only these, so no script that chooses a version of Python is timed.
    let path_of = |code: &str| {
        let said = Command::new("python3").args(["-c", code]).output().unwrap().stdout;
        std::path::PathBuf::from(String::from_utf8(said).unwrap().trim())
    };
    let python = crate::measure::python();
    let bubblewrap = path_of("import shutil; print(shutil.which('bwrap'))");
    let grading = |name: &str, tools: &[(&str, &std::path::Path)]| {
        fs::create_dir(name).unwrap();
        for (tool, path) in tools {
            std::os::unix::fs::symlink(path, format!("{name}/{tool}")).unwrap();
        }
        let mut command = ladders("grade python-homework --submissions python --jobs 1");
        command.env("PATH", std::path::absolute(name).unwrap());
        command
    };
    let mut landlock = grading("landlock", &[("python3", &python)]);
    let mut bubblewrap = grading("bubblewrap", &[("python3", &python), ("bwrap", &bubblewrap)]);
    let mut bare = || {
        for input in &inputs {
            let mut program = Command::new(&python);
            let program = program.arg("python/amy/game.py").stdin(fs::File::open(input).unwrap());
            assert!(program.output().unwrap().status.success());
        }
    };
    let [bare, landlock, bubblewrap] =
        medians(11, [&mut bare, &mut || run(&mut landlock), &mut || run(&mut bubblewrap)]);
    let figure = |name: &str, time: crate::figure::Figure, most: f64| {
        let what = format!("a Python student under {name} / a bare loop");
        report(&what, time / bare, AtMost(most), format!("{time:.2} s against {bare:.2} s"))
    };
    vec![figure("Landlock", landlock, 1.2), figure("bubblewrap", bubblewrap, 1.4)]
}
