//! Works out the length of a game, which is the number of moves that one piece needs to finish. This file
//! finds the chance of each length, the median (half of all games end within that many moves) and the mode
//! (the most likely length).

use serde::Serialize;

use super::chain::Chain;
use super::leaps::Leaps;
use super::spread::Spread;
use crate::game::Square;

/// The list of lengths ends when the chance of a longer game is below `TAIL`, or at `MOST_ENTRIES` entries.
const TAIL: f64 = 1e-12;
const MOST_ENTRIES: usize = 100_000;
/// Chances that differ by less than this fraction count as equal. The difference is rounding error.
const ROUNDING: f64 = 1e-13;
/// If two chances differ by more than this fraction, rounding errors cannot explain the difference.
const DISTINCT: f64 = 1e-10;
/// Above this number of moves, rounding errors are too large to find the exact median.
const LARGEST_EXACT: f64 = 1e12;

/// A number of moves. JSON shows either kind as a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Length {
    Exact(u64),
    /// The number is rounded to ten digits.
    About(f64),
}

impl Length {
    /// Keeps only the digits that can be trusted.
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

/// Returns the median and the mode of `lengths`, for a piece that cannot be trapped. The mode is `None` if
/// the chances of the most likely lengths are too close to compare.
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

/// Returns the median, or `None` if the list `lengths` ends before half of the games have finished.
fn listed_median(lengths: &[f64]) -> Option<Length> {
    let mut finished = 0.0;
    let reaches_half = |chance: &f64| {
        finished += chance;
        finished >= 0.5 * (1.0 - ROUNDING)
    };
    lengths.iter().position(reaches_half).map(|length| Length::Exact(length as u64))
}

/// Returns the lengths whose chance is within `fraction` of the highest chance, shortest first.
fn likeliest(lengths: &[f64], fraction: f64) -> Vec<u64> {
    let least = lengths.iter().copied().fold(0.0, f64::max) * (1.0 - fraction);
    (0..).zip(lengths).filter(|&(_, &chance)| chance >= least).map(|(length, _)| length).collect()
}

/// Finds the most likely length when games can be longer than the list `lengths` covers. The answer may be
/// past the end of the list. Returns `None` if several lengths have chances that are too close to compare.
fn slow_mode(lengths: &[f64], leaps: &Leaps) -> Option<u64> {
    let (tied, peak) = (likeliest(lengths, ROUNDING), leaps.peak());
    let (first, last) = (*tied.first()?, *tied.last()?);
    let peak_is_a_rival = peak.length >= MOST_ENTRIES as f64
        && peak.chance > lengths[first as usize] * (1.0 - DISTINCT);
    if peak_is_a_rival || last as usize == lengths.len() - 1 {
        return peak.is_sharp.then_some(peak.length as u64);
    }
    // If several lengths share the highest chance, return the shortest, but only if every other length is
    // clearly less likely.
    (tied.len() == 1 || tied == likeliest(lengths, DISTINCT)).then_some(first)
}
