//! One student as a course site is told of them.

use super::roster::Who;
use crate::grader::class::Order;
use crate::grader::gradebook::row::Row;

pub(crate) struct Graded<'a> {
    pub(crate) row: &'a Row,
    /// Whether the row comes from the roster or from the teacher, and not from a download.
    pub(crate) is_absent: bool,
    /// For work from Canvas, this is its FILEID.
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
