//! Timing whole processes.

use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use crate::figure::Figure;

pub(crate) const LADDERS: &str = env!("CARGO_BIN_EXE_ladders");

pub(crate) fn ladders(line: &str) -> Command {
    let mut command = Command::new(LADDERS);
    command.args(line.split_whitespace());
    command
}

/// The Python interpreter itself. `python3` may be a slow script that chooses a version.
pub(crate) fn python() -> std::path::PathBuf {
    let said = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8(said.unwrap().stdout).unwrap().trim().into()
}

/// Runs a command that must succeed, and drops its output. Two classes do not get full marks: the one with
/// no programs, and the one with no classes.
pub(crate) fn run(command: &mut Command) {
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    check(command, status.unwrap());
}

fn check(command: &Command, status: ExitStatus) {
    let has = |wanted: &str| command.get_args().any(|word| word == wanted);
    let may_fail = has("--roster") || (has("grade") && has("live-homework"));
    assert_eq!(status.code(), Some(may_fail.into()), "{command:?}");
}

/// The median seconds that each task takes. The tasks take turns, so that a busy spell on the
/// machine falls on them all alike.
pub(crate) fn medians<const N: usize>(
    rounds: usize,
    mut tasks: [&mut dyn FnMut(); N],
) -> [Figure; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (task, times) in tasks.iter_mut().zip(&mut times) {
            let start = Instant::now();
            task();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(Figure::median)
}

/// The most memory that a command holds, in MiB, as GNU `time` measures it.
pub(crate) fn peak_memory(command: &Command) -> f64 {
    let mut time = Command::new("time");
    time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let output = time.stdout(Stdio::null()).output().expect("the benchmarks need GNU time");
    check(command, output.status);
    String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
}
