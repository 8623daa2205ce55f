//! Input as lines of text, read no further ahead than it has arrived.

use std::io::{self, Read};

use crate::scenario::encoding::Encoding;
use crate::scenario::file::Limit;
use crate::scenario::starts_scenario;

const CHUNK: usize = 8192;
const LF: u16 = b'\n' as u16;
const CR: u16 = b'\r' as u16;

/// Lines in any encoding and with any line endings that a scenario file may have.
pub(super) struct Lines<R> {
    source: R,
    buffer: Vec<u8>,
    has_ended: bool,
    encoding: Option<Encoding>,
    cursor: Cursor,
}

/// How far the lines in the buffer have been taken.
#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines: usize,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            has_ended: false,
            encoding: None,
            cursor: Cursor::default(),
        }
    }

    /// The number of the line last read.
    pub(super) fn number(&self) -> usize {
        self.cursor.lines
    }

    /// The next line, trimmed, or `None` at the end. U+FFFD marks what was not text.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        loop {
            let line = self.take_line();
            if line.is_some() || self.has_ended {
                return Ok(line);
            }
            self.buffer.drain(..std::mem::take(&mut self.cursor.offset));
            self.read_more()?;
        }
    }

    /// The whole input, if its first line with anything on it starts a scenario. Otherwise no
    /// line is used up.
    ///
    /// Blank lines are also answers. After `patience` of them a move is due, and whoever is
    /// writing may be waiting to see it, so from then on only what has arrived is looked at.
    pub(super) fn scenario(&mut self, patience: usize) -> io::Result<Option<Vec<u8>>> {
        let is_scenario = loop {
            match self.take_line() {
                Some(line) if line.is_empty() => {}
                Some(line) => break starts_scenario(&line),
                None if self.has_ended || self.cursor.lines > patience => break false,
                None => self.read_more()?,
            }
        };
        self.cursor = Cursor::default();
        if !is_scenario {
            return Ok(None);
        }
        Limit::SCENARIO.read(self.buffer.as_slice().chain(&mut self.source)).map(Some)
    }

    /// The next line, if all of it is in the buffer.
    fn take_line(&mut self) -> Option<String> {
        let encoding = self.encoding?;
        let size = encoding.unit_size();
        let units = |offset: usize| {
            self.buffer[offset..].chunks_exact(size).map(|unit| encoding.unit(unit))
        };
        let mut start = self.cursor.offset;
        if self.cursor.after_cr && units(start).next() == Some(LF) {
            start += size;
        }
        let (end, next, after_cr) = match units(start)
            .enumerate()
            .find(|&(_, unit)| unit == LF || unit == CR)
        {
            Some((index, unit)) => (start + index * size, start + (index + 1) * size, unit == CR),
            None if self.has_ended && start < self.buffer.len() => {
                (self.buffer.len(), self.buffer.len(), false)
            }
            None => return None,
        };
        self.cursor = Cursor { offset: next, lines: self.cursor.lines + 1, after_cr };
        Some(encoding.decode_lossy(&self.buffer[start..end]).trim().to_owned())
    }

    fn read_more(&mut self) -> io::Result<()> {
        if self.buffer.len() > Limit::SCENARIO.bytes() {
            return Err(Limit::SCENARIO.exceeded());
        }
        let mut chunk = [0; CHUNK];
        let length = match self.source.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        self.buffer.extend(&chunk[..length]);
        self.has_ended = length == 0;
        let is_half_a_mark = matches!(self.buffer[..], [0xff | 0xfe]) && !self.has_ended;
        if self.encoding.is_none() && !is_half_a_mark {
            self.encoding = Some(Encoding::detect(&self.buffer));
        }
        Ok(())
    }
}
