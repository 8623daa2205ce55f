//! A terminal that the game has taken over: it reads lines from the keys, and shows pictures.

use std::cell::RefCell;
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

/// For a prompt with nothing under it.
pub(super) const NO_PICTURE: Picture = &|_| Vec::new();

pub(super) struct Terminal {
    /// These two are shared with the thread that cleans up after Ctrl-C.
    mode: Arc<TerminalMode>,
    panel: Arc<Mutex<Panel>>,
    /// `None` under `--auto`, which reads nothing.
    keyboard: Option<RefCell<Keyboard>>,
}

impl Terminal {
    /// Takes over standard error, if that is a terminal on which a line can be drawn again.
    pub(super) fn open(screen: &Screen, reads_keys: bool) -> Option<Self> {
        let mode = Arc::new(screen.can_redraw().then(TerminalMode::take)??);
        let keyboard = reads_keys.then(RefCell::default);
        let terminal = Self { mode, panel: Arc::default(), keyboard };
        let (mode, panel) = (terminal.mode.clone(), terminal.panel.clone());
        interrupt::before_exit(screen, move || {
            close(&mode, &panel);
            Ok(())
        });
        Some(terminal)
    }

    pub(super) fn panel(&self) -> MutexGuard<'_, Panel> {
        lock(&self.panel)
    }

    /// Shows a picture until `deadline`. It then stays until the next is drawn.
    pub(super) fn show(&self, picture: Picture, deadline: Instant) {
        self.show_until(picture, deadline, None);
    }

    /// The same, but a key ends the wait, and is kept for the next prompt. Says whether one did.
    pub(super) fn show_until_key(&self, picture: Picture, deadline: Instant) -> bool {
        self.show_until(picture, deadline, self.keyboard.as_ref())
    }

    fn show_until(&self, picture: Picture, end: Instant, keys: Option<&RefCell<Keyboard>>) -> bool {
        self.draw(String::new(), picture);
        loop {
            let wait = end.saturating_duration_since(Instant::now()).min(TICK);
            match keys {
                Some(keys) if keys.borrow_mut().has_key(wait) => return true,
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

    /// Shows a prompt and a picture until a line has been typed, or gives `None` at the end of the
    /// input. Both stay on the screen.
    pub(super) fn read_line(
        &self,
        prompt: &str,
        arrows: Arrows,
        picture: Picture,
    ) -> Option<String> {
        let (mut keyboard, mut editor) =
            (self.keyboard.as_ref()?.borrow_mut(), Editor::new(arrows));
        let line = |editor: &Editor| editor.line(prompt, panel::size().columns);
        self.draw(line(&editor), picture);
        loop {
            match keyboard.take_key(TICK) {
                Some(Key::Enter) => return Some(editor.typed.trim().to_owned()),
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
