//! Canvas: `lastfirst[_LATE]_USERID_FILEID_NAME`, or `[LATE_]anon_ID_FILEID_NAME`. A text entry
//! or a link has `text.html` or `link.html` in place of `FILEID_NAME`.

use super::label::{Label, is_number};

pub(super) fn read(name: &str) -> Option<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_anonymous = |at: usize| parts.get(at) == Some(&"anon");
    let (student, id, is_late, rest) = match (0..2)
        .find(|&at| is_anonymous(at) && (at == 0 || parts[0] == "LATE"))
    {
        Some(at) => {
            let id = *parts.get(at + 1)?;
            let has_file_id = parts.get(at + 2).is_some_and(|part| is_number(part));
            (format!("anon_{id}"), id, at == 1, parts.get(at + 2 + usize::from(has_file_id)..)?)
        }
        None => {
            let has_file = |at: usize| parts.len() > at + 2 && is_number(parts[at + 1]);
            let is_id =
                |&at: &usize| is_number(parts[at]) && (has_file(at) || is_entry(&parts[at + 1..]));
            // No id begins with a zero, so such a number is the end of the student's name.
            let mut at = (1..parts.len()).find(is_id)?;
            at += usize::from(parts[at].starts_with('0') && is_id(&(at + 1)));
            let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
            (
                parts[..at - usize::from(is_late)].join("_"),
                parts[at],
                is_late,
                &parts[at + 1 + usize::from(has_file(at))..],
            )
        }
    };
    let is_file =
        !is_entry(rest) || is_number(parts[parts.len() - 2]) && parts[parts.len() - 2] != id;
    let own_name = Some(rest.join("_")).filter(|_| is_file);
    let first_name =
        own_name.as_deref().map(as_first_handed_in).filter(|it| Some(it) != own_name.as_ref());
    let label =
        Label { student, id: Some(id.into()), is_late, own_name, first_name, ..Label::default() };
    (!rest.concat().is_empty()).then_some(label)
}

fn is_entry(rest: &[&str]) -> bool {
    matches!(rest, ["text.html" | "link.html"])
}

/// A file that is handed in again gets `-1` to `-7` after its name, and then a UUID.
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
