//! Every report and file that is made from the marks. There is a file here for each.

mod csv;
mod folder;
mod gradescope;
mod summary;
mod text;

pub(crate) use self::csv::csv;
pub(crate) use folder::Gradebook;
pub(crate) use gradescope::gradescope;
pub(crate) use summary::summary;
pub(crate) use text::text;
