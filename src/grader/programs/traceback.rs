//! What a program that crashed has written to standard error.

use std::path::Path;

use crate::support::text::untrimmed_line;

/// So many lines are shown: the error, and the innermost places in the student's code.
const MOST_LINES: usize = 5;

/// The error, and the student's own files and lines. Places inside libraries are left out.
pub(super) fn telling_lines(errors: &str) -> Vec<String> {
    let (mut lines, mut is_in_library) = (Vec::new(), false);
    for line in errors.lines() {
        let text = line.trim();
        // Under a place, Python shows that line of code, indented further.
        is_in_library = is_library_place(text)
            || (is_in_library && line.starts_with("    ") && !is_place(text));
        let is_decoration = text.chars().all(|c| "^~".contains(c)) || text.starts_with("Node.js v");
        lines.extend((!is_in_library && !is_decoration).then_some(line));
    }
    // Python puts the cause last, and the others put it first.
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

/// The student's own files have had their folder taken off, so a full path is not theirs.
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
