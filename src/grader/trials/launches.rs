//! Choosing which of a student's programs to mark, and how to launch it, by trying each.

use super::bench::Bench;
use super::result::TestResult;
use super::schedule::Schedule;
use crate::grader::programs::Workaround;
use crate::grader::suite::{Task, TestCase};

/// A program that was run on the whole suite.
pub(super) struct SuiteRun {
    /// The index of the program. `launch` is the index of the way it was started.
    pub(super) program: usize,
    pub(super) launch: usize,
    pub(super) results: Vec<TestResult>,
    merit: Merit,
}

/// How well a launch did in the tests. Two values are compared field by field, so an earlier field
/// matters more than a later field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    visible_passed: usize,
    passed: usize,
    exactly_right: usize,
    has_moves: bool,
    /// Whether some run ended by itself. A program that always hangs would hang in any launch.
    ever_ends: bool,
    never_crashes: bool,
}

/// Tries the programs and their launches, and returns the run of the suite that did best. The
/// program most likely to be the game is tried first, with no workaround. If its output is exactly
/// right in every test, nothing else is tried.
pub(super) fn choose(bench: &Bench) -> Option<SuiteRun> {
    let tests = &bench.suite.tests;
    let (mut best, mut last_run): (Option<SuiteRun>, _) = (None, None);
    for (program, built) in bench.built.programs.iter().enumerate() {
        let mut programs_best: Option<Merit> = None;
        for (launch, workaround) in
            built.launches.iter().map(|it| it.workaround.as_ref()).enumerate()
        {
            let is_perfect =
                best.as_ref().is_some_and(|best| best.merit.exactly_right == tests.len());
            if is_perfect
                || programs_best
                    .is_some_and(|merit| !merit.may_gain_by(workaround, bench.suite.task))
            {
                continue;
            }
            let stage = bench.stage(program, launch);
            if let Some(best) = &best {
                let sample = Merit::of(tests, &Schedule::new(bench, &stage).sample());
                programs_best = programs_best.max(Some(sample));
                // A program that prints moves may fail the few sample tests, and still pass more of
                // the whole suite than the best program so far.
                let is_promising =
                    sample.has_moves && (workaround.is_none() || !best.merit.has_moves);
                if sample.passed == 0 && !is_promising {
                    continue;
                }
            }
            let results = Schedule::new(bench, &stage).run();
            let merit = Merit::of(tests, &results);
            (programs_best, last_run) = (programs_best.max(Some(merit)), Some((program, launch)));
            if best.as_ref().is_none_or(|best| merit > best.merit) {
                best = Some(SuiteRun { program, launch, results, merit });
            }
        }
    }
    // If the game does not compile, do not mark another program that prints no moves, such as
    // starter code or a unit test.
    let has_broken_game = bench.built.unbuilt.iter().any(|it| it.is_likeliest);
    let mut best = best.filter(|best| best.merit.has_moves || !has_broken_game)?;
    // `--keep` must save the runs of the launch that is marked. If another launch ran later, its
    // files have replaced them, so run the best launch again.
    if bench.log.keeps_runs && last_run != Some((best.program, best.launch)) {
        best.results = Schedule::new(bench, &bench.stage(best.program, best.launch)).run();
    }
    Some(best)
}

impl Merit {
    fn of(tests: &[TestCase], results: &[TestResult]) -> Self {
        let passed = || tests.iter().zip(results).filter(|(_, result)| result.has_passed());
        let mut failures = results.iter().filter_map(TestResult::any_failure);
        let always_stopped =
            failures.clone().all(|it| it.bad_ending().is_some_and(|it| it.ending.was_stopped()));
        Self {
            visible_passed: passed().filter(|(test, _)| test.is_visible()).count(),
            passed: passed().count(),
            exactly_right: passed().filter(|(_, result)| !result.differs()).count(),
            has_moves: results.iter().any(TestResult::has_moves),
            ever_ends: passed().next().is_some() || !always_stopped,
            never_crashes: failures.all(|failure| failure.bad_ending().is_none()),
        }
    }

    /// Whether `workaround` is worth trying, for a program whose best result so far is `self`.
    fn may_gain_by(self, workaround: Option<&Workaround>, task: Task) -> bool {
        match workaround {
            Some(Workaround::Folder(_)) if task.asks_questions() => !self.has_moves,
            Some(Workaround::Folder(_)) => {
                self.ever_ends && (self.passed == 0 || !self.never_crashes)
            }
            _ => self.ever_ends && self.passed == 0 && !task.asks_questions(),
        }
    }
}
