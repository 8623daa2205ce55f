//! Sets the colours and symbols of the setup questions. The `dialoguer` crate formats the text.
//!
//! We do not use that crate's `Input` type to read the answers. `Input` supports the arrow keys
//! only in a mode that ignores Ctrl-D, Ctrl-U and Ctrl-Z, and we need all of these keys.

use console::Style;
use dialoguer::theme::{ColorfulTheme, SimpleTheme, Theme};

use crate::render::Look;
use crate::support::text::{printable, wrap};

pub(super) struct Questions(Box<dyn Theme>);

impl Questions {
    /// Chooses a theme. The colourful theme is used only if `look` allows both colour and Unicode.
    pub(super) fn new(look: Look) -> Self {
        if !(look.colour && look.unicode) {
            return Self(Box::new(SimpleTheme));
        }
        console::set_colors_enabled_stderr(true);
        // Replace the theme's default symbols and colours. Some fonts do not have the default
        // symbols, and some default colours are hard to read on a white or black background.
        let colour = |number: u8| Style::new().for_stderr().color256(number);
        let (blue, green, red, grey) = (colour(32), colour(28), colour(160), colour(244));
        let symbol = |style: &Style, text: &str| style.apply_to(text.to_owned());
        Self(Box::new(ColorfulTheme {
            prompt_prefix: symbol(&blue, "?"),
            prompt_suffix: symbol(&grey, "»"),
            success_prefix: symbol(&green, "√"),
            success_suffix: symbol(&grey, "·"),
            error_prefix: symbol(&red, "!"),
            error_style: red,
            hint_style: blue.clone(),
            defaults_style: blue.clone(),
            values_style: blue.bold(),
            ..ColorfulTheme::default()
        }))
    }

    pub(super) fn prompt(&self, question: &str, default: &str) -> String {
        written(|text| self.0.format_input_prompt(text, question, Some(default)))
    }

    /// Returns the line that stays on the screen after a question gets a valid answer.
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
