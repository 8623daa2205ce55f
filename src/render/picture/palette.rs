//! The picture's colours, among the terminal's 256.
//!
//! Only the players' pieces are strong. Snakes are purple and ladders are brown: no player has either,
//! and the two can be told apart without seeing red and green. Both ink and paper are set everywhere,
//! so any terminal theme will do.

pub(super) const LIGHT_SQUARE: u8 = 231;
pub(super) const DARK_SQUARE: u8 = 255;
pub(super) const LAST_SQUARE: u8 = 230;
pub(super) const NUMBER: u8 = 240;

/// Snakes take these in turn, so that two which cross can be followed.
pub(super) const SNAKE_SKINS: [u8; 3] = [140, 182, 146];
/// A snake's head and labels, and all of the snake that was just taken.
pub(super) const SNAKE_DARK: u8 = 97;
pub(super) const SNAKE_LABEL: u8 = 54;
pub(super) const EYES: u8 = 231;

/// Ladders take these in turn.
pub(super) const LADDER_WOODS: [u8; 2] = [94, 130];
pub(super) const LADDER_LABEL: u8 = 94;
/// The ladder that was just climbed.
pub(super) const LADDER_DARK: u8 = 52;

pub(super) const ITEM_INK: u8 = 236;
pub(super) const ITEM_PAPER: u8 = 223;
