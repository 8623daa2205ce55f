//! Reads keys as they are pressed, and keeps them in a queue until the game uses them.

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
    Delete,
    DeleteWord,
    DeleteLine,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    /// The user pressed Ctrl-D.
    EndOfInput,
    /// The terminal has been closed.
    Closed,
    /// The user pressed a key that the game does not use.
    Other,
}

/// The keys that have been pressed and not yet used.
#[derive(Default)]
pub(super) struct Keyboard(VecDeque<Key>);

impl Keyboard {
    /// Waits up to `timeout` for a key, and returns that key. The key stays in the queue.
    pub(super) fn peek(&mut self, timeout: Duration) -> Option<Key> {
        if self.0.is_empty() {
            self.read_more(timeout);
        }
        self.0.front().copied()
    }

    /// Waits up to `timeout` for a key, removes that key from the queue, and returns it.
    pub(super) fn take_key(&mut self, timeout: Duration) -> Option<Key> {
        self.peek(timeout);
        self.0.pop_front()
    }

    /// Waits up to `timeout`, and returns true if any key other than `ignored` was pressed. All the
    /// keys stay in the queue.
    pub(super) fn has_key_other_than(&mut self, ignored: Key, timeout: Duration) -> bool {
        if self.0.iter().all(|&key| key == ignored) {
            self.read_more(timeout);
        }
        self.0.iter().any(|&key| key != ignored)
    }

    /// Removes and returns all the keys that have been pressed.
    pub(super) fn take_all(&mut self) -> Vec<Key> {
        let mut keys = Vec::new();
        while keys.last() != Some(&Key::Closed)
            && let Some(key) = self.take_key(Duration::ZERO)
        {
            keys.push(key);
        }
        keys
    }

    fn read_more(&mut self, timeout: Duration) {
        self.0.extend(platform::keys(timeout).unwrap_or(vec![Key::Closed]));
    }
}

/// Converts a character from the terminal to a `Key`. Ctrl with a letter arrives as that letter's
/// position in the alphabet. For example, Ctrl-D arrives as `'\x04'`.
fn meaning(character: char) -> Key {
    match character {
        '\r' | '\n' => Key::Enter,
        '\x08' | '\x7f' => Key::Backspace,
        '\x01' => Key::Home,
        '\x04' => Key::EndOfInput,
        '\x05' => Key::End,
        '\x15' => Key::DeleteLine,
        '\x17' => Key::DeleteWord,
        _ if is_control(character) || character == char::REPLACEMENT_CHARACTER => Key::Other,
        _ => Key::Character(character),
    }
}
