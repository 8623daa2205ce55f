//! Running one program on every test, as often as each test asks.

use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Instant;

use super::answering::{Answering, Attempt};
use super::bench::Bench;
use super::judge::{Knowledge, judge};
use super::log::RunName;
use super::result::{Observations, TestOutcome, TestResult, Unjudged};
use crate::grader::open::answers::{Answers, Asked, Dialogue, Talk};
use crate::grader::programs::{Run, Runner, Stage};
use crate::grader::referee::{self, CLOCK_TICK, FairDie};
use crate::grader::suite::{Feed, Mode, Task, TestCase};
use crate::support::text::encoding::plain_text;
use crate::support::threads::{self, lock};

/// The number of other games that is enough to learn a program's wording. The output of each must
/// be smaller than `LARGEST_SAMPLE` bytes.
const SAMPLE_GAMES: usize = 3;
const LARGEST_SAMPLE: usize = 1 << 17;
/// The number of tests, taken from different parts of the suite, that are run first.
const SPREAD: usize = 5;

/// Without `--runs`, more games are played until this many rolls of the die have been seen.
const ENOUGH_ROLLS: usize = 1000;
/// If a program sleeps (pauses as it plays), this many of its games are played at the same time.
const SLEEPERS: usize = 32;

pub(super) struct Schedule<'a> {
    bench: &'a Bench<'a, 'a>,
    task: Task,
    tests: &'a [TestCase],
    runner: Runner<'a>,
    /// Set once the program has repeated a game even after a wait of one second. A seed that comes
    /// from the clock would have changed by then.
    has_fixed_seed: AtomicBool,
    answering: Answering,
}

/// The games so far on one test.
struct Series {
    result: TestResult,
    last_ended: Instant,
    /// The output of a few of these games, used to learn the program's wording.
    samples: Mutex<Vec<String>>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(bench: &'a Bench, stage: &'a Stage) -> Self {
        let (task, tests, runner) =
            (bench.suite.task, &bench.suite.tests, bench.test_runner(stage));
        Self {
            bench,
            task,
            tests,
            runner,
            has_fixed_seed: false.into(),
            answering: Answering::default(),
        }
    }

    /// Returns the result of each test. Each round plays one game on every test that needs another
    /// game. So one wait for the clock to give a new random seed is enough for all the tests.
    pub(super) fn run(&self) -> Vec<TestResult> {
        let new = |_| Series {
            result: TestOutcome::Passed.into(),
            last_ended: Instant::now(),
            samples: Mutex::default(),
        };
        let mut all: Vec<Series> = self.tests.iter().map(new).collect();
        let mut round = self.spread_out();
        let mut next = 1;
        loop {
            let needs_rolls = self.needs_more_rolls(&all);
            let wanted = |test: usize| match self.tests[test].mode {
                Mode::OwnDice { most_games, .. }
                    if needs_rolls && all[test].result.has_passed() =>
                {
                    most_games
                }
                _ => self.tests[test].games(),
            };
            round.retain(|&test| next <= wanted(test) && goes_on(&all[test].result));
            if round.is_empty() {
                break;
            }
            // The games of a program that sleeps overlap, and begin a second apart.
            let sleeps = self.runner.sleeps();
            let last = if sleeps { next + SLEEPERS - 1 } else { next };
            let games =
                |&test: &usize| (next..=last.min(wanted(test))).map(move |game| (test, game));
            let games: Vec<(usize, usize)> = round.iter().flat_map(games).collect();
            let play = |&(test, game): &(usize, usize)| {
                thread::sleep(CLOCK_TICK * (game - next) as u32);
                (self.new_game(test, game, &all[test]), Instant::now())
            };
            let played =
                threads::map(if sleeps { SLEEPERS } else { self.bench.threads }, &games, play);
            if sleeps != self.runner.sleeps() {
                continue;
            }
            for (&(test, _), (result, ended)) in games.iter().zip(played) {
                all[test].result.add(result);
                all[test].last_ended = ended;
            }
            next = last + 1;
        }
        all.into_iter().map(|series| series.result).collect()
    }

    /// Plays one game on each of a few tests, visible tests first, and stops when a game passes or
    /// hangs. The other tests count as not judged.
    pub(super) fn sample(&self) -> Vec<TestResult> {
        let mut all: Vec<TestResult> =
            self.tests.iter().map(|_| TestOutcome::from(Unjudged::Incomplete).into()).collect();
        let mut order = self.spread_out();
        order.sort_by_key(|&test| !self.tests[test].is_visible());
        for test in order.into_iter().take(SPREAD) {
            let Attempt { run, result, .. } = self.start(&self.tests[test]);
            all[test] = result;
            if all[test].has_passed() || run.was_stopped() {
                break;
            }
        }
        all
    }

    /// The indexes of the tests, in an order that begins with one test from each part of the suite.
    /// A program that hangs on its first five tests is not run again, so those five tests must not
    /// all come from one hard topic.
    fn spread_out(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.tests.len());
        order.sort_by_key(|test| test % self.tests.len().div_ceil(SPREAD));
        order
    }

    /// Whether more rolls are needed to judge the die: there are too few so far, or they are
    /// starting to look unfair. More rolls do not help if the program has a fixed seed.
    fn needs_more_rolls(&self, all: &[Series]) -> bool {
        let games = all.iter().flat_map(|series| &series.result.games().evidence);
        let rolls = referee::new_rolls(games.map(|game| &game.rolls[..]));
        let is_unsure = rolls.len() < ENOUGH_ROLLS
            || FairDie::new(self.bench.suite.rules()).is_suspicious(&rolls);
        is_unsure && !self.has_fixed_seed.load(Ordering::Relaxed)
    }

    /// Plays a game. If the rolls repeat an earlier game, the random seed may come from the clock.
    /// So this waits until the clock has changed, and plays again.
    fn new_game(&self, test: usize, game: usize, series: &Series) -> TestResult {
        let is_repeat = |new: &TestResult| {
            let earlier =
                Vec::from_iter(series.result.games().evidence.iter().map(|it| &it.rolls[..]));
            let die = || FairDie::new(self.tests[test].game.rules());
            new.games()
                .evidence
                .first()
                .is_some_and(|new| referee::is_repeat(&die(), &earlier, &new.rolls))
        };
        let result = self.play(test, game, series);
        if !is_repeat(&result) || self.has_fixed_seed.load(Ordering::Relaxed) {
            return result;
        }
        thread::sleep(CLOCK_TICK.saturating_sub(series.last_ended.elapsed()));
        let mut result = self.play(test, game, series);
        if is_repeat(&result)
            && let Observations::OwnGames(games) = &mut result.observations
        {
            games.has_fixed_seed = true;
            self.has_fixed_seed.store(true, Ordering::Relaxed);
        }
        result
    }

    /// Plays one game. `index` is the index of the test, and `game` is the game's number on that test.
    fn play(&self, index: usize, game: usize, series: &Series) -> TestResult {
        let (test, game) = (&self.tests[index], self.task.has_own_dice().then_some(game));
        let Attempt { run, talk, mut result } = self.start(test);
        if self.task.allows_any_wording() {
            // If this game is too short to learn the wording from, use the output of other games as
            // well.
            if matches!(result.outcome, TestOutcome::NotJudged(Unjudged::Unreadable { .. }, _))
                && run.ended_well()
            {
                for _ in series.samples_but(&run).len()..SAMPLE_GAMES {
                    series.add_sample(&self.start(test).run);
                }
                let sample = &series.samples_but(&run).join("\n");
                result = judge(
                    self.task,
                    test,
                    &run,
                    &Knowledge { asked: talk.asked, sample, ..Knowledge::default() },
                );
            }
            series.add_sample(&run);
        }
        let attempt = Attempt { run, talk, result };
        let play = |dialogue| self.start_with(test, dialogue);
        let Attempt { run, talk, mut result } =
            self.answering.check_blame(attempt, self.runner.sleeps(), play);
        match (&mut result.outcome, &mut result.observations) {
            (TestOutcome::NotJudged(_, answers), _) => *answers = talk.given,
            (_, Observations::OwnGames(games)) => games.answers = talk.given,
            _ => {}
        }
        self.bench.log.count_run();
        // A run that is stored in `result.run` may be judged again. `--keep` saves such a run
        // later, when its verdict is final.
        if result.run.is_none() {
            self.bench.log.keep_test(
                test,
                RunName::Test { test: index, game },
                &run,
                &result.outcome,
            );
        }
        if let TestOutcome::Failed(failure) = &mut result.outcome {
            failure.game = game.map(|game| (game, test.games().max(game)));
        }
        result
    }

    fn start(&self, test: &TestCase) -> Attempt {
        self.answering.play(|dialogue| self.start_with(test, dialogue))
    }

    fn start_with(&self, test: &TestCase, dialogue: Dialogue) -> Attempt {
        let (own_board, talk) = (test.own_board(), RefCell::new(Talk::default()));
        let run = if self.task.asks_questions() {
            self.runner.run_with(|program, limit| {
                let mut answers =
                    Answers::new(&test.game, own_board, self.bench.answers, dialogue.clone());
                let run = program.converse(&mut answers, limit, self.runner.sleeps());
                answers.talk.confirm(&plain_text(&run.output), false);
                talk.replace(answers.talk);
                run
            })
        } else {
            let bounds = own_board.filter(|_| test.feed == Feed::Yaml).unwrap_or_default().bounds();
            talk.borrow_mut().asked = Asked { players: true, turns: false, bounds };
            self.runner.run(&test.input)
        };
        let result = judge(
            self.task,
            test,
            &run,
            &Knowledge { asked: talk.borrow().asked, ..Knowledge::default() },
        );
        if run.was_stopped()
            && result.any_failure().and_then(|it| it.bad_ending()).is_some_and(|it| it.was_right)
        {
            self.runner.note_whole_game();
        }
        Attempt { run, talk: talk.into_inner(), result }
    }
}

/// Whether to play more games on this test. Play continues after an illegal game, because a
/// suspected mistake is checked against all the games. Play stops if a game did not pass and the
/// program hung, or if its moves could not be read at all.
fn goes_on(so_far: &TestResult) -> bool {
    let games = so_far.games();
    let was_read =
        !games.how_read.is_usual() || !games.evidence.is_empty() || !games.read.is_empty();
    so_far.has_passed() || (was_read && !so_far.was_stopped())
}

impl Series {
    fn add_sample(&self, run: &Run) {
        let mut samples = lock(&self.samples);
        if samples.len() <= SAMPLE_GAMES && run.output.len() < LARGEST_SAMPLE {
            let text = plain_text(&run.output).into_owned();
            // Skip a duplicate, which would make the same output count twice when the wording is
            // learnt.
            if !samples.contains(&text) {
                samples.push(text);
            }
        }
    }

    fn samples_but(&self, run: &Run) -> Vec<String> {
        let text = plain_text(&run.output);
        lock(&self.samples).iter().filter(|sample| **sample != text).cloned().collect()
    }
}
