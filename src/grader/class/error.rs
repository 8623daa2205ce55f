//! Why a submission's files could not be unpacked.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) enum UnpackError {
    /// The download lists the student, but contains no files from that student.
    NoFiles,
    TooManyFiles,
    TooLarge,
    ZipsTooDeep,
    /// An archive is damaged. `error` is the error message from the zip library.
    Damaged {
        file: PathBuf,
        error: String,
    },
    /// The machine failed, as with a full disk. This is the system's message.
    System(String),
}

impl From<std::io::Error> for UnpackError {
    fn from(error: std::io::Error) -> Self {
        Self::System(error.to_string())
    }
}
