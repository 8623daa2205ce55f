//! Reads keys from a Windows console, which reports them as events.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Key, meaning};

/// Returns the keys that arrive within `timeout`, or an error if the terminal has been closed.
pub(super) fn keys(timeout: Duration) -> io::Result<Vec<Key>> {
    // Git Bash may run without a Windows console, and then we cannot read single keys. `is_msys_tty`
    // is true then, but also in a new console. So check the size too: only a console has one.
    let terminal = console::Term::stderr();
    if terminal.size_checked().is_none() && terminal.features().is_msys_tty() {
        return Ok(Vec::new());
    }
    // With a timeout of zero, `poll` does not check for keys.
    while event::poll(timeout.max(Duration::from_micros(100)))? {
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
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Delete => Key::Delete,
        KeyCode::Char(letter @ 'a'..='z') if has_control => {
            meaning((letter as u8 - b'a' + 1).into())
        }
        KeyCode::Char(character) if !has_control => meaning(character),
        _ => Key::Other,
    }
}
