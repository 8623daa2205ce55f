//! What stops a submission before it runs.

/// Why a submission cannot be run.
#[derive(Debug)]
pub(crate) enum Unready {
    /// The fault is in what was handed in.
    NotBuilt(String),
    /// It may be ours, or the machine's.
    NeedsALook(String),
}

impl From<std::io::Error> for Unready {
    fn from(error: std::io::Error) -> Self {
        Self::NeedsALook(format!("It could not be copied ({error})."))
    }
}
