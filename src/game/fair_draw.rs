//! Random numbers in which every value is equally likely.

use rand::Rng;
use rand_pcg::Pcg32;

/// A fair number from 0 to `bound - 1`.
///
/// `rand` has helpers for this, but their values may change between versions, and a seed's game
/// must not. The lowest few draws are thrown away, or small numbers would come more often.
pub(crate) fn draw_below(generator: &mut Pcg32, bound: u32) -> u32 {
    let bound = u64::from(bound);
    let unfair = (1 << 32) % bound;
    loop {
        let draw = u64::from(generator.next_u32());
        if draw >= unfair {
            return (draw % bound) as u32;
        }
    }
}
