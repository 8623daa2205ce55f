//! The colours of the pieces.

use crate::support::text::keywords;

/// The colour of a player's piece. No two players share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is just a colour")]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
}

keywords!(Colour { Red => "red", Green => "green", Blue => "blue", Yellow => "yellow" });
