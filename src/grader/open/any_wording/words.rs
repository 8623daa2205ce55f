//! Splitting a line into words and numbers.

/// A line with at least this many numbers is a row of a grid or a list. A line with half as many
/// numbers also counts, if it has at most one long word.
const GRID_NUMBERS: usize = 10;
/// Only this many characters of a line are read, so that huge output is still parsed quickly.
pub(super) const LONGEST_LINE: usize = 600;
/// Larger numbers are replaced by this value, so that adding them cannot overflow.
pub(super) const LARGEST_VALUE: i32 = 1 << 20;
/// A piece in a drawing is marked with at most this many letters.
const LONGEST_MARKER: usize = 3;

/// Splits a line into words (in lower case) and numbers. Spaces and punctuation are dropped.
pub(super) fn words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in line.chars().take(LONGEST_LINE) {
        let goes_on = last.is_alphanumeric() && last.is_ascii_digit() == c.is_ascii_digit();
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        last = c;
    }
    words.iter_mut().filter(|word| *word == "your").for_each(|word| word.truncate(3));
    words
}

pub(super) fn value(word: &str) -> Option<i32> {
    word.starts_with(|c: char| c.is_ascii_digit())
        .then(|| word.parse().unwrap_or(i32::MAX).min(LARGEST_VALUE))
}

pub(super) fn is_grid(words: &[String]) -> bool {
    let numbers = words.iter().filter(|word| value(word).is_some()).count();
    numbers >= GRID_NUMBERS
        || (2 * numbers >= GRID_NUMBERS && words.iter().filter(|word| is_long(word)).count() < 2)
}

/// Whether a word is too long to be a piece's marker in a drawing, and so is part of a sentence.
pub(super) fn is_long(word: &str) -> bool {
    word.len() > LONGEST_MARKER
}
