//! What the teacher changed in a student's source file.

use similar::{ChangeTag, TextDiff};

use crate::grader::programs::Fix;
use crate::support::text::{counted, excerpt};

const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

pub(super) fn changed_lines(Fix { path, before, after }: &Fix) -> String {
    let [before, after] = [before, after].map(|text| Vec::from_iter(text.lines()));
    let diff = TextDiff::from_slices(&before, &after);
    let lines = diff.iter_all_changes().filter_map(|change| {
        let (sign, index) = match change.tag() {
            ChangeTag::Equal => return None,
            ChangeTag::Delete => ('-', change.old_index()?),
            ChangeTag::Insert => ('+', change.new_index()?),
        };
        Some(format!(
            "  {sign} {}: {}\n",
            index + 1,
            excerpt(&change.value().replace('\t', "    "), LONGEST_LINE)
        ))
    });
    let mut lines: Vec<String> = lines.collect();
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES);
        lines.push(format!("  and {}\n", counted(rest.len(), "more line")));
    }
    let file = excerpt(&path.to_string_lossy(), LONGEST_LINE);
    format!("Your teacher changed {file} before it was marked:\n{}", lines.concat())
}
