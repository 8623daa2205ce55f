//! Finding scenario files in folders.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::support::files::is_stdin;

/// The scenarios at a path: the file itself, or every `.yaml` and `.yml` file under a folder, in
/// sorted order. Hidden files and folders, such as `.github`, are skipped. Finding no scenario is an
/// error, because a check of nothing would pass.
pub(crate) fn scenario_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if is_stdin(path) || !path.metadata()?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    let entries = WalkDir::new(path).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // A link back to a folder above leads to nothing new.
            Err(error) if error.loop_ancestor().is_some() => {}
            // A broken link is listed, so that it fails as one file if it names a scenario.
            Err(error) => match error.path().filter(|path| path.is_symlink()) {
                Some(link) => files.push(link.to_owned()),
                None => return Err(error.into()),
            },
        }
    }
    files.retain(|file| is_scenario(file));
    files.sort();
    if files.is_empty() {
        return Err(io::Error::other(
            "there is no .yaml or .yml file in this folder; name one that has scenarios",
        ));
    }
    Ok(files)
}

/// Other tools keep their settings in hidden files. A Mac also adds `._name` beside each copied file.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_scenario(file: &Path) -> bool {
    let is_yaml = |extension: &std::ffi::OsStr| {
        ["yaml", "yml"].iter().any(|yaml| extension.eq_ignore_ascii_case(yaml))
    };
    file.extension().is_some_and(is_yaml) && !is_hidden(file)
}
