//! The data about one student that is needed for an upload to a course site.

use super::roster::Who;
use crate::grader::class::Order;
use crate::grader::gradebook::row::Row;

pub(crate) struct Graded<'a> {
    pub(crate) row: &'a Row,
    /// Whether the row comes from the roster or from the teacher, and not from a download.
    pub(crate) is_absent: bool,
    /// Orders the student's submissions in time. For work from Canvas, this is the FILEID in the
    /// file name.
    pub(crate) order: Option<Order>,
    pub(crate) feedback: &'a str,
    /// When the mark or the feedback last changed.
    pub(crate) changed: &'a str,
}

impl<'a> Graded<'a> {
    pub(super) fn who(&self) -> Who<'a> {
        (&self.row.marks.name, self.row.marks.id.as_deref())
    }
}
