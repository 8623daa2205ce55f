//! The wording of a run whose moves are right.

use std::collections::BTreeSet;
use std::time::Duration;

use similar::{DiffTag, TextDiff};

use super::failure::{Cause, Failure};
use crate::rulebook::LineKind;
use crate::support::text::compare::lines;

#[derive(Debug, Default)]
pub(super) struct Wording {
    /// The kinds of line that are wrong, missing or stray. `None` is any line of a program's own.
    pub(super) wrong_kinds: BTreeSet<Option<LineKind>>,
    pub(super) first: Option<Box<Failure>>,
}

impl Wording {
    pub(super) fn new(transcript: &str, output: &str, first: Option<Cause>) -> Self {
        let expected: Vec<&str> = lines(transcript).collect();
        let actual: Vec<&str> = lines(output).take(4 * expected.len() + 1000).collect();
        let diff =
            TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&expected, &actual);
        let mut wrong_kinds = BTreeSet::new();
        for change in diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal) {
            let (missing, extra) = (&expected[change.old_range()], &actual[change.new_range()]);
            wrong_kinds.extend(missing.iter().map(|line| LineKind::of(line)));
            // A line in the place of a missing one is that line, worded wrongly. The rest are stray.
            if extra.len() > missing.len() {
                wrong_kinds.insert(None);
            }
        }
        Self { wrong_kinds, first: first.map(|cause| Box::new(cause.into())) }
    }
}
