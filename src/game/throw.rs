//! The rolls that make up one move.

use super::{Face, Rules, Sixes};

/// One roll, or up to three when sixes are added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    faces: [Face; Self::MOST_ROLLS],
    rolls: usize,
}

impl Throw {
    /// A third six ends a throw.
    const MOST_ROLLS: usize = 3;

    /// Calls `roll` as often as the rules ask. If a roll fails, there is no throw.
    pub(crate) fn make<E>(
        rules: Rules,
        mut roll: impl FnMut() -> Result<Face, E>,
    ) -> Result<Self, E> {
        let mut throw = Self { faces: [roll()?; Self::MOST_ROLLS], rolls: 1 };
        while rules.sixes() == Sixes::Sum && throw.ends_in_six() && throw.rolls < Self::MOST_ROLLS {
            throw.faces[throw.rolls] = roll()?;
            throw.rolls += 1;
        }
        Ok(throw)
    }

    /// The faces, in the order they were rolled.
    pub(crate) fn faces(&self) -> &[Face] {
        &self.faces[..self.rolls]
    }

    /// How many squares the throw is worth.
    pub(crate) fn value(self) -> u8 {
        if self.is_three_sixes() {
            return 0;
        }
        self.faces().iter().map(|face| face.pips()).sum()
    }

    pub(crate) fn is_three_sixes(self) -> bool {
        self.faces() == [Face::SIX; Self::MOST_ROLLS]
    }

    pub(crate) fn ends_in_six(self) -> bool {
        self.faces().last() == Some(&Face::SIX)
    }
}
