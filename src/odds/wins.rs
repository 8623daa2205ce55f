//! Works out each player's chance to finish first.
//!
//! We ignore knock-backs (one piece sending another back to the start), so the pieces do not affect
//! each other. In a round, each player takes one turn. A player wins if their piece finishes before
//! any other piece has finished. For a very long game we calculate many rounds in one step, which
//! we call a "leap".

use super::chain::Chain;
use super::spread::Spread;
use super::transitions::{Chances, Transitions};
use crate::game::Square;

/// A chance that is small enough to ignore. We stop calculating rounds when the chance that
/// somebody wins in a later round is below this value.
const UNDECIDED: f64 = 1e-16;
/// The number of rounds that are calculated one at a time. (In a round, each player takes one
/// turn.) If the game may last longer, we calculate the later rounds with a table that covers many
/// rounds in one step.
const FIRST_ROUNDS: usize = 1000;
/// A difference between win chances that is small enough to ignore. In a long game, we calculate
/// many rounds in one step. If one long step and two short steps give win chances that differ by
/// less than this value, we use the long steps from then on.
const NO_CHANGE: f64 = 1e-15;
/// The number of table entries that we may read from one table of moves. This limits the time spent
/// on a long game. After the limit, we switch to a table that covers twice as many rounds, even if
/// the result becomes less accurate.
const WORK_PER_TABLE: usize = 40_000_000;
/// The smallest size, in entries, that we count for a table when we check `WORK_PER_TABLE`. A
/// smaller table is counted as this size, because using even a tiny table takes some time.
const LEAST_WORK: usize = 2000;

/// The chance that each player wins, and an estimate of the error in those chances.
pub(super) struct Wins {
    /// Each player's chance to win, in player order. The chances add up to less than 1 if it is
    /// possible that nobody wins. That happens when every piece can reach a square from which it
    /// can never finish.
    pub(super) chances: Vec<f64>,
    /// An estimate of the largest error in any entry of `chances`. The real error is probably
    /// smaller. The error arises in long games, where we calculate many rounds in one step.
    pub(super) error: f64,
}

impl Wins {
    /// Works out the chances to win. `seats` holds the square on which each player begins.
    pub(super) fn new(chain: &Chain, seats: &[Square]) -> Self {
        let has_traps = !chain.traps(seats).is_empty();
        if seats.len() == 1 && !has_traps {
            return Self { chances: vec![1.0], error: 0.0 };
        }
        let mut wins = Self { chances: vec![0.0; seats.len()], error: 0.0 };
        let mut pieces: Vec<Spread> = seats.iter().map(|&seat| Spread::new(chain, seat)).collect();
        if !(0..FIRST_ROUNDS).any(|_| wins.add_round(&mut pieces) < UNDECIDED) {
            wins.add_leaps(Transitions::new(chain, seats, Spread::take_turn), &pieces);
        }
        if !has_traps {
            // Every piece can always reach the last square, so somebody must win and the chances
            // should add up to 1. Dividing each chance by the total corrects any rounding error in
            // that sum.
            let total: f64 = wins.chances.iter().sum();
            wins.chances.iter_mut().for_each(|chance| *chance /= total);
        }
        wins
    }

    /// Moves every piece by one turn, and adds each player's chance of winning in this round to
    /// `self.chances`. Returns an estimate of the chance that somebody wins in a later round.
    fn add_round(&mut self, pieces: &mut [Spread]) -> f64 {
        let mut undecided = 0.0;
        for seat in 0..pieces.len() {
            let others = pieces.iter().enumerate().filter(|&(other, _)| other != seat);
            let others_unfinished: f64 = others.map(|(_, piece)| unfinished(piece)).product();
            self.chances[seat] += pieces[seat].take_turn() * others_unfinished;
            undecided += pieces[seat].racing() * others_unfinished;
        }
        undecided
    }

    /// Adds each player's chance of winning in all the remaining rounds to `self.chances`. A "leap"
    /// calculates many rounds in one step, which is fast but not exact. Each pass of the loop makes
    /// two leaps. It estimates their error by comparing them with one leap that is twice as long.
    fn add_leaps(&mut self, mut table: Transitions, pieces: &[Spread]) {
        let mut nobody_yet: f64 = pieces.iter().map(unfinished).product();
        let mut pieces: Vec<Chances> = pieces.iter().map(|piece| table.chances_of(piece)).collect();
        let (mut rounds, mut work) = (1.0, 0);
        while nobody_yet * pieces.iter().map(Chances::racing).sum::<f64>() >= UNDECIDED {
            let (first, second) = (leap(&table, &mut pieces), leap(&table, &mut pieces));
            let both: Vec<f64> =
                first.iter().zip(&second).map(|(a, b)| a + (1.0 - a) * b).collect();
            let (early, late) = (first_to_finish(&first, rounds), first_to_finish(&second, rounds));
            let as_one = first_to_finish(&both, 2.0 * rounds);

            let mut change: f64 = 0.0;
            for (seat, chance) in self.chances.iter_mut().enumerate() {
                let won = early[seat] + none_of(&first) * late[seat];
                let gap = won - as_one[seat];
                // Make `won` more accurate. `won` and `as_one` estimate the same chance: `won` with
                // two short steps, and `as_one` with one long step. The long step has about 4 times
                // the error. If `won` is too low by `e`, then `as_one` is too low by `4 * e`, and
                // their difference `gap` is `3 * e`. So the amount to add is `gap / 3`.
                let correction = if rounds > 1.0 { gap / 3.0 } else { 0.0 };
                *chance += nobody_yet * (won + correction).max(0.0);
                change = change.max(nobody_yet * gap.abs());
            }
            nobody_yet *= none_of(&both);
            if rounds > 1.0 {
                self.error += change;
            }
            work += 2 * pieces.len() * table.size().max(LEAST_WORK);
            if change < NO_CHANGE || work > WORK_PER_TABLE {
                (table, rounds, work) = (table.squared(), 2.0 * rounds, 0);
            }
        }
    }
}

/// Returns the chance that `piece` has not finished, whether or not it can still finish.
fn unfinished(piece: &Spread) -> f64 {
    piece.racing() + piece.trapped()
}

/// Advances each piece by all the rounds that `table` covers, and returns each piece's chance of
/// finishing in those rounds. Afterwards, `pieces` says where each piece may be if it did not
/// finish.
fn leap(table: &Transitions, pieces: &mut [Chances]) -> Vec<f64> {
    let advance = |piece: &mut Chances| {
        let after = table.advance(piece);
        let finished = after.finished();
        *piece = after.if_unfinished();
        finished
    };
    pieces.iter_mut().map(advance).collect()
}

/// Returns the chance that none of several events happens. `chances` holds the chance of each
/// event, and the events must not affect each other. For example, `[0.5, 0.5]` gives 0.25.
fn none_of(chances: &[f64]) -> f64 {
    chances.iter().map(|chance| 1.0 - chance).product()
}

/// Returns each player's chance to finish first within `rounds` rounds. `finishing` holds each
/// piece's chance to finish in those rounds. The result is exact if a piece's chance to finish is
/// the same in every round.
fn first_to_finish(finishing: &[f64], rounds: f64) -> Vec<f64> {
    // Calculate with `ln_1p` and `exp_m1`, so that tiny chances are not lost. (As a float,
    // `1.0 - 1e-20` is exactly `1.0`.) `x.ln_1p()` is `ln(1 + x)` and `x.exp_m1()` is `exp(x) - 1`,
    // but both stay accurate when `x` is tiny.
    let logs: Vec<f64> = finishing.iter().map(|chance| (-chance.min(1.0)).ln_1p()).collect();
    let somebody = -logs.iter().sum::<f64>().exp_m1();
    let each_round: Vec<f64> = logs.iter().map(|log| -(log / rounds).exp_m1()).collect();
    let firsts: Vec<f64> =
        (0..logs.len()).map(|seat| each_round[seat] * none_of(&each_round[..seat])).collect();
    let total: f64 = firsts.iter().sum();
    firsts.iter().map(|first| if total > 0.0 { somebody * first / total } else { 0.0 }).collect()
}
