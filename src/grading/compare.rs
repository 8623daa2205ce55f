//! What does not count when output is compared.

use std::borrow::Cow;

use crate::scenario::encoding::Encoding;

/// Output as text, whatever its encoding and line endings, and without colour codes.
pub(crate) fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = Encoding::detect(bytes).decode_lossy(bytes);
    if text.contains('\x1b') { console::strip_ansi_codes(&text).into_owned().into() } else { text }
}

/// The lines that count: no spaces at their ends, and no blank ones after the last.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().map(str::trim_end)
}

/// The index of the first line that counts and differs, or that only one text has.
pub(super) fn first_difference(a: &str, b: &str) -> Option<usize> {
    let (mut a, mut b) = (lines(a), lines(b));
    let pairs = std::iter::repeat_with(|| (a.next(), b.next()));
    pairs.take_while(|&pair| pair != (None, None)).position(|(a, b)| a != b)
}
