//! The words that people use for a choice among a few values.

/// A value that is written as one word, such as `bounce` or `red`.
pub(crate) trait Keyword: Copy + PartialEq + 'static {
    /// Every value with its word, in the order they are offered.
    const WORDS: &[(Self, &str)];

    /// Every value.
    fn all() -> impl Iterator<Item = Self> {
        Self::WORDS.iter().map(|&(value, _)| value)
    }

    /// The word for this value.
    fn word(self) -> &'static str {
        let entry = Self::WORDS.iter().find(|(value, _)| *value == self);
        entry.expect("WORDS lists every value").1
    }
}
