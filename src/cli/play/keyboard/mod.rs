//! Keys as they are pressed, with the terminal's own echo turned off so that it cannot disturb
//! the panel.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::collections::VecDeque;
use std::time::Duration;

use crate::support::text::is_control;

/// A key that was pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Character(char),
    Enter,
    Backspace,
    DeleteWord,
    DeleteLine,
    Up,
    Down,
    /// Ctrl-D.
    End,
    /// The terminal has gone.
    Closed,
    /// A key that means nothing here.
    Other,
}

/// The keys that have been pressed and not yet used.
#[derive(Default)]
pub(super) struct Keyboard(VecDeque<Key>);

impl Keyboard {
    /// Waits up to `patience` for a key, and gives it. The key stays for later.
    pub(super) fn peek(&mut self, patience: Duration) -> Option<Key> {
        if self.0.is_empty() {
            self.0.extend(platform::keys(patience).unwrap_or(vec![Key::Closed]));
        }
        self.0.front().copied()
    }

    /// The next key, if one comes in time.
    pub(super) fn take_key(&mut self, patience: Duration) -> Option<Key> {
        self.peek(patience);
        self.0.pop_front()
    }

    /// Forgets all that has been typed, and says whether anything was.
    pub(super) fn discard(&mut self) -> bool {
        let has_key = self.peek(Duration::ZERO).is_some();
        while self.take_key(Duration::ZERO).is_some_and(|key| key != Key::Closed) {}
        has_key
    }
}

/// What a character means when a terminal sends it for a key. Ctrl-D is 4, as D is the fourth letter.
fn meaning(character: char) -> Key {
    match character {
        '\r' | '\n' => Key::Enter,
        '\x08' | '\x7f' => Key::Backspace,
        '\x04' => Key::End,
        '\x15' => Key::DeleteLine,
        '\x17' => Key::DeleteWord,
        _ if is_control(character) || character == char::REPLACEMENT_CHARACTER => Key::Other,
        _ => Key::Character(character),
    }
}
