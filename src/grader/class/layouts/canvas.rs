//! Canvas: `lastfirst[_LATE]_USERID_FILEID_NAME`, or `[LATE_]anon_ID_FILEID_NAME`. A text entry
//! or a link has `text.html` or `link.html` in place of `FILEID_NAME`. A group's work has the group's
//! name, and the id of one member. A quiz has `lastfirstUSERID_question_N_FILEID_NAME`.

use super::label::{Label, is_number};

/// On a real site, an id has at least this many digits.
const DIGITS_OF_A_REAL_ID: usize = 5;

/// Parses a Canvas file name. `has_numbered_groups` says whether most names in the download seem to
/// be from groups such as `team_1`. See [`may_be_numbered_group`].
pub(super) fn read(name: &str, has_numbered_groups: bool) -> Option<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let (who, rest) = match parts[..] {
        ["anon", id, ref rest @ ..] => (student(&format!("anon_{id}"), id, false), rest),
        ["LATE", "anon", id, ref rest @ ..] => (student(&format!("anon_{id}"), id, true), rest),
        _ => in_a_quiz(&parts).or_else(|| by_name(&parts, has_numbered_groups))?,
    };
    let file_id = rest.first().filter(|it| is_number(it)).and_then(|it| it.parse().ok());
    let rest = &rest[usize::from(file_id.is_some())..];
    let own_name = Some(rest.join("_")).filter(|_| file_id.is_some() || !is_entry(rest));
    let first_name =
        own_name.as_deref().map(as_first_handed_in).filter(|it| Some(it) != own_name.as_ref());
    (!rest.concat().is_empty()).then_some(Label { own_name, first_name, file_id, ..who })
}

fn student(name: &str, id: &str, is_late: bool) -> Label {
    Label { student: name.into(), id: Some(id.into()), is_late, ..Label::default() }
}

/// Returns the student that the file belongs to, and the parts of the file name from FILEID onwards.
fn by_name<'a>(parts: &'a [&'a str], has_numbered_groups: bool) -> Option<(Label, &'a [&'a str])> {
    let mut at = first_id(parts)?;
    // No id begins with a zero, so a number such as `01` is the end of the student's or group's name.
    let ends_the_name = parts[at].starts_with('0')
        || (has_group_number(parts, at)
            && (has_numbered_groups || parts[at + 1].len() >= DIGITS_OF_A_REAL_ID));
    at += usize::from(ends_the_name && is_id(parts, at + 1));
    let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
    let name = parts[..at - usize::from(is_late)].join("_");
    Some((student(&name, parts[at], is_late), &parts[at + 1..]))
}

fn in_a_quiz<'a>(parts: &'a [&'a str]) -> Option<(Label, &'a [&'a str])> {
    let at =
        parts.iter().position(|&part| part == "question").filter(|&at| is_id(parts, at + 1))?;
    let name_and_id = parts[..at].join("_");
    let name = name_and_id.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = Some(&name_and_id[name.len()..]).filter(|id| !id.is_empty())?;
    // A student's own file name may also contain `question`. So this is a quiz only if the first id
    // in the name comes straight after that word.
    (first_id(parts) == Some(at + 1))
        .then(|| (student(name.trim_end_matches('_'), id, false), &parts[at + 2..]))
}

fn first_id(parts: &[&str]) -> Option<usize> {
    (1..parts.len()).find(|&at| is_id(parts, at))
}

/// Whether `parts[at]` could be a USERID: a number that is followed by a FILEID and a file name, or
/// by a text entry or a link.
fn is_id(parts: &[&str], at: usize) -> bool {
    match parts.get(at..).unwrap_or_default() {
        [id, rest @ ..] if is_entry(rest) => is_number(id),
        [id, file_id, _, ..] => is_number(id) && is_number(file_id),
        _ => false,
    }
}

/// Whether the name may be from a group whose name ends in a number. `team_1_501_9001_a.py` could
/// be the file `9001_a.py` from user 1. But if most names in the download look like this, it is
/// more likely the file `a.py` from the group `team_1`.
pub(super) fn may_be_numbered_group(name: &str) -> bool {
    let parts: Vec<&str> = name.split('_').collect();
    first_id(&parts).is_some_and(|at| has_group_number(&parts, at))
}

/// Whether `parts[at]` looks like the number in a group's name. Such a number has fewer digits than
/// the USERID after it, and the USERID has no more digits than the FILEID.
fn has_group_number(parts: &[&str], at: usize) -> bool {
    const MOST_DIGITS: usize = 3;
    is_id(parts, at + 1)
        && parts[at].len() <= MOST_DIGITS
        && parts[at].len() < parts[at + 1].len()
        && parts[at + 1].len() <= parts[at + 2].len()
}

fn is_entry(rest: &[&str]) -> bool {
    matches!(rest, ["text.html" | "link.html"])
}

/// Returns a file's original name. When a file is handed in again, Canvas adds `-1` to `-7` to the
/// name, and after that a UUID. This function removes those additions.
fn as_first_handed_in(name: &str) -> String {
    const UUID_LENGTH: usize = 36;
    let (mut stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_uuid = |text: &str| text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    loop {
        let uuid = stem.len().checked_sub(UUID_LENGTH + 1).and_then(|at| stem.split_at_checked(at));
        let numbered =
            stem.rsplit_once('-').filter(|(_, number)| matches!(number.as_bytes(), [b'1'..=b'7']));
        match uuid.filter(|(_, end)| is_uuid(end)).or(numbered) {
            Some((shorter, _)) if !shorter.is_empty() => stem = shorter,
            _ => {
                return if extension.is_empty() {
                    stem.into()
                } else {
                    format!("{stem}.{extension}")
                };
            }
        }
    }
}
