//! The zip of feedback for Canvas's "Re-Upload Submissions". Canvas splits each file's name at every
//! `_`, and reads the first two numbers as the USERID and the FILEID. The file becomes a comment,
//! under the name of the student's own file with that FILEID. So it must be that kind of file.

use std::collections::BTreeMap;
use std::path::Path;

use zip::result::ZipResult;

use super::canvas::is_anonymous;
use super::canvas_file::CanvasFile;
use super::document::{Format, zipped};
use super::graded::Graded;
use crate::grader::class::numbered_file;
use crate::grader::gradebook::summary::names;

/// Returns the zip, and a note that names the students who are left out of it.
pub(crate) fn feedback_zip(class: &[Graded]) -> ZipResult<(Vec<u8>, Option<String>)> {
    let (mut entries, mut left_out) = (BTreeMap::new(), Vec::new());
    for graded in class.iter().filter(|it| it.row.mark.is_some() && !it.is_absent) {
        match entry(graded) {
            Some((name, bytes)) => drop(entries.entry(name).or_insert(bytes)),
            None => left_out.push(graded.row),
        }
    }
    let note = (!left_out.is_empty()).then(|| {
        format!(
            "feedback.zip has nothing for {}: Canvas would give it the name of a file of theirs, and it would not open as that. Attach their files from feedback/ in SpeedGrader.",
            names(&left_out)
        )
    });
    Ok((zipped(entries)?, note))
}

/// The name and the contents of one student's feedback, in the best format that their files allow.
fn entry(graded: &Graded) -> Option<(String, Vec<u8>)> {
    let (name, id) = graded.who();
    let who = match is_anonymous(&(name, None)) {
        true => "anon".into(),
        false => name.replace(|c: char| !c.is_alphabetic(), ""),
    };
    let id = id?.replace(|c: char| !c.is_alphanumeric(), "");
    let choice = |file: CanvasFile| Some((Format::of(Path::new(&file.name))?, file.id));
    let mut choices = Vec::from_iter(files(graded).into_iter().filter_map(choice));
    choices.sort_unstable();
    choices.into_iter().find_map(|(format, file_id)| {
        let name = format!("{who}_{id}_{file_id}_feedback.{}", format.extension());
        Some((name, format.write(graded.feedback)?))
    })
}

/// The files of the student's latest hand-in, as far as they are known.
fn files(graded: &Graded) -> Vec<CanvasFile> {
    let marks = &graded.row.marks;
    let is_latest = |file: &CanvasFile| graded.order.is_none_or(|id| id == file.id);
    match (&marks.canvas_files[..], graded.order) {
        ([], _) => {
            let name = Path::new(&marks.hand_in).file_name().and_then(|name| name.to_str());
            let first = name.zip(marks.id.as_deref()).and_then(|(it, id)| numbered_file(it, id));
            Vec::from_iter(first.map(CanvasFile::from))
        }
        (all, _) if all.iter().any(is_latest) => all.to_vec(),
        _ => Vec::new(),
    }
}
