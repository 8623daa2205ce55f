//! The reasons why `ladders play` can stop early.

use crate::cli::status::Error;

pub(super) enum Stop {
    /// The person typed `quit` at a question, or ended the input.
    Quit,
    /// The pipe sent a scenario file and not answers. These are the file's bytes, which will be replayed.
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
