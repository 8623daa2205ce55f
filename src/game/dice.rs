//! Where the rolls come from.

use rand_pcg::Pcg32;

use super::{Die, MoveError, Rules, Throw};

/// A supply of rolls: a fixed list, a seeded generator, or a list and then a generator.
///
/// The dice are handed to the game at each move. So nothing in the game itself is random,
/// and a test can choose every roll.
#[derive(Clone, Debug)]
pub struct Dice {
    listed: Vec<u8>,
    generator: Option<Pcg32>,
    rolled: Vec<u8>,
}

impl Dice {
    /// No game may take more rolls than this.
    pub(crate) const MOST_ROLLS: usize = 100_000;

    /// Which of the generator's sequences to use. Changing it would change every seeded game.
    const STREAM: u64 = 1;

    /// Dice that show these faces in order, and then run out.
    pub fn listed(faces: impl IntoIterator<Item = u8>) -> Self {
        Self { listed: faces.into_iter().collect(), generator: None, rolled: Vec::new() }
    }

    /// Random dice. A seed gives the same rolls on every computer.
    pub fn seeded(seed: u64) -> Self {
        Self::listed([]).then_seeded(seed)
    }

    /// The same dice, with random rolls after the listed ones are used up.
    pub(crate) fn then_seeded(mut self, seed: u64) -> Self {
        self.generator = Some(Pcg32::new(seed, Self::STREAM));
        self
    }

    /// Makes the next rolls show these faces, in place of the faces that they would have shown.
    pub(crate) fn set_next_faces(&mut self, faces: &[u8]) {
        let (start, end) = (self.rolled.len(), self.rolled.len() + faces.len());
        // If the list must grow, the filler is for rolls that are already made, and is never read.
        self.listed.resize(self.listed.len().max(end), 0);
        self.listed[start..end].copy_from_slice(faces);
    }

    /// Every face shown so far.
    pub(crate) fn rolled(&self) -> &[u8] {
        &self.rolled
    }

    /// How many listed rolls have not been used.
    pub(crate) fn listed_left(&self) -> usize {
        self.listed.len().saturating_sub(self.rolled.len())
    }

    /// Step 1 of a move: rolls once, or more often if the rules have two dice or add up sixes.
    pub(crate) fn throw(&mut self, rules: Rules) -> Result<Throw, MoveError> {
        let mut throw = Throw::default();
        while throw.needs_another_roll(rules) {
            throw.add(self.roll(rules.die())?);
        }
        Ok(throw)
    }

    /// Rolls one die once.
    pub(crate) fn roll(&mut self, die: Die) -> Result<u8, MoveError> {
        let face = self.next_face(die).ok_or(MoveError::OutOfRolls)?;
        self.check(face, die)?;
        self.rolled.push(face);
        Ok(face)
    }

    /// The next listed face, or else a random one.
    fn next_face(&mut self, die: Die) -> Option<u8> {
        // The die is rolled even when a listed face is used. A saved game lists its rolls so far,
        // and this lets it go on with the same dice as if it had never stopped.
        let random = self.generator.as_mut().map(|generator| die.roll(generator));
        let listed = self.listed.get(self.rolled.len()).copied();
        listed.or(random)
    }

    /// Refuses a game that never ends, and a listed face that the die does not have.
    fn check(&self, face: u8, die: Die) -> Result<(), MoveError> {
        if self.rolled.len() == Self::MOST_ROLLS {
            return Err(MoveError::TooManyRolls);
        }
        if !die.has_face(face) {
            return Err(MoveError::NoSuchFace(face));
        }
        Ok(())
    }
}
