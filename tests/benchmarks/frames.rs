//! Drawing the live board.

use std::io::Read;
use std::time::Instant;

use pty_process::Size;
use pty_process::blocking::Command;

use crate::figure::Target::AtMost;
use crate::figure::report;
use crate::measure::LADDERS;

/// With so short a delay every frame is late, so the game's time is all spent on frames. That
/// includes sending them.
pub(crate) fn measure() -> Vec<bool> {
    let (mut pty, pts) = pty_process::blocking::open().unwrap();
    pty.resize(Size::new(50, 160)).unwrap();
    let line = "--auto --delay 1 --seed 7 --players 4 --snakes 20 --ladders 20";
    let command = Command::new(LADDERS).args(line.split(' ')).env("TERM", "xterm");
    let (began, mut sent) = (Instant::now(), Vec::new());
    let mut child = command.env("LC_ALL", "C.UTF-8").env_remove("NO_COLOR").spawn(pts).unwrap();
    // Linux reports the end of a pseudo-terminal as an error.
    let _ = pty.read_to_end(&mut sent);
    assert!(child.wait().unwrap().success());
    let time = began.elapsed().as_secs_f64();
    let frames = String::from_utf8_lossy(&sent).matches("\x1b[?2026l").count();
    let detail = format!("{frames} frames, {} bytes each", sent.len() / frames);
    vec![report("a frame at 160x50, ms", time * 1e3 / frames as f64, AtMost(2.0), detail)]
}
