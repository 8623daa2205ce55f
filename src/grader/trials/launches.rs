//! Choosing which of a student's programs to mark, and how to launch it, by trying each.

use std::ops::Range;

use super::bench::Bench;
use super::log::{RunName, RunVerdict};
use super::outcome::TestOutcome;
use super::own_dice::blame;
use super::results::Trials;
use super::schedule;
use super::test_run::TestRun;
use crate::grader::programs::Workaround;
use crate::grader::suite::Task;

/// A program that may be marked, and its results.
pub(crate) struct ChosenProgram<'a> {
    /// The index of the program. `launch` is the index of the way it was started.
    pub(crate) program: usize,
    pub(crate) launch: usize,
    pub(crate) trials: Trials<'a>,
    /// The runs that `trials` comes from. They are stored only for `--keep`.
    pub(crate) runs: Vec<TestRun>,
}

/// How well a launch did in the tests. Two values are compared field by field, so an earlier field
/// matters more than a later field.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    visible_passed: usize,
    passed: usize,
    exactly_right: usize,
    has_moves: bool,
    /// Whether some run ended by itself. A program that always hangs would hang in any launch.
    ever_ends: bool,
    never_crashes: bool,
}

/// Tries the student's programs and their launches on the tests, and returns the one that did best.
/// The program most likely to be the game is tried first, with no workaround. If its output is
/// exactly right in every test, nothing else is tried. `None` means that no game was built.
pub(crate) fn run<'a>(bench: &Bench<'a, '_>) -> Option<ChosenProgram<'a>> {
    let (merit, chosen) = best_of(bench, 0..bench.built.programs.len(), None)?;
    // If the game does not compile, do not mark another program that prints no moves, such as
    // starter code or a unit test.
    let has_broken_game = bench.built.unbuilt.iter().any(|it| it.is_likeliest);
    (merit.has_moves || !has_broken_game).then_some(chosen)
}

/// Tries only the program with this index. `None` if it passes no test.
pub(crate) fn run_another<'a>(bench: &Bench<'a, '_>, program: usize) -> Option<ChosenProgram<'a>> {
    let least = Merit { has_moves: true, ..Merit::default() };
    let (merit, chosen) = best_of(bench, program..program + 1, Some(least))?;
    (merit.passed > 0).then_some(chosen)
}

/// The best launch of these programs, if it does better than `least`. When there is a result to
/// beat, a launch must first show promise on a few tests.
fn best_of<'a>(
    bench: &Bench<'a, '_>,
    programs: Range<usize>,
    least: Option<Merit>,
) -> Option<(Merit, ChosenProgram<'a>)> {
    let suite = bench.suite;
    let mut best: Option<(Merit, ChosenProgram)> = None;
    for program in programs {
        let mut programs_best: Option<Merit> = None;
        let launches = &bench.built.programs[program].launches;
        for (launch, workaround) in launches.iter().map(|it| it.workaround.as_ref()).enumerate() {
            let to_beat = best.as_ref().map(|(merit, _)| *merit).or(least);
            if to_beat.is_some_and(|merit| merit.exactly_right == suite.tests.len())
                || programs_best.is_some_and(|merit| !merit.may_gain_by(workaround, suite.task))
            {
                continue;
            }
            let stage = bench.stage(program, launch);
            if let Some(to_beat) = to_beat {
                let sample = Merit::of(&Trials::new(suite, &schedule::sample(bench, &stage)));
                programs_best = programs_best.max(Some(sample));
                // A program that prints moves may fail the few sample tests, and still pass more of
                // the whole suite than the best program so far.
                let is_promising = sample.has_moves && (workaround.is_none() || !to_beat.has_moves);
                if sample.passed == 0 && !is_promising {
                    continue;
                }
            }
            let runs = schedule::every_test(bench, &stage);
            let trials = Trials::new(suite, &runs);
            let merit = Merit::of(&trials);
            programs_best = programs_best.max(Some(merit));
            if to_beat.is_none_or(|to_beat| merit > to_beat) {
                let runs = if bench.log.keeps_runs { runs } else { Vec::new() };
                best = Some((merit, ChosenProgram { program, launch, trials, runs }));
            }
        }
    }
    best
}

/// Sends every run to `--keep`, with its verdict. The runs that count get the lowest numbers.
pub(crate) fn keep(bench: &Bench, ChosenProgram { trials, runs, .. }: &ChosenProgram) {
    let has_own_dice = bench.suite.task.has_own_dice();
    let games = has_own_dice.then(|| blame::marked(&blame::read(bench.suite, runs)));
    for (test, summary) in trials.tests().into_iter().enumerate() {
        let outcome = |run: &TestRun| match &games {
            Some(games) => {
                let game = games.iter().find(|it| std::ptr::eq(it.run, run))?;
                Some(game.result.outcome.clone())
            }
            None => run.record.counts().then(|| summary.outcome.clone()),
        };
        let its_runs = runs.iter().filter(|it| it.test == test);
        let mut its_runs = Vec::from_iter(its_runs.map(|run| (run, outcome(run))));
        its_runs.sort_by_key(|(run, outcome)| (outcome.is_none(), run.record.began));
        for (number, (run, outcome)) in (1..).zip(its_runs) {
            let game = (has_own_dice || number > 1).then_some(number);
            let name = RunName::Test { test, game };
            let game = summary.test.game.clone();
            let verdict = match (outcome, summary.any_failure.filter(|_| !has_own_dice)) {
                (None, _) => RunVerdict::SetAside,
                (Some(TestOutcome::Passed), Some(late_failure)) => {
                    RunVerdict::PassedThenFailed(Box::new((late_failure.clone(), game)))
                }
                (Some(outcome), _) => RunVerdict::Judged(Box::new((outcome, game))),
            };
            bench.log.keep_test(summary.test, name, &run.record.run, verdict);
        }
    }
}

impl Merit {
    fn of(trials: &Trials) -> Self {
        let tests = trials.tests();
        let passed = || tests.iter().filter(|it| it.outcome.has_passed());
        let mut failures = tests.iter().filter_map(|it| it.any_failure);
        let always_stopped =
            failures.clone().all(|it| it.bad_ending().is_some_and(|it| it.ending.was_stopped()));
        Self {
            visible_passed: passed().filter(|it| it.test.is_visible()).count(),
            passed: passed().count(),
            exactly_right: tests.iter().filter(|it| it.is_perfect).count(),
            has_moves: tests.iter().any(|it| it.has_moves),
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
