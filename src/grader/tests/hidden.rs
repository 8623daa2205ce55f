//! Two properties of every kind of task: a hidden run tells a student nothing, and the order of the
//! runs does not matter.

use std::collections::HashMap;

use super::recorded::*;
use crate::game::Dice;
use crate::grader::gradebook::all_that_a_student_sees;
use crate::grader::marks::{FindingKind, Marks};
use crate::grader::programs::Run;
use crate::grader::suite::{Suite, Task, TestCase};
use crate::grader::trials::Plan;
use crate::sample::Chance;
use crate::support::threads;

const VISIBLE: &str =
    "{rules: basic, squares: 30, players: [Al, Bo], snakes: {17: 4}, ladders: {3: 22}, seed: 1}";
const ANY_WORDING: Task = Task::Open { any_wording: true, asks_questions: false };

/// Suites of every kind of task. Those of one kind differ only in their hidden tests.
fn suites() -> Vec<[&'static Suite; 2]> {
    let bare = |task| {
        ["{Zed: 9}", "{Yan: 8}"].map(|secret| {
            let (name, square) = secret.trim_matches(['{', '}']).split_once(": ").unwrap();
            let hidden = format!(
                "{{visibility: hidden, rules: basic, squares: 30, players: [{name}], snakes: {{2{square}: 5}}, seed: 2}}"
            );
            scenarios(task, &[VISIBLE, &hidden, &hidden])
        })
    };
    let open = [1, 2].map(|seed| assignment(Task::INTERACTIVE, seed));
    let made = [Task::Scripted, Task::OwnDice, ANY_WORDING, Task::INTERACTIVE].map(bare);
    let made = made.into_iter().chain([open]).map(|pair| Box::leak(Box::new(pair)).each_ref());
    [[&*HOMEWORK, &*OTHER_HOMEWORK]].into_iter().chain(made).collect()
}

/// The runs of one test. One in `rarity` of them may have something wrong.
fn runs(suite: &Suite, index: usize, rarity: usize, chance: &mut Chance) -> Vec<Made> {
    let test: &TestCase = &suite.tests[index];
    let run = |_| {
        let text = match &test.right_game {
            Some(right) => right.transcript.clone(),
            None => transcript(&test.game, Dice::seeded(chance.below(1 << 30) as u64)),
        };
        let run =
            if chance.below(rarity) == 0 { spoilt(&text, chance) } else { Run::printing(text) };
        let question = format!("Press Enter, player {}", chance.pick(&["one", "two", "three"]));
        match suite.task.asks_questions() {
            true => Made::new(index, run).asking(suite, &[&question], Plan::default()),
            false => Made::new(index, run),
        }
    };
    (0..test.games().min(2)).map(run).collect()
}

fn known_mistakes(marks: &Marks) -> String {
    let named = marks.findings.iter().filter_map(|it| match &it.kind {
        FindingKind::KnownMistake { suspect, only_moves, .. } => {
            let all = Vec::from_iter(
                [&suspect.mistake].into_iter().chain(&suspect.alternatives).map(|it| &it.as_if),
            );
            Some(format!("{all:?} {only_moves} {:?}", it.tests))
        }
        _ => None,
    });
    named.collect()
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn what_a_hidden_run_read_or_printed_never_reaches_a_student() {
    threads::map(threads::cores(), &suites(), |pair| {
        let (mut compared, mut compared_failures) = (0, 0);
        for seed in 0..6 {
            let (mut chance, mut seen) = (Chance::new(seed), HashMap::new());
            let with = |suite: &Suite, is_visible| {
                Vec::from_iter(
                    (0..suite.tests.len()).filter(|&it| suite.tests[it].is_visible() == is_visible),
                )
            };
            let visible = with(pair[0], true).into_iter();
            let rarity = if seed % 2 == 0 { 1000 } else { 2 * visible.len() };
            let visible =
                Vec::from_iter(visible.flat_map(|it| runs(pair[0], it, rarity, &mut chance)));
            for round in 0..16 {
                // The same hidden test goes wrong each time, so that results are often the same.
                let (suite, mut all) = (pair[round % 2], visible.clone());
                for (place, test) in with(suite, false).into_iter().enumerate() {
                    all.extend(runs(suite, test, if place == 0 { 1 } else { 1000 }, &mut chance));
                }
                let marks = marks(suite, &all);
                let text = all_that_a_student_sees(&marks, suite);
                if let Some(earlier) =
                    seen.insert((result(&marks), known_mistakes(&marks)), text.clone())
                {
                    assert_eq!(earlier, text, "{:?}, seed {seed}", suite.task);
                    compared += 1;
                    compared_failures += usize::from(
                        marks
                            .results
                            .iter()
                            .any(|it| !it.test.is_visible() && !it.outcome.has_passed()),
                    );
                }
            }
        }
        assert!(compared > 30 && compared_failures > 5, "{compared} {compared_failures}");
    });
}

#[test]
fn the_same_runs_in_any_order_give_the_same_mark() {
    threads::map(threads::cores(), &suites(), |[suite, _]| {
        let mut results = Vec::new();
        for seed in 0..8 {
            let (mut chance, tests) = (Chance::new(seed), suite.tests.len());
            // Each test is run twice, as if the first runs had been disturbed.
            let twice = (0..tests).chain(0..tests);
            let mut all =
                Vec::from_iter(twice.flat_map(|it| runs(suite, it, 2 * tests, &mut chance)));
            results.push(result(&marks(suite, &all)));
            for _ in 0..2 {
                shuffle(&mut all, &mut chance);
                assert_eq!(
                    results.last(),
                    Some(&result(&marks(suite, &all))),
                    "{:?}, seed {seed}",
                    suite.task
                );
            }
        }
        results.dedup();
        assert!(results.len() > 1, "{:?}", suite.task);
    });
}
