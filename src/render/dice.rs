//! Draws the dice of a throw.

use console::Style;

use super::Look;
use super::players::piece_style;
use crate::game::{Colour, Throw};

/// The dots on the faces 1 to 9. A higher face shows its number, as on a real die.
const PIPS: [[&str; 3]; 9] = [
    ["     ", "  o  ", "     "],
    ["o    ", "     ", "    o"],
    ["o    ", "  o  ", "    o"],
    ["o   o", "     ", "o   o"],
    ["o   o", "  o  ", "o   o"],
    ["o   o", "o   o", "o   o"],
    ["o   o", "o o o", "o   o"],
    ["o o o", "o   o", "o o o"],
    ["o o o", "o o o", "o o o"],
];

/// Draws the dice one above another, in `colour`. The result is 9 columns wide and at most 10 lines high.
/// Three dice do not fit, so then only the last die is drawn, with the sum under it.
pub(super) fn throw_in_column(throw: Throw, colour: Colour, look: Look) -> Vec<String> {
    let lines: Vec<String> = match *throw.faces() {
        [first, second, last] => {
            let sum = [format!("{first}+{second}+{last}"), format!("= {}", throw.value())];
            face(last, look).into_iter().chain(sum.map(|line| format!("{line:^9}"))).collect()
        }
        _ => throw.faces().iter().flat_map(|&shown| face(shown, look)).collect(),
    };
    lines.iter().map(|line| look.paint(&piece_style(colour), line)).collect()
}

/// Draws white dice side by side, as many as fit in `width`. If there are several rolls, their sum is
/// added.
pub(super) fn throw_in_row(throw: Throw, width: usize, look: Look) -> Vec<String> {
    /// The width of one die, including the gap after it.
    const WIDTH: usize = 8;
    let faces = throw.faces();
    let shown = &faces[faces.len().saturating_sub(width / WIDTH)..];
    let style = Style::new().color256(16).on_color256(254);
    let line = |row: usize| {
        let part = |&face: &u8| look.paint(&style, &format!(" {} ", pips(face, look)[row])) + " ";
        shown.iter().map(part).collect()
    };
    let sum = Vec::from_iter(faces.iter().map(u8::to_string)).join("+");
    let sum = (faces.len() > 1).then(|| format!("{sum}={}", throw.value()));
    (0..3).map(line).chain(sum).collect()
}

fn pips(face: u8, look: Look) -> [String; 3] {
    let number = format!("{face:^5}");
    let rows = PIPS.get(usize::from(face) - 1).copied().unwrap_or(["     ", &number, "     "]);
    rows.map(|row| row.replace('o', look.symbol("■", "o")))
}

fn face(face: u8, look: Look) -> [String; 5] {
    let side = look.symbol("│", "|");
    let [upper, middle, lower] = pips(face, look).map(|row| format!("{side} {row} {side}"));
    let (top, bottom) =
        (look.symbol("┌───────┐", "+-------+"), look.symbol("└───────┘", "+-------+"));
    [top.into(), upper, middle, lower, bottom.into()]
}
