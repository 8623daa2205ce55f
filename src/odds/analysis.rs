//! Calculates exactly how long a game takes and how likely each player is to win. The calculation
//! ignores items and knock-backs (one piece sending another piece back to the start).

use std::collections::VecDeque;

use serde::Serialize;

use super::length::{self, Length};
use super::wins::Wins;
use super::{chain::Chain, solver::Solver};
use crate::game::{Game, Square, Throw};

/// The exact results for one game: how many moves it takes, and who is likely to win.
/// `analyze --format json` prints them.
///
/// `expected_moves` (the average), `std_dev`, `median` and `mode` describe the number of moves that
/// one piece needs to finish from the start square. All four are `None` if that piece can reach a
/// square from which it can never finish.
#[derive(Debug, Serialize)]
pub(crate) struct Analysis {
    pub(crate) winnable: bool,
    pub(crate) expected_moves: Option<f64>,
    pub(crate) std_dev: Option<f64>,
    pub(crate) median: Option<Length>,
    /// The most likely number of moves. This is `None` if the piece might never finish. If games
    /// are extremely long, it is also `None` when rounding errors hide which number is likeliest.
    pub(crate) mode: Option<u64>,
    /// The rolls of the die, in order, that finish the game in the fewest moves. This is `None` if
    /// the game cannot be finished.
    pub(crate) shortest: Option<Vec<u8>>,
    /// Entry `n` is the chance of finishing on move `n`.
    pub(crate) length_distribution: Vec<f64>,
    /// Each player's chance to finish first, starting from the square where that player is now. The
    /// list is in player order.
    pub(crate) win_chance: Vec<f64>,
    /// An estimate of the largest error in any entry of `win_chance`.
    #[serde(skip)]
    pub(crate) win_error: f64,
    /// The chance that a piece on the start square ever finishes, however many moves it needs.
    #[serde(skip)]
    pub(crate) finish_chance: f64,
    /// The chance that the piece finishes, but only after the last move that has an entry in
    /// `length_distribution`.
    #[serde(skip)]
    pub(crate) unlisted_chance: f64,
    /// The number of moves in the shortest possible game, or 0 if the game cannot be finished.
    #[serde(skip)]
    pub(crate) fewest_moves: usize,
    /// The squares that a piece can reach, but from which it can never finish.
    #[serde(skip)]
    pub(crate) traps: Vec<Square>,
}

impl Analysis {
    /// Calculates how long `game` takes and how likely each player is to win. Call this before any
    /// move has been made in `game`.
    pub(crate) fn new(game: &Game) -> Self {
        let chain = Chain::new(game.rules(), game.board());
        let start = game.rules().start();
        let seats: Vec<Square> = game.players().iter().map(|player| player.square()).collect();
        let solver = Solver::new(&chain, start);
        let lengths = length::distribution(&chain, start);
        let (median, mode) = if solver.is_some() {
            length::median_and_mode(&chain, start, &lengths)
        } else {
            (None, None)
        };
        let wins = Wins::new(&chain, &seats);
        let finish_chance =
            if seats == [start] { wins.chances[0] } else { Wins::new(&chain, &[start]).chances[0] };
        let shortest = shortest(&chain, start);
        Self {
            winnable: shortest.is_some(),
            expected_moves: solver.as_ref().map(Solver::mean),
            std_dev: solver.as_ref().map(Solver::std_dev),
            median,
            mode,
            fewest_moves: shortest.as_ref().map_or(0, Vec::len),
            shortest: shortest
                .map(|throws| throws.iter().flat_map(Throw::faces).copied().collect()),
            unlisted_chance: finish_chance - lengths.iter().sum::<f64>(),
            finish_chance,
            length_distribution: lengths,
            win_chance: wins.chances,
            win_error: wins.error,
            traps: chain.traps(&[&seats[..], &[start]].concat()),
        }
    }
}

/// Returns the throws that finish in the fewest moves, or `None` if the piece cannot finish. The
/// search visits the squares that are one move from `start`, then the squares that are two moves
/// from `start`, and so on. This is called a breadth-first search.
fn shortest(chain: &Chain, start: Square) -> Option<Vec<Throw>> {
    let mut throws_to: Vec<Option<Vec<Throw>>> = vec![None; chain.last().index() + 1];
    throws_to[start.index()] = Some(Vec::new());
    let mut queue = VecDeque::from([start]);
    while let Some(square) = queue.pop_front() {
        for (step, throw) in chain.steps(square).iter().zip(chain.throws()) {
            if throws_to[step.to.index()].is_none() {
                let so_far = throws_to[square.index()].iter().flatten().copied();
                throws_to[step.to.index()] = Some(so_far.chain([*throw]).collect());
                queue.push_back(step.to);
            }
        }
    }
    throws_to.pop().flatten()
}
