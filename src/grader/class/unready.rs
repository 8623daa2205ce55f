//! What stops a submission before it runs.

/// Why a submission cannot be run.
#[derive(Debug)]
pub(crate) enum Unready {
    /// The fault is in what was handed in.
    NotBuilt(String),
    /// We cannot tell what to do with what was handed in.
    NeedsALook(String),
    /// The grader or its machine failed. Another try may work.
    OurFailure(String),
}

impl Unready {
    pub(crate) fn reason(&self) -> &str {
        let (Self::NotBuilt(reason) | Self::NeedsALook(reason) | Self::OurFailure(reason)) = self;
        reason
    }
}

impl From<std::io::Error> for Unready {
    fn from(error: std::io::Error) -> Self {
        Self::OurFailure(format!("It could not be copied ({error})."))
    }
}
