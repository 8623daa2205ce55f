//! Works out the length of a game, which is the number of moves that one piece needs to finish.
//! This file finds the chance of each length, the median (half of all games end within that many
//! moves) and the mode (the most likely length).

use serde::Serialize;

use super::chain::Chain;
use super::leaps::Leaps;
use super::spread::Spread;
use crate::game::Square;

/// The smallest chance of a longer game that is worth calculating. `distribution` lists the chance
/// of finishing on each move, and stops when the chance of finishing later is below this value.
const TAIL: f64 = 1e-12;
/// The most entries that the list from `distribution` may have.
const MOST_ENTRIES: usize = 100_000;
/// Two chances count as equal if they differ by less than this fraction of their size. Such a small
/// difference is treated as a rounding error.
const ROUNDING: f64 = 1e-13;
/// If two chances differ by more than this fraction of their size, they are really different.
/// Rounding errors cannot cause such a large difference.
const DISTINCT: f64 = 1e-10;
/// The largest median game length, in moves, that we report as an exact number. For longer games,
/// rounding errors are so large that the last digits of the median may be wrong.
const LARGEST_EXACT: f64 = 1e12;

/// A number of moves, which is either exact or approximate. In JSON, both variants are written as a
/// plain number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Length {
    Exact(u64),
    /// An approximate number of moves, rounded so that only its first ten digits are kept.
    About(f64),
}

impl Length {
    /// Creates an exact length if `moves` is at most `LARGEST_EXACT`. A larger number is rounded to
    /// its first ten digits, because rounding errors may have made its later digits wrong.
    fn new(moves: f64) -> Self {
        if moves <= LARGEST_EXACT {
            return Self::Exact(moves as u64);
        }
        Self::About(format!("{moves:.9e}").parse().expect("a printed number reads back"))
    }
}

/// Returns a list in which entry `n` is the chance of finishing on move `n`.
pub(super) fn distribution(chain: &Chain, start: Square) -> Vec<f64> {
    let mut spread = Spread::new(chain, start);
    let mut lengths = vec![0.0];
    while spread.racing() >= TAIL && lengths.len() < MOST_ENTRIES {
        lengths.push(spread.make_move());
    }
    lengths
}

/// Returns the median (half of all games end within that many moves) and the mode (the most likely
/// number of moves). Entry `n` of `lengths` is the chance of finishing on move `n`. If games are too
/// long for that list, rounding errors may hide the mode, which is then `None`. Call this only if
/// the piece can finish from every square that it can reach.
pub(super) fn median_and_mode(
    chain: &Chain,
    start: Square,
    lengths: &[f64],
) -> (Option<Length>, Option<u64>) {
    if lengths.len() < MOST_ENTRIES {
        return (listed_median(lengths), likeliest(lengths, ROUNDING).first().copied());
    }
    let leaps = Leaps::new(chain, start);
    let median = listed_median(lengths).unwrap_or_else(|| Length::new(leaps.median()));
    (Some(median), slow_mode(lengths, &leaps))
}

/// Returns the median: the smallest number of moves within which half of all games finish. Entry
/// `n` of `lengths` is the chance of finishing on move `n`. Returns `None` if the entries add up to
/// less than one half.
fn listed_median(lengths: &[f64]) -> Option<Length> {
    let mut finished = 0.0;
    let reaches_half = |chance: &f64| {
        finished += chance;
        finished >= 0.5 * (1.0 - ROUNDING)
    };
    lengths.iter().position(reaches_half).map(|length| Length::Exact(length as u64))
}

/// Returns the game lengths that have the highest chance, or nearly the highest, shortest first.
/// Entry `n` of `lengths` is the chance of length `n`. `fraction` says what "nearly" means: with
/// 0.01, a length is returned if its chance is at least 99% of the highest chance.
fn likeliest(lengths: &[f64], fraction: f64) -> Vec<u64> {
    let least = lengths.iter().copied().fold(0.0, f64::max) * (1.0 - fraction);
    (0..).zip(lengths).filter(|&(_, &chance)| chance >= least).map(|(length, _)| length).collect()
}

/// Returns the most likely number of moves, for a board whose games can be very long. `lengths`
/// holds the chances of the shorter games only. `leaps` calculates many moves in one step, and is
/// used to search the longer games. Returns `None` if the highest chances are too close to compare.
fn slow_mode(lengths: &[f64], leaps: &Leaps) -> Option<u64> {
    let (tied, peak) = (likeliest(lengths, ROUNDING), leaps.peak());
    let (first, last) = (*tied.first()?, *tied.last()?);
    let peak_is_a_rival = peak.length >= MOST_ENTRIES as f64
        && peak.chance > lengths[first as usize] * (1.0 - DISTINCT);
    if peak_is_a_rival || last as usize == lengths.len() - 1 {
        return peak.is_sharp.then_some(peak.length as u64);
    }
    // `tied` holds the game lengths that share the highest chance. If there are several, return the
    // shortest, but only if every length outside `tied` is clearly less likely.
    (tied.len() == 1 || tied == likeliest(lengths, DISTINCT)).then_some(first)
}
