//! What people write, turned into a valid game, and back.
//!
//! [`yaml`], [`plain`] or [`pairs`] reads the text into a
//! [`Setup`], which flags may change. [`Setup::build`] checks it once and gives a [`Scenario`],
//! which [`mod@write`] and [`plain`] can write out again.

mod build;
mod error;
mod find;
#[cfg(feature = "grader")]
mod for_grader;
pub(crate) mod generator;
pub(crate) mod golden;
mod names;
mod pairs;
pub(crate) mod plain;
mod setup;
pub(crate) mod values;
pub(crate) mod write;
pub(crate) mod yaml;

use std::fmt::Write;

pub use error::ScenarioError;
pub(crate) use error::{Given, Origin, Result};
pub(crate) use find::scenario_files;
#[cfg(feature = "grader")]
pub(crate) use for_grader::BoardRequest;
pub(crate) use setup::{Overrides, Players, Seat, Setup, Visibility};
pub(crate) use yaml::starts_scenario;

use crate::game::{Dice, Game, MoveError, Overshoot};
use crate::odds;
use crate::support::files::Limit;
use crate::support::text::{counted, encoding, listing};

/// A game ready to play, with its dice. Parse one from YAML, JSON or the plain form.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    name: Option<String>,
    points: Option<f64>,
    visibility: Option<Visibility>,
    game: Game,
    rolls: Option<Vec<u8>>,
    next_rolls: Vec<u8>,
    seed: Option<u64>,
    warnings: Vec<String>,
}

/// A scenario played as far as its dice go.
pub(crate) struct Replay {
    pub(crate) transcript: String,
    /// The dice as the game left them.
    pub(crate) dice: Dice,
    pub(crate) warning: Option<String>,
}

impl Setup {
    /// Reads a scenario in any form. The plain form begins with a number alone on its line.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self> {
        let text = text(bytes)?;
        if golden::is_transcript(&text) {
            Err(Origin::default()
                .error("this is a transcript; give the scenario, which is a .yaml file"))
        } else if pairs::is_list(&text) {
            pairs::read(&text)
        } else if text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            plain::read(&text)
        } else {
            yaml::read(&text)
        }
    }
}

impl Scenario {
    /// A scenario that no file gave.
    pub(crate) fn new(name: Option<String>, game: Game, rolls: Option<Vec<u8>>) -> Self {
        let (next_rolls, warnings) = (Vec::new(), Vec::new());
        Self { name, points: None, visibility: None, game, rolls, next_rolls, seed: None, warnings }
    }

    /// The game before its first move.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The scenario's rolls if it lists any, and otherwise the dice of its seed.
    pub fn dice(&self) -> Result<Dice> {
        match (&self.rolls, self.seed) {
            (Some(_), _) => Ok(self.listed_dice()),
            (None, Some(seed)) => self.check_for_traps().map(|()| Dice::seeded(seed)),
            (None, None) => Err(Origin::default()
                .error("there are no rolls and no seed; list `rolls: [3, 5, 2]`, add `seed: 1`, or pass --seed 1")),
        }
    }

    /// Plays the scenario, and gives every line that `ladders replay` would print.
    pub fn transcript(&self) -> Result<String> {
        Ok(self.replay()?.transcript)
    }

    pub(crate) fn replay(&self) -> Result<Replay> {
        let (mut game, mut dice) = (self.game.clone(), self.dice()?);
        let mut transcript = String::new();
        let mut rolls_used = 0;
        loop {
            let events = match game.make_move(&mut dice) {
                Ok(events) => events,
                Err(MoveError::GameOver | MoveError::OutOfRolls) => break,
                Err(fault) => return Err(Origin::default().error(fault)),
            };
            rolls_used = dice.rolled().len();
            for event in events {
                writeln!(transcript, "{event}").expect("a String takes any text");
            }
        }
        transcript.extend(game.closing().into_iter().map(|line| line + "\n"));
        let warning = left_over(&game, dice.listed_left())
            .or_else(|| unfinished_throw(&dice.rolled()[rolls_used..]));
        Ok(Replay { transcript, warning, dice })
    }

    /// Only the listed rolls, which may be none.
    pub(crate) fn listed_dice(&self) -> Dice {
        Dice::listed(self.rolls.iter().flatten().copied())
    }

    /// The rolls that `play` uses before any random ones: `rolls`, and then `next_rolls`.
    pub(crate) fn prepared_rolls(&self) -> impl Iterator<Item = u8> {
        self.rolls.iter().flatten().chain(&self.next_rolls).copied()
    }

    /// Refuses a board on which a game with random dice might never end.
    pub(crate) fn check_for_traps(&self) -> Result<()> {
        let Some(&square) = odds::traps(&self.game).last() else { return Ok(()) };
        let (rules, steps) = (self.game.rules(), square.steps_to(self.game.board().last()));
        let is_too_near = rules.every_throw().iter().all(|throw| throw.value() > steps);
        let advice = match is_too_near && rules.overshoot() == Overshoot::Stay {
            true => "no throw is small enough, so set overshoot to `bounce` or `win`",
            false => "move a snake that blocks the way",
        };
        Err(Origin::default().error(format!(
            "a piece can reach square {square} and never finish from there; {advice}"
        )))
    }

    /// The name shown in reports, if the file gives one.
    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The listed rolls.
    pub(crate) fn rolls(&self) -> Option<&[u8]> {
        self.rolls.as_deref()
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Warnings about things that are allowed, but may not be what the writer meant.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The text of a file that somebody wrote by hand.
pub(crate) fn text(bytes: &[u8]) -> Result<String> {
    if bytes.len() > Limit::SCENARIO.bytes() {
        return Err(Origin::default().error(Limit::SCENARIO.exceeded()));
    }
    let fault = match bytes.contains(&0) {
        true => {
            "it has NUL bytes, as UTF-16 with no byte-order mark does; save it as plain text with the encoding UTF-8"
        }
        false => "this is not UTF-8 or UTF-16 text; save it as plain text with the encoding UTF-8",
    };
    encoding::decode(bytes).map(Into::into).map_err(|line| Origin::line(line).error(fault))
}

/// The warning for listed rolls that a finished game did not use.
pub(crate) fn left_over(game: &Game, unused: usize) -> Option<String> {
    (game.is_over() && unused > 0)
        .then(|| format!("the game ended with {} left over", counted(unused, "roll")))
}

/// The warning for `faces` at the end of the listed rolls, which begin a throw but do not finish it.
fn unfinished_throw(faces: &[u8]) -> Option<String> {
    let faces = listing(faces, "and");
    (!faces.is_empty()).then(|| {
        format!("the last throw has only {faces}, so nobody moved with it; add another roll")
    })
}

#[cfg(test)]
mod tests;
