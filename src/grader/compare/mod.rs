//! Comparing a run's output with the right transcript.

mod captured;
mod closing;
mod exact;

pub(crate) use captured::{CapturedOutput, fingerprint};
pub(crate) use closing::missing_closing_line;
pub(crate) use exact::{Difference, Remainder, difference};

/// A line of output beside the line that was expected. `None` is a line that is not there.
#[derive(Clone, Debug)]
pub(crate) struct LinePair {
    /// Its number in the output, from 1.
    pub(crate) number: usize,
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
}
