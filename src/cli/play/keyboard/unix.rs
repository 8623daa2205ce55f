//! Reads keys from a Unix terminal. A letter arrives as text. A special key arrives as several
//! characters, called an "escape code": the up arrow is Esc, `[`, `A`.
//!
//! The usual libraries wait for the rest of an unfinished escape code, which freezes the game. This
//! module never waits long: it ignores an unfinished escape code.

use std::io;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Key, meaning};

/// How long to wait for the remaining bytes of a key press. One key can send several bytes, and
/// over a network they may not arrive together.
const SAME_KEY: Duration = Duration::from_millis(30);

/// Waits up to `timeout` for input, and returns the keys that arrived. Returns an error if the
/// terminal has been closed.
pub(super) fn keys(timeout: Duration) -> io::Result<Vec<Key>> {
    let mut bytes = read(timeout)?;
    let is_cut_short = |bytes: &[u8]| {
        str::from_utf8(bytes).is_err() || bytes.ends_with(b"\x1b") || bytes.ends_with(b"\x1b[")
    };
    if is_cut_short(&bytes) {
        bytes.extend(read(SAME_KEY)?);
    }
    Ok(keys_in(&String::from_utf8_lossy(&bytes)))
}

fn read(timeout: Duration) -> io::Result<Vec<u8>> {
    let (input, mut buffer) = (io::stdin(), [0; 4096]);
    let limit = Timespec::try_from(timeout).map_err(io::Error::other)?;
    // `poll` waits for input. The operating system may interrupt that wait, for example after
    // Ctrl-Z. We treat this as "no input yet", and not as an error.
    if poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&limit)).unwrap_or(0) == 0 {
        return Ok(Vec::new());
    }
    match rustix::io::read(&input, &mut buffer) {
        Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
        Ok(length) => Ok(buffer[..length].into()),
        Err(rustix::io::Errno::INTR | rustix::io::Errno::AGAIN) => Ok(Vec::new()),
        Err(error) => Err(error.into()),
    }
}

fn keys_in(text: &str) -> Vec<Key> {
    let (mut keys, mut rest) = (Vec::new(), text.chars().peekable());
    while let Some(character) = rest.next() {
        if character != '\x1b' || rest.next_if(|next| matches!(next, '[' | 'O')).is_none() {
            keys.push(meaning(character));
            continue;
        }
        // We have read Esc and then `[` or `O`, which start the code of a special key. The rest of
        // the code is any number of digits and punctuation marks, and then one letter or `~`.
        let mut code = String::new();
        while let Some(digit) = rest.next_if(|next| (' '..='?').contains(next)) {
            code.push(digit);
        }
        code.extend(rest.next_if(|next| ('@'..='~').contains(next)));
        keys.push(key_for_code(&code));
    }
    keys
}

/// Returns the key for an escape code (the characters that a special key sends). Home and End have
/// several codes, because different terminals send different codes.
fn key_for_code(code: &str) -> Key {
    match code {
        "A" => Key::Up,
        "B" => Key::Down,
        "C" => Key::Right,
        "D" => Key::Left,
        "H" | "1~" | "7~" => Key::Home,
        "F" | "4~" | "8~" => Key::End,
        "3~" => Key::Delete,
        _ => Key::Other,
    }
}

#[test]
fn an_unknown_or_unfinished_code_swallows_no_other_key() {
    use Key::{Character, Enter, Other, Up};
    assert_eq!(keys_in("\x1b[99;9~a\x1bOA"), [Other, Character('a'), Up]);
    assert_eq!(keys_in("\0\x1b[12\n\x1b\n"), [Other, Other, Enter, Other, Enter]);
}
