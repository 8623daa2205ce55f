//! How a question looks. `dialoguer` words and styles it.
//!
//! Its `Input` does not read the answer, because it offers the arrow keys only in a mode that
//! ignores Ctrl-D, Ctrl-U and Ctrl-Z.

use dialoguer::theme::{ColorfulTheme, SimpleTheme, Theme};

use crate::render::Look;
use crate::support::text::{printable, wrap};

pub(super) struct Questions(Box<dyn Theme>);

impl Questions {
    /// The colourful theme needs both colour and Unicode.
    pub(super) fn new(look: Look) -> Self {
        if !(look.colour && look.unicode) {
            return Self(Box::new(SimpleTheme));
        }
        console::set_colors_enabled_stderr(true);
        // The theme's own grey for a default is too faint on a dark screen.
        let theme = ColorfulTheme::default();
        Self(Box::new(ColorfulTheme { hint_style: theme.defaults_style.clone(), ..theme }))
    }

    pub(super) fn prompt(&self, question: &str, default: &str) -> String {
        written(|text| self.0.format_input_prompt(text, question, Some(default)))
    }

    /// The line that stays once a question has a good answer.
    pub(super) fn answered(&self, question: &str, answer: &str) -> String {
        written(|text| self.0.format_input_prompt_selection(text, question, &printable(answer)))
            + "\n"
    }

    pub(super) fn refusal(&self, reason: &str) -> String {
        let reason = wrap("       ", reason);
        written(|text| self.0.format_error(text, reason.trim())) + "\n"
    }
}

fn written(write: impl FnOnce(&mut String) -> std::fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("a String takes any text");
    text
}
