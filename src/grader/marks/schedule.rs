//! Running one program on every test, as often as each test asks.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::answers::{Answer, Answers, Asked};
use super::judge::judge;
use super::judged::{Judged, Outcome, Shown};
use super::own_dice;
use super::test_case::{Feed, TestCase};
use crate::grader::programs::{Run, Runner};
use crate::scenario::Visibility;
use crate::support::text::encoding::plain_text;
use crate::support::threads::{self, lock};

/// After this long, a program that is seeded by the clock has a new seed.
pub(super) const CLOCK_TICK: Duration = Duration::from_millis(1050);
/// So many other games are plenty to learn a program's wording from, at up to this size each.
const SAMPLE_GAMES: usize = 3;
const LARGEST_SAMPLE: usize = 1 << 17;
/// The first this many tests that are run come from all parts of the suite.
const SPREAD: usize = 5;

/// Which run it is: the test's index, and the game's number from 1 if the test has several.
#[derive(Clone, Copy)]
pub(super) struct RunNumber {
    pub(super) test: usize,
    pub(super) game: Option<usize>,
}

pub(super) struct Schedule<'a> {
    pub(super) tests: &'a [TestCase],
    pub(super) runner: &'a Runner<'a>,
    pub(super) answers: &'a [Answer],
    pub(super) threads: usize,
    /// Marks by topic need every game, even after an illegal one.
    pub(super) is_by_topic: bool,
    pub(super) after_run: &'a (dyn Fn(RunNumber, &Run, &Outcome) + Sync),
    /// Set once the program has played the same game again a second later.
    pub(super) has_fixed_seed: AtomicBool,
}

/// The games so far on one test.
struct Series {
    judged: Judged,
    last_ended: Instant,
    /// Some of their output.
    samples: Mutex<Vec<String>>,
}

impl Schedule<'_> {
    /// Gives what came of each test. Each round plays one game on every test that wants another,
    /// so one wait for the clock serves them all.
    pub(super) fn run(&self) -> Vec<Judged> {
        let new = |_| Series {
            judged: Outcome::Passed.into(),
            last_ended: Instant::now(),
            samples: Mutex::default(),
        };
        let mut all: Vec<Series> = self.tests.iter().map(new).collect();
        let mut round = self.spread_out();
        for game in 1.. {
            round.retain(|&test| {
                game <= self.tests[test].games() && self.goes_on(&all[test].judged)
            });
            if round.is_empty() {
                break;
            }
            let play = |&test: &usize| {
                let number = RunNumber { test, game: self.tests[test].own_dice().map(|_| game) };
                (self.new_game(number, &all[test]), Instant::now())
            };
            for (&test, (judged, ended)) in
                round.iter().zip(threads::map(self.threads, &round, play))
            {
                all[test].judged.add(judged);
                all[test].last_ended = ended;
            }
        }
        all.into_iter().map(|series| series.judged).collect()
    }

    /// Plays a game on each of a few visible tests, until one passes or hangs. The other tests count
    /// as not judged.
    pub(super) fn sample(&self) -> Vec<Judged> {
        let mut all: Vec<Judged> =
            self.tests.iter().map(|_| Outcome::NotJudged(String::new()).into()).collect();
        let mut order = self.spread_out();
        order.sort_by_key(|&test| self.tests[test].visibility != Visibility::Visible);
        for test in order.into_iter().take(SPREAD) {
            let (run, asked) = self.start(&self.tests[test]);
            all[test] = judge(&self.tests[test], &run, asked, "");
            if all[test].has_passed() || run.was_stopped() {
                break;
            }
        }
        all
    }

    /// A program that always hangs is given up on, and that must not be for one hard topic.
    fn spread_out(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.tests.len());
        order.sort_by_key(|test| test % self.tests.len().div_ceil(SPREAD));
        order
    }

    /// One illegal game settles a test, and a program that hangs is not waited for ten times. After
    /// any other game with no verdict, a later one may still show a fault.
    fn goes_on(&self, so_far: &Judged) -> bool {
        let games = so_far.games();
        match so_far.outcome {
            Outcome::Passed => true,
            Outcome::NotJudged(_) => {
                !games.was_stopped && (games.reading.is_some() || !games.evidence.is_empty())
            }
            _ => self.is_by_topic && !games.broken.is_empty(),
        }
    }

    /// Plays a game. If it repeats an earlier one, waits for the clock and plays it again.
    fn new_game(&self, number: RunNumber, series: &Series) -> Judged {
        let is_repeat =
            |new: &Judged| own_dice::is_repeat(&self.tests[number.test], &series.judged, new);
        let judged = self.play(number, series);
        if !is_repeat(&judged) || self.has_fixed_seed.load(Ordering::Relaxed) {
            return judged;
        }
        thread::sleep(CLOCK_TICK.saturating_sub(series.last_ended.elapsed()));
        let mut judged = self.play(number, series);
        if is_repeat(&judged)
            && let Shown::OwnGames(games) = &mut judged.shown
        {
            games.has_fixed_seed = true;
            self.has_fixed_seed.store(true, Ordering::Relaxed);
        }
        judged
    }

    fn play(&self, number: RunNumber, series: &Series) -> Judged {
        let test = &self.tests[number.test];
        let (run, asked) = self.start(test);
        let mut judged = judge(test, &run, asked, "");
        if test.own_dice().is_some_and(|own| own.any_wording) {
            // A game that is too short to learn the wording from is read with the help of others.
            if matches!(judged.outcome, Outcome::NotJudged(_)) && run.ended_well() {
                for _ in series.samples_but(&run).len()..SAMPLE_GAMES {
                    series.add_sample(&self.start(test).0);
                }
                judged = judge(test, &run, asked, &series.samples_but(&run).join("\n"));
            }
            series.add_sample(&run);
        }
        (self.after_run)(number, &run, &judged.outcome);
        if let Outcome::Failed(failure) = &mut judged.outcome {
            failure.game = number.game.map(|game| (game, test.games()));
        }
        judged
    }

    /// Runs the program once, and says what it was told.
    fn start(&self, test: &TestCase) -> (Run, Asked) {
        let own_board = test.own_dice().and_then(|own| own.own_board);
        if !test.is_interactive() {
            let bounds = own_board.filter(|_| test.feed == Feed::Yaml).unwrap_or_default().bounds();
            return (self.runner.run(&test.input), Asked { players: true, turns: false, bounds });
        }
        let asked = Cell::new(Asked::default());
        let run = self.runner.run_with(|program, limit| {
            let mut answers = Answers::new(&test.game, own_board, self.answers);
            let run = program.converse(&mut answers, limit);
            asked.set(answers.asked);
            run
        });
        (run, asked.get())
    }
}

impl Series {
    fn add_sample(&self, run: &Run) {
        let mut samples = lock(&self.samples);
        if samples.len() <= SAMPLE_GAMES && run.output.len() < LARGEST_SAMPLE {
            let text = plain_text(&run.output).into_owned();
            // The same game again would only count its evidence twice.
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
