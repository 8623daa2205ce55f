//! Keys from a Unix terminal, which sends them as text and escape codes.
//!
//! The libraries for this wait for the rest of a code that they do not know, and the game with them.
//! Here a code ends at the latest where its bytes do.

use std::io;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Key, meaning};

/// The bytes of one key arrive within this time, even over a network.
const SAME_KEY: Duration = Duration::from_millis(30);

/// The keys that come within `patience`. It is an error if the terminal has gone.
pub(super) fn keys(patience: Duration) -> io::Result<Vec<Key>> {
    let mut bytes = read(patience)?;
    let is_cut_short = |bytes: &[u8]| {
        str::from_utf8(bytes).is_err() || bytes.ends_with(b"\x1b") || bytes.ends_with(b"\x1b[")
    };
    if is_cut_short(&bytes) {
        bytes.extend(read(SAME_KEY)?);
    }
    Ok(keys_in(&String::from_utf8_lossy(&bytes)))
}

fn read(patience: Duration) -> io::Result<Vec<u8>> {
    let (input, mut buffer) = (io::stdin(), [0; 4096]);
    let limit = Timespec::try_from(patience).map_err(io::Error::other)?;
    // A signal ends the wait early, which is no fault.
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
        // A code has any digits and signs, and then one letter or `~`.
        while rest.next_if(|next| (' '..='?').contains(next)).is_some() {}
        keys.push(match rest.next_if(|next| ('@'..='~').contains(next)) {
            Some('A') => Key::Up,
            Some('B') => Key::Down,
            _ => Key::Other,
        });
    }
    keys
}

#[test]
fn an_unknown_or_unfinished_code_swallows_no_other_key() {
    use Key::{Character, Enter, Other, Up};
    assert_eq!(keys_in("\x1b[99;9~a\x1bOA"), [Other, Character('a'), Up]);
    assert_eq!(keys_in("\0\x1b[12\n\x1b\n"), [Other, Other, Enter, Other, Enter]);
}
