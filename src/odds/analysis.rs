//! The exact odds of a game without its items and knock-backs.

use std::collections::VecDeque;

use serde::Serialize;

use super::spread::Spread;
use super::{Chain, Solver, leaps};
use crate::game::{Game, Square, Throw};

/// The distribution stops when less than this chance is left, or at so many entries.
const TAIL: f64 = 1e-12;
const MOST_ENTRIES: usize = 100_000;
/// The race between the seats is followed until less than this chance is undecided.
const UNDECIDED: f64 = 1e-16;
/// Chances that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-13;

/// The result, which is also `analyze --format json`. The lengths are those of one piece
/// from the start square, and the four that sum up its length are `None` if it can be trapped.
#[derive(Debug, Serialize)]
pub(crate) struct Analysis {
    pub(crate) winnable: bool,
    pub(crate) expected_moves: Option<f64>,
    pub(crate) std_dev: Option<f64>,
    pub(crate) median: Option<u128>,
    pub(crate) mode: Option<u128>,
    /// The die faces of a game of the fewest moves.
    pub(crate) shortest: Option<Vec<u8>>,
    /// Entry `n` is the chance of finishing on move `n`.
    pub(crate) length_distribution: Vec<f64>,
    /// Each seat's chance to finish first, from the players' squares.
    pub(crate) win_chance: Vec<f64>,
    /// How many moves the shortest game has.
    #[serde(skip)]
    pub(crate) fewest_moves: usize,
    /// The squares that any piece can reach and never finish from.
    #[serde(skip)]
    pub(crate) traps: Vec<Square>,
}

impl Analysis {
    pub(crate) fn new(game: &Game) -> Self {
        let chain = Chain::new(game.rules(), game.board());
        let start = game.rules().start();
        let seats: Vec<Square> = game.players().iter().map(|player| player.square()).collect();
        let solver = Solver::new(&chain, start);
        let lengths = length_distribution(&chain, start);
        let shortest = shortest(&chain, start);
        Self {
            winnable: shortest.is_some(),
            expected_moves: solver.as_ref().map(Solver::mean),
            std_dev: solver.as_ref().map(Solver::std_dev),
            median: solver
                .as_ref()
                .and_then(|_| median(&lengths).or_else(|| leaps::median(&chain, start))),
            mode: solver.as_ref().and_then(|_| match mode(&lengths) {
                still_rising if still_rising == MOST_ENTRIES - 1 => {
                    leaps::peak(&chain, start, still_rising as u128 - 2)
                }
                mode => Some(mode as u128),
            }),
            fewest_moves: shortest.as_ref().map_or(0, Vec::len),
            shortest: shortest.map(|throws| {
                throws.iter().flat_map(Throw::faces).map(|face| face.pips()).collect()
            }),
            length_distribution: lengths,
            win_chance: win_chances(&chain, &seats),
            traps: chain.traps(&[&seats[..], &[start]].concat()),
        }
    }
}

fn length_distribution(chain: &Chain, start: Square) -> Vec<f64> {
    let mut spread = Spread::new(chain, start);
    let mut lengths = vec![0.0];
    while spread.racing() >= TAIL && lengths.len() < MOST_ENTRIES {
        lengths.push(spread.make_move());
    }
    lengths
}

fn median(lengths: &[f64]) -> Option<u128> {
    let mut finished = 0.0;
    let reaches_half = |chance: &f64| {
        finished += chance;
        finished >= 0.5 * (1.0 - ROUNDING)
    };
    lengths.iter().position(reaches_half).map(|length| length as u128)
}

/// The likeliest length, and the least of them in a tie.
fn mode(lengths: &[f64]) -> usize {
    let most = lengths.iter().copied().fold(0.0, f64::max);
    lengths.iter().position(|&chance| chance >= most * (1.0 - ROUNDING)).unwrap_or_default()
}

/// A breadth-first search, which finds each square by the fewest moves.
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

/// Without knock-backs the pieces are independent. A seat wins in a turn if it finishes in that
/// turn and no other piece has finished yet.
fn win_chances(chain: &Chain, seats: &[Square]) -> Vec<f64> {
    if seats.len() == 1 && chain.traps(seats).is_empty() {
        return vec![1.0];
    }
    let mut pieces: Vec<Spread> = seats.iter().map(|&square| Spread::new(chain, square)).collect();
    let mut unfinished = vec![1.0; seats.len()];
    let (mut wins, mut latest_round) = (vec![0.0; seats.len()], vec![0.0; seats.len()]);
    for _ in 0..MOST_ENTRIES {
        let mut undecided = 0.0;
        for (seat, piece) in pieces.iter_mut().enumerate() {
            unfinished[seat] = 1.0;
            let no_other: f64 = unfinished.iter().product();
            latest_round[seat] = piece.take_turn() * no_other;
            wins[seat] += latest_round[seat];
            let racing = piece.racing();
            unfinished[seat] = racing + piece.trapped();
            undecided += racing * no_other;
        }
        if undecided < UNDECIDED {
            break;
        }
    }

    if pieces.iter().any(|piece| piece.trapped() > 0.0) {
        return wins;
    }
    // Somebody must win. On a very slow board some chance is left, and by now each round shares
    // out wins as the last one did.
    let (left, per_round) = (unfinished.iter().product::<f64>(), latest_round.iter().sum::<f64>());
    if per_round > 0.0 {
        wins.iter_mut()
            .zip(latest_round)
            .for_each(|(wins, latest)| *wins += left * latest / per_round);
    }
    let total: f64 = wins.iter().sum();
    wins.iter().map(|wins| wins / total).collect()
}
