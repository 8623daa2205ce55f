//! Quoting another program's output in a report.

use super::excerpt;

/// A line of another program's output, cut to a length that a report can show.
pub(crate) fn untrimmed_line(line: &str) -> String {
    excerpt(line, 160)
}

/// The same, without the spaces around it.
pub(crate) fn quoted_line(line: &str) -> String {
    untrimmed_line(line.trim())
}

/// Indents each line, so that it lines up under the name after an `ok` or a `FAIL`.
pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("     {line}\n")).collect()
}

/// `text` in Unicode's composed form. A Mac saves `ü` as `u` and a mark, and other systems as one letter.
pub(crate) fn composed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}
