//! Fair dice in bulk.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Equally likely numbers below `sides`, four from each word of the generator.
///
/// A word times `sides` has a draw in its high half, and its low half serves for the next draw.
/// The four draws are together one number below `sides^4`. A few words are thrown away so that
/// each such number comes from equally many, which makes the draws exactly fair.
#[derive(Clone)]
pub(super) struct Draws {
    generator: Pcg64Mcg,
    sides: u64,
    /// `sides^4`, and 2^64 modulo that.
    combined: u64,
    unfair: u64,
}

impl Draws {
    /// The draws for one numbered share of a simulation. `sides` is below 2^16.
    pub(super) fn new(seed: u64, share: u64, sides: usize) -> Self {
        let sides = sides as u64;
        let combined = sides.pow(4);
        let mixed_seed = Pcg64Mcg::seed_from_u64(seed).next_u64();
        let generator = Pcg64Mcg::seed_from_u64(mixed_seed.wrapping_add(share));
        Self { generator, sides, combined, unfair: combined.wrapping_neg() % combined }
    }

    #[inline]
    pub(super) fn four(&mut self) -> [usize; 4] {
        let mut word = self.generator.next_u64();
        while word.wrapping_mul(self.combined) < self.unfair {
            word = self.generator.next_u64();
        }
        [(); 4].map(|()| {
            let product = u128::from(word) * u128::from(self.sides);
            word = product as u64;
            (product >> 64) as usize
        })
    }
}
