//! What does not count when output is compared.

use std::borrow::Cow;

use crate::scenario::encoding::Encoding;

/// Output as text, whatever its encoding and line endings, and without colour codes.
pub(crate) fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = Encoding::detect(bytes).decode_lossy(bytes);
    if text.contains('\x1b') { console::strip_ansi_codes(&text).into_owned().into() } else { text }
}

/// The lines that count: no spaces at their ends, and no blank ones after the last.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_end().lines().map(str::trim_end)
}
