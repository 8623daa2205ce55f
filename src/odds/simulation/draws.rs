//! Many fair random numbers, quickly. A "draw" is a random number below `sides`.
//!
//! Multiply a random number by `sides`, and the high half of the result is a draw. Some draws would
//! be slightly likelier than the others, so a few numbers are thrown away. That makes the draws exactly fair.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::bits::flagged;

/// The random numbers for one batch of a simulation.
#[derive(Clone)]
pub(super) struct Draws {
    generator: Pcg64Mcg,
    sides: u16,
    /// `sides^4`, and 2^64 modulo that.
    combined: u64,
    unfair: u64,
}

impl Draws {
    /// Equally likely numbers below `sides`, for the batch with this number.
    pub(super) fn new(seed: u64, batch: u64, sides: usize) -> Self {
        let sides = u16::try_from(sides).expect("three rolls of 20 faces fall in 8,000 ways");
        let combined = u64::from(sides).pow(4);
        let mixed_seed = Pcg64Mcg::seed_from_u64(seed).next_u64();
        let generator = Pcg64Mcg::seed_from_u64(mixed_seed.wrapping_add(batch));
        Self { generator, sides, combined, unfair: combined.wrapping_neg() % combined }
    }

    /// 64 random bits.
    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// Four draws from 64 bits. The low half of each product is used for the next draw, so they
    /// are together one number below `sides^4`.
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

/// Draws for 64 lanes at once. They come from numbers of 16 bits, of which the processor
/// multiplies several with one instruction. As in [`Draws::four`], a number makes several draws.
pub(super) struct LaneDraws {
    source: Draws,
    numbers: [u16; 64],
    /// How many draws a new number makes, and how many are left in the current numbers.
    draws_per_number: u32,
    draws_left: u32,
}

impl LaneDraws {
    /// Draws with the generator and the sides of `source`.
    pub(super) fn new(source: Draws) -> Self {
        // With more draws from each number, too many numbers would be thrown away.
        let draws_per_number = 256_u16.ilog(source.sides).max(1);
        Self { source, numbers: [0; 64], draws_per_number, draws_left: 0 }
    }

    /// Makes one draw for each lane.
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

    /// Gives each lane a new number, whose draws are fair.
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
