//! Describes what a terminal can show: its size, and whether it has colour and Unicode symbols. If
//! the terminal does not have these features, the output uses no colour and only ASCII symbols.

use console::Style;

use crate::game::{Colour, Player};

/// Says whether the output may use colour, and whether it may use Unicode symbols.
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
    /// The settings for plain text, with no colour and only ASCII symbols. Use them when writing to
    /// a file.
    pub(crate) const PLAIN: Self = Self { colour: false, unicode: false };

    /// Returns `text` in `style`, or unchanged if colour is off.
    pub(crate) fn paint(self, style: &Style, text: &str) -> String {
        style.apply_to(text).force_styling(self.colour).to_string()
    }

    /// Returns the text `ok` if `passed` is true, and otherwise `FAIL`. Two spaces follow `ok`, so
    /// that both texts have the same width.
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

    /// Chooses between two versions of a symbol: returns `unicode` if `self.unicode` is true, and
    /// otherwise `ascii`. Take Unicode symbols only from the old IBM PC character set ("code page
    /// 437"), because the usual terminal fonts can show all of those symbols.
    pub(super) fn symbol(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.unicode { unicode } else { ascii }
    }

    pub(super) fn biscuit(self) -> &'static str {
        self.symbol("♦", "@")
    }

    pub(super) fn stick(self) -> &'static str {
        "/"
    }

    /// Returns `lines` with each player's name in that player's colour. `lines` is part of the
    /// transcript (the printed record of the game), where a name is written in brackets, as in
    /// `[Ann]`.
    pub(crate) fn transcript(self, lines: String, players: &[Player]) -> String {
        players.iter().filter(|_| self.colour).fold(lines, |lines, player| {
            let painted = self.paint(&ink(player.colour()), player.name());
            lines.replace(&format!("[{}]", player.name()), &format!("[{painted}]"))
        })
    }
}

/// Returns the text style for a player's name: bold, and in the player's colour. Green, blue and
/// yellow are given as colour numbers, because a terminal's default versions of these colours can
/// be hard to read on a black or a white background.
pub(super) fn ink(colour: Colour) -> Style {
    let bold = Style::new().bold();
    match colour {
        Colour::Red => bold.red(),
        Colour::Green => bold.color256(28),
        Colour::Blue => bold.color256(33),
        Colour::Yellow => bold.color256(136),
    }
}
