//! Marking the live games of the full assignment.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use crate::figure::Target::AtMost;
use crate::figure::report;
use crate::measure::{ladders, medians, python, run};

/// The 30 students are marked in batches, which take turns with the baseline.
const BATCHES: usize = 5;
const STUDENTS: usize = 6;
/// A game needs fewer presses of Enter than this.
const ENTERS: usize = 5000;

/// Writes a class of right students, whose live game is `live`. Returns the command that marks it.
fn class(name: &str, students: usize, live: &str) -> Command {
    for student in 0..students {
        fs::create_dir_all(format!("{name}/{student}")).unwrap();
        fs::write(format!("{name}/{student}/live.py"), live).unwrap();
        fs::write(format!("{name}/{student}/right.py"), include_str!("../stand-in/right.py"))
            .unwrap();
    }
    // The real Python comes first, so that no script that chooses a version is timed.
    let paths = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let first = python().parent().map(Path::to_owned);
    let mut command = ladders(&format!("grade live-homework --submissions {name}"));
    command.env("PATH", std::env::join_paths(first.into_iter().chain(paths)).unwrap());
    command
}

/// The input of each run that marking made, and whether the run was a live game.
fn kept_inputs(folder: &str) -> Vec<(PathBuf, bool)> {
    let input = |run: std::io::Result<fs::DirEntry>| {
        let run = run.unwrap();
        let (path, is_live) =
            (run.path().join("input.txt"), run.file_name().to_string_lossy().starts_with("live-"));
        if is_live {
            fs::write(&path, fs::read_to_string(&path).unwrap() + &"\n".repeat(ENTERS)).unwrap();
        }
        (path, is_live)
    };
    fs::read_dir(folder).unwrap().map(input).collect()
}

pub(crate) fn measure() -> Vec<bool> {
    const LIVE: &str = include_str!("../stand-in/live.py");
    run(&mut ladders("assignment live-homework --full --seed 1"));
    run(class("one", 1, LIVE).args(["--keep", "live-runs"]));
    let (inputs, python) = (kept_inputs("live-runs/0"), python());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let share_of = |core: usize| {
        let runs = inputs.iter().cycle().take(STUDENTS * inputs.len());
        for (input, is_live) in runs.skip(core).step_by(cores) {
            let mut program = Command::new(&python);
            program.arg("one/0/live.py").args((!is_live).then_some("replay"));
            assert!(program.stdin(File::open(input).unwrap()).output().unwrap().status.success());
        }
    };
    let mut bare_loop = || {
        let share_of = &share_of;
        thread::scope(|scope| (0..cores).for_each(|core| drop(scope.spawn(move || share_of(core)))))
    };
    let mut grading = class("live", STUDENTS, LIVE);
    let menu = "    while input('1. Play\\n2. Quit\\nChoose: ') != '1': pass\n    names =";
    let mut with_menus = class("menus", STUDENTS, &LIVE.replace("    names =", menu));
    let [graded, bare, read] =
        medians(BATCHES, [&mut || run(&mut grading), &mut bare_loop, &mut || run(&mut with_menus)]);
    let detail = format!("a batch: {graded:.1} s against {bare:.1} s, {} runs each", inputs.len());
    vec![
        report("30 Python students on --full / a bare loop", graded / bare, AtMost(1.25), detail),
        report(
            "the same with a menu / those without",
            read / graded,
            AtMost(2.0),
            format!("{read:.1} s"),
        ),
    ]
}
