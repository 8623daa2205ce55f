//! Turns the terminal's own line editing off and on again. Editing is also on while Ctrl-Z pauses the game.
//!
//! We do not use the terminal's "raw mode", because it also changes Ctrl-C and how lines are printed.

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
        /// Turns line editing off. Returns `None` for a background job, which may not change the terminal.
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

        /// After Ctrl-Z, calls `tidy_up`, stops the program, and returns when the shell resumes it.
        /// Returns true if the program was stopped, by any signal, since the last call.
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
    /// On Windows there is nothing to change. Keys are read as events, so the console does not show or edit
    /// them, and Ctrl-Z does not pause a program.
    pub(crate) struct TerminalMode;

    impl TerminalMode {
        /// Returns `None` in the old Windows console, which does not understand escape codes. It also
        /// returns `None` if there is no real console, as in some versions of Git Bash, because no key
        /// event would ever come.
        pub(crate) fn take() -> Option<Self> {
            // Only a real console can report its size. Git Bash's pipe just looks like a terminal.
            let is_console = console::Term::stderr().size_checked().is_some();
            (is_console && crossterm::ansi_support::supports_ansi()).then_some(Self)
        }

        pub(crate) fn restore(&self) {}

        pub(crate) fn stop_if_asked(&self, _tidy_up: impl FnOnce()) -> bool {
            false
        }
    }
}
