//! Works out each player's chance to finish first.
//!
//! Without knock-backs, the pieces do not affect each other. A player wins in a round if their piece
//! finishes in that round and no other piece has finished yet. For a very long game we work out many rounds
//! at once, which we call a "leap".

use super::chain::Chain;
use super::spread::Spread;
use super::transitions::{Chances, Transitions};
use crate::game::Square;

/// The calculation stops when the chance that somebody wins in a later round is below this value.
const UNDECIDED: f64 = 1e-16;
/// This many rounds are worked out one at a time. After that, a table is used to do many rounds at once.
const FIRST_ROUNDS: usize = 1000;
/// We double the number of rounds that are done at once, if that changes no chance by more than this.
const NO_CHANGE: f64 = 1e-15;
/// We also double the number of rounds that are done at once after reading this many table entries, so that
/// the calculation does not take too long.
const WORK_PER_TABLE: usize = 40_000_000;
/// Each use of a table counts as reading at least this many entries, even if the table is smaller. The
/// count is compared with `WORK_PER_TABLE`.
const LEAST_WORK: usize = 2000;

/// The chance that each player wins, and how exact those chances are.
pub(super) struct Wins {
    /// Each player's chance to win, in player order. The total is below 1 if every piece can be trapped.
    pub(super) chances: Vec<f64>,
    /// How wrong each chance may be. The real error is probably smaller. It comes from doing many rounds at
    /// once.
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
            // Somebody must win, so if the total is below 1, that is rounding error.
            let total: f64 = wins.chances.iter().sum();
            wins.chances.iter_mut().for_each(|chance| *chance /= total);
        }
        wins
    }

    /// Adds each player's chance of winning in the next round. Returns about how likely it is that somebody
    /// wins in a later round.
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

    /// Adds the chances of winning in all later rounds. Each pass of the loop makes two leaps (a leap is
    /// many rounds at once). To estimate the error, it compares them with one leap that is twice as long.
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
                // `won` does these rounds in two halves, and `as_one` does them all at once. If `won` is
                // wrong by 1 part, `as_one` is wrong by about 4 parts. So `gap` is 3 parts, and adding
                // `gap / 3` corrects `won`.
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

/// The chance that a piece has not finished.
fn unfinished(piece: &Spread) -> f64 {
    piece.racing() + piece.trapped()
}

/// Moves each piece by all the rounds that `table` covers. Returns each piece's chance of finishing in
/// those rounds.
fn leap(table: &Transitions, pieces: &mut [Chances]) -> Vec<f64> {
    let advance = |piece: &mut Chances| {
        let after = table.advance(piece);
        let finished = after.finished();
        *piece = after.if_unfinished();
        finished
    };
    pieces.iter_mut().map(advance).collect()
}

/// The chance that none of these events happens, if they do not affect each other. For `[0.5, 0.5]` it is
/// 0.25.
fn none_of(chances: &[f64]) -> f64 {
    chances.iter().map(|chance| 1.0 - chance).product()
}

/// Returns each player's chance to finish first within `rounds` rounds. `finishing` holds each piece's
/// chance to finish in those rounds. The result is exact if a piece's chance to finish is the same in every
/// round.
fn first_to_finish(finishing: &[f64], rounds: f64) -> Vec<f64> {
    // As a float, `1.0 - 1e-20` is exactly `1.0`, so a tiny chance would be lost. `x.ln_1p()` is
    // `ln(1 + x)` and `x.exp_m1()` is `exp(x) - 1`, but both stay accurate when `x` is tiny.
    let logs: Vec<f64> = finishing.iter().map(|chance| (-chance.min(1.0)).ln_1p()).collect();
    let somebody = -logs.iter().sum::<f64>().exp_m1();
    let each_round: Vec<f64> = logs.iter().map(|log| -(log / rounds).exp_m1()).collect();
    let firsts: Vec<f64> =
        (0..logs.len()).map(|seat| each_round[seat] * none_of(&each_round[..seat])).collect();
    let total: f64 = firsts.iter().sum();
    firsts.iter().map(|first| if total > 0.0 { somebody * first / total } else { 0.0 }).collect()
}
