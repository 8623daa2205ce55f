//! The exit status of a command, and the errors that end a command.

use std::fmt;
use std::io;
use std::path::Path;

use crate::scenario::ScenarioError;
use crate::support::files::is_stdin;
use crate::support::text::excerpt;

/// The number that the program returns to the operating system when it ends. The values are in
/// order from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Success = 0,
    /// The command (`check`, `grade` or `referee`) ran, but a scenario or a program did not pass.
    Failed = 1,
    BadInput = 2,
}

#[cfg(feature = "grader")]
impl Status {
    pub(super) fn passed_if(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failed }
    }
}

/// An error in the command line or the input. It holds a sentence for the user.
#[derive(Debug)]
pub(super) struct Error(String);

pub(super) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// Creates an error whose message starts with the file's name.
    pub(super) fn in_file(path: &Path, fault: impl fmt::Display) -> Self {
        Self(format!("{}: {fault}", shown(path)))
    }

    pub(super) fn reading(path: &Path, error: &io::Error) -> Self {
        let advice = match error.kind() {
            io::ErrorKind::NotFound => "; check the name and the folder",
            io::ErrorKind::IsADirectory => "; name a file in it",
            _ => "",
        };
        Self(format!("cannot read {}: {error}{advice}", shown(path)))
    }

    pub(super) fn writing(path: &Path, error: &io::Error) -> Self {
        Self(format!("cannot write {}: {error}", excerpt(&path.to_string_lossy(), 500)))
    }
}

impl From<ScenarioError> for Error {
    fn from(error: ScenarioError) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Returns `path` as it is shown in a message. The path `-` becomes "standard input".
pub(super) fn shown(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { excerpt(&path.to_string_lossy(), 500) }
}
