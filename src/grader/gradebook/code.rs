//! A fingerprint (hash) of a student's source code that ignores comments, spacing and file names.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::grader::programs::{Kind, Source};
use crate::support::fingerprint::fingerprint;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Code {
    #[default]
    Nothing,
    /// The starter code, untouched.
    Starter,
    /// The fingerprint of all the files that differ from the starter code.
    Own(String),
}

impl Code {
    pub(super) fn of(sources: &[Source], starter: &[Source]) -> Self {
        let (all, given) = (fingerprints(sources), fingerprints(starter));
        match all.is_subset(&given) {
            true if all.is_empty() => Self::Nothing,
            true => Self::Starter,
            false => Self::Own(fingerprint(all.difference(&given))),
        }
    }
}

/// Returns one fingerprint for each file that contains any code.
fn fingerprints(sources: &[Source]) -> BTreeSet<String> {
    let of_file = |source: &Source| {
        let mut code =
            source.pieces().filter(|it| !matches!(it.kind, Kind::Comment | Kind::Space)).peekable();
        code.peek().is_some().then(|| fingerprint(code.map(|token| token.text)))
    };
    sources.iter().filter_map(of_file).collect()
}
