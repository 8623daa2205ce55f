//! Turns the terminal's "line editing" off, so that the game gets each key at once. With line
//! editing on, a terminal shows what you type, and sends the text to the program only when you
//! press Enter. Line editing is turned on again when the game ends, or when Ctrl-Z pauses the game.
//!
//! We do not use "raw mode", which turns off all of the terminal's features. Raw mode would also
//! change what Ctrl-C does, and how lines are printed.

pub(super) use platform::TerminalMode;

#[cfg(unix)]
mod platform {
    use std::io::stderr;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios};
    use rustix::termios::{tcgetattr, tcgetpgrp, tcsetattr};
    use signal_hook::consts::{SIGCONT, SIGTSTP};

    pub(crate) struct TerminalMode {
        usual: Termios,
        must_stop: Arc<AtomicBool>,
        has_resumed: Arc<AtomicBool>,
    }

    impl TerminalMode {
        /// Makes the terminal send each key at once, without showing the key. Returns `None` if the
        /// program runs in the background (as with `ladders &`), because a background program is
        /// not allowed to change the terminal's settings.
        pub(crate) fn take() -> Option<Self> {
            if tcgetpgrp(stderr()).is_ok_and(|group| group != rustix::process::getpgrp()) {
                return None;
            }
            let usual = tcgetattr(stderr()).ok()?;
            let mode = Self { usual, must_stop: Arc::default(), has_resumed: Arc::default() };
            signal_hook::flag::register(SIGTSTP, mode.must_stop.clone()).ok()?;
            signal_hook::flag::register(SIGCONT, mode.has_resumed.clone()).ok()?;
            mode.turn_editing_off();
            Some(mode)
        }

        pub(crate) fn restore(&self) {
            let _ = tcsetattr(stderr(), OptionalActions::Now, &self.usual);
        }

        /// If the user pressed Ctrl-Z, calls `tidy_up` and pauses the program until the user
        /// resumes it. Returns true if the program has been paused since the last call, by Ctrl-Z
        /// or by anything else.
        pub(crate) fn stop_if_asked(&self, tidy_up: impl FnOnce()) -> bool {
            let must_stop = self.must_stop.swap(false, Ordering::SeqCst);
            if must_stop {
                tidy_up();
                self.restore();
                let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
            }
            let was_stopped = self.has_resumed.swap(false, Ordering::SeqCst) || must_stop;
            if was_stopped {
                self.turn_editing_off();
            }
            was_stopped
        }

        fn turn_editing_off(&self) {
            let mut settings = self.usual.clone();
            settings.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
            settings.special_codes[SpecialCodeIndex::VMIN] = 1;
            settings.special_codes[SpecialCodeIndex::VTIME] = 0;
            let _ = tcsetattr(stderr(), OptionalActions::Now, &settings);
        }
    }
}

#[cfg(windows)]
mod platform {
    /// The Windows version of `TerminalMode`, which changes no settings. None need to change,
    /// because we read each key press directly, and the console does not show those keys. Also,
    /// Ctrl-Z does not pause a program on Windows.
    pub(crate) struct TerminalMode;

    impl TerminalMode {
        /// Checks that the game can control this terminal. Returns `None` in the old Windows
        /// console, which does not understand the codes that move the cursor. Also returns `None`
        /// in a window that cannot report single keys, as in some versions of Git Bash (a terminal
        /// for Windows).
        pub(crate) fn take() -> Option<Self> {
            // Ask for the size to find out whether this is a real Windows console. Git Bash may say
            // that it is a terminal, but only a real console reports a size.
            let is_console = console::Term::stderr().size_checked().is_some();
            (is_console && crossterm::ansi_support::supports_ansi()).then_some(Self)
        }

        pub(crate) fn restore(&self) {}

        pub(crate) fn stop_if_asked(&self, _tidy_up: impl FnOnce()) -> bool {
            false
        }
    }
}
