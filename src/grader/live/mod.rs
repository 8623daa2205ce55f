//! The live game of the full assignment.
//!
//! A live game is marked on three things only: its board, its die, and whether it agrees with the
//! program's own `replay`. The rules are not marked here.
//!
//! `player` plays the games with some `typing`, and gives a list that only grows. `game` reads the output of one, and
//! `replay` compares it with the program's `replay`. `judge` is the pure function from that list
//! to the [`LiveReport`].

mod evidence;
mod game;
mod judge;
mod listed;
mod lists;
mod player;
mod replay;
mod report;
mod request;
#[cfg(test)]
mod tests;
mod typing;

pub(crate) use judge::GAMES;
pub(crate) use listed::BoardError;
pub(crate) use report::{
    Disagreement, GameSample, LiveDoubt, LiveFault, LiveReport, Problem, Typed,
};
pub(crate) use request::{Request, fitted};

use crate::grader::trials::{Bench, ChosenProgram, Trials};
use player::LivePlayer;
use replay::OwnReplay;

/// Plays the live games, and judges them. `None` if the task has no live game.
pub(crate) fn play(bench: &Bench, chosen: &ChosenProgram) -> Option<LiveReport> {
    let (Some(scheme), Trials::Scripted(tested)) = (bench.suite.full_scheme(), &chosen.trials)
    else {
        return None;
    };
    let (own, stage) = (OwnReplay { scheme, tested }, bench.stage(chosen.program, chosen.launch));
    Some(judge::report(&own, &LivePlayer::new(bench, &own, &stage).play_all()))
}
