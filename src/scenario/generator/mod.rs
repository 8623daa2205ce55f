//! Random boards of a given difficulty.
//!
//! The counts of snakes and ladders do not decide how long a board takes: by placement alone, an
//! easy board often plays longer than a medium one. So each difficulty also has a band for par,
//! and candidates are drawn until one falls in it.
//!
//! Par is the expected number of rolls for one piece to finish, and a band is a range of pars.
//!
//! A seed must always give the same board, so change no constant here and no order of draws.

mod layout;

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;

use crate::game::Board;
use crate::odds;
use crate::support::text::keywords;
use layout::Layout;

/// The generator's stream. The dice use another, so the board does not affect them.
const STREAM: u64 = 0x626f_6172_6473;
/// This many candidates are drawn whole. Later ones change one snake or ladder of the best so
/// far, which reaches the band even when few boards with these counts do.
const FRESH_CANDIDATES: usize = 24;
/// After this many candidates, the nearest is taken.
const CANDIDATES: usize = 250;

/// How long a random board takes to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

keywords!(Difficulty { Easy => "easy", Medium => "medium", Hard => "hard" });

/// What a random board is to hold, and how long it is to take.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub(crate) snakes: u8,
    pub(crate) ladders: u8,
    /// This many biscuits, and as many big sticks.
    pub(crate) items: u8,
    par: RangeInclusive<f64>,
}

impl Difficulty {
    /// The counts and the band for par.
    pub(crate) fn recipe(self) -> Recipe {
        match self {
            Self::Easy => Recipe { snakes: 5, ladders: 10, items: 3, par: 18.0..=28.0 },
            Self::Medium => Recipe { snakes: 8, ladders: 8, items: 2, par: 32.0..=45.0 },
            Self::Hard => Recipe { snakes: 10, ladders: 5, items: 1, par: 50.0..=80.0 },
        }
    }
}

impl Recipe {
    /// The most snakes, and the most ladders, that a random board has room for.
    pub(crate) const MOST: u8 = 20;

    /// The seed's board: the first candidate whose par is in the band, or else the nearest.
    pub(crate) fn generate(&self, seed: u64) -> Board {
        let mut generator = Pcg32::new(seed, STREAM);
        let mut best = Layout::draw(self.snakes, self.ladders, &mut generator);
        let mut best_miss = self.distance_from_band(&best);
        for tried in 1..CANDIDATES {
            if best_miss == 0.0 {
                break;
            }
            let candidate = if tried < FRESH_CANDIDATES {
                Layout::draw(self.snakes, self.ladders, &mut generator)
            } else {
                best.with_one_redrawn(&mut generator)
            };
            let distance_from_band = self.distance_from_band(&candidate);
            if distance_from_band < best_miss {
                (best, best_miss) = (candidate, distance_from_band);
            }
        }
        best.board_with_items(self.items, &mut generator)
    }

    /// How far a layout's par is from the band.
    fn distance_from_band(&self, layout: &Layout) -> f64 {
        let par = odds::par(&layout.board()).unwrap_or(f64::INFINITY);
        (par - par.clamp(*self.par.start(), *self.par.end())).abs()
    }
}

#[cfg(test)]
mod tests;
