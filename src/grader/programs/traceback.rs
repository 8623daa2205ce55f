//! What a program that crashed has written to standard error.

use std::path::Path;

use crate::support::text::untrimmed_line;

/// The maximum number of lines shown: the error message and the innermost calls in the student's code.
const MOST_LINES: usize = 5;

/// Picks the useful lines of a stack trace: the error message, and the locations in the student's
/// own files. Locations inside libraries are left out.
pub(super) fn telling_lines(errors: &str) -> Vec<String> {
    let (mut lines, mut is_in_library) = (Vec::new(), false);
    for line in errors.lines() {
        let text = line.trim();
        // Under each location, Python prints that line of code with more indentation. If the
        // location is in a library, skip the line of code too.
        is_in_library = is_library_place(text)
            || (is_in_library && line.starts_with("    ") && !is_place(text));
        let is_decoration = text.chars().all(|c| "^~".contains(c)) || text.starts_with("Node.js v");
        lines.extend((!is_in_library && !is_decoration).then_some(line));
    }
    // Python prints the error message last, and the other languages print it first.
    let is_python = lines.iter().any(|line| line.starts_with("Traceback (most recent"));
    lines.retain(|line| !line.starts_with("Traceback (most recent"));
    if let Some(extra) = lines.len().checked_sub(MOST_LINES) {
        let first = if is_python { 0 } else { MOST_LINES - 1 };
        lines.drain(first..first + extra);
    }
    lines.iter().map(|line| untrimmed_line(&line.replace('\t', "  "))).collect()
}

fn is_place(line: &str) -> bool {
    line.starts_with("File \"") || line.starts_with("at ")
}

/// Whether a line of a stack trace is a location in a library. The paths of the student's files
/// were already made relative, so an absolute path must belong to a library.
fn is_library_place(line: &str) -> bool {
    let file = line.strip_prefix("File \"").unwrap_or_default();
    let is_built_in =
        ["at java.", "at sun.", "at jdk."].iter().any(|start| line.starts_with(start));
    Path::new(file).has_root()
        || file.starts_with("<frozen")
        || is_built_in
        || line.contains("node:internal")
}

/// The name of a library that could not be loaded.
pub(crate) fn missing_library(lines: &[String]) -> Option<&str> {
    const SIGNS: [&str; 3] = ["No module named '", "Cannot find module '", "Cannot find package '"];
    let rest =
        lines.iter().find_map(|line| SIGNS.iter().find_map(|sign| Some(line.split_once(sign)?.1)));
    rest?.split('\'').next()
}
