//! What any program needs: quoting and wrapping text, limited reads and safe writes, and threads.

pub(crate) mod files;
#[cfg(feature = "grader")]
pub(crate) mod fingerprint;
pub(crate) mod text;
pub(crate) mod threads;
pub(crate) mod writing;
