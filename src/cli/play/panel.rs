//! Draws the "panel", which is the lines at the bottom of the terminal that are redrawn after each
//! move. The panel has a prompt, and sometimes a "picture" (the board) under the prompt. Only the
//! parts that have changed are sent to the terminal.
//!
//! The cursor stays on the prompt's line, which is the first line of the panel. So erasing from the
//! cursor down removes the whole panel. This works even if the user has made the window narrower,
//! and the panel's lines now take more rows.

use std::io::{self, Write};

use console::{Term, measure_text_width};

use crate::cli::screen;
use crate::render::{Line, Size};

/// Terminal codes that erase the cursor's line, and then everything below that line.
///
/// A single code could do both. But when the cursor is in the top left corner, that code makes some
/// terminals keep a copy of the old screen, which the user would see when scrolling up.
const CLEAR_DOWN: &str = "\r\x1b[K\x1b[C\x1b[J\r";
/// Terminal codes that start an update of the board. They hide the cursor, and ask the terminal to
/// show no changes until `END_FRAME` is printed. This stops the board from flickering.
const BEGIN_FRAME: &str = "\x1b[?2026h\x1b[?25l";
const END_FRAME: &str = "\x1b[?25h\x1b[?2026l";

/// A function that takes the terminal's size, and returns the lines to draw under the prompt.
pub(super) type Picture<'a> = &'a dyn Fn(Size) -> Vec<Line>;

/// Remembers the prompt, and the lines of the board under it, that are on the screen now.
#[derive(Default)]
pub(super) struct Panel {
    /// The terminal's size when the panel was drawn, or `None` if nothing is drawn.
    size: Option<Size>,
    prompt: String,
    /// How many columns of the prompt's line are on the right of the cursor.
    after_cursor: usize,
    lines: Vec<Line>,
    pub(super) is_closed: bool,
}

impl Panel {
    /// Returns true if the panel must be drawn again: either it is not on the screen, or the
    /// terminal was resized after it was drawn.
    pub(super) fn is_out_of_date(&self) -> bool {
        self.size != Some(size())
    }

    /// Erases the prompt and the board under it, so that other lines can be printed.
    pub(super) fn hide(&mut self) {
        if self.size.take().is_some() {
            write(CLEAR_DOWN);
        }
        self.prompt.clear();
        self.lines.clear();
    }

    /// Leaves the prompt on the screen, and moves to a new line. Call this only if no board is
    /// drawn under the prompt.
    pub(super) fn keep_prompt(&mut self) {
        if self.size.take().is_some() {
            write("\n");
        }
        self.prompt.clear();
    }

    /// Leaves the board on the screen, and moves the cursor under it. Does nothing if no board is
    /// drawn, or if the terminal has been resized.
    pub(super) fn keep_picture(&mut self) {
        if !self.is_out_of_date() && !self.lines.is_empty() {
            write(&format!("\r\x1b[K{}", "\n".repeat(self.lines.len() + 1)));
            self.size = None;
        }
    }

    /// Makes room to print `text` above the prompt. It inserts one empty line for each line of
    /// `text`, and puts the cursor on the first empty line. The terminal moves the board down, so
    /// we do not need to redraw it. If the lines cannot be inserted, the prompt and the board are
    /// erased instead.
    pub(super) fn make_room_for(&mut self, text: &str) {
        let (size, height) = (size(), self.lines.len());
        let gap = text.lines().count();
        let wraps = text.lines().any(|line| measure_text_width(line) >= size.columns);
        if self.is_out_of_date() || wraps || gap == 0 || height == 0 || gap + height >= size.lines {
            return self.hide();
        }
        let down = "\n".repeat(height + gap);
        write(&format!("\r\x1b[K{down}\x1b[{}A\x1b[{gap}L\r", height + gap));
        self.prompt.clear();
    }

    pub(super) fn draw_picture(&mut self, picture: Picture) {
        if self.is_closed {
            return;
        }
        if self.is_out_of_date() {
            self.hide();
        }
        let (size, blank) = (size(), Line::default());
        let (lines, mut text, mut cursor) = (picture(size), String::new(), 0);
        for index in 0..lines.len().max(self.lines.len()) {
            let (old, new) = (self.lines.get(index), lines.get(index).unwrap_or(&blank));
            let changes = new.changes_from(old.unwrap_or(&blank), size.columns);
            if !changes.is_empty() {
                text += &("\n".repeat(index + 1 - cursor) + &changes);
                cursor = index + 1;
            }
        }
        if cursor > 0 {
            let column = measure_text_width(&self.prompt) + 1;
            write(&format!("{BEGIN_FRAME}{text}\x1b[{cursor}A\x1b[{column}G{END_FRAME}"));
        }
        (self.size, self.lines) = (Some(size), lines);
    }

    /// Draws the prompt's line. Call this after `draw_picture` has drawn the board.
    pub(super) fn draw_prompt(&mut self, line: String, after_cursor: usize) {
        match line.strip_prefix(&self.prompt) {
            _ if self.is_closed => {}
            Some("") if after_cursor == self.after_cursor => {}
            Some(added) if after_cursor == 0 && self.after_cursor == 0 => write(added),
            // Redraw the whole line, and then move the cursor back to its place. Each backspace
            // (`\x08`) moves the cursor one column left, and erases nothing.
            _ => write(&format!("\r{line}\x1b[K{}", "\x08".repeat(after_cursor))),
        }
        (self.prompt, self.after_cursor) = (line, after_cursor);
    }
}

/// Returns the terminal's size. If the size is unknown, returns a height of one line, so that no
/// board is drawn.
pub(super) fn size() -> Size {
    screen::size_of(&Term::stderr()).unwrap_or(Size { columns: 80, lines: 1 })
}

fn write(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
