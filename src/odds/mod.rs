//! Works out how long a game takes and who wins, either exactly or by playing many games.
//!
//! This module builds tables that say where each move ends. It fills them by trying each move in a
//! real `Game`, so the rules are not written twice. The code in `game` that applies the rules is
//! called the "engine".

mod analysis;
mod chain;
mod forecast;
mod items;
mod leaps;
mod length;
mod simulation;
mod solver;
mod spread;
mod throws;
mod transitions;
mod trial;
mod wins;

pub(crate) use analysis::Analysis;
pub(crate) use forecast::Forecast;
pub(crate) use length::Length;
pub(crate) use simulation::Simulation;

use crate::game::{Board, Game, Player, Rules, Square};
use chain::Chain;
use solver::Solver;

/// Returns the "par" of `board`: the average number of rolls that one piece needs from square 1.
/// The piece uses a six-sided die and no items, and must land exactly on the last square. Returns
/// `None` if the piece can reach a square from which it can never finish.
pub(crate) fn par(board: &Board) -> Option<f64> {
    Some(Solver::new(&Chain::new(Rules::BASIC, board), Square::FIRST)?.mean())
}

/// Returns the traps in `game`: the squares that a piece can reach, but from which it can never
/// finish. Items are ignored.
pub(crate) fn traps(game: &Game) -> Vec<Square> {
    let mut starts: Vec<Square> = game.players().iter().map(Player::square).collect();
    if game.rules().knock_back() && starts.len() > 1 {
        starts.push(game.rules().start());
    }
    Chain::new(game.rules(), game.board()).traps(&starts)
}

#[cfg(test)]
mod tests;
