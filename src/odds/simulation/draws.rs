//! Makes many fair random numbers quickly. A "draw" is a random number below `sides`.
//!
//! Think of random bits as a fraction between 0 and 1. Multiply it by `sides`, and the whole part is a
//! draw: 0.7 x 6 = 4.2 gives 4. Some draws would be slightly more likely than others, so a few bit patterns
//! are skipped. That makes the draws exactly fair.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::bits::flagged;

/// The random numbers for one batch of a simulation.
#[derive(Clone)]
pub(super) struct Draws {
    generator: Pcg64Mcg,
    sides: u16,
    /// `combined` is `sides` to the power 4. `unfair` is the remainder when 2^64 is divided by `combined`.
    combined: u64,
    unfair: u64,
}

impl Draws {
    /// Creates a generator of equally likely numbers below `sides`. Each `batch` gets different numbers.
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

    /// Returns four random numbers below `sides`, all made from one 64-bit number. Multiplying it by
    /// `sides` gives 128 bits. The top 64 bits are one result, and the bottom 64 bits are multiplied again
    /// for the next result.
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

/// Makes random numbers for 64 games at once. It starts from 16-bit numbers, because the processor can
/// multiply several of those in one instruction. As in [`Draws::four`], each number gives several results.
pub(super) struct LaneDraws {
    source: Draws,
    numbers: [u16; 64],
    /// `draws_per_number` is how many results a new 16-bit number gives. `draws_left` is how many results
    /// each current number can still give.
    draws_per_number: u32,
    draws_left: u32,
}

impl LaneDraws {
    /// Creates a generator of numbers from 0 to `source.sides - 1`. Its random bits come from `source`.
    pub(super) fn new(source: Draws) -> Self {
        // If we took more results from each number, too many numbers would be unfair and be thrown away.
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

    /// Replaces all 64 numbers with new ones. A number that would make the results unfair is replaced
    /// again.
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
