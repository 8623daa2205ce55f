//! Blackboard: `TITLE_USERNAME_attempt_YYYY-MM-DD-HH-MM-SS_NAME`, and a `.txt` receipt.

use super::{Label, is_number};

/// The student is `TITLE_USERNAME` here. Both may hold underscores, so the title is only known
/// once all the names have been read.
pub(super) fn read(name: &str) -> Option<Label> {
    let (student, rest) = name.split_once("_attempt_")?;
    let (time, rest) = rest.split_at_checked("YYYY-MM-DD-HH-MM-SS".len())?;
    let own_name = rest.strip_prefix('_').map(String::from);
    let label =
        Label { student: student.into(), attempt: time.into(), own_name, ..Label::default() };
    time.split('-').all(is_number).then_some(label)
}
