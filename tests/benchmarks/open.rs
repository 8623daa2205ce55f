//! Programs with their own questions and words.

use std::fs;
use std::process::Command;

use crate::figure::Target::AtMost;
use crate::figure::report;
use crate::measure::{ladders, medians, run};

/// It wants Enter for each roll. The seed makes every run the same game, of about 200 moves.
const PYTHON: &str = r#"
import random
random.seed(4)
squares, seat = [0, 0, 0], 0
while 250 not in squares:
    input(f"Player {seat + 1}, press Enter to roll")
    face = random.randint(1, 6)
    if squares[seat] + face <= 250:
        squares[seat] += face
    print(f"Dice = {face}\nNow on {squares[seat]}")
    seat = (seat + 1) % 3
"#;

pub(crate) fn measure() -> Vec<bool> {
    fs::write("enter.py", PYTHON).unwrap();
    fs::write("enters", "\n".repeat(1000)).unwrap();
    fs::write("bare.yaml", "{rules: basic, players: 3, squares: 250, snakes: {}}").unwrap();
    let [answered, piped] = medians(
        15,
        [
            &mut || run(&mut ladders("grade bare.yaml --interactive --runs 1 -- python3 enter.py")),
            &mut || run(Command::new("sh").args(["-c", "exec python3 enter.py < enters"])),
        ],
    );
    let detail = format!("{piped:.3} s on piped answers");
    let mut met =
        vec![report("an interactive game, s", answered, AtMost(2.0 * piped.value + 0.2), detail)];

    // The program does not know the snakes of the second scenario, so every cause is tried on its games.
    fs::write("right.py", PYTHON.replace("random.seed(4)", "")).unwrap();
    fs::write(
        "snake.yaml",
        "{rules: basic, players: 3, squares: 250, snakes: {247: 244, 248: 245, 249: 246}}",
    )
    .unwrap();
    let grading = |scenario: &str| {
        ladders(&format!("grade {scenario} --interactive --runs 10 -- python3 right.py"))
    };
    let [passing, failing] = medians(
        5,
        [&mut || run(&mut grading("bare.yaml")), &mut || {
            assert_eq!(grading("snake.yaml").output().unwrap().status.code(), Some(1))
        }],
    );
    met.push(report(
        "explaining ten failed games adds, s",
        failing - passing,
        AtMost(1.0),
        format!("to {passing:.2} s"),
    ));

    fs::write("loop.yaml", "{rules: basic, players: 1, squares: 12, snakes: {9: 1}}").unwrap();
    let round = "Dice = 3\nNow on 4\nDice = 4\nNow on 8\nDice = 1\nNow on 1\n";
    for (name, bytes) in [("few", (16 << 20) / 10), ("many", 16 << 20)] {
        let rounds = round.repeat(bytes / round.len() - 2);
        let text = format!("Dice = 1\nNow on 1\n{rounds}Dice = 5\nNow on 6\nDice = 6\nNow on 12\n");
        fs::write(name, text).unwrap();
    }
    let line = |name| format!("referee loop.yaml {name} --any-wording");
    met.extend(crate::linear("any wording, 16 MiB / 1.6 MiB", &line("few"), &line("many")));
    met
}
