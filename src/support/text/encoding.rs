//! Decoding bytes into text, as saved by an editor, a shell or a web page.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The encoding of bytes that have no byte-order mark: UTF-16 if they begin with the zero bytes of
/// its letters, and otherwise UTF-8. `encoding_rs` lets a mark overrule this.
pub(crate) fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=0x7f, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, 0, _, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// The tidied text, or the number of the first line that is not text. An older encoding is refused
/// and not guessed, since a wrong guess would change a name with no warning.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, usize> {
    let (text, _, has_errors) = unmarked(bytes).decode(bytes);
    let text = tidy(text);
    let is_good = |line: &&str| !line.contains(char::REPLACEMENT_CHARACTER);
    if has_errors { Err(text.lines().take_while(is_good).count() + 1) } else { Ok(text) }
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
    let text = tidy(unmarked(bytes).decode(bytes).0);
    if text.contains('\x1b') { console::strip_ansi_codes(&text).into_owned().into() } else { text }
}
