//! A terminal that the game has taken over: it reads lines from the keys, and shows pictures.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use super::editor::{Arrows, Editor};
use super::keyboard::{Key, Keyboard};
use super::panel::{self, Panel, Picture};
use super::terminal_mode::TerminalMode;
use crate::cli::interrupt;
use crate::cli::screen::Screen;
use crate::support::threads::lock;

/// How often the terminal's size and the signals are looked at.
const TICK: Duration = Duration::from_millis(40);

/// A key that is held down repeats more often than this.
const KEY_REPEAT: Duration = Duration::from_millis(150);

/// For a prompt with nothing under it.
pub(super) const NO_PICTURE: Picture = &|_| Vec::new();

pub(super) struct Terminal {
    /// These two are shared with the thread that cleans up after Ctrl-C.
    mode: Arc<TerminalMode>,
    panel: Arc<Mutex<Panel>>,
    /// `None` under `--auto`, which reads nothing.
    keyboard: Option<RefCell<Keyboard>>,
    /// When Enter was last pressed on an empty line.
    last_enter: Cell<Option<Instant>>,
}

impl Terminal {
    /// Takes over standard error, if that is a terminal on which a line can be drawn again.
    pub(super) fn open(screen: &Screen, reads_keys: bool) -> Option<Self> {
        let mode = Arc::new(screen.can_redraw().then(TerminalMode::take)??);
        let keyboard = reads_keys.then(RefCell::default);
        let terminal = Self { mode, panel: Arc::default(), keyboard, last_enter: Cell::default() };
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

    /// Shows a picture until `deadline` or a key, and says whether it was a key. The key is kept for
    /// later, and the picture stays until the next is drawn.
    pub(super) fn show(&self, picture: Picture, end: Instant) -> bool {
        self.draw(String::new(), picture);
        loop {
            let wait = end.saturating_duration_since(Instant::now()).min(TICK);
            match &self.keyboard {
                Some(keys) if keys.borrow_mut().peek(wait).is_some() => return true,
                Some(_) => {}
                None => thread::sleep(wait),
            }
            if self.needs_drawing() {
                self.draw(String::new(), picture);
            }
            if Instant::now() >= end {
                return false;
            }
        }
    }

    /// Forgets all that has been typed, and says whether anything was.
    pub(super) fn discard_keys(&self) -> bool {
        self.keyboard.as_ref().is_some_and(|keys| keys.borrow_mut().discard())
    }

    /// Whether the Enter that was just read is held down: another came just before it, or follows.
    fn is_enter_held(keyboard: &mut Keyboard, before: Option<Instant>) -> bool {
        before.is_some_and(|time| time.elapsed() < KEY_REPEAT)
            || keyboard.peek(KEY_REPEAT) == Some(Key::Enter)
    }

    /// Shows a prompt and a picture until a line has been typed, or gives `None` at the end of the
    /// input. Both stay on the screen. With `ignores_held_enter`, an empty line needs a press of its own.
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
                    let typed = editor.typed.trim();
                    let before = self.last_enter.replace(typed.is_empty().then(Instant::now));
                    if !(ignores_held_enter
                        && typed.is_empty()
                        && Self::is_enter_held(&mut keyboard, before))
                    {
                        return Some(typed.to_owned());
                    }
                }
                Some(Key::End) if editor.typed.is_empty() => return None,
                Some(Key::Closed) => return None,
                Some(key) => editor.press(key),
                None => {}
            }
            if self.needs_drawing() {
                self.draw(line(&editor), picture);
            } else {
                self.panel().draw_prompt(line(&editor));
            }
        }
    }

    fn draw(&self, prompt: String, picture: Picture) {
        let mut panel = self.panel();
        panel.draw_picture(picture);
        panel.draw_prompt(prompt);
    }

    /// Deals with Ctrl-Z, and says whether what is on the screen is out of date.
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

/// Leaves the terminal as it was found.
fn close(mode: &TerminalMode, panel: &Mutex<Panel>) {
    let mut panel = lock(panel);
    panel.hide();
    panel.is_closed = true;
    mode.give_back();
}
