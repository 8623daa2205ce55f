//! The reasons why `ladders play` can stop early.

use crate::cli::status::Error;

pub(super) enum Stop {
    /// The person answered a setup question with `quit`, or ended the input (with Ctrl-D, for
    /// example).
    Quit,
    /// The piped input was a scenario file instead of answers. This variant holds the file's bytes,
    /// so that the scenario can be replayed.
    Scenario(Vec<u8>),
    Failed(Error),
}

/// Holds either a value, or the reason why the game must stop.
pub(super) type Answer<T> = Result<T, Stop>;

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
