//! A terminal that the game controls. It reads a line key by key, and draws a "picture" (usually
//! the board) under the prompt.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use console::truncate_str;

use super::editor::{Arrows, Editor};
use super::keyboard::{Key, Keyboard};
use super::panel::{self, Panel, Picture};
use super::speed;
use super::terminal_mode::TerminalMode;
use crate::cli::interrupt;
use crate::cli::screen::Screen;
use crate::support::threads::lock;

/// How often we check whether the window was resized, or the user pressed Ctrl-Z to pause the
/// program.
const TICK: Duration = Duration::from_millis(40);

/// When a key is held down, the keyboard repeats it. If the same key arrives twice within this
/// time, we assume that the key is being held down.
const KEY_REPEAT: Duration = Duration::from_millis(150);

/// Pass this as the picture when nothing should be drawn under the prompt.
pub(super) const NO_PICTURE: Picture = &|_| Vec::new();

pub(super) struct Terminal {
    /// Changes and restores the terminal's settings. This field and `panel` use `Arc`, because the
    /// thread that cleans up after Ctrl-C needs them too.
    mode: Arc<TerminalMode>,
    panel: Arc<Mutex<Panel>>,
    /// The keys that have been pressed. This is `None` with `--auto`, which reads no keys.
    keyboard: Option<RefCell<Keyboard>>,
    /// The time when Enter was last pressed. This is `None` before the first Enter, or if the last
    /// Enter ended a line that had text.
    last_enter: Cell<Option<Instant>>,
    /// The text that [`Terminal::show`] displays instead of a prompt, such as the speed of `auto`.
    caption: RefCell<String>,
}

impl Terminal {
    /// Prepares the terminal, so that the game can read single keys and redraw the board. Returns
    /// `None` if standard error, where the game draws, is not a terminal that allows this.
    pub(super) fn open(screen: &Screen, reads_keys: bool) -> Option<Self> {
        let mode = Arc::new(screen.can_redraw().then(TerminalMode::take)??);
        let keyboard = reads_keys.then(RefCell::default);
        let (panel, last_enter, caption) = Default::default();
        let terminal = Self { mode, panel, keyboard, last_enter, caption };
        let (mode, panel) = (terminal.mode.clone(), terminal.panel.clone());
        interrupt::before_exit(screen, move || {
            lock(&panel).keep_picture();
            close(&mode, &panel);
            Ok(())
        });
        Some(terminal)
    }

    pub(super) fn panel(&self) -> MutexGuard<'_, Panel> {
        lock(&self.panel)
    }

    pub(super) fn set_caption(&self, caption: String) {
        self.caption.replace(caption);
    }

    /// Draws `picture`, and waits until the time `end` or until a key is pressed. Returns true if a
    /// key ended the wait. That key can still be read later. The `-` key, which slows `auto` down,
    /// does not end the wait.
    pub(super) fn show(&self, picture: Picture, end: Instant) -> bool {
        self.draw(self.caption_line(), picture);
        loop {
            let wait = end.saturating_duration_since(Instant::now()).min(TICK);
            match &self.keyboard {
                Some(keys) if keys.borrow_mut().has_key_other_than(speed::SLOWER, wait) => {
                    return true;
                }
                Some(_) => {}
                None => thread::sleep(wait),
            }
            if self.needs_drawing() {
                self.draw(self.caption_line(), picture);
            }
            if Instant::now() >= end {
                return false;
            }
        }
    }

    /// Removes and returns all the keys that have been pressed.
    pub(super) fn take_keys(&self) -> Vec<Key> {
        self.keyboard.as_ref().map_or(Vec::new(), |keys| keys.borrow_mut().take_all())
    }

    fn caption_line(&self) -> (String, usize) {
        (truncate_str(&self.caption.borrow(), panel::size().columns - 1, "").into_owned(), 0)
    }

    /// Returns whether the Enter key is being held down. We assume so if another Enter arrived just
    /// before this Enter, or arrives just after it. `before` is the time of the previous Enter.
    fn is_enter_held(keyboard: &mut Keyboard, before: Option<Instant>) -> bool {
        before.is_some_and(|time| time.elapsed() < KEY_REPEAT)
            || keyboard.peek(KEY_REPEAT) == Some(Key::Enter)
    }

    /// Reads and returns one typed line, or `None` at the end of the input. Shows `prompt` and
    /// `picture` while the user types, and leaves both on the screen.
    ///
    /// If `ignores_held_enter` is true, Enter is ignored on an empty line while the key is held
    /// down. This stops a player who holds Enter to roll from also leaving the finished game.
    pub(super) fn read_line(
        &self,
        prompt: &str,
        arrows: Arrows,
        picture: Picture,
        ignores_held_enter: bool,
    ) -> Option<String> {
        let (mut keyboard, mut editor) =
            (self.keyboard.as_ref()?.borrow_mut(), Editor::new(arrows));
        let line = |editor: &Editor| editor.line(prompt, panel::size().columns);
        self.draw(line(&editor), picture);
        loop {
            match keyboard.take_key(TICK) {
                Some(Key::Enter) => {
                    let typed = editor.text().trim().to_owned();
                    let before = self.last_enter.replace(typed.is_empty().then(Instant::now));
                    if !(ignores_held_enter
                        && typed.is_empty()
                        && Self::is_enter_held(&mut keyboard, before))
                    {
                        return Some(typed);
                    }
                }
                Some(Key::EndOfInput) if editor.text().is_empty() => return None,
                Some(Key::Closed) => return None,
                Some(key) => editor.press(key),
                None => {}
            }
            if self.needs_drawing() {
                self.draw(line(&editor), picture);
            } else {
                let (text, after_cursor) = line(&editor);
                self.panel().draw_prompt(text, after_cursor);
            }
        }
    }

    fn draw(&self, (prompt, after_cursor): (String, usize), picture: Picture) {
        let mut panel = self.panel();
        panel.draw_picture(picture);
        panel.draw_prompt(prompt, after_cursor);
    }

    /// Pauses the program if the user pressed Ctrl-Z. Returns true if the prompt and the board must
    /// be drawn again.
    fn needs_drawing(&self) -> bool {
        if self.mode.stop_if_asked(|| self.panel().hide()) {
            self.panel().hide();
        }
        self.panel().is_out_of_date()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        close(&self.mode, &self.panel);
    }
}

/// Erases the prompt and the picture, and restores the terminal's original settings.
fn close(mode: &TerminalMode, panel: &Mutex<Panel>) {
    let mut panel = lock(panel);
    panel.hide();
    panel.is_closed = true;
    mode.restore();
}
