//! `cargo bench` measures every figure in `docs/measurements.md`, and fails if one misses its target
//! by more than its noise.
//! `cargo bench -- simulate` measures one group.

#![allow(clippy::disallowed_methods, reason = "these work in temporary folders")]

mod baseline;
mod class;
mod figure;
#[cfg(unix)]
mod frames;
mod live;
mod measure;
mod open;
mod simulate;

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

use figure::Target::AtMost;
use figure::{Figure, report};
use measure::{LADDERS, ladders, medians, peak_memory, run};

const SCENARIOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios");

type Group = fn() -> Vec<bool>;

fn main() -> ExitCode {
    let scratch = tempfile::tempdir().unwrap();
    env::set_current_dir(&scratch).unwrap();
    fs::copy(format!("{SCENARIOS}/boards/milton-bradley.yaml"), "milton.yaml").unwrap();
    fs::copy(format!("{SCENARIOS}/examples/items.yaml"), "items.yaml").unwrap();

    let groups: &[(&str, Group)] = &[
        ("replay", replay),
        #[cfg(unix)]
        ("frames", frames::measure),
        ("board", board),
        ("referee", referee),
        ("grade", grade),
        ("java", class::java),
        #[cfg(target_os = "linux")]
        ("sandbox", class::sandboxes),
        ("class", class::large),
        ("full", class::full),
        ("live", live::measure),
        ("again", class::again),
        ("open", open::measure),
        ("assignment", assignment),
        ("roster", class::roster),
        ("analyze", analyze),
        ("simulate", simulate::measure),
    ];
    let wanted = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let chosen =
        groups.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name));
    let met: Vec<bool> = chosen.flat_map(|(_, group)| group()).collect();
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn milliseconds(times: &[Figure]) -> String {
    times
        .iter()
        .map(|seconds| format!("{:.2} ms", *seconds * 1e3))
        .collect::<Vec<_>>()
        .join(" against ")
}

/// Ten times the input may take ten times as much, and a fifth more for noise.
fn linear(what: &str, small: &str, large: &str) -> Vec<bool> {
    let [short, long] =
        medians(15, [&mut || run(&mut ladders(small)), &mut || run(&mut ladders(large))]);
    let [less, more] = [small, large].map(|line| peak_memory(&ladders(line)));
    vec![
        report(&format!("{what}: time"), long / short, AtMost(12.0), milliseconds(&[long, short])),
        report(
            &format!("{what}: memory"),
            more / less,
            AtMost(12.0),
            format!("{more:.1} MiB against {less:.1} MiB"),
        ),
    ]
}

fn replay() -> Vec<bool> {
    fs::write("empty.rs", "fn main() {}").unwrap();
    run(Command::new("rustc").args(["-O", "empty.rs"]));
    let [empty, listed, random] = medians(
        501,
        [
            &mut || run(&mut Command::new("./empty")),
            &mut || run(&mut ladders("replay items.yaml")),
            &mut || run(&mut ladders("--seed 7 --auto")),
        ],
    );
    for rolls in [10_000, 100_000] {
        let list = "1, 2, 3, 4, 5, ".repeat(rolls / 5);
        let wall = "{50: 2, 51: 2, 52: 2, 53: 2, 54: 2, 55: 2}";
        fs::write(format!("{rolls}.yaml"), format!("players: 4\nsnakes: {wall}\nrolls: [{list}]"))
            .unwrap();
    }
    let mut met = vec![
        report(
            "replay / an empty Rust program",
            listed / empty,
            AtMost(3.0),
            milliseconds(&[listed, empty]),
        ),
        report(
            "a whole seeded game / the same",
            random / empty,
            AtMost(3.0),
            milliseconds(&[random, empty]),
        ),
    ];
    met.extend(linear(
        "replay of 100,000 rolls / 10,000",
        "replay 10000.yaml",
        "replay 100000.yaml",
    ));
    met
}

fn board() -> Vec<bool> {
    let mut slowest = (Figure::default(), String::new());
    for difficulty in ["easy", "medium", "hard"] {
        for (snakes, ladder_count) in
            (0..=20).flat_map(|snakes| (0..=20).map(move |ladders| (snakes, ladders)))
        {
            let line = format!(
                "board --seed 1 --difficulty {difficulty} --snakes {snakes} --ladders {ladder_count}"
            );
            let [time] = medians(3, [&mut || run(&mut ladders(&line))]);
            if time > slowest.0 {
                slowest = (time, line);
            }
        }
    }
    vec![report(
        "the slowest random board of all counts, ms",
        slowest.0 * 1e3,
        AtMost(50.0),
        slowest.1,
    )]
}

fn referee() -> Vec<bool> {
    fs::write("last.yaml", "rules: basic\nplayers: [{name: Jane, square: 99}]\nsnakes: {}")
        .unwrap();
    let miss = "[Jane] rolled a [3] and moved from square [99] to [99].\n[Jane] needs exactly [1] to finish.\n";
    for (name, bytes) in [("short", (16 << 20) / 10), ("long", 16 << 20)] {
        fs::write(name, miss.repeat(bytes / miss.len() - 1) + "Jane rolled 1 from 99 to 100")
            .unwrap();
    }
    linear("referee of 16 MiB / 1.6 MiB", "referee last.yaml short", "referee last.yaml long")
}

fn grade() -> Vec<bool> {
    const STUDENTS: usize = 200;
    const TESTS: usize = 50;
    let jobs = thread::available_parallelism().unwrap().get();
    (0..STUDENTS).for_each(|student| fs::create_dir_all(format!("class/{student}")).unwrap());
    fs::create_dir("suite").unwrap();
    (0..TESTS).for_each(|seed| {
        fs::write(format!("suite/{seed}.yaml"), format!("players: 2\nseed: {seed}")).unwrap()
    });

    // The bare loop sends the very input that `grade` does.
    run(ladders("grade suite --keep kept --").args([LADDERS, "replay"]));
    let kept = fs::read_dir("kept").unwrap().map(|run| run.unwrap().path().join("input.txt"));
    let inputs: Vec<Vec<u8>> = kept.map(|input| fs::read(input).unwrap()).collect();
    let mut bare_loop = || {
        let next = AtomicUsize::new(0);
        let work = || {
            for job in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&job| job < STUDENTS * TESTS)
            {
                let mut command = ladders("replay");
                command.current_dir(format!("class/{}", job / TESTS));
                let mut child = command
                    .stdin(Stdio::piped())
                    .stdout(Stdio::piped())
                    .stderr(Stdio::piped())
                    .spawn()
                    .unwrap();
                child.stdin.take().unwrap().write_all(&inputs[job % TESTS]).unwrap();
                assert!(child.wait_with_output().unwrap().status.success());
            }
        };
        thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(work))));
    };
    // The bare loop has no sandbox. What a sandbox costs is measured in `class::sandboxes`.
    let mut grading = ladders("grade suite --submissions class --csv marks.csv --sandbox off --");
    grading.args([LADDERS, "replay"]);
    let memory = peak_memory(&grading);
    let [graded, bare] = medians(3, [&mut || run(&mut grading), &mut bare_loop]);
    vec![
        report(
            "grade of 200 by 50 / a bare loop",
            graded / bare,
            AtMost(1.2),
            milliseconds(&[graded, bare]),
        ),
        report("grade of 200 by 50, MiB", memory, AtMost(100.0), String::new()),
    ]
}

fn assignment() -> Vec<bool> {
    let flags = [
        "",
        "--rules classic",
        "--rules basic --squares 10",
        "--sixes sum --overshoot bounce --enter six --squares 250",
        "--dice-count 2 --die 20 --overshoot bounce --enter six --chains false --squares 30",
    ];
    let time = |flags: &str| {
        let line = format!("assignment homework --seed 1 {flags}");
        medians(1, [&mut || (run(&mut ladders(&line)), fs::remove_dir_all("homework").unwrap()).0])
            [0]
    };
    let slowest = flags
        .map(|flags| (time(flags), flags))
        .into_iter()
        .max_by(|a, b| a.0.value.total_cmp(&b.0.value))
        .unwrap();
    vec![report("the slowest of five assignments, s", slowest.0, AtMost(5.0), slowest.1.into())]
}

fn analyze() -> Vec<bool> {
    let [time] = medians(201, [&mut || run(&mut ladders("analyze milton.yaml --format json"))]);
    let mut slowest = (Figure::default(), String::new());
    for (die, open) in [(2, 0), (2, 180), (6, 0), (6, 120), (6, 200), (20, 120), (20, 170)] {
        fs::write("slow.yaml", slow_board(die, open)).unwrap();
        let two_dice = "again --dice-count 2 --overshoot bounce";
        for sixes in ["normal", "again", "sum", two_dice] {
            let line = format!("analyze slow.yaml --format json --die {die} --sixes {sixes}");
            let [time] = medians(3, [&mut || run(&mut ladders(&line))]);
            if time > slowest.0 {
                slowest = (time, format!("{open} open squares, --die {die} --sixes {sixes}"));
            }
        }
    }
    fs::write("wide.yaml", slow_board_for_400_throws()).unwrap();
    let [wide] = medians(3, [&mut || run(&mut ladders("analyze wide.yaml --format json"))]);
    vec![
        report("analyze, the whole process, ms", time * 1e3, AtMost(5.0), String::new()),
        report("analyze of the slowest board, s", slowest.0, AtMost(2.0), slowest.1),
        report("analyze of a slow board with 400 throws, s", wide, AtMost(2.0), String::new()),
    ]
}

/// Four players on 250 squares. After the `open` ones, all but the highest face meet a snake.
fn slow_board(die: usize, open: usize) -> String {
    let heads = (open + 2..250).filter(|square| !(250 - square).is_multiple_of(die));
    let snakes: String =
        heads.map(|head| format!("  {head}: {}\n", 1 + head % open.max(1))).collect();
    format!("rules: basic\nplayers: 4\nsquares: 250\nsnakes:\n{snakes}")
}

/// Two dice of 20 faces on 250 squares. After 130 open ones, only 20 + 20 misses the snakes.
fn slow_board_for_400_throws() -> String {
    let heads = (131..250).filter(|square| ![170, 210].contains(square));
    let snakes: String = heads.map(|head| format!("  {head}: {}\n", head - 130)).collect();
    let rules = "{preset: basic, die: 20, dice_count: 2, sixes: again}";
    format!("rules: {rules}\nplayers: 4\nsquares: 250\nsnakes:\n{snakes}")
}
