//! What is kept of a run's output, to be compared with what each known mistake would print.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::Game;
use crate::grader::reading::{self, ObservedMove};
use crate::rulebook::LineKind;
use crate::support::text::compare::lines;

#[derive(Clone, Debug)]
pub(super) struct Printed {
    pub(super) moves: Vec<ObservedMove>,
    /// The [`fingerprint`] of each transcript line.
    pub(super) lines: Vec<u64>,
    /// All of it, if the test has given rolls.
    pub(super) text: String,
}

impl Printed {
    /// `None` if the output is too long to be this game with a few mistakes.
    pub(super) fn new(game: &Game, rolls: Option<&[u8]>, output: &str) -> Option<Self> {
        let most = 4000 + 4 * rolls.map_or(0, <[u8]>::len);
        lines(output).nth(most).is_none().then(|| Self {
            moves: reading::move_lines(game, output),
            lines: lines(output).filter(|_| rolls.is_some()).filter_map(fingerprint).collect(),
            text: rolls.map_or(String::new(), |_| output.into()),
        })
    }
}

/// A transcript line's letters and digits, hashed. So a slip in the wording, or a banner, does not
/// hide a mistake.
pub(super) fn fingerprint(line: &str) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    letters(line).hash(&mut hasher);
    LineKind::of(line).map(|_| hasher.finish())
}

/// A line's letters in lower case, and its numbers with a space after each.
pub(super) fn letters(line: &str) -> String {
    let mut letters = String::new();
    for c in line.chars().chain([' ']) {
        if !c.is_ascii_digit() && letters.ends_with(|last: char| last.is_ascii_digit()) {
            letters.push(' ');
        }
        letters.extend(c.to_lowercase().filter(|c| c.is_alphanumeric()));
    }
    letters
}
