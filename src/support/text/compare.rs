//! What does not count when output is compared.

/// The lines that count: no spaces at their ends, and no blank ones after the last.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().map(str::trim_end)
}

/// The index of the first line that counts and differs, or that only one text has.
pub(crate) fn first_difference(a: &str, b: &str) -> Option<usize> {
    first_unequal(lines(a), lines(b))
}

pub(crate) fn first_unequal<T: Copy + PartialEq>(
    mut a: impl Iterator<Item = T>,
    mut b: impl Iterator<Item = T>,
) -> Option<usize> {
    let pairs = std::iter::repeat_with(|| (a.next(), b.next()));
    pairs.take_while(|&pair| pair != (None, None)).position(|(a, b)| a != b)
}
