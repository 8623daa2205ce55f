//! A scenario's single values as people type them, in files, flags and answers.
//!
//! An error here says only what is wrong. The caller adds the line and the key.

use crate::game::{Colour, Square};
use crate::scenario::generator::Recipe;
use crate::support::text::words::{Parsed, number};
use crate::support::text::{Keyword, quoted};

pub(crate) fn seed(text: &str) -> Parsed<u64> {
    number(text, 0..=u64::MAX)
}

/// How many snakes, or ladders, a random board is to have.
pub(crate) fn link_count(text: &str) -> Parsed<u8> {
    number(text, 0..=Recipe::MOST)
}

/// How many of one item a player begins with.
pub(super) fn item_count(text: &str) -> Parsed<u8> {
    number(text, 0..=99)
}

/// A square of any board. The board itself checks that it has it.
pub(super) fn square(text: &str) -> Parsed<Square> {
    let fault =
        |_| format!("{} is not a square; use the number of a square on the board", quoted(text));
    number(text, 0..=u8::MAX).map(Square::new).map_err(fault)
}

/// A roll of any die. The rules' die checks that it has that face.
pub(super) fn roll(text: &str) -> Parsed<u8> {
    let fault =
        |_| format!("{} is not a face of the die; list the rolls as in 3, 5, 2", quoted(text));
    number(text, 0..=u8::MAX).map_err(fault)
}

/// The parts of a list written as text, such as `3 5 2` or `3, 5, 2`.
pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
        .filter(|part| !part.is_empty())
}

/// Pairs of squares written as text: `16 -> 6`, `16:6` or `16 6`, or several of those in a row.
pub(super) fn pairs(text: &str) -> Parsed<Vec<(Square, Square)>> {
    const ARROW: &str = ">";
    let mut spaced = text.to_lowercase();
    for arrow in ["-->", "->", "=>", "→", "to", ":", "=", "-", "–"] {
        spaced = spaced.replace(arrow, ARROW);
    }
    let spaced = spaced.replace(ARROW, " > ").replace(['(', ')'], " ");
    let words: Vec<&str> = parts(&spaced).collect();

    let (mut pairs, mut rest) = (Vec::new(), words.as_slice());
    while let [start, ARROW, end, after @ ..] | [start, end, after @ ..] = rest {
        let (Ok(start), Ok(end)) = (square(start), square(end)) else { break };
        pairs.push((start, end));
        rest = after;
    }
    if pairs.is_empty() || !rest.is_empty() {
        return Err(format!(
            "{} is not a pair of squares; give the start and the end, as in 16: 6",
            quoted(text)
        ));
    }
    Ok(pairs)
}

/// The colour that a player's name is, if any. `Green` and `GREEN` are both green.
pub(crate) fn colour_named(name: &str) -> Option<Colour> {
    Colour::all().find(|colour| name.trim().eq_ignore_ascii_case(colour.word()))
}

/// What a player of this colour is called if they give no name.
pub(crate) fn default_name(colour: Colour) -> String {
    let (initial, rest) = colour.word().split_at(1);
    initial.to_uppercase() + rest
}
