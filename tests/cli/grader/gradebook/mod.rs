//! The marks folder.

mod random_semesters;
mod running_again;
mod teachers_edits;
mod upload;
