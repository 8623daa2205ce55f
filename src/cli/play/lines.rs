//! Splits input into lines of text. It waits for more input only when its buffer does not hold a
//! complete line.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

use crate::scenario::starts_scenario;
use crate::support::files::Limit;
use crate::support::text::encoding;

const CHUNK: usize = 8192;

/// Reads lines of text from `source`. The text may use any encoding or line ending that is allowed
/// in a scenario file.
pub(super) struct Lines<R> {
    source: R,
    /// The recent input as raw bytes, before it is decoded into text. `scenario` returns these
    /// bytes, and the rest of the input, if the input is a scenario file.
    bytes: Vec<u8>,
    buffer: String,
    has_ended: bool,
    decoder: Decoder,
    cursor: Cursor,
}

/// Records how far `Lines` has read: where the next line starts in the buffer, and how many lines
/// came before it.
#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines: usize,
    /// True if the last line ended in `\r`. A `\n` that comes next is then part of the same line
    /// ending.
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            bytes: Vec::new(),
            buffer: String::new(),
            has_ended: false,
            decoder: UTF_8.new_decoder(),
            cursor: Cursor::default(),
        }
    }

    /// Returns the line number of the last line that was read.
    pub(super) fn number(&self) -> usize {
        self.cursor.lines
    }

    /// Returns the next line without the spaces around it, or `None` at the end. Bytes that are not
    /// valid text become the Unicode character for "unknown", U+FFFD.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        loop {
            let line = self.take_line();
            if line.is_some() || self.has_ended {
                return Ok(line);
            }
            self.buffer.drain(..std::mem::take(&mut self.cursor.offset));
            self.bytes.clear();
            self.read_more()?;
        }
    }

    /// Whether [`Lines::next`] can return without waiting.
    pub(super) fn is_ready(&mut self) -> bool {
        let start = self.cursor;
        let has_line = self.take_line().is_some();
        self.cursor = start;
        has_line || self.has_ended
    }

    /// Returns all the input as bytes if the first line that is not blank looks like the start of a
    /// scenario file. Otherwise returns `None`, and `next` can still read all the lines.
    ///
    /// This function waits for at most one line, even if that line is blank. A blank line may be a
    /// person's answer, and that person will type nothing more until they see the next question.
    pub(super) fn scenario(&mut self) -> io::Result<Option<Vec<u8>>> {
        let start = self.cursor;
        let is_scenario = loop {
            match self.take_line() {
                Some(line) if line.is_empty() => {}
                Some(line) => break starts_scenario(&line),
                None if self.has_ended || self.cursor.lines > start.lines => break false,
                None => self.read_more()?,
            }
        };
        self.cursor = start;
        if !is_scenario {
            return Ok(None);
        }
        Limit::SCENARIO.read(self.bytes.as_slice().chain(&mut self.source)).map(Some)
    }

    /// Returns the next line, and moves `self.cursor` past it. Returns `None` if the buffer does
    /// not hold a complete line.
    fn take_line(&mut self) -> Option<String> {
        let mut rest = &self.buffer[self.cursor.offset..];
        rest = rest.strip_prefix('\n').filter(|_| self.cursor.after_cr).unwrap_or(rest);
        let is_last = self.has_ended && !rest.is_empty();
        let (line, after) = rest.split_once(['\n', '\r']).or(is_last.then_some((rest, "")))?;
        let (offset, lines) = (self.buffer.len() - after.len(), self.cursor.lines + 1);
        self.cursor = Cursor { offset, lines, after_cr: rest[line.len()..].starts_with('\r') };
        Some(encoding::tidy(line.into()).trim().to_owned())
    }

    fn read_more(&mut self) -> io::Result<()> {
        if self.buffer.len().max(self.bytes.len()) > Limit::SCENARIO.bytes() {
            return Err(Limit::SCENARIO.exceeded());
        }
        let mut chunk = [0; CHUNK];
        let length = match self.source.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        let chunk = &chunk[..length];
        let decoder = &mut self.decoder;
        self.has_ended = length == 0;
        self.bytes.extend(chunk);
        self.buffer.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
        let _ = decoder.decode_to_string(chunk, &mut self.buffer, self.has_ended);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::Chance;

    /// A fake input for tests. Each read returns only a few bytes, as a slow pipe might.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = self.1.min(buffer.len());
            self.0.read(&mut buffer[..most])
        }
    }

    #[test]
    fn lines_read_as_they_arrive_are_the_lines_of_the_whole_text() {
        let text = "\u{feff}2\r\nZoë\r\n\r\n山田\rsave a b\n\nquit";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for seed in 0..2000 {
            let mut chance = Chance::new(seed);
            let clean = chance.pick(&[text.as_bytes(), &utf16]);
            let bytes = chance.damage(clean);
            let whole = encoding::tidy(UTF_8.decode(&bytes).0).into_owned();

            let mut lines = Lines::new(Trickle(&bytes, 4 + chance.below(9)));
            if let Some(scenario) = lines.scenario().unwrap() {
                assert_eq!(scenario, bytes, "seed {seed}");
                continue;
            }
            let read: Vec<String> = std::iter::from_fn(|| lines.next().unwrap()).collect();
            let filled = |line: &&str| !line.is_empty();
            assert!(
                read.iter()
                    .map(String::as_str)
                    .filter(filled)
                    .eq(whole.lines().map(str::trim).filter(filled)),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn blank_lines_that_never_end_are_answers() {
        let mut lines = Lines::new(io::repeat(b'\n'));
        assert_eq!(lines.scenario().unwrap(), None);
        assert_eq!((lines.next().unwrap(), lines.number()), (Some(String::new()), 1));
    }
}
