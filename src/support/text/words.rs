//! Words and numbers as people type them.
//!
//! An error here says only what is wrong. The caller adds where it was typed.

use std::ops::RangeInclusive;

use super::{Keyword, listing, quoted};

/// A value, or what is wrong with the text.
pub(crate) type Parsed<T> = Result<T, String>;

impl Keyword for bool {
    const WORDS: &[(Self, &str)] = &[
        (true, "true"),
        (false, "false"),
        (true, "yes"),
        (false, "no"),
        (true, "on"),
        (false, "off"),
    ];
}

/// A word without its case or the marks inside it, so `Knock-back` is `knock_back`.
pub(crate) fn folded(word: &str) -> String {
    let mut letters = word.trim().chars();
    let first = letters.next();
    first
        .into_iter()
        .chain(letters.filter(|c| !matches!(c, '-' | '_' | ' ')))
        .flat_map(char::to_lowercase)
        .collect()
}

/// The known word that `typed` is probably a misspelling of.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = folded(typed).chars().take(40).collect();
    let likeness = |word: &str| {
        let word = folded(word);
        let shortened = typed.len() > 1 && (word.starts_with(&typed) || typed.starts_with(&word));
        strsim::normalized_damerau_levenshtein(&typed, &word) + if shortened { 0.4 } else { 0.0 }
    };
    let best = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= 0.5).then_some(best)
}

/// The error for an unknown word. It suggests the nearest known one, or else lists them all.
pub(crate) fn unknown(typed: &str, kind: &str, known: &[&str]) -> String {
    let advice = match nearest(typed, known.iter().copied()) {
        Some(word) => format!("did you mean `{word}`?"),
        None => format!("use {}", listing(known, "or")),
    };
    format!("unknown {kind} {}; {advice}", quoted(typed))
}

/// Reads the value that one of a type's words stands for.
pub(crate) fn keyword<T: Keyword>(text: &str) -> Parsed<T> {
    let typed = folded(text);
    let found = T::WORDS.iter().find(|(_, word)| folded(word) == typed);
    found.map(|&(value, _)| value).ok_or_else(|| {
        let words = listing(T::WORDS.iter().map(|(_, word)| word), "or");
        format!("{} is not a choice here; use {words}", quoted(text))
    })
}

/// A whole number in decimal digits. `010` is ten, and so is the `10.0` of a spreadsheet.
pub(crate) fn number<T>(text: &str, range: RangeInclusive<T>) -> Parsed<T>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let digits = text.trim();
    let value = digits.strip_suffix(".0").unwrap_or(digits).parse().ok();
    value.filter(|value| range.contains(value)).ok_or_else(|| {
        format!(
            "{} is not allowed here; use a whole number from {} to {}",
            quoted(text),
            range.start(),
            range.end()
        )
    })
}
