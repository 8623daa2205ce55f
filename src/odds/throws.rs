//! Lists every throw that the rules allow, and the chance of each. A throw is all the rolls for one
//! move.

use crate::game::{Rules, Throw};

impl Rules {
    /// Returns true if the rules can add several rolls together for one move, for example when two
    /// dice are used.
    pub(crate) fn adds_up_rolls(self) -> bool {
        self.every_throw().iter().any(|throw| throw.faces().len() > 1)
    }

    /// Returns every throw that these rules allow. A throw is all the rolls for one move. Throws
    /// with fewer rolls come first in the list.
    pub(crate) fn every_throw(self) -> Vec<Throw> {
        let (mut throws, mut unfinished) = (Vec::new(), vec![Throw::default()]);
        while let Some(throw) = unfinished.pop() {
            if !throw.needs_another_roll(self) {
                throws.push(throw);
                continue;
            }
            for face in 1..=self.die().faces() {
                let mut longer = throw;
                longer.add(face);
                unfinished.push(longer);
            }
        }
        throws.sort_by(|a, b| (a.faces().len(), a.faces()).cmp(&(b.faces().len(), b.faces())));
        throws
    }

    /// Returns the chance of `throw`, from 0 to 1. For example, with a six-sided die, a throw of
    /// two rolls has a chance of 1/36.
    pub(crate) fn chance_of(self, throw: Throw) -> f64 {
        throw.faces().iter().map(|_| 1.0 / f64::from(self.die().faces())).product()
    }
}
