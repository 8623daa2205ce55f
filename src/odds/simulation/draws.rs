//! Fair dice in bulk.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// How many draws are made at a time.
const BATCH: usize = 1024;

/// Equally likely numbers below `sides`, several from each word of the generator.
///
/// A word times `sides` has a draw in its high half, and its low half serves for the next draw.
/// All the draws from a word are together one number below `sides^k`. A few words are thrown away
/// so that each such number comes from equally many, which makes the draws exactly fair.
pub(super) struct Draws {
    generator: Pcg64Mcg,
    sides: u64,
    per_word: usize,
    /// `sides^per_word`, and 2^64 modulo that.
    combined: u64,
    unfair: u64,
    batch: [u16; BATCH],
    used: usize,
}

impl Draws {
    /// The draws for one numbered share of a simulation. `sides` is from 2 to 2^14.
    pub(super) fn new(seed: u64, share: u64, sides: usize) -> Self {
        let sides = sides as u64;
        // Keeping below 2^56 throws away at most one word in 256. A power of two divides a batch.
        let per_word = 1 << (1u64 << 56).ilog(sides).ilog2();
        let combined = sides.pow(per_word);
        let mixed_seed = Pcg64Mcg::seed_from_u64(seed).next_u64();
        Self {
            generator: Pcg64Mcg::seed_from_u64(mixed_seed.wrapping_add(share)),
            sides,
            per_word: per_word as usize,
            combined,
            unfair: combined.wrapping_neg() % combined,
            batch: [0; BATCH],
            used: BATCH,
        }
    }

    /// A whole new batch. What was left of the old one is dropped unseen.
    pub(super) fn batch(&mut self) -> &[u16; BATCH] {
        match self.per_word {
            4 => self.refill::<4>(),
            8 => self.refill::<8>(),
            16 => self.refill::<16>(),
            _ => self.refill::<32>(),
        }
        self.used = BATCH;
        &self.batch
    }

    /// One draw.
    #[inline]
    pub(super) fn next(&mut self) -> usize {
        if self.used >= BATCH {
            self.batch();
            self.used = 0;
        }
        self.used += 1;
        self.batch[self.used - 1].into()
    }

    fn refill<const PER_WORD: usize>(&mut self) {
        let mut generator = self.generator.clone();
        for draws in self.batch.as_chunks_mut::<PER_WORD>().0 {
            let mut word = generator.next_u64();
            while word.wrapping_mul(self.combined) < self.unfair {
                word = generator.next_u64();
            }
            for draw in draws {
                let product = u128::from(word) * u128::from(self.sides);
                (*draw, word) = ((product >> 64) as u16, product as u64);
            }
        }
        self.generator = generator;
    }
}
