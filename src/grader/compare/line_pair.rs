//! A line of a program's output, beside the line that was expected.

use crate::rulebook::TranscriptLine;
use crate::support::text::compare::lines;

/// A longer line of output is cut to this many characters.
const LONGEST_LINE: usize = 1000;

/// A line of output and the line that was expected. `None` means that there is no such line.
#[derive(Clone, Debug)]
pub(crate) struct LinePair {
    /// The line number in the output, starting at 1.
    pub(crate) number: usize,
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
}

impl LinePair {
    pub(crate) fn new(expected: Option<&TranscriptLine>, output: &str, number: usize) -> Self {
        let actual = lines(output).nth(number - 1);
        Self {
            number,
            expected: expected.map(|line| line.text.clone()),
            actual: actual.map(|line| line.chars().take(LONGEST_LINE).collect()),
        }
    }
}
