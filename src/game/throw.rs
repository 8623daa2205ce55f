//! The rolls that make up one move.

use super::{DiceCount, Rules, Sixes};

/// The rolls of one move: one, two with two dice, or up to three when sixes are added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Throw {
    faces: [u8; 3],
    /// How many of `faces` have been rolled so far.
    rolls: usize,
}

impl Throw {
    /// The throw in which the dice showed these faces.
    pub(crate) fn from_faces(faces: &[u8]) -> Self {
        let mut throw = Self::default();
        faces.iter().for_each(|&face| throw.add(face));
        throw
    }

    /// The faces, in the order they were rolled.
    pub fn faces(&self) -> &[u8] {
        &self.faces[..self.rolls]
    }

    /// How many squares the throw is worth.
    pub fn value(self) -> u8 {
        if self.is_three_sixes() { 0 } else { self.faces().iter().sum() }
    }

    /// Whether the throw is still unfinished under these rules.
    pub(crate) fn needs_another_roll(self, rules: Rules) -> bool {
        let follows_summed_six = rules.sixes() == Sixes::Sum && self.faces().last() == Some(&6);
        let dice = if rules.dice_count() == DiceCount::Two { 2 } else { 1 };
        self.rolls < dice || (follows_summed_six && !self.is_three_sixes())
    }

    /// Adds one more roll to the throw.
    pub(crate) fn add(&mut self, face: u8) {
        self.faces[self.rolls] = face;
        self.rolls += 1;
    }

    /// Whether the throw begins with the face 6, whatever the size of the die. With two dice, a
    /// double takes the place of a six.
    pub(crate) fn is_six(self, rules: Rules) -> bool {
        match rules.dice_count() {
            DiceCount::One => self.faces[0] == 6,
            DiceCount::Two => self.faces[0] == self.faces[1],
        }
    }

    /// Whether all three rolls are sixes, which count as zero.
    pub(crate) fn is_three_sixes(self) -> bool {
        self.faces == [6, 6, 6]
    }
}
