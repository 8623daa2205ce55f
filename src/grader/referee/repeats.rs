//! Whether a program's random numbers repeat from one game to the next, as with a fixed seed.

use std::time::Duration;

use super::fairness::{FairDie, Roll};

/// A program that is seeded by the clock has a new seed after this long. So a repeat is only a fault
/// if it shows again after such a wait.
pub(crate) const CLOCK_TICK: Duration = Duration::from_millis(1050);
/// A repeat is blamed on the seed when its chance is below this. As it must show twice, a fair die
/// is blamed less than once in a billion.
const NO_COINCIDENCE: f64 = 1e-6;
/// Two boards count as one if they share this many snakes and ladders, and also this many for each
/// difference. A board that is learnt from a misread game can show a difference that is not there.
const FEWEST_SHARED: usize = 4;

/// Whether a game has the rolls of earlier ones, for as long as both last. Short games repeat by
/// chance, so they must do it more often to count.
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
