//! Converts the entry names in a zip into safe paths.

use std::collections::{BTreeMap, HashMap};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

/// Every path in an archive. A file maps to its index in the archive, and a folder maps to `None`.
pub(super) type Contents = BTreeMap<PathBuf, Option<usize>>;

/// Lists an archive's contents. No path leads outside the archive, and symbolic links are left out.
/// Names with different bytes always get different paths, even if they are the same text in two
/// encodings.
pub(super) fn contents(archive: &mut ZipArchive<impl Read + Seek>) -> Contents {
    let mut contents = Contents::new();
    let mut paths: HashMap<(PathBuf, Vec<u8>), PathBuf> = HashMap::new();
    for index in 0..archive.len() {
        let Some(entry) = archive.by_index_raw(index).ok().filter(|it| !it.is_symlink()) else {
            continue;
        };
        let (bytes, Ok(name)) = (entry.name_raw(), entry.name()) else { continue };
        // Some Windows tools separate folders with `\`. But that byte can also be half of a Chinese
        // character, so it counts as a separator only in a name that has no `/`.
        let slash = if bytes.contains(&b'/') { b'/' } else { b'\\' };
        let parts = bytes.split(|&byte| byte == slash).zip(name.split(char::from(slash)));
        let mut path = PathBuf::new();
        for (bytes, part) in parts.filter(|(_, part)| !["", ".", ".."].contains(part)) {
            let new = || unused(&path, &part.replace(['\0', ':', '\\'], "_"), &contents);
            path = paths.entry((path.clone(), bytes.into())).or_insert_with(new).clone();
            contents.entry(path.clone()).or_default();
        }
        if bytes.last() != Some(&slash) && path.file_name().is_some() {
            contents.insert(path, Some(index));
        }
    }
    contents
}

fn unused(folder: &Path, name: &str, taken: &Contents) -> PathBuf {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let numbered = (2..).map(|number| format!("{stem} ({number}){extension}"));
    let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name));
    paths.find(|path| !taken.contains_key(path)).unwrap_or_default()
}
