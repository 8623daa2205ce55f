//! A file that a student handed in on Canvas, as a marks folder stores it.

use serde::{Deserialize, Serialize};

use crate::grader::class::NumberedFile;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CanvasFile {
    /// Canvas's FILEID.
    pub(super) id: u64,
    pub(super) name: String,
}

impl From<NumberedFile> for CanvasFile {
    fn from(NumberedFile { id, name }: NumberedFile) -> Self {
        Self { id, name }
    }
}
