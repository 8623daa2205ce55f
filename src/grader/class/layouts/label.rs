//! What a course site writes into the name of each file, and one student's files put together.

use std::path::{Path, PathBuf};

use crate::grader::class::download::Item;
use crate::grader::class::language::Language;
use crate::grader::class::submission::{Order, Part, Submission};

/// What a file's or a folder's name says.
#[derive(Debug, Default)]
pub(super) struct Label {
    pub(super) student: String,
    pub(super) id: Option<String>,
    pub(super) is_late: bool,
    /// When it was handed in. Of several attempts, only the latest counts.
    pub(super) attempt: Option<Order>,
    /// Canvas numbers its files in the order in which they were uploaded.
    pub(super) file_id: Option<Order>,
    /// The file's own name. It is empty for a folder of the student's files, and `None` for a
    /// receipt, a text entry or a link.
    pub(super) own_name: Option<String>,
    /// What it was called before the site numbered it, if the site may have.
    pub(super) first_name: Option<String>,
}

pub(super) struct Labelled<'a> {
    pub(super) item: &'a Item,
    pub(super) label: Label,
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// One student's latest attempt. No file takes the place of another.
pub(super) fn submission(files: &[Labelled]) -> Submission {
    // If any date could not be read, every attempt is kept.
    let attempts: Option<Vec<Order>> = files.iter().map(|file| file.label.attempt).collect();
    let latest = attempts.and_then(|all| all.into_iter().max());
    let own = || files.iter().filter(|file| latest.is_none() || file.label.attempt == latest);
    let mut parts: Vec<Part> = Vec::new();
    for Labelled { item, label } in own() {
        let Some(own_name) = &label.own_name else { continue };
        // `part-1.py` beside `part-2.py` was numbered by the student.
        let is_alone = |name: &&String| {
            let has_it = |it: &&Labelled| {
                [&it.label.first_name, &it.label.own_name].contains(&&Some((*name).clone()))
            };
            own().filter(has_it).count() == 1
        };
        let first_name = label.first_name.as_ref().filter(is_alone);
        // A program may open its data under either name.
        let keeps_own = first_name.is_none() || Language::of(Path::new(own_name)).is_none();
        for name in first_name.into_iter().chain(keeps_own.then_some(own_name)) {
            let mut target = Path::new(name).file_name().map(PathBuf::from).unwrap_or_default();
            if parts.iter().any(|part| part.target == target) {
                target = Path::new(&format!("file {}", parts.len() + 1)).join(target);
            }
            parts.push(Part { source: item.path.clone(), target });
        }
    }
    let Label { student, id, .. } = &files[0].label;
    let is_late = files.iter().any(|file| file.label.is_late);
    let order = latest.or(files.iter().filter_map(|file| file.label.file_id).max());
    Submission { is_late, order, ..Submission::new(student, id.clone(), parts) }
}
