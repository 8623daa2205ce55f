//! Reads keys from a Windows console. The console reports each press or release of a key as an
//! "event".

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Key, meaning};

/// Waits up to `timeout` for a key press, and returns a list with that key, or an empty list.
/// Returns an error if the terminal has been closed.
pub(super) fn keys(timeout: Duration) -> io::Result<Vec<Key>> {
    // Return no keys if this is Git Bash (a terminal for Windows) without a Windows console,
    // because single keys cannot be read there. `is_msys_tty` is true in Git Bash, but also in
    // newer Windows consoles. We check the size too, because only a real console reports a size.
    let terminal = console::Term::stderr();
    if terminal.size_checked().is_none() && terminal.features().is_msys_tty() {
        return Ok(Vec::new());
    }
    // With a timeout of zero, `poll` would not check for keys at all, so always wait a very short
    // time.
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
    // Check that Ctrl is held without Alt (Shift is ignored). Windows reports the AltGr key as Ctrl
    // and Alt together, and AltGr is used to type ordinary letters such as ł.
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
