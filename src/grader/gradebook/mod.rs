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
mod names;
mod policy;
mod result;
mod row;
mod sheet;
mod stored_topic;
mod summary;
mod text;
mod upload;
mod words;

pub(crate) use self::csv::csv;
pub(crate) use folder::{Folder, FolderError, FolderReport, Intake, find_on_roster};
pub(crate) use gradescope::gradescope;
pub(crate) use json::json;
pub(crate) use keep::Keep;
pub(crate) use policy::Policy;
pub(crate) use result::StudentResult;
pub(crate) use row::rows;
pub(crate) use summary::summary;
pub(crate) use text::text;
pub(crate) use words::{Phrasing, describe, fault as describe_fault};
#[cfg(test)]
pub(crate) use words::{in_words, live_words, unfairness};
pub(crate) use words::{reading as describe_reading, unreadable as describe_unreadable};

/// The feedback and the Gradescope report for these marks.
#[cfg(test)]
pub(crate) fn all_that_a_student_sees(
    marks: &super::marks::Marks,
    suite: &super::suite::Suite,
) -> String {
    let (result, policy) = (in_words(&Default::default(), marks, suite), Policy::new(suite, None));
    let row = &rows(vec![result], &policy)[0];
    feedback::text(row) + &String::from_utf8(gradescope(row, &policy).unwrap()).unwrap()
}
