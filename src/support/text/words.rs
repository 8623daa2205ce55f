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

/// Real words that look like a misspelling of a command or a key, but mean something else.
const NOT_MISSPELLINGS: [&str; 9] =
    ["speed", "send", "who", "safe", "same", "quiz", "role", "roles", "dice"];

/// The known word that `typed` is a misspelling or the beginning of.
///
/// A wrong suggestion is worse than none. So this returns `None` if two words are equally near.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = folded(typed).chars().take(40).collect();
    if NOT_MISSPELLINGS.contains(&typed.as_str()) {
        return None;
    }
    let mut near: Vec<(usize, &str)> =
        known.into_iter().filter_map(|word| Some((typos(&typed, &folded(word))?, word))).collect();
    near.sort_unstable();
    near.dedup();
    match near[..] {
        [(fewest, _), (next, _), ..] if fewest == next => None,
        _ => near.first().map(|&(_, word)| word),
    }
}

/// How many letters of `typed` are wrong, if it could be an attempt to type `word`.
fn typos(typed: &str, word: &str) -> Option<usize> {
    /// Two short words that differ in two letters are usually different words, as `redo` and `undo` are.
    const LETTERS_PER_TYPO: usize = 4;
    const SHORTEST_BEGINNING: usize = 3;

    let typos = strsim::damerau_levenshtein(typed, word);
    let (typed_length, word_length) = (typed.chars().count(), word.chars().count());
    let is_beginning = typed_length >= SHORTEST_BEGINNING && word.starts_with(typed);
    // Another first letter makes another word, as with `game` and `name`. The first letter may only
    // be missing, or swapped with the second.
    let starts_alike = word.chars().take(2).any(|letter| typed.starts_with(letter));
    let is_misspelling = starts_alike && typos <= (word_length / LETTERS_PER_TYPO).clamp(1, 2);
    (is_beginning || is_misspelling).then_some(typos)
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

#[test]
fn only_a_misspelling_gets_a_suggestion() {
    let known =
        ["undo", "board", "name", "roll", "rules", "seed", "snakes", "players", "difficulty"];
    for other_word in ["redo", "load", "Jane", "game", "rollback", "speed", "snacks", "r"] {
        assert_eq!(nearest(other_word, known), None, "{other_word}");
    }
    for (typed, meant) in [
        ("nudo", "undo"),
        ("bord", "board"),
        ("layers", "players"),
        ("diff", "difficulty"),
        ("dificulti", "difficulty"),
    ] {
        assert_eq!(nearest(typed, known), Some(meant));
    }
    assert_eq!(nearest("rolis", ["rolls", "rolos"]), None);
}
