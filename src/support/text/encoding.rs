//! Decoding bytes into text, as saved by an editor, a shell or a web page.

use std::borrow::Cow;

use encoding_rs::UTF_8;

/// The tidied text, or the number of the first line that is not text. A byte-order mark may say that
/// it is UTF-16. Any other encoding is refused and not guessed, since a wrong guess would change a
/// name with no warning. UTF-16 with no mark shows by its NULs.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, usize> {
    let (text, _, has_errors) = UTF_8.decode(bytes);
    let text = tidy(text);
    let is_bad = |c: char| c == '\0' || (has_errors && c == char::REPLACEMENT_CHARACTER);
    let bad_line = text.lines().position(|line| line.contains(is_bad));
    bad_line.map_or(Ok(text), |index| Err(index + 1))
}

/// Makes every line end in LF and every no-break space a plain one, and drops byte-order marks
/// and zero-width spaces.
pub(crate) fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    let tidied = |c: char| match c {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}' | '\u{2060}' => None,
        _ => Some(c),
    };
    if !text.contains('\r') && (text.is_ascii() || text.chars().all(|c| tidied(c) == Some(c))) {
        return text;
    }
    // CR CR LF is what a program writes on Windows when it spells out CR LF itself.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(tidied).collect()
}

/// Output as text, whatever its encoding and line endings, and without colour codes.
pub(crate) fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = tidy(UTF_8.decode(bytes).0);
    if text.contains('\x1b') { console::strip_ansi_codes(&text).into_owned().into() } else { text }
}
