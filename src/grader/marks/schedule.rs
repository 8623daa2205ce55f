//! Running one program on every test, as often as each test asks.

use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::answers::{Answer, Answers, Asked, Dialogue, Talk};
use super::judge::judge;
use super::judged::{Judged, Outcome, Shown};
use super::own_dice;
use super::test_case::{Feed, TestCase};
use crate::grader::programs::{Run, Runner};
use crate::rulebook::{Requirement, Rule};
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

/// A program is started again with other answers at most this often.
const MOST_RESTARTS: usize = 24;
/// A game has begun once this many lines have numbers in them.
const BEGUN: usize = 30;
/// This many games of a program that sleeps are played at once.
const SLEEPERS: usize = 32;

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
    /// The answers that have worked, and how many others have been tried.
    pub(super) dialogue: Mutex<(Dialogue, usize)>,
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
        let mut next = 1;
        loop {
            round.retain(|&test| {
                next <= self.tests[test].games() && self.goes_on(&all[test].judged)
            });
            if round.is_empty() {
                break;
            }
            // The games of a program that sleeps overlap, and begin a second apart.
            let sleeps = self.runner.sleeps();
            let last = if sleeps { next + SLEEPERS - 1 } else { next };
            let games = |&test: &usize| {
                (next..=last.min(self.tests[test].games())).map(move |game| (test, game))
            };
            let games: Vec<(usize, usize)> = round.iter().flat_map(games).collect();
            let play = |&(test, game): &(usize, usize)| {
                thread::sleep(CLOCK_TICK * (game - next) as u32);
                let number = RunNumber { test, game: self.tests[test].own_dice().map(|_| game) };
                (self.new_game(number, &all[test]), Instant::now())
            };
            let played = threads::map(if sleeps { SLEEPERS } else { self.threads }, &games, play);
            if sleeps != self.runner.sleeps() {
                continue;
            }
            for (&(test, _), (judged, ended)) in games.iter().zip(played) {
                all[test].judged.add(judged);
                all[test].last_ended = ended;
            }
            next = last + 1;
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
            let run;
            (run, _, all[test]) = self.start(&self.tests[test]);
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
        let (run, talk, mut judged) = self.start(test);
        if test.own_dice().is_some_and(|own| own.any_wording) {
            // A game that is too short to learn the wording from is read with the help of others.
            if matches!(judged.outcome, Outcome::NotJudged(_)) && run.ended_well() {
                for _ in series.samples_but(&run).len()..SAMPLE_GAMES {
                    series.add_sample(&self.start(test).0);
                }
                judged = judge(test, &run, talk.asked, &series.samples_but(&run).join("\n"));
            }
            series.add_sample(&run);
        }
        if let Some(question) =
            talk.suspect(is_about_an_item(&judged)).filter(|_| judged.outcome.failure().is_some())
        {
            let reason = format!(
                "The game breaks a rule, but our answer to `{question}` may be the cause; see --answer."
            );
            judged = Outcome::NotJudged(reason).into();
        }
        match (&mut judged.outcome, &mut judged.shown) {
            (Outcome::NotJudged(reason), _) => {
                reason.extend(talk.in_words().map(|it| format!(" {it}")))
            }
            (_, Shown::OwnGames(games)) => games.dialogue = talk.in_words(),
            _ => {}
        }
        (self.after_run)(number, &run, &judged.outcome);
        if let Outcome::Failed(failure) = &mut judged.outcome {
            failure.game = number.game.map(|game| (game, test.games()));
        }
        judged
    }

    /// Plays one game, and tries other answers for as long as ours may be why it has no verdict.
    fn start(&self, test: &TestCase) -> (Run, Talk, Judged) {
        let dialogue = lock(&self.dialogue).0.clone();
        let (mut latest, mut best) = (self.start_with(test, dialogue), None);
        loop {
            let (run, talk, judged) = &latest;
            let has_failed = judged.outcome.failure().is_some();
            let is_sure = has_failed && talk.suspect(is_about_an_item(judged)).is_none();
            if judged.has_passed() || is_sure || run.fell_asleep() {
                lock(&self.dialogue).0 = talk.dialogue.clone();
                return latest;
            }
            let next =
                Dialogue::rule_out(talk, has_begun(&latest), !run.ended_well()).filter(|_| {
                    let restarts = &mut lock(&self.dialogue).1;
                    *restarts += if run.was_stopped() { MOST_RESTARTS / 2 } else { 1 };
                    *restarts <= MOST_RESTARTS
                });
            // The first run that got as far as playing says the most.
            let kept = best.filter(|best| has_begun(best) || !has_begun(&latest)).unwrap_or(latest);
            let Some(dialogue) = next else { return kept };
            (latest, best) = (self.start_with(test, dialogue), Some(kept));
        }
    }

    fn start_with(&self, test: &TestCase, dialogue: Dialogue) -> (Run, Talk, Judged) {
        let (own_board, talk) =
            (test.own_dice().and_then(|own| own.own_board), RefCell::new(Talk::default()));
        let run = if test.is_interactive() {
            self.runner.run_with(|program, limit| {
                let mut answers =
                    Answers::new(&test.game, own_board, self.answers, dialogue.clone());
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
        let judged = judge(test, &run, talk.borrow().asked, "");
        (run, talk.into_inner(), judged)
    }
}

fn has_begun((run, _, judged): &(Run, Talk, Judged)) -> bool {
    let lines = run.output.split(|&byte| byte == b'\n');
    judged.outcome.failure().is_some()
        || lines.filter(|line| line.iter().any(u8::is_ascii_digit)).count() >= BEGUN
}

/// Whether a declined biscuit or stick could explain a rule that was broken.
fn is_about_an_item(judged: &Judged) -> bool {
    let is_apart = |it: &Requirement| {
        matches!(it, Requirement::FairDie | Requirement::Rule(Rule::Turns | Rule::ExtraTurn))
    };
    !judged.games().broken.keys().all(is_apart)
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
