//! The binary on a pseudo-terminal, with its screen as a terminal emulator shows it.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::Pty;
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use super::eventually;

pub(crate) struct Terminal {
    pty: Pty,
    child: Child,
    chunks: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    emulator: vt100::Parser,
}

fn nonzero(size: u16) -> NonZeroU16 {
    NonZeroU16::new(size).unwrap()
}

impl Terminal {
    /// A terminal that is too small for the panel.
    pub(crate) fn open(command: Command) -> Self {
        Self::sized(command, 16, 80)
    }

    pub(crate) fn sized(command: Command, lines: u16, columns: u16) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(lines, columns)).unwrap();
        let mut on_pty = pty_process::blocking::Command::new(command.get_program())
            .args(command.get_args())
            // A game that is not saved is kept in the temporary folder.
            .env("TMPDIR", command.get_current_dir().unwrap())
            .current_dir(command.get_current_dir().unwrap());
        for (name, value) in command.get_envs() {
            on_pty = match value {
                Some(value) => on_pty.env(name, value),
                None => on_pty.env_remove(name),
            };
        }
        let child = on_pty.spawn(pts).unwrap();
        let mut reader =
            std::fs::File::from(std::os::fd::AsFd::as_fd(&pty).try_clone_to_owned().unwrap());
        let (sender, chunks) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                // A frame ends in an `l`, and a test may want to see the screen just after it.
                for part in buffer[..length].split_inclusive(|&byte| byte == b'l') {
                    let _ = sender.send(part.to_vec());
                }
            }
        });
        let emulator = vt100::Parser::new(nonzero(lines), nonzero(columns), 10_000);
        Self { pty, child, chunks, unread: Vec::new(), emulator }
    }

    /// Reads until `is_done`.
    #[track_caller]
    pub(crate) fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let chunk = self.chunks.recv_timeout(Duration::from_secs(30));
            let chunk =
                chunk.unwrap_or_else(|_| panic!("it stopped at:\n{}", self.screen().contents()));
            self.emulator.process(&chunk);
            self.unread.extend(chunk);
        }
    }

    /// Waits for `text`, and gives what came before it.
    #[track_caller]
    pub(crate) fn sees(&mut self, text: &str) -> String {
        let searched = std::cell::Cell::new(0);
        let find = |terminal: &Self| {
            let from = searched.replace(terminal.unread.len()).saturating_sub(text.len());
            let mut windows = terminal.unread[from..].windows(text.len());
            windows.position(|bytes| bytes == text.as_bytes()).map(|at| from + at)
        };
        self.until(|terminal| find(terminal).is_some());
        searched.set(0);
        let at = find(self).unwrap();
        let read: Vec<u8> = self.unread.drain(..at + text.len()).collect();
        String::from_utf8_lossy(&read[..at]).into_owned()
    }

    pub(crate) fn types(&mut self, keys: &str) {
        self.pty.write_all(keys.as_bytes()).unwrap();
    }

    #[track_caller]
    pub(crate) fn answers(&mut self, question: &str, answer: &str) -> String {
        let before = self.sees(question);
        self.types(&format!("{answer}\n"));
        before
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// The scrollback and then the screen, a line each.
    pub(crate) fn everything(&self) -> Vec<String> {
        let mut screen = self.screen().clone();
        let (columns, mut lines) = (screen.size().1.get(), Vec::new());
        for back in (1..=screen.scrollback_len()).rev() {
            screen.set_scrollback(back);
            lines.extend(screen.rows(0, columns).next());
        }
        lines.extend(self.screen().rows(0, columns));
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    pub(crate) fn resize(&mut self, lines: u16, columns: u16) {
        self.emulator.screen_mut().set_size(nonzero(lines), nonzero(columns));
        self.pty.resize(Size::new(lines, columns)).unwrap();
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub(crate) fn is_line_mode(&self) -> bool {
        let modes = LocalModes::ICANON | LocalModes::ISIG | LocalModes::ECHO;
        tcgetattr(&self.pty).unwrap().local_modes.contains(modes)
    }

    /// Waits for the exit, checks that the terminal is as it was, and gives the last output.
    #[track_caller]
    pub(crate) fn exits(&mut self, expected: i32) -> String {
        eventually(|| self.child.try_wait().unwrap().is_some());
        // The output ends when nothing has the terminal open any more.
        while let Ok(chunk) = self.chunks.recv_timeout(Duration::from_secs(30)) {
            self.emulator.process(&chunk);
            self.unread.extend(chunk);
        }
        let rest = String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned();
        assert_eq!(self.child.wait().unwrap().code(), Some(expected), "{rest}");
        assert!(self.is_line_mode());
        rest
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
