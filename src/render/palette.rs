//! The board's colours, as numbers in the terminal's table of 256 colours.
//!
//! Only the players' pieces have strong colours, so that people notice the pieces first. We set
//! both the text colour ("ink") and the background colour ("paper") of every character, so the
//! board looks the same in a light terminal and in a dark terminal.

pub(super) const LIGHT_SQUARE: u8 = 231;
pub(super) const DARK_SQUARE: u8 = 255;
pub(super) const LAST_SQUARE: u8 = 230;
pub(super) const NUMBER: u8 = 242;
/// The dark grey colour of words on the board (such as `FINISH`) and of snakes' eyes. A square's
/// number also uses this colour where a snake or a ladder passes behind the number.
pub(super) const TEXT: u8 = 235;

/// The pale, medium and dark versions of one colour. Each snake or ladder is drawn with one such
/// set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shades {
    /// The colour of the main part of a snake or a ladder, between its two ends.
    pub(super) pale: u8,
    /// The colour of the two ends of a snake or a ladder.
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

/// The colour of the gaps between a ladder's rungs (its steps), when the ladder is drawn at full
/// width.
pub(super) const LADDER_GAP: u8 = 230;

/// Returns true if the two colours look the same to a colour-blind person who cannot tell red from
/// green.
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
