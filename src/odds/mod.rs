//! Works out how long a game takes and who wins, either exactly or by playing many games.
//!
//! Every table here is built by asking the code in `game` (the "engine") what each move does.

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

/// Returns the average number of rolls that one piece needs from square 1, with a six-sided die, an exact
/// finish and no items. Returns `None` if the piece can reach a square from which it can never finish.
pub(crate) fn par(board: &Board) -> Option<f64> {
    Some(Solver::new(&Chain::new(Rules::BASIC, board), Square::FIRST)?.mean())
}

/// Returns the squares that a piece can reach, but from which it can never finish. Items are ignored.
pub(crate) fn traps(game: &Game) -> Vec<Square> {
    let mut starts: Vec<Square> = game.players().iter().map(Player::square).collect();
    if game.rules().knock_back() && starts.len() > 1 {
        starts.push(game.rules().start());
    }
    Chain::new(game.rules(), game.board()).traps(&starts)
}

#[cfg(test)]
mod tests;
