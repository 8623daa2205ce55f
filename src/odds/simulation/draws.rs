//! Makes many random numbers quickly. A "draw" is a random integer from 0 to `sides - 1`, like the
//! roll of a die that has `sides` sides.
//!
//! Think of random bits as a fraction between 0 and 1. Multiply the fraction by `sides`, and round
//! down to get a draw: 0.7 x 6 = 4.2 gives 4. The number of possible bit patterns does not always
//! divide exactly by `sides`, so some draws would be slightly more likely than others. We skip a
//! few patterns to make all draws equally likely.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::bits::flagged;

/// Generates the random numbers for one batch (one group of games) of a simulation.
#[derive(Clone)]
pub(super) struct Draws {
    generator: Pcg64Mcg,
    sides: u16,
    /// The number of possible sequences of four random numbers below `sides`. This is `sides` to
    /// the power 4.
    combined: u64,
    /// How many of the 2^64 possible 64-bit numbers `four` must skip, so that all its results are
    /// equally likely. This is the remainder when 2^64 is divided by `combined`.
    unfair: u64,
}

impl Draws {
    /// Creates a generator of random numbers from 0 to `sides - 1`, all equally likely. With the
    /// same `seed`, each value of `batch` gives a different sequence of numbers.
    pub(super) fn new(seed: u64, batch: u64, sides: usize) -> Self {
        let sides = u16::try_from(sides).expect("three rolls of 20 faces fall in 8,000 ways");
        let combined = u64::from(sides).pow(4);
        let mixed_seed = Pcg64Mcg::seed_from_u64(seed).next_u64();
        let generator = Pcg64Mcg::seed_from_u64(mixed_seed.wrapping_add(batch));
        Self { generator, sides, combined, unfair: combined.wrapping_neg() % combined }
    }

    /// Returns 64 random bits.
    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// Returns four random numbers below `sides`, all made from one random 64-bit number.
    /// Multiplying that number by `sides` gives a 128-bit product. The top 64 bits of the product
    /// are the first result. The bottom 64 bits are multiplied by `sides` again to get the next
    /// result, and so on.
    #[inline]
    pub(super) fn four(&mut self) -> [usize; 4] {
        let mut word = self.word();
        while word.wrapping_mul(self.combined) < self.unfair {
            word = self.word();
        }
        [(); 4].map(|()| {
            let product = u128::from(word) * u128::from(self.sides);
            word = product as u64;
            (product >> 64) as usize
        })
    }
}

/// Makes one random result for each of 64 games at once. Each game has its own array index, called
/// its "lane". The results are made from random 16-bit numbers, because the processor can multiply
/// several 16-bit numbers in one instruction. As in [`Draws::four`], one random number can give
/// several results.
pub(super) struct LaneDraws {
    source: Draws,
    numbers: [u16; 64],
    /// How many random results we make from each 16-bit number in `numbers`.
    draws_per_number: u32,
    /// How many more results each entry of `numbers` can give before it must be replaced.
    draws_left: u32,
}

impl LaneDraws {
    /// Creates a generator of numbers from 0 to `source.sides - 1`. Its random bits come from
    /// `source`.
    pub(super) fn new(source: Draws) -> Self {
        // Choose how many results to make from each 16-bit number. Choose as many as possible,
        // while the results have at most 256 combinations, but always at least one. For 6 sides
        // this is 3, because 6 x 6 x 6 = 216. With more combinations, we would have to skip too
        // many 16-bit numbers to keep all results equally likely.
        let draws_per_number = 256_u16.ilog(source.sides).max(1);
        Self { source, numbers: [0; 64], draws_per_number, draws_left: 0 }
    }

    /// Fills `draws` with 64 random numbers below `sides`.
    #[inline(never)]
    pub(super) fn fill(&mut self, draws: &mut [u16; 64]) {
        if self.draws_left == 0 {
            self.renew_numbers();
        }
        self.draws_left -= 1;
        let sides = self.source.sides;
        for (draw, number) in draws.iter_mut().zip(&self.numbers) {
            *draw = ((u32::from(*number) * u32::from(sides)) >> 16) as u16;
        }
        self.numbers.iter_mut().for_each(|number| *number = number.wrapping_mul(sides));
    }

    /// Fills `numbers` with 64 new random 16-bit numbers. A few 16-bit values are not allowed,
    /// because they would make some results more likely than others. An entry that gets such a
    /// value is chosen again, until its value is allowed.
    #[inline(never)]
    fn renew_numbers(&mut self) {
        let mut bytes = [0; 128];
        for eight in bytes.as_chunks_mut().0 {
            *eight = self.source.word().to_le_bytes();
        }
        for (number, &two) in self.numbers.iter_mut().zip(bytes.as_chunks().0) {
            *number = u16::from_le_bytes(two);
        }
        let combined = self.source.sides.pow(self.draws_per_number);
        let unfair = combined.wrapping_neg() % combined;
        let is_unfair = |number: u16| number.wrapping_mul(combined) < unfair;
        if self.numbers.iter().fold(false, |any, &number| any | is_unfair(number)) {
            for lane in flagged(self.numbers.map(is_unfair)) {
                while is_unfair(self.numbers[lane]) {
                    self.numbers[lane] = self.source.word() as u16;
                }
            }
        }
        self.draws_left = self.draws_per_number;
    }
}
