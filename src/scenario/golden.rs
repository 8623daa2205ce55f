//! A scenario's transcript against the `.out` file beside it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use similar::TextDiff;

use crate::support::files::Limit;
use crate::support::text::compare::{first_difference, lines};
use crate::support::text::encoding::plain_text;
use crate::support::text::excerpt;
use crate::support::writing;

/// A diff is cut after this many lines.
const MOST_DIFF_LINES: usize = 60;
/// Only this many lines from the first difference are lined up, which bounds the time taken.
const MOST_COMPARED_LINES: usize = 2000;

/// How a transcript stands to its golden file.
pub(crate) enum Golden {
    Same,
    Missing,
    /// The lines of a unified diff from the file to the transcript.
    Differs(Vec<String>),
}

/// `a.yaml` pairs with `a.out`. A number is no extension, so `test1.2` pairs with `test1.2.out`.
pub(crate) fn path_for(scenario: &Path) -> PathBuf {
    match scenario.extension().and_then(|it| it.to_str()) {
        Some(end) if end.parse::<u64>().is_ok() => scenario.with_extension(format!("{end}.out")),
        _ => scenario.with_extension("out"),
    }
}

pub(crate) fn compare(golden: &Path, transcript: &str) -> io::Result<Golden> {
    let bytes = match Limit::GOLDEN.read_file(golden) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Golden::Missing),
        other => other?,
    };
    let expected = plain_text(&bytes);
    // A compiler calls its program `a.out`.
    if expected.contains('\0') {
        return Err(io::Error::other(
            "it has NUL bytes, so it may be a compiled program, or UTF-16 with no byte-order mark; move it away, or rename the scenario",
        ));
    }
    Ok(match first_difference(&expected, transcript) {
        None => Golden::Same,
        Some(same) => Golden::Differs(diff(&expected, transcript, same)),
    })
}

/// Replaces an old transcript. Any other text is kept under another name, which is returned.
pub(crate) fn bless(golden: &Path, transcript: &str) -> io::Result<Option<PathBuf>> {
    let is_ours = |old: &[u8]| is_transcript(&plain_text(old));
    writing::replace(golden, transcript.as_bytes(), is_ours, writing::old_names(golden))
}

/// Whether a text has the lines of a game, and nothing else.
pub(super) fn is_transcript(text: &str) -> bool {
    const ENDINGS: [&str; 7] = [
        "].",
        "] wins.",
        "] is next.",
        "] to finish.",
        "] gets another turn.",
        " to start.",
        " count as zero.",
    ];
    let is_ours = |line: &str| {
        (line.starts_with('[') || line.starts_with("Game "))
            && (ENDINGS.iter().any(|end| line.ends_with(end)) || line.contains("] threw "))
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    text.contains(" rolled a ") && lines.all(is_ours)
}

/// The first `same` lines agree.
fn diff(old: &str, new: &str, same: usize) -> Vec<String> {
    let [old, new] =
        [old, new].map(|text| lines(text).take(same + MOST_COMPARED_LINES).collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&old, &new);

    let mut shown = Vec::new();
    for hunk in diff.unified_diff().context_radius(2).iter_hunks() {
        shown.push(hunk.header().to_string());
        shown.extend(
            hunk.iter_changes()
                .map(|change| format!("{}{}", change.tag(), excerpt(change.value(), 200))),
        );
    }
    if shown.len() > MOST_DIFF_LINES {
        shown.truncate(MOST_DIFF_LINES);
        shown.push("... and more".into());
    }
    shown
}
