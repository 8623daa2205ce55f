//! Whether a program's random numbers repeat from one game to the next, as with a fixed seed.

use std::time::Duration;

use super::fairness::{FairDie, Roll};

/// A program that seeds its random numbers from the clock gets a new seed after this time. So
/// repeated rolls are a fault only if they repeat again after waiting this long.
pub(crate) const CLOCK_TICK: Duration = Duration::from_millis(1050);
/// Repeated rolls are blamed on a fixed seed if their probability with a fair die is below this
/// value. The repeat must be seen twice, so a fair die is blamed less than once in a billion times.
const NO_COINCIDENCE: f64 = 1e-6;
/// Two boards count as the same if they share at least this many snakes and ladders, and more than
/// this many for each square where they differ. A few differences are allowed, because we may have
/// misread a game.
const FEWEST_SHARED: usize = 4;

/// Whether `game` repeats the rolls of `earlier` games, compared up to the end of the shorter game.
/// Short games can match by chance, so they must match more of the earlier games to count as a repeat.
pub(crate) fn is_repeat(die: &FairDie, earlier: &[&[Roll]], game: &[Roll]) -> bool {
    let agrees = |other: &&&[Roll]| other.iter().zip(game).all(|(a, b)| a.value == b.value);
    let same: Vec<&&[Roll]> = earlier.iter().filter(agrees).collect();
    let chance_of_one = |other: &&&[Roll]| {
        let chance: f64 =
            game.iter().take(other.len()).map(|roll| die.chance(roll.value)).product();
        (chance * earlier.len() as f64 / same.len() as f64).min(1.0)
    };
    same.iter().map(chance_of_one).product::<f64>() < NO_COINCIDENCE
}

/// Whether games were played on one board, given how many snakes and ladders they share and on how many
/// squares they differ.
pub(crate) fn is_same_board(shared: usize, different: usize) -> bool {
    shared >= FEWEST_SHARED && shared > FEWEST_SHARED * different
}
