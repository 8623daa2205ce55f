//! Values in, text out: the board, die faces, the rules in words and histograms.

pub(crate) mod text;
