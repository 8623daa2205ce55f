//! Updates the students' files after `assignment.yaml` changes, and keeps any text that the teacher
//! added to those files.

use super::handout;
use crate::grader::suite::Scheme;
use crate::rulebook::Topic;
use crate::support::text::Keyword;
use crate::support::text::words::folded;

const MARKS_TABLE: &str = "| topic | marks |";

/// The handout with the new title and marks. `None` if it has no table of marks any more.
pub(crate) fn handout(text: &str, old: Option<&Scheme>, scheme: &Scheme) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let old_title = old.map(|old| old.title.as_str());
    let heading = |title| format!("# {}", handout::as_plain_text(title));
    if let Some(line) =
        lines.iter_mut().find(|line| Some(&**line) == old_title.map(heading).as_ref())
    {
        *line = heading(&scheme.title);
    }
    let start = lines.iter().position(|line| folded(line).starts_with(&folded(MARKS_TABLE)))? + 2;
    let end = start + lines.get(start..)?.iter().take_while(|line| line.starts_with('|')).count();
    let cell = |line: &str, at| line.splitn(4, '|').nth(at).unwrap_or_default().trim().to_owned();
    let is_of =
        |line: &str, topic: Topic| folded(&cell(line, 1)) == folded(topic.name(scheme.rules));
    let row = |&(topic, weight): &(Topic, f64)| {
        let old = lines[start..end].iter().find(|line| is_of(line, topic));
        let rest = old.map_or(format!("{} |", topic.summary()), |line| cell(line, 3));
        format!("| {} | {weight} | {rest}", topic.name(scheme.rules))
    };
    let is_named =
        |line: &str, name: &str| folded(&cell(line, 1)) == folded(&handout::as_plain_text(name));
    let row_by_hand = |(name, weight): &(String, f64)| {
        let old = lines[start..end].iter().find(|line| is_named(line, name));
        let rest = old.map_or("your teacher reads your work |".into(), |line| cell(line, 3));
        format!("| {} | {weight} | {rest}", handout::as_plain_text(name))
    };
    let mut by_hand = scheme.by_hand.clone();
    by_hand.extend(old.iter().flat_map(|old| old.by_hand.clone()));
    let is_teachers = |line: &&String| {
        !Topic::all().any(|topic| is_of(line, topic))
            && !by_hand.iter().any(|(name, _)| is_named(line, name))
    };
    let mut rows: Vec<String> = (scheme.marks.iter().map(row))
        .chain(scheme.by_hand.iter().map(row_by_hand))
        .chain(lines[start..end].iter().filter(is_teachers).cloned())
        .collect();
    if scheme.has(Topic::Design) && !lines[start..end].iter().any(|line| is_of(line, Topic::Design))
    {
        rows.extend([""].into_iter().chain(handout::DESIGN_RULE.lines()).map(String::from));
    }
    let has_late_rule = lines.iter().any(|line| line.starts_with(handout::LATE_WORK));
    if !has_late_rule && scheme.late_penalty > 0.0 {
        rows.extend([String::new(), handout::LATE_WORK.into()]);
    }
    lines.splice(start..end, rows);
    let late_rules = lines.iter_mut().filter(|line| line.starts_with(handout::LATE_WORK));
    late_rules.for_each(|line| *line = handout::late_rule(scheme));
    Some(lines.join("\n") + "\n")
}

/// The students' `assignment.yaml`, with the `title`, the `marks` and the `by_hand` of the teacher's.
pub(crate) fn settings(text: &str, scheme: &Scheme) -> String {
    let new = scheme.yaml();
    let entries = |text: &str| {
        let mut entries: Vec<String> = Vec::new();
        for line in text.lines() {
            match entries.last_mut().filter(|_| line.starts_with(' ')) {
                Some(entry) => *entry += &format!("{line}\n"),
                None => entries.push(format!("{line}\n")),
            }
        }
        entries
    };
    let key = |entry: &str| entry.split_once(':').map(|(key, _)| folded(key));
    let has_key =
        |entry: &str, wanted: &str| !entry.starts_with('#') && key(entry) == Some(folded(wanted));
    let new_entry =
        |wanted: &str| entries(&new).into_iter().find(|it| has_key(it, wanted)).unwrap_or_default();
    let refreshed = |old: String| match () {
        () if has_key(&old, "title") => new_entry("title"),
        () if has_key(&old, "marks") => new_entry("marks") + &new_entry("by_hand"),
        () if has_key(&old, "by_hand") => String::new(),
        () => old,
    };
    entries(text).into_iter().map(refreshed).collect()
}
