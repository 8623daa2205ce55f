//! Blackboard: `TITLE_USERNAME_attempt_YYYY-MM-DD-HH-MM-SS_NAME`, and a `.txt` receipt. The word
//! `attempt` is in the teacher's language.

use super::label::{Label, Labelled, is_number};
use crate::grader::class::download::{Download, Item};
use crate::support::files::Limit;
use crate::support::text::encoding::plain_text;

/// Parses a Blackboard file name. For now, the label's `student` is `TITLE_USERNAME`. Both parts
/// may contain underscores, so the title is removed later, by [`remove_title`].
pub(super) fn read(name: &str) -> Option<Label> {
    let (before, date, attempt, rest) = name.match_indices('_').find_map(|(at, _)| {
        let (time, rest) = name[at + 1..].split_at_checked("YYYY-MM-DD-HH-MM-SS".len())?;
        let is_time = time.split('-').map(str::len).eq([4, 2, 2, 2, 2, 2]);
        Some((&name[..at], time, time.replace('-', "").parse().ok().filter(|_| is_time)?, rest))
    })?;
    let (student, word) = before.rsplit_once('_')?;
    let own_name = rest.strip_prefix('_').map(String::from);
    let label = Label {
        student: student.into(),
        attempt: Some(attempt),
        date: date.into(),
        own_name,
        ..Label::default()
    };
    // A file from Canvas may have a time in its own name.
    let is_from_canvas = word != "attempt" && super::canvas::read(before, false).is_some();
    (student.contains('_') && !word.contains(char::is_numeric) && !is_from_canvas).then_some(label)
}

/// Blackboard renames a file if it cannot use the file's name, and then only the `.txt` receipt
/// says which student the file belongs to. This moves such files from `others` to their students.
pub(super) fn claim_by_receipts<'a>(
    download: &Download,
    students: &mut [Vec<Labelled<'a>>],
    others: &mut Vec<&'a Item>,
) {
    for files in students {
        let mut claimed = Vec::new();
        for Labelled { item, label } in files.iter().filter(|it| it.label.own_name.is_none()) {
            let bytes = download.read(&item.path, Limit::SCENARIO).unwrap_or_default();
            let text = plain_text(&bytes);
            // Each file has two indented lines, `Original filename: A` and `Filename: B`.
            let indented = text.lines().filter(|line| line.starts_with([' ', '\t']));
            let names =
                Vec::from_iter(indented.filter_map(|line| Some(line.split_once(':')?.1.trim())));
            for pair in names.windows(2) {
                let Some(at) = others.iter().position(|other| other.name == pair[1]) else {
                    continue;
                };
                let (student, own_name) = (label.student.clone(), Some(pair[0].into()));
                let label = Label {
                    student,
                    own_name,
                    attempt: label.attempt,
                    date: label.date.clone(),
                    ..Label::default()
                };
                claimed.push(Labelled { item: others.remove(at), label });
            }
        }
        files.extend(claimed);
    }
}

/// Leaves each student with just their username, as both name and id.
pub(super) fn remove_title(download: &Download, students: &mut [Vec<Labelled>]) {
    let names: Vec<String> = students.iter().map(|files| files[0].label.student.clone()).collect();
    let receipts = students.iter().flatten().filter(|file| file.label.own_name.is_none());
    let title = receipts.into_iter().find_map(|receipt| title_by_receipt(download, receipt));
    let title = title.unwrap_or_else(|| common_title(&names).to_owned());
    for Labelled { label, .. } in students.iter_mut().flatten() {
        label.student = label.student.strip_prefix(&title).unwrap_or(&label.student).into();
        label.id = Some(label.student.clone());
    }
}

/// A receipt's first line ends with the username in brackets.
fn title_by_receipt(download: &Download, receipt: &Labelled) -> Option<String> {
    let bytes = download.read(&receipt.item.path, Limit::SCENARIO).ok()?;
    let text = plain_text(&bytes);
    let (_, username) = text.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    receipt.label.student.strip_suffix(username).filter(|it| it.ends_with('_')).map(String::from)
}

/// Guesses the assignment's title: the longest prefix that all the names share and that ends in an
/// underscore. But a short word before a number, as in `st_001`, is treated as part of the usernames.
fn common_title(names: &[String]) -> &str {
    const LONGEST_PREFIX: usize = 4;
    let Some(first) = names.first() else { return "" };
    let starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let mut shared = starts.filter(|start| names.iter().all(|name| name.starts_with(start)));
    let (longest, shorter) = (shared.next().unwrap_or_default(), shared.next());
    let is_prefix = |shorter: &&str| {
        let word = longest[shorter.len()..].trim_end_matches('_');
        word.len() <= LONGEST_PREFIX
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && names.iter().all(|name| is_number(&name[longest.len()..]))
    };
    shorter.filter(is_prefix).unwrap_or(longest)
}

#[test]
fn without_a_receipt_a_username_keeps_its_prefix() {
    assert_eq!(common_title(&["HW_3_st_001".into(), "HW_3_st_002".into()]), "HW_3_");
    assert_eq!(common_title(&["HW_3_001".into(), "HW_3_002".into()]), "HW_3_");
}
