//! Draws the dice of a throw. A throw is the roll, or the several rolls, that make one move.

use console::Style;

use super::Look;
use super::players::piece_style;
use crate::game::{Colour, Throw};

/// The patterns of dots ("pips") on the die faces 1 to 9. A face above 9 shows its number in
/// digits, like a real die with many sides.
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

/// Draws the dice one above another, in `colour`. The result is 9 columns wide and at most 10 lines
/// high. Three dice would be too tall, so a throw of three rolls shows only the last die, with the
/// sum below.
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

/// Draws white dice side by side, as many as fit in `width` columns. If the throw has several
/// rolls, a line under the dice shows their sum, as in `6+3=9`.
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
