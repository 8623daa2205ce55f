//! Decoding bytes into text, as saved by an editor, a shell or a web page.

use std::borrow::Cow;

/// How the characters of a text are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    /// What Notepad calls Unicode, and what `>` writes in Windows PowerShell.
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    /// Finds the encoding from a byte-order mark, or from the zero bytes of UTF-16 letters.
    pub(crate) fn detect(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Self::Utf16LittleEndian,
            [0xfe, 0xff, ..] => Self::Utf16BigEndian,
            [1..=0x7f, 0, _, 0, ..] => Self::Utf16LittleEndian,
            [0, 1..=0x7f, 0, _, ..] => Self::Utf16BigEndian,
            _ => Self::Utf8,
        }
    }

    /// How many bytes the smallest character takes.
    pub(crate) fn unit_size(self) -> usize {
        if self == Self::Utf8 { 1 } else { 2 }
    }

    /// The number stored in `unit_size` bytes. Half a unit reads as a broken character.
    pub(crate) fn unit(self, bytes: &[u8]) -> u16 {
        match (self, bytes) {
            (Self::Utf8, &[byte]) => byte.into(),
            (Self::Utf16LittleEndian, &[low, high]) | (Self::Utf16BigEndian, &[high, low]) => {
                u16::from_le_bytes([low, high])
            }
            _ => 0xdc00,
        }
    }

    /// The tidied text, with U+FFFD for whatever is not a character.
    pub(crate) fn decode_lossy(self, bytes: &[u8]) -> Cow<'_, str> {
        tidy(match self {
            Self::Utf8 => String::from_utf8_lossy(bytes),
            _ => self.utf16(bytes).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(),
        })
    }

    /// The tidied text, or the number of the first line that is not in this encoding. An older
    /// encoding is refused and not guessed, since a wrong guess would change a name with no warning.
    pub(crate) fn decode(self, bytes: &[u8]) -> Result<String, usize> {
        let text = self.decode_lossy(bytes);
        let is_valid = match self {
            Self::Utf8 => str::from_utf8(bytes).is_ok(),
            _ => self.utf16(bytes).all(|c| c.is_some()),
        };
        if is_valid {
            return Ok(text.into_owned());
        }
        let good_lines =
            text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        Err(good_lines.count() + 1)
    }

    fn utf16(self, bytes: &[u8]) -> impl Iterator<Item = Option<char>> {
        char::decode_utf16(bytes.chunks(2).map(move |unit| self.unit(unit))).map(|c| c.ok())
    }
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
    let text = Encoding::detect(bytes).decode_lossy(bytes);
    if text.contains('\x1b') { console::strip_ansi_codes(&text).into_owned().into() } else { text }
}
