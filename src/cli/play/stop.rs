//! The reasons why `ladders play` can stop early.

use crate::cli::status::Error;

pub(super) enum Stop {
    /// The person typed `quit` at a question, or ended the input.
    Quit,
    /// The piped input is not answers but this scenario, which is replayed instead.
    Scenario(Vec<u8>),
    Failed(Error),
}

/// A value, or the reason why there is none.
pub(super) type Answer<T> = Result<T, Stop>;

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
