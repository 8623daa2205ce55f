//! What is kept of a run's output, to be compared with what each known mistake would print.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::recognise::recognise;
use crate::game::Game;
use crate::grader::reading::ObservedMove;
use crate::support::text::compare::lines;

#[derive(Clone, Debug)]
pub(crate) struct CapturedOutput {
    pub(crate) moves: Vec<ObservedMove>,
    /// The lines that have a transcript's words. Other lines, such as a title, are left out.
    pub(crate) lines: Vec<KnownLine>,
    pub(crate) text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct KnownLine {
    pub(crate) number: usize,
    pub(crate) fingerprint: u64,
}

impl CapturedOutput {
    /// Returns `None` if the output is so long that it cannot be this game with only a few mistakes.
    pub(crate) fn new(
        game: &Game,
        output: &str,
        moves: &[ObservedMove],
        rolls: &[u8],
    ) -> Option<Self> {
        /// The number of output lines that is allowed in addition to the lines for the rolls.
        const MOST_LINES: usize = 4000;
        /// The number of extra output lines that is allowed for each roll.
        const LINES_PER_ROLL: usize = 4;
        let most = MOST_LINES + LINES_PER_ROLL * rolls.len();
        let known = (1..).zip(lines(output)).filter(|(_, line)| recognise(game, line).is_some());
        let known =
            known.map(|(number, line)| KnownLine { number, fingerprint: fingerprint(line) });
        lines(output).nth(most).is_none().then(|| Self {
            moves: moves.into(),
            lines: known.collect(),
            text: output.into(),
        })
    }
}

/// Returns a hash of a line's letters and digits. So wrong punctuation does not stop us from
/// recognising a mistake.
pub(crate) fn fingerprint(line: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    letters(line).hash(&mut hasher);
    hasher.finish()
}

/// Returns only the letters (in lower case) and the numbers of a line, with a space after each number.
pub(crate) fn letters(line: &str) -> String {
    let mut letters = String::new();
    for c in line.chars().chain([' ']) {
        if !c.is_ascii_digit() && letters.ends_with(|last: char| last.is_ascii_digit()) {
            letters.push(' ');
        }
        letters.extend(c.to_lowercase().filter(|c| c.is_alphanumeric()));
    }
    letters
}
