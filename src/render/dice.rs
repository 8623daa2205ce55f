//! A throw as die faces.

use super::Look;
use super::players::piece_style;
use crate::game::{Colour, Throw};

/// The pips of the faces 1 to 9. A higher face shows its number, as a real die's does.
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

/// A throw in a column nine wide and at most ten high, in the thrower's colour. Three faces do not
/// fit, so the last is drawn and all are written under it.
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

fn face(face: u8, look: Look) -> [String; 5] {
    let number = format!("{face:^5}");
    let rows = PIPS.get(usize::from(face) - 1).copied().unwrap_or(["     ", &number, "     "]);
    let side = look.symbol("│", "|");
    let [upper, middle, lower] =
        rows.map(|row| format!("{side} {} {side}", row.replace('o', look.symbol("●", "o"))));
    let (top, bottom) =
        (look.symbol("┌───────┐", "+-------+"), look.symbol("└───────┘", "+-------+"));
    [top.into(), upper, middle, lower, bottom.into()]
}
