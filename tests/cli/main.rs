//! The `ladders` command, tested through the real binary. The folders follow those of `src/`.

#![allow(clippy::disallowed_methods, reason = "these work in temporary folders")]

#[cfg(all(unix, feature = "grader"))]
mod docs;
mod files;
#[cfg(feature = "grader")]
mod grader;
mod helpers;
mod odds;
mod play;
mod scenario;
