//! From results, and the teacher's edits, to every report and file.
//!
//! A [`row::Row`] is one student's final mark. Each report is made from rows.
//! [`Folder`] is `--out`, which keeps the results and the edits from one run to the next.
//! `marks.csv` is read and written in `folder/table.rs`.

mod csv;
mod flags;
mod folder;
mod gradescope;
mod json;
mod row;
mod sheet;
mod summary;
mod text;
mod upload;

pub(crate) use self::csv::csv;
pub(crate) use folder::{Folder, FolderError, Intake, Outcome};
pub(crate) use gradescope::gradescope;
pub(crate) use json::json;
pub(crate) use row::{Policy, rows};
pub(crate) use summary::summary;
pub(crate) use text::text;
