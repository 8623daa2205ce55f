//! Comparing a run's output with the right transcript.

mod captured;
mod closing;
mod exact;

pub(crate) use captured::{CapturedOutput, fingerprint};
pub(crate) use closing::missing_closing_line;
pub(crate) use exact::{Difference, Remainder, difference};

/// A line of output and the line that was expected. `None` means that there is no such line.
#[derive(Clone, Debug)]
pub(crate) struct LinePair {
    /// The line number in the output, starting at 1.
    pub(crate) number: usize,
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
}
