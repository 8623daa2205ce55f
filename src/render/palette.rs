//! The board's colours, as numbers in the terminal's table of 256 colours.
//!
//! Only the players' pieces have strong colours, so that the eye finds them first. Every character
//! sets both its ink (text colour) and its paper (background), so any terminal theme works.

pub(super) const LIGHT_SQUARE: u8 = 231;
pub(super) const DARK_SQUARE: u8 = 255;
pub(super) const LAST_SQUARE: u8 = 230;
pub(super) const NUMBER: u8 = 242;
/// The colour of words, of snakes' eyes, and of numbers that have a snake or a ladder behind them.
pub(super) const TEXT: u8 = 235;

/// Three shades of the colour of one snake or ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shades {
    /// The colour of the body.
    pub(super) pale: u8,
    /// The colour of a snake's head and of a ladder's ends.
    pub(super) medium: u8,
    /// The colour of text and thin lines.
    pub(super) dark: u8,
}

/// The colours of snakes are purple, green, pink, blue and grey, in this order.
pub(super) const SNAKES: [Shades; 5] = [
    Shades { pale: 183, medium: 141, dark: 55 },
    Shades { pale: 114, medium: 71, dark: 22 },
    Shades { pale: 218, medium: 211, dark: 125 },
    Shades { pale: 117, medium: 75, dark: 25 },
    Shades { pale: 250, medium: 246, dark: 16 },
];

/// The colour between the rungs of a wide ladder.
pub(super) const LADDER_GAP: u8 = 230;

/// Whether two colours look the same to a person who cannot tell red from green.
pub(super) fn look_alike(a: Shades, b: Shades) -> bool {
    let [purple, _, pink, blue, grey] = SNAKES;
    a == b
        || [[purple, blue], [pink, grey]].iter().any(|pair| pair.contains(&a) && pair.contains(&b))
}

/// The colours of ladders, which look like three kinds of wood.
pub(super) const LADDERS: [Shades; 3] = [
    Shades { pale: 223, medium: 179, dark: 94 },
    Shades { pale: 187, medium: 144, dark: 58 },
    Shades { pale: 181, medium: 138, dark: 52 },
];
