//! The information that a course website puts in each file name, and the code that combines one
//! student's files into a submission.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::grader::class::attempts::Attempts;
use crate::grader::class::download::{Download, Item};
use crate::grader::class::language::Language;
use crate::grader::class::submission::{NumberedFile, Order, Part, Submission};
use crate::grader::class::unpack::Unpacker;
use crate::support::files::is_zip;

/// The information parsed from the name of a downloaded file or folder.
#[derive(Debug, Default)]
pub(super) struct Label {
    pub(super) student: String,
    pub(super) id: Option<String>,
    pub(super) is_late: bool,
    /// When the file was handed in. If a student made several attempts, only the latest counts.
    pub(super) attempt: Option<Order>,
    /// That time as the site wrote it, which tells attempts apart even if it cannot be parsed.
    /// Empty if the site's download has only one attempt.
    pub(super) date: String,
    /// Canvas numbers its files in the order in which they were uploaded.
    pub(super) file_id: Option<Order>,
    /// The file's name without the website's prefix. It is empty for a folder of the student's
    /// files, and `None` for a receipt, a text entry or a link.
    pub(super) own_name: Option<String>,
    /// The file's original name, if the website may have added a suffix such as `-1` to the name.
    pub(super) first_name: Option<String>,
}

impl Label {
    pub(super) fn numbered_file(&self) -> Option<NumberedFile> {
        Some(NumberedFile { id: self.file_id?, name: self.own_name.clone()? })
    }
}

pub(super) struct Labelled<'a> {
    pub(super) item: &'a Item,
    pub(super) label: Label,
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Builds a submission from one student's latest attempt. If two files have the same name, the
/// second goes in a subfolder, so that no file is overwritten.
pub(super) fn submission(download: &Download, files: &[Labelled]) -> Submission {
    let attempts = attempts(download, files);
    let own = || {
        files.iter().filter(|file| attempts.as_ref().is_none_or(|it| it.marked == file.label.date))
    };
    let mut parts: Vec<Part> = Vec::new();
    for Labelled { item, label } in own() {
        let Some(own_name) = &label.own_name else { continue };
        // Restore the original name only if no other file would have that name. With both
        // `part-1.py` and `part-2.py`, the numbers came from the student and not from the website.
        let is_alone = |name: &&String| {
            let has_it = |it: &&Labelled| {
                [&it.label.first_name, &it.label.own_name].contains(&&Some((*name).clone()))
            };
            own().filter(has_it).count() == 1
        };
        let first_name = label.first_name.as_ref().filter(is_alone);
        // Keep a data file under both names, with and without the suffix, because the program may
        // open either name.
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
    let is_ordered = attempts.as_ref().is_none_or(|it| it.is_order_known);
    let order = own().filter_map(|it| it.label.attempt.or(it.label.file_id)).max();
    let numbered_files = own().filter_map(|file| file.label.numbered_file()).collect();
    Submission {
        is_late,
        order: order.filter(|_| is_ordered),
        attempts,
        numbered_files,
        ..Submission::new(student, id.clone(), parts)
    }
}

/// Chooses the attempt to mark. Returns `None` if there is only one.
fn attempts(download: &Download, files: &[Labelled]) -> Option<Attempts> {
    let mut all = BTreeMap::<(Option<Order>, &str), Vec<&Labelled>>::new();
    for file in files {
        all.entry((file.label.attempt, &file.label.date)).or_default().push(file);
    }
    let ((latest, date), marked) = all.pop_last().filter(|_| !all.is_empty())?;
    let paths = |file: &&Labelled| match &file.label.own_name {
        Some(_) if file.item.is_folder => download.files_in(&file.item.path),
        name => Vec::from_iter(name.iter().map(PathBuf::from)),
    };
    let own = BTreeSet::from_iter(marked.iter().flat_map(paths));
    let others = BTreeSet::from_iter(all.values().flatten().flat_map(paths));
    let is_lacking = |it: &PathBuf| !Unpacker::is_clutter(it) && (is_zip(it) || !own.contains(it));
    Some(Attempts {
        marked: date.into(),
        others: all.keys().map(|&(_, date)| date.into()).collect(),
        is_order_known: all.keys().all(|&(time, _)| time.is_some() && time < latest),
        other_files: others.into_iter().filter(is_lacking).collect(),
    })
}
