//! `--own-dice`: getting different games out of a program, and judging its die by them all.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::failure::{Cause, Failure};
use super::findings::Printed;
use super::open_task;
use super::report::Remarks;
use super::test_case::{Broken, Judged, Outcome, TestCase};
use crate::grader::referee::{self, Evidence, FairDie, Map, Roll};
use crate::rulebook::{Requirement, Rule};
use crate::support::text::counted;
use crate::support::threads;

/// After this long, a program that is seeded by the clock has a new seed.
const CLOCK_TICK: Duration = Duration::from_millis(1050);
/// A repeated game is put down to the seed when its chance is below this.
const NO_COINCIDENCE: f64 = 1e-6;

/// The games so far on one test.
struct Series {
    die: FairDie,
    /// The first illegal game, or else the first with no verdict.
    failure: Option<Outcome>,
    rules: BTreeSet<Rule>,
    games: Vec<Vec<Roll>>,
    printed: Vec<Printed>,
    broken: Broken,
    maps: Vec<Map>,
    reading: Option<String>,
    was_stopped: bool,
    /// How often each run of values was a whole game.
    times_seen: HashMap<Vec<u8>, i32>,
    last_ended: Instant,
}

/// Plays `runs` games on each test. Marks by topic need them all, even after an illegal one.
/// `play` is given the test's index and the game's number.
pub(super) fn mark(
    tests: &[TestCase],
    runs: usize,
    threads: usize,
    is_by_topic: bool,
    play: impl Fn(usize, usize) -> Judged + Sync,
) -> (Vec<Judged>, Remarks) {
    let mut all: Vec<Series> = tests.iter().map(Series::new).collect();
    let has_fixed_seed = AtomicBool::new(false);
    // Each round plays every test, so that one wait for the clock serves them all.
    for game in 1..=runs {
        let open: Vec<usize> =
            (0..all.len()).filter(|&test| all[test].goes_on(is_by_topic)).collect();
        let played = threads::map(threads, &open, |&test| {
            (all[test].new_game(|| play(test, game), &has_fixed_seed), Instant::now())
        });
        for (test, (judged, ended)) in open.into_iter().zip(played) {
            all[test].add(judged, (game, runs), ended);
        }
    }

    let mut remarks = Remarks::default();
    if has_fixed_seed.into_inner() {
        remarks.doubts.push("The program plays the same game every time, even a second later, so its die could not be judged. Look for a fixed seed.".into());
    }
    judge_dice(&mut all, &mut remarks);

    // A mark is worth only as much as the games happened to meet.
    let passed = || tests.iter().zip(&all).filter(|(_, series)| series.failure.is_none());
    let met = all.iter().flat_map(|series| series.rules.iter().copied()).collect();
    let has_own_board =
        tests.iter().any(|test| test.openness.is_some_and(|openness| openness.own_board.is_some()));
    let can_be_seen = |rule: &Rule| !has_own_board || referee::shows_on_any_board(*rule);
    let unmet: BTreeSet<Rule> = passed()
        .flat_map(|(test, _)| referee::unmet(&met, &test.game))
        .filter(can_be_seen)
        .collect();
    remarks.unmet_rules = unmet.into_iter().map(|rule| rule.name(tests[0].game.rules())).collect();

    if has_own_board {
        remarks
            .cautions
            .push("An unknown board cannot show every mistake with a snake or an item.".into());
    }
    // An illegal game's own message has the reading.
    if is_by_topic || !all.iter().any(|series| series.has_failed() && !series.has_unfair_die()) {
        remarks.cautions.extend(all.iter().find_map(|series| series.reading.clone()));
    }
    let maps: Vec<Vec<Map>> = all.iter().map(|series| series.maps.clone()).collect();
    let judged = all.into_iter().map(|series| Judged {
        evidence: series
            .maps
            .first()
            .map(|map| Evidence { map: map.clone(), ..Evidence::default() }),
        broken: series.broken,
        printed: series.printed,
        ..series.failure.unwrap_or(Outcome::Passed(Evidence::default())).into()
    });
    let mut judged: Vec<Judged> = judged.collect();
    if is_by_topic {
        open_task::check_boards(&mut judged, &maps);
    }
    (judged, remarks)
}

/// A program has one die, so its legal games on all the boards are evidence about it.
fn judge_dice(all: &mut [Series], remarks: &mut Remarks) {
    let mut dice: Vec<FairDie> = Vec::new();
    for series in all.iter().filter(|series| !series.has_failed() || !series.broken.is_empty()) {
        if !dice.contains(&series.die) {
            dice.push(series.die.clone());
        }
    }
    for die in &dice {
        let games = all.iter().filter(|series| series.die == *die).flat_map(|series| &series.games);
        let rolls = referee::new_rolls(games.map(Vec::as_slice));
        if let Some(fault) = die.fault(&rolls, dice.len()) {
            for series in all.iter_mut().filter(|series| series.die == *die) {
                series.broken.entry(Requirement::FairDie).or_insert(fault.clone());
                if !series.has_failed() {
                    let cause = Cause::UnfairDie(fault.clone());
                    series.failure = Some(Outcome::Failed(Box::new(cause.into())));
                }
            }
            // A die that is shown to be wrong has been judged, whatever its seed.
            remarks.doubts.clear();
        } else if rolls.len() < die.rolls_needed()
            && remarks.doubts.is_empty()
            && all.iter().any(|series| series.failure.is_none())
        {
            remarks.cautions.push(format!(
                "The die was judged on only {}; raise --runs to get {}.",
                counted(rolls.len(), "roll"),
                die.rolls_needed()
            ));
        }
    }
}

impl Series {
    fn new(test: &TestCase) -> Self {
        Self {
            die: FairDie::new(test.game.rules()),
            failure: None,
            rules: BTreeSet::new(),
            games: Vec::new(),
            printed: Vec::new(),
            broken: Broken::new(),
            maps: Vec::new(),
            reading: None,
            was_stopped: false,
            times_seen: HashMap::new(),
            last_ended: Instant::now(),
        }
    }

    /// One illegal game settles a test, and a program that hangs is not waited for ten times. After
    /// any other game with no verdict, a later one may still show a fault.
    fn goes_on(&self, is_by_topic: bool) -> bool {
        match self.failure {
            None => true,
            Some(Outcome::NotJudged(_)) => {
                !self.was_stopped && (self.reading.is_some() || !self.games.is_empty())
            }
            Some(_) => is_by_topic && !self.broken.is_empty(),
        }
    }

    fn has_failed(&self) -> bool {
        matches!(self.failure, Some(Outcome::Failed(_)))
    }

    /// Plays a game. If it repeats an earlier one, waits for the clock and plays it again.
    fn new_game(&self, play: impl Fn() -> Judged, has_fixed_seed: &AtomicBool) -> Judged {
        let outcome = play();
        if !self.is_repeat(&outcome) || has_fixed_seed.load(Ordering::Relaxed) {
            return outcome;
        }
        thread::sleep(CLOCK_TICK.saturating_sub(self.last_ended.elapsed()));
        let outcome = play();
        has_fixed_seed.fetch_or(self.is_repeat(&outcome), Ordering::Relaxed);
        outcome
    }

    fn has_unfair_die(&self) -> bool {
        let failure = self.failure.as_ref().and_then(Outcome::failure);
        failure.is_some_and(|failure| matches!(failure.cause, Cause::UnfairDie(_)))
    }

    /// Short games repeat by chance, so they must do it more often to count.
    fn is_repeat(&self, judged: &Judged) -> bool {
        let Some(Evidence { rolls, .. }) = judged.shown() else { return false };
        let chance: f64 = rolls.iter().map(|roll| self.die.chance(roll.value)).product();
        let games = self.times_seen.values().sum::<i32>();
        let times = self.times_seen.get(&values(rolls));
        times.is_some_and(|&times| {
            (chance * f64::from(games) / f64::from(times)).powi(times) < NO_COINCIDENCE
        })
    }

    fn add(&mut self, judged: Judged, game: (usize, usize), ended: Instant) {
        const MOST_GAMES: usize = 200;
        let has_room = self.games.len() < MOST_GAMES;
        if let Some(evidence) = judged.shown() {
            self.rules.extend(&evidence.rules);
            if has_room {
                *self.times_seen.entry(values(&evidence.rolls)).or_default() += 1;
                self.games.push(evidence.rolls.clone());
                self.maps.push(evidence.map.clone());
            }
        }
        if has_room || judged.failure().is_some() {
            self.printed.extend(judged.printed);
        }
        self.last_ended = ended;
        for (requirement, words) in judged.broken {
            self.broken.entry(requirement).or_insert(words);
        }
        self.reading = self.reading.take().or(judged.reading);
        self.was_stopped |= judged.was_stopped;
        match judged.outcome {
            Outcome::Passed(_) => {}
            _ if self.has_failed() => {}
            Outcome::Failed(failure) => {
                self.failure =
                    Some(Outcome::Failed(Box::new(Failure { game: Some(game), ..*failure })))
            }
            other => self.failure = self.failure.take().or(Some(other)),
        }
    }
}

fn values(rolls: &[Roll]) -> Vec<u8> {
    rolls.iter().map(|roll| roll.value).collect()
}
