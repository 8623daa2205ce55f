//! Questions on a terminal, asked by `dialoguer`.

use std::io;

use console::Term;
use dialoguer::Input;

use crate::cli::interrupt;
use crate::cli::screen::Screen;

/// A terminal that `dialoguer` can draw on.
pub(super) struct Terminal(Term);

impl Terminal {
    /// Also sees to it that a signal leaves the terminal as it is now.
    pub(super) fn open(screen: &Screen) -> Self {
        let (restore, notes) = (platform::remember_settings(), screen.clone());
        interrupt::before_exit(screen, move || {
            restore();
            notes.note("\n");
            Ok(())
        });
        Self(platform::term())
    }

    /// The answer, or `None` at Ctrl-D.
    pub(super) fn ask(&self, question: &str, default: &str) -> Option<String> {
        let input = Input::<String>::new().with_prompt(question).default(default.to_owned());
        let answer = input.interact_on(&self.0).map_err(io::Error::from);
        // Keys are read one at a time, so Ctrl-C comes here as an error as well as a signal.
        interrupt::exit_if_signalled();
        answer.ok()
    }
}

#[cfg(unix)]
mod platform {
    use std::io::{self, Stderr, Write};
    use std::os::fd::{AsRawFd, RawFd};

    use console::Term;
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    /// `dialoguer` has no end of input: it echoes Ctrl-D like any other key. This writer turns
    /// that echo into an error, which ends the question.
    #[derive(Debug)]
    struct EndsAtCtrlD(Stderr);

    impl Write for EndsAtCtrlD {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match bytes {
                // Linux delivers a Ctrl-D that was typed ahead as a zero.
                [4 | 0] => Err(io::ErrorKind::UnexpectedEof.into()),
                _ => self.0.write(bytes),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    impl AsRawFd for EndsAtCtrlD {
        fn as_raw_fd(&self) -> RawFd {
            self.0.as_raw_fd()
        }
    }

    pub(super) fn term() -> Term {
        Term::read_write_pair(io::stdin(), EndsAtCtrlD(io::stderr()))
    }

    /// Gives a function that puts the terminal's settings back.
    pub(super) fn remember_settings() -> impl FnOnce() + Send {
        let settings = tcgetattr(io::stdin());
        move || {
            if let Ok(settings) = settings {
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, &settings);
            }
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use console::Term;

    pub(super) fn term() -> Term {
        Term::stderr()
    }

    /// The Windows console is not left in a changed mode between keys.
    pub(super) fn remember_settings() -> impl FnOnce() + Send {
        || ()
    }
}
