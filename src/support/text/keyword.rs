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

/// Gives each variant of an enum its word. The `match` makes the compiler check that none is missing.
macro_rules! keywords {
    ($type:ident { $($variant:ident => $word:expr),* $(,)? }) => {
        impl $crate::support::text::Keyword for $type {
            const WORDS: &[(Self, &str)] = &[$((Self::$variant, $word)),*];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }
        }
    };
}

pub(crate) use keywords;
