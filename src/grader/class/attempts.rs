//! A student's other hand-ins. Only one attempt is marked, and attempts are never merged.

use std::path::PathBuf;

use crate::support::files::is_zip;

/// What is known of a student who handed in more than once. Each attempt is named by its date, as
/// the site wrote it.
#[derive(Clone, Debug)]
pub(crate) struct Attempts {
    pub(crate) marked: String,
    pub(crate) others: Vec<String>,
    /// Whether `marked` is known to be the latest attempt.
    pub(crate) is_order_known: bool,
    /// The files of the other attempts that the marked one lacks. A zip is always listed, because
    /// two zips with one name may hold different files.
    pub(crate) other_files: Vec<PathBuf>,
}

impl Attempts {
    /// Whether a module that a program could not import may be in one of the other attempts.
    pub(crate) fn may_hold(&self, module: &str) -> bool {
        let first_word = module.split(['.', '/']).find(|word| !word.is_empty());
        let has_its_name =
            |file: &PathBuf| file.with_extension("").iter().any(|part| part.to_str() == first_word);
        self.other_files.iter().any(|file| is_zip(file) || has_its_name(file))
    }
}
