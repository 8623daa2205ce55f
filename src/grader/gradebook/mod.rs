//! Turns the results and the teacher's edits into every report and output file.
//!
//! [`describe`] puts a submission's marks into words, as a [`StudentResult`].
//! A [`row::Row`] is one student's final mark. Each report is made from rows.
//! [`Folder`] is the `--out` folder, which keeps the results and the edits from one run to the next.
//! `upload` makes the files for a course site.

mod code;
mod csv;
mod feedback;
mod flags;
mod folder;
mod gradescope;
mod json;
mod keep;
mod result;
mod row;
mod sheet;
mod summary;
mod text;
mod upload;
mod words;

pub(crate) use self::csv::csv;
pub(crate) use folder::{Folder, FolderError, FolderReport, Intake};
pub(crate) use gradescope::gradescope;
pub(crate) use json::json;
pub(crate) use keep::Keep;
pub(crate) use result::StudentResult;
pub(crate) use row::{Policy, rows};
pub(crate) use summary::summary;
pub(crate) use text::text;
#[cfg(test)]
pub(crate) use words::unfairness;
pub(crate) use words::{Phrasing, describe, fault as describe_fault};
pub(crate) use words::{reading as describe_reading, unreadable as describe_unreadable};
