//! Writes to the program's two output streams. Results go to standard output. Everything else, such
//! as prompts and warnings, goes to standard error.

use std::cell::Cell;
use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use clap::ValueEnum;
use console::{Style, Term};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::status::{Error, Result};
use crate::render::{Look, Size};
use crate::support::text::printable;

/// The values of `--color`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum When {
    Auto,
    Always,
    Never,
}

/// Prints results and messages. Unlike `println!`, a `Screen` does not panic (crash) if the text
/// cannot be written.
#[derive(Clone)]
pub(super) struct Screen {
    /// Whether colour and Unicode symbols may be used on standard output.
    pub(super) results: Look,
    /// Whether colour and Unicode symbols may be used on standard error.
    pub(super) notes: Look,
    closed: Cell<bool>,
}

impl Screen {
    pub(super) fn new(colour: When) -> Self {
        let no_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let look = |is_terminal: bool, term: fn() -> Term| Look {
            colour: match colour {
                When::Auto => is_terminal && !no_colour && !is_dumb() && has_colour(&term()),
                chosen => chosen == When::Always,
            },
            unicode: !is_dumb() && locale_is_utf8(),
        };
        Self {
            results: look(io::stdout().is_terminal(), Term::stdout),
            notes: look(io::stderr().is_terminal(), Term::stderr),
            closed: Cell::new(false),
        }
    }

    /// Prints `text` to standard output. If the program that reads our output has stopped reading,
    /// the text is dropped with no error. For example, in `ladders ... | head`, the program `head`
    /// stops reading after ten lines.
    pub(super) fn print(&self, text: &str) -> Result<()> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed.set(true),
            Err(error) => {
                return Err(Error::new(format!("cannot write to standard output: {error}")));
            }
            Ok(()) => {}
        }
        Ok(())
    }

    pub(super) fn print_json(&self, value: &impl Serialize) -> Result<()> {
        self.print(&(serde_json::to_string(value).map_err(Error::new)? + "\n"))
    }

    /// Returns whether standard output is still being read. The answer becomes false when `print`
    /// finds that the program that reads our output has stopped reading.
    pub(super) fn is_open(&self) -> bool {
        !self.closed.get()
    }

    /// Prints to standard error. A failure is ignored, because it cannot be reported anywhere.
    pub(super) fn note(&self, text: &str) {
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub(super) fn warn(&self, message: impl Display) {
        self.labelled_note(&Style::new().color256(136).bold(), "warning:", message);
    }

    pub(super) fn error(&self, message: impl Display) {
        self.labelled_note(&Style::new().red().bold(), "error:", message);
    }

    /// Creates a progress bar that counts up to `total`. `things` names what is counted, such as
    /// "games". The bar is hidden if standard error is not a terminal that can redraw a line.
    pub(super) fn progress_bar(&self, total: u64, things: &str) -> ProgressBar {
        if !self.can_redraw() {
            return ProgressBar::hidden();
        }
        let layout = format!("[{{bar:30}}] {{human_pos}}/{{human_len}} {things}, {{eta}} left");
        let style = ProgressStyle::with_template(&layout).expect("the layout is valid");
        ProgressBar::new(total).with_style(style.progress_chars("=> "))
    }

    /// Returns whether standard error is a terminal that can replace a line it has already shown. A
    /// progress bar needs such a terminal.
    pub(super) fn can_redraw(&self) -> bool {
        io::stderr().is_terminal() && !is_dumb()
    }

    fn labelled_note(&self, style: &Style, label: &str, message: impl Display) {
        self.note(&format!(
            "{} {}\n",
            self.notes.paint(style, label),
            printable(&message.to_string())
        ));
    }
}

/// Returns the size of the terminal, or `None` if `term` is not a terminal or does not report its
/// size.
pub(super) fn size_of(term: &Term) -> Option<Size> {
    let (lines, columns) = term.size_checked()?;
    Some(Size { columns: usize::from(columns).max(2), lines: lines.into() })
}

/// Returns whether the terminal supports colour. On Windows, we ask the `console` crate, and that
/// call also turns colour on. On other systems, the result is always true. We do not ask the crate
/// there, because it wrongly answers "no" when the environment variable `NO_COLOR` is set but
/// empty.
fn has_colour(term: &Term) -> bool {
    !cfg!(windows) || term.features().colors_supported()
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Returns whether the user's language settings (the "locale") use UTF-8, as `LANG=en_GB.UTF-8`
/// does. The locale is read from the first of the three environment variables below that has a
/// value. If none has a value, the result is true only on Windows.
fn locale_is_utf8() -> bool {
    let mut settings =
        ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| env::var(name).ok());
    match settings.find(|setting| !setting.is_empty()) {
        Some(locale) => locale.to_lowercase().replace('-', "").contains("utf8"),
        None => cfg!(windows),
    }
}
