//! Keys as they are pressed, with the terminal's own echo turned off so that it cannot disturb
//! the panel.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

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
    /// Waits up to `patience` for a key, and says whether there is one. The key stays for later.
    pub(super) fn has_key(&mut self, patience: Duration) -> bool {
        if self.0.is_empty() {
            self.0.extend(next_key(patience).unwrap_or(Some(Key::Closed)));
        }
        !self.0.is_empty()
    }

    /// The next key, if one comes in time.
    pub(super) fn take_key(&mut self, patience: Duration) -> Option<Key> {
        self.has_key(patience);
        self.0.pop_front()
    }
}

fn next_key(patience: Duration) -> io::Result<Option<Key>> {
    // With no time at all, `poll` would not even look.
    if !event::poll(patience.max(Duration::from_micros(100)))? {
        return Ok((!io::stdin().is_terminal()).then_some(Key::Closed));
    }
    Ok(match event::read()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => Some(meaning(key)),
        _ => None,
    })
}

fn meaning(key: KeyEvent) -> Key {
    // Windows reports AltGr, which types letters such as ł, as Ctrl and Alt together.
    let has_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Char(letter) if has_control => match letter {
            // Linux delivers a Ctrl-D that was typed ahead as a zero, which is Ctrl-Space.
            'd' | ' ' => Key::End,
            'h' => Key::Backspace,
            'u' => Key::DeleteLine,
            'w' => Key::DeleteWord,
            _ => Key::Other,
        },
        KeyCode::Char(character) if !is_control(character) => Key::Character(character),
        _ => Key::Other,
    }
}
