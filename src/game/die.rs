//! One die, and its number of faces.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;

use super::{SetupError, draw_below};

/// A fair die whose faces are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Die {
    faces: u8,
}

impl Die {
    /// How many faces a die may have.
    pub(crate) const SIZES: RangeInclusive<u8> = 2..=20;
    /// The usual die, with six faces.
    pub(crate) const STANDARD: Self = Self { faces: 6 };

    /// A die with 2 to 20 faces.
    pub fn new(faces: u8) -> Result<Self, SetupError> {
        if !Self::SIZES.contains(&faces) {
            return Err(SetupError::DieSize);
        }
        Ok(Self { faces })
    }

    /// Rolls it. Every face is equally likely.
    pub(super) fn roll(self, generator: &mut Pcg32) -> u8 {
        1 + draw_below(generator, self.faces.into()) as u8
    }

    /// How many faces it has.
    pub fn faces(self) -> u8 {
        self.faces
    }

    /// Whether the die can show this number.
    pub(crate) fn has_face(self, face: u8) -> bool {
        (1..=self.faces).contains(&face)
    }
}
