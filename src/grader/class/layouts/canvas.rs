//! Canvas: `lastfirst[_LATE]_USERID_FILEID_NAME`, or `[LATE_]anon_ID_FILEID_NAME`.

use super::{Label, is_number};

pub(super) fn read(name: &str) -> Option<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_anonymous = |at: usize| parts.get(at) == Some(&"anon");
    let (student, id, is_late, rest) =
        match (0..2).find(|&at| is_anonymous(at) && (at == 0 || parts[0] == "LATE")) {
            Some(at) => {
                let id = *parts.get(at + 1)?;
                let has_file_id = parts.get(at + 2).is_some_and(|part| is_number(part));
                (format!("anon_{id}"), id, at == 1, parts.get(at + 2 + usize::from(has_file_id)..)?)
            }
            None => {
                let at = (1..parts.len().saturating_sub(2))
                    .find(|&at| is_number(parts[at]) && is_number(parts[at + 1]))?;
                let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
                (parts[..at - usize::from(is_late)].join("_"), parts[at], is_late, &parts[at + 2..])
            }
        };
    let own_name = Some(as_first_handed_in(&rest.join("_"))).filter(|name| !name.is_empty())?;
    Some(Label {
        student,
        id: Some(id.into()),
        is_late,
        own_name: Some(own_name),
        ..Label::default()
    })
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
