//! Comparing a run's output with the right transcript.

mod captured;
mod closing;
mod difference;
mod line_pair;
mod recognise;

pub(crate) use captured::{CapturedOutput, fingerprint, letters};
pub(crate) use closing::missing_closing_line;
pub(crate) use difference::{Difference, Remainder, difference, wrong_move};
pub(crate) use line_pair::LinePair;
pub(crate) use recognise::recognise;
