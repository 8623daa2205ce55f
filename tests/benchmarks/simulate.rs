//! The speed of `simulate`: against the baseline, and on two threads against two processes.

use std::fs;
use std::hint::black_box;
use std::process::{Child, Stdio};
use std::time::Instant;

use crate::baseline;
use crate::figure::Target::AtLeast;
use crate::figure::{Figure, report};
use crate::measure::ladders;

const ROUNDS: usize = 61;
const ONE_PIECE: &str = "milton.yaml";
const FOUR_PLAYERS: &str = "four.yaml --rules assignment --players 4";
/// Two dice that must finish exactly can be trapped, so they bounce.
const OPTIONS: [&str; 3] = ["--chains false", "--dice-count 2 --overshoot bounce", "--enter six"];

/// Some games to play. It gives the number of moves made.
type Task = Box<dyn Fn() -> f64>;

/// Measures each figure, and gives whether it meets its target.
pub(crate) fn measure() -> Vec<bool> {
    let items = "biscuits: [7, 52]\nsticks: [18, 68]\n";
    fs::write("four.yaml", fs::read_to_string("milton.yaml").unwrap() + items).unwrap();

    let mut tasks: Vec<Task> = vec![Box::new(|| {
        baseline::play(black_box(500_000), black_box(0x9e37_79b9_7f4a_7c15)) as f64
    })];
    let mut add = |task: Task| {
        tasks.push(task);
        tasks.len() - 1
    };
    // Each comparison has a name, two tasks by index, and the least ratio of their speeds.
    let mut comparisons = Vec::new();
    let games =
        [("one piece", ONE_PIECE, 8_000_000, 6.0), ("four players", FOUR_PLAYERS, 300_000, 2.0)];
    for (name, game, games, least) in games {
        let one_thread = add(simulate(game, games, 1, 1));
        comparisons.push((format!("{name} / the baseline"), one_thread, 0, least));
        let threads = add(simulate(game, 2 * games, 1, 2));
        let processes = add(simulate(game, games, 2, 1));
        comparisons.push((format!("{name}, two threads / processes"), threads, processes, 0.9));
        for option in OPTIONS {
            let task = add(simulate(&format!("{game} {option}"), games / 4, 1, 1));
            comparisons.push((format!("{name}, {option}"), task, 0, 1.0));
        }
    }

    let speeds = speeds_by_round(&tasks);
    let compare = |(what, ours, theirs, least): (String, usize, usize, f64)| {
        // A busy spell on a shared machine slows a whole round, so each round gives a ratio of its own.
        let (ours, theirs) = (&speeds[ours], &speeds[theirs]);
        let ratios = ours.iter().zip(theirs).map(|(ours, theirs)| ours / theirs).collect();
        let detail = format!("{:.0} million moves a second", Figure::median(ours.clone()));
        report(&format!("simulate {what}"), Figure::median(ratios), AtLeast(least), detail)
    };
    comparisons.into_iter().map(compare).collect()
}

/// Runs some processes at once. Each plays `games` games on `threads` threads.
fn simulate(game: &str, games: u64, processes: u64, threads: u64) -> Task {
    let line = format!("simulate {game} --format json --games {games} --threads {threads}");
    Box::new(move || {
        let start = |seed| ladders(&format!("{line} --seed {seed}")).stdout(Stdio::piped()).spawn();
        let running: Vec<Child> = (0..processes).map(|seed| start(seed).unwrap()).collect();
        let moves = running.into_iter().map(|child| {
            let output = child.wait_with_output().unwrap();
            let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            games as f64 * result["mean_moves"].as_f64().unwrap()
        });
        moves.sum()
    })
}

/// Each task's millions of moves a second in each round. The tasks take turns.
fn speeds_by_round(tasks: &[Task]) -> Vec<Vec<f64>> {
    let mut speeds = vec![Vec::new(); tasks.len()];
    for _ in 0..ROUNDS {
        for (task, speeds) in tasks.iter().zip(&mut speeds) {
            let start = Instant::now();
            let moves = task();
            speeds.push(moves / start.elapsed().as_secs_f64() / 1e6);
        }
    }
    speeds
}
