//! Putting the teacher's edits of a student's source files into the copy that is marked.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::languages::Source;
use crate::grader::class::EditedFile;

/// One source file that the teacher has changed.
pub(crate) struct Fix {
    pub(crate) path: PathBuf,
    pub(crate) before: String,
    pub(crate) after: String,
}

/// Writes each edited file over the source file of the same name in the folder `work`. A file is
/// skipped if only its line endings, or the white space at its end, have changed.
pub(super) fn apply(
    edited: &[EditedFile],
    sources: &mut [Source],
    work: &Path,
) -> io::Result<Vec<Fix>> {
    let mut fixes = Vec::new();
    for EditedFile { path, bytes } in edited {
        // The teacher's copy has its extension in lower case.
        let has_its_name = |it: &&mut Source| it.path == *path || it.usual_path() == *path;
        let Some(source) = sources.iter_mut().find(has_its_name) else { continue };
        let fixed = Source::from_bytes(source.path.clone(), bytes);
        if fixed.text.trim_end().lines().ne(source.text.trim_end().lines()) {
            fs::write(work.join(&source.path), bytes)?;
            fixes.push(Fix {
                path: path.clone(),
                before: source.text.clone(),
                after: fixed.text.clone(),
            });
            *source = fixed;
        }
    }
    Ok(fixes)
}
