//! The shape of a die, and the faces it can show.

use std::fmt;
use std::ops::RangeInclusive;

use super::SetupError;

/// A fair die whose faces are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Die {
    faces: u8,
}

/// What one roll shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Face(u8);

impl Die {
    /// How many faces a die may have.
    pub(crate) const SIZES: RangeInclusive<u8> = 2..=20;
    /// The usual cube.
    pub(crate) const STANDARD: Self = Self { faces: 6 };

    /// A die with 2 to 20 faces.
    pub fn new(faces: u8) -> Result<Self, SetupError> {
        if !Self::SIZES.contains(&faces) {
            return Err(SetupError::DieSize);
        }
        Ok(Self { faces })
    }

    /// How many faces it has.
    pub(crate) fn faces(self) -> u8 {
        self.faces
    }

    /// The face with this many pips, if the die has one.
    pub(crate) fn face(self, pips: u8) -> Option<Face> {
        (1..=self.faces).contains(&pips).then_some(Face(pips))
    }

    /// Each face, lowest first.
    pub(crate) fn each_face(self) -> impl Iterator<Item = Face> {
        (1..=self.faces).map(Face)
    }
}

impl Face {
    /// The face that the rules single out, whatever the size of the die.
    pub(crate) const SIX: Self = Self(6);

    pub(crate) fn pips(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
