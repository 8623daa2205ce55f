//! Quickly finds the true values in an array of 64 `bool`s, most of which are false. An `if` for
//! each value would be slow: the processor guesses the result of each `if` in advance, and loses
//! time when its guess is wrong.

/// Returns the index of each true value in `flags`, lowest first.
#[inline]
pub(super) fn flagged(flags: [bool; 64]) -> impl Iterator<Item = usize> {
    // `GATHER` is used to pack eight `bool`s into eight bits. Take a `u64` in which each byte is 0
    // or 1, and multiply it by `GATHER`. The top eight bits of the result then hold those eight
    // values, one in each bit.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let bytes = flags.map(u8::from);
    let eights = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
    let mut bits = eights.rev().fold(0, |bits, eight| bits << 8 | eight);
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
