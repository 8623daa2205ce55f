//! Running one program on the tests. This decides what is run, and only ever adds to the list of runs.

mod answering;
mod games;
mod start;

use super::bench::Bench;
use super::own_dice::blame;
use super::test_run::{Plan, TestRun};
use crate::grader::programs::Stage;
use crate::grader::suite::TestCase;
use crate::support::threads;
use games::Games;
use start::Starter;

/// The number of tests, taken from different parts of the suite, that are run first.
const SPREAD: usize = 5;

/// Runs the program on every test, as often as is needed.
pub(super) fn every_test(bench: &Bench, stage: &Stage) -> Vec<TestRun> {
    let (starter, order) = (Starter::new(bench, stage), spread_out(&bench.suite.tests));
    if bench.suite.task.has_own_dice() {
        return Games::new(&starter).play_all(&order);
    }
    let runs = threads::map(bench.threads, &order, |&test| starter.start(test, &Plan::default()));
    runs.into_iter().flatten().collect()
}

/// Runs the program once on each of a few tests, and stops when a run passes or hangs.
pub(super) fn sample(bench: &Bench, stage: &Stage) -> Vec<TestRun> {
    let starter = Starter::new(bench, stage);
    let (mut games, mut runs) = (Games::new(&starter), Vec::new());
    for test in spread_out(&bench.suite.tests).into_iter().take(SPREAD) {
        let (has_passed, all) = if bench.suite.task.has_own_dice() {
            games.play_round(&[test]);
            (blame::read(bench.suite, &games.runs).iter().any(|it| it.has_passed()), &games.runs)
        } else {
            runs.extend(starter.start(test, &Plan::default()));
            (runs.last().is_some_and(|it| starter.judge(it).outcome.has_passed()), &runs)
        };
        if has_passed || all.iter().any(|it| it.record.run.was_stopped()) {
            break;
        }
    }
    runs.into_iter().chain(games.runs).collect()
}

/// The indexes of the tests: the visible ones first, beginning with one from each part of the suite.
/// A program that hangs on its first five tests is not run again, so those five tests must not all
/// come from one hard topic.
fn spread_out(tests: &[TestCase]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..tests.len());
    let visible = tests.iter().filter(|it| it.is_visible()).count();
    let step = if visible == 0 { tests.len() } else { visible }.div_ceil(SPREAD);
    order.sort_by_key(|&test| (!tests[test].is_visible(), test % step));
    order
}
