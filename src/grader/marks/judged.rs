//! What came of one run, or of all the runs on one test.

use std::collections::BTreeMap;

use super::failure::{Cause, Failure};
use super::printed::Printed;
use crate::game::Game;
use crate::grader::referee::Evidence;
use crate::rulebook::Requirement;

/// The evidence of this many games on a test is kept.
const MOST_GAMES: usize = 200;

#[derive(Debug)]
pub(super) struct Judged {
    pub(super) outcome: Outcome,
    /// What the runs that came to their end printed, for finding a known mistake behind them.
    pub(super) printed: Vec<Printed>,
    pub(super) shown: Shown,
}

#[derive(Debug)]
pub(super) enum Outcome {
    Passed,
    Failed(Box<Failure>),
    NotStarted(String),
    /// The run says nothing about the program, for this reason.
    NotJudged(String),
}

/// What the output showed besides the outcome.
#[derive(Debug)]
pub(super) enum Shown {
    Nothing,
    /// An assignment's test has the right moves, so its wording counts.
    RightMoves {
        is_exact: bool,
    },
    OwnGames(OwnGames),
}

/// Games that a program played with its own dice.
#[derive(Debug, Default)]
pub(super) struct OwnGames {
    /// One for each game that could be read.
    pub(super) evidence: Vec<Evidence>,
    /// Each requirement that they broke, with the first time in words.
    pub(super) broken: BTreeMap<Requirement, String>,
    /// How its own wording was read.
    pub(super) reading: Option<String>,
    /// The answers that it was given, in a sentence.
    pub(super) dialogue: Option<String>,
    /// How one crashed, and whether one ended with no word of a winner.
    pub(super) crash: Option<String>,
    pub(super) lacks_a_winner: bool,
    /// Whether the same game came again a second later.
    pub(super) has_fixed_seed: bool,
    /// Whether one hung or flooded, so that another game would cost as much.
    pub(super) was_stopped: bool,
}

impl From<Outcome> for Judged {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, printed: Vec::new(), shown: Shown::Nothing }
    }
}

impl From<Cause> for Outcome {
    fn from(cause: Cause) -> Self {
        Self::Failed(Box::new(cause.into()))
    }
}

impl Judged {
    pub(super) fn has_passed(&self) -> bool {
        matches!(self.outcome, Outcome::Passed)
    }

    /// Whether the test failed, or its output is not worded rightly.
    pub(super) fn differs(&self) -> bool {
        self.outcome.failure().is_some()
            || matches!(self.shown, Shown::RightMoves { is_exact: false })
    }

    /// Whether any move could be read in the output.
    pub(super) fn has_moves(&self) -> bool {
        let has_rolls = self.games().evidence.iter().any(|game| !game.rolls.is_empty());
        let crashed_late = self
            .outcome
            .failure()
            .is_some_and(|it| matches!(it.cause, Cause::BadEnding { was_right: true, .. }));
        has_rolls
            || crashed_late
            || self.games().reading.is_some()
            || self.printed.iter().any(|it| !it.moves.is_empty())
    }

    /// Its own games, which may be none.
    pub(super) fn games(&self) -> &OwnGames {
        static NONE: OwnGames = OwnGames {
            evidence: Vec::new(),
            broken: BTreeMap::new(),
            reading: None,
            dialogue: None,
            crash: None,
            lacks_a_winner: false,
            has_fixed_seed: false,
            was_stopped: false,
        };
        if let Shown::OwnGames(games) = &self.shown { games } else { &NONE }
    }

    /// Notes a requirement that its own games broke.
    pub(super) fn breaks(&mut self, requirement: Requirement, words: String) {
        if let Shown::OwnGames(games) = &mut self.shown {
            games.broken.entry(requirement).or_insert(words);
        }
    }

    /// Adds a later game on the same test. The outcome is that of the first illegal game, or else
    /// of the first that had no verdict.
    pub(super) fn add(&mut self, later: Self) {
        let has_room = self.games().evidence.len() < MOST_GAMES;
        if has_room || later.outcome.failure().is_some() {
            self.printed.extend(later.printed);
        }
        let is_first_failure =
            self.outcome.failure().is_none() && later.outcome.failure().is_some();
        if self.has_passed() || is_first_failure {
            self.outcome = later.outcome;
        }
        match (&mut self.shown, later.shown) {
            (Shown::OwnGames(games), Shown::OwnGames(later)) => {
                games.evidence.extend(later.evidence.into_iter().filter(|_| has_room));
                games.reading = games.reading.take().or(later.reading);
                games.dialogue = games.dialogue.take().or(later.dialogue);
                games.crash = games.crash.take().or(later.crash);
                games.lacks_a_winner &= later.lacks_a_winner;
                games.has_fixed_seed |= later.has_fixed_seed;
                games.was_stopped |= later.was_stopped;
                later.broken.into_iter().for_each(|(broken, words)| self.breaks(broken, words));
            }
            (Shown::Nothing, shown) => self.shown = shown,
            _ => {}
        }
    }
}

impl Outcome {
    pub(super) fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }

    /// Why the test was not passed, or nothing if it was.
    pub(super) fn in_words(&self, game: &Game) -> String {
        match self {
            Self::Passed => String::new(),
            Self::Failed(failure) => failure.in_words(game),
            Self::NotStarted(reason) => format!("The program did not run ({reason})."),
            Self::NotJudged(reason) => format!("Not judged. {reason}"),
        }
    }
}
