//! Keys from a Windows console, which reports them as events.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Key, meaning};

/// The keys that come within `patience`. It is an error if the terminal has gone.
pub(super) fn keys(patience: Duration) -> io::Result<Vec<Key>> {
    // With no time at all, `poll` would not even look.
    while event::poll(patience.max(Duration::from_micros(100)))? {
        if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            return Ok(vec![of_event(key)]);
        }
    }
    Ok(Vec::new())
}

fn of_event(key: KeyEvent) -> Key {
    // Windows reports AltGr, which types letters such as ł, as Ctrl and Alt together.
    let has_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Char(letter @ 'a'..='z') if has_control => {
            meaning((letter as u8 - b'a' + 1).into())
        }
        KeyCode::Char(character) if !has_control => meaning(character),
        _ => Key::Other,
    }
}
