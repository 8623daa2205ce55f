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

use crate::grader::programs::Run;
use crate::grader::trials::{Bench, ChosenProgram, Trials};
use game::LiveGame;
use player::LivePlayer;
use replay::OwnReplay;

/// Plays the live games, and judges them. `None` if the task has no live game.
pub(crate) fn play(bench: &Bench, chosen: &ChosenProgram) -> Option<LiveReport> {
    let (Some(scheme), Trials::Scripted(tested)) = (bench.suite.full_scheme(), &chosen.trials)
    else {
        return None;
    };
    let (own, stage) = (OwnReplay { scheme, tested }, bench.stage(chosen.program, chosen.launch));
    let games = LivePlayer::new(bench, &own, &stage).play_all();
    let kept = games.iter().filter(|_| bench.log.keeps_runs);
    let runs = kept.flat_map(|game| with_inputs(&own, game)).collect();
    Some(LiveReport { runs, ..judge::report(&own, &games) })
}

/// The run of a game, and then the runs of its replay, each with its input.
fn with_inputs(own: &OwnReplay, game: &LiveGame) -> Vec<(String, Run)> {
    let typed = match &game.run().typed {
        typed if typed.is_empty() => game.typing.text(game.request),
        typed => typed.clone(),
    };
    let input = own.input_for(game).unwrap_or_default();
    let replays = game.replays.iter().map(|it| (input.clone(), it.run.clone()));
    [(typed, game.run().clone())].into_iter().chain(replays).collect()
}
