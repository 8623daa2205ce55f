//! Moodle: a folder `Full Name_ID_assignsubmission_file`, or files with `_NAME` after that.

use super::label::{Label, is_number};

pub(super) fn read(name: &str) -> Option<Label> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    // Moodle's default group, for students who are in no other group, has no id.
    let with_id = student.rsplit_once('_').filter(|(_, id)| is_number(id));
    let (student, id) = with_id.map_or((student, None), |(name, id)| (name, Some(id.into())));
    // If the kind is not `file`, the item holds a student's comments or online text.
    let own_name =
        rest.strip_prefix("file").map(|name| name.strip_prefix('_').unwrap_or(name).into());
    Some(Label { student: student.into(), id, own_name, ..Label::default() })
}
