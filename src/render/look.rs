//! What a terminal can show. Everything can also be drawn without colour, and in ASCII.

use console::Style;

use crate::game::{Colour, Player};

/// Whether colour and Unicode symbols may be used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) colour: bool,
    pub(crate) unicode: bool,
}

/// The size of a terminal, in columns and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) columns: usize,
    pub(crate) lines: usize,
}

impl Look {
    /// Uses no colour and only ASCII, which suits a file.
    pub(crate) const PLAIN: Self = Self { colour: false, unicode: false };

    /// Returns `text` in `style`, or unchanged if colour is off.
    pub(crate) fn paint(self, style: &Style, text: &str) -> String {
        style.apply_to(text).force_styling(self.colour).to_string()
    }

    /// Returns `ok` or `FAIL`, padded to the same width.
    pub(crate) fn mark(self, passed: bool) -> String {
        match passed {
            true => self.paint(&Style::new().color256(28), "ok  "),
            false => self.paint(&Style::new().red().bold(), "FAIL"),
        }
    }

    /// Returns a bar for a chart, `length` characters long.
    pub(crate) fn bar(self, length: usize) -> String {
        self.symbol("█", "#").repeat(length)
    }

    /// Returns `unicode` if the terminal can show it, and otherwise `ascii`. Pass only symbols from the old
    /// IBM PC character set ("code page 437"), because the usual terminal fonts have those.
    pub(super) fn symbol(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.unicode { unicode } else { ascii }
    }

    pub(super) fn biscuit(self) -> &'static str {
        self.symbol("♦", "@")
    }

    pub(super) fn stick(self) -> &'static str {
        "/"
    }

    /// Returns the transcript `lines` with each player's name in that player's colour.
    pub(crate) fn transcript(self, lines: String, players: &[Player]) -> String {
        players.iter().filter(|_| self.colour).fold(lines, |lines, player| {
            let painted = self.paint(&ink(player.colour()), player.name());
            lines.replace(&format!("[{}]", player.name()), &format!("[{painted}]"))
        })
    }
}

/// Returns the style of a player's name. These colours are easy to read on both black and white, unlike a
/// terminal's own green, blue and yellow.
pub(super) fn ink(colour: Colour) -> Style {
    let bold = Style::new().bold();
    match colour {
        Colour::Red => bold.red(),
        Colour::Green => bold.color256(28),
        Colour::Blue => bold.color256(33),
        Colour::Yellow => bold.color256(136),
    }
}
