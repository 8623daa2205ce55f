//! Single values as people type them. Files, flags and prompts all read theirs here.
//!
//! A fault is a sentence with no place in it. The caller knows the place.

use std::ops::RangeInclusive;

use crate::game::{Die, Keyword, RuleOption, Square};
use crate::generator::Recipe;
use crate::render::text::{listing, quoted};

/// A value, or what is wrong with the text.
pub(crate) type Parsed<T> = Result<T, String>;

/// Reads the value of one rule option.
type OptionReader = fn(&str) -> Parsed<RuleOption>;

/// Each rule option's key, and how to read its value.
pub(crate) const RULE_OPTIONS: [(&str, OptionReader); 7] = [
    ("start", |text| keyword(text).map(RuleOption::Start)),
    ("sixes", |text| keyword(text).map(RuleOption::Sixes)),
    ("overshoot", |text| keyword(text).map(RuleOption::Overshoot)),
    ("knock_back", |text| keyword(text).map(RuleOption::KnockBack)),
    ("items", |text| keyword(text).map(RuleOption::Items)),
    ("ends", |text| keyword(text).map(RuleOption::Ends)),
    ("die", |text| die(text).map(RuleOption::Die)),
];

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

/// The known word that `typed` is probably a slip for.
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

/// Says that `typed` is no `kind`, and offers the nearest one or else all of them.
pub(crate) fn unknown(typed: &str, kind: &str, known: &[&str]) -> String {
    let mend = match nearest(typed, known.iter().copied()) {
        Some(word) => format!("did you mean `{word}`?"),
        None => format!("use {}", listing(known, "or")),
    };
    format!("unknown {kind} {}; {mend}", quoted(typed))
}

/// One of a type's words.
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
            "{} will not do; use a whole number from {} to {}",
            quoted(text),
            range.start(),
            range.end()
        )
    })
}

pub(crate) fn seed(text: &str) -> Parsed<u64> {
    number(text, 0..=u64::MAX)
}

/// How many snakes, or ladders, a random board is to have.
pub(crate) fn link_count(text: &str) -> Parsed<u8> {
    number(text, 0..=Recipe::MOST)
}

/// How many of one item a player begins with.
pub(super) fn item_count(text: &str) -> Parsed<u8> {
    number(text, 0..=99)
}

/// A square of any board. The board itself checks that it has it.
pub(super) fn square(text: &str) -> Parsed<Square> {
    let fault =
        |_| format!("{} is not a square; use the number of a square on the board", quoted(text));
    number(text, 0..=u8::MAX).map(Square::new).map_err(fault)
}

/// A roll of any die. The rules' die checks that it has that face.
pub(super) fn roll(text: &str) -> Parsed<u8> {
    let fault =
        |_| format!("{} is not a face of the die; list the rolls as in 3, 5, 2", quoted(text));
    number(text, 0..=u8::MAX).map_err(fault)
}

pub(crate) fn die(text: &str) -> Parsed<Die> {
    Die::new(number(text, Die::SIZES)?).map_err(|error| error.to_string())
}

/// The parts of a list written as text, such as `3 5 2` or `3, 5, 2`.
pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
        .filter(|part| !part.is_empty())
}

/// Pairs of squares written as text: `16 -> 6`, `16:6` or `16 6`, or several of those in a row.
pub(super) fn pairs(text: &str) -> Parsed<Vec<(Square, Square)>> {
    const ARROW: &str = ">";
    let mut spaced = text.to_lowercase();
    for arrow in ["-->", "->", "=>", "→", "to", ":", "=", "-", "–"] {
        spaced = spaced.replace(arrow, ARROW);
    }
    let spaced = spaced.replace(ARROW, " > ").replace(['(', ')'], " ");
    let words: Vec<&str> = parts(&spaced).collect();

    let (mut pairs, mut rest) = (Vec::new(), words.as_slice());
    while let [start, ARROW, end, after @ ..] | [start, end, after @ ..] = rest {
        let (Ok(start), Ok(end)) = (square(start), square(end)) else { break };
        pairs.push((start, end));
        rest = after;
    }
    if pairs.is_empty() || !rest.is_empty() {
        return Err(format!(
            "{} is not a pair of squares; give the start and the end, as in 16: 6",
            quoted(text)
        ));
    }
    Ok(pairs)
}
