//! A quick check of whether more moves make a draft better. Most added moves do not, and playing the
//! whole draft again with every mistake would take most of the search's time.

use super::draft::Draft;
use crate::game::{Game, Throw};
use crate::grader::mistakes::{Mistake, Played, Shows};

/// The wanted mistakes that a draft does not reveal yet.
pub(super) struct Unmet<'a> {
    /// How many throws the draft has.
    throws: usize,
    /// These have changed nothing so far, so only the added moves need to be played.
    without_effect: Vec<&'a Mistake>,
    /// These may have changed something that is not printed yet, such as the items on the board.
    with_effect: Vec<&'a Mistake>,
}

impl<'a> Unmet<'a> {
    pub(super) fn by(draft: &Draft, goals: &[&'a Mistake], place: Shows) -> Self {
        let (game, rolls) = (&draft.start, &draft.rolls());
        let right = Played::right(game, rolls);
        let unmet =
            goals.iter().copied().filter(|goal| !right.shows_as(place, game, rolls, &[goal]));
        let (without_effect, with_effect) =
            unmet.partition(|goal| right.ends_alike(game, rolls, goal));
        Self { throws: draft.throws.len(), without_effect, with_effect }
    }

    /// Whether `longer`, which is the same draft with more moves, seems to reveal one of the mistakes.
    pub(super) fn may_be_met_by(&self, longer: &Draft, place: Shows) -> bool {
        let shows_any = |game: &Game, rolls: &[u8], goals: &[&Mistake]| {
            let right = Played::right(game, rolls);
            goals.iter().any(|goal| right.shows_as(place, game, rolls, &[goal]))
        };
        let (earlier, added) = longer.throws.split_at(self.throws);
        // The board may have more on it now, so the earlier moves are played on the new board.
        let mut midway = longer.start.clone();
        for &throw in earlier {
            midway.move_by(throw);
        }
        let added = Vec::from_iter(added.iter().flat_map(Throw::faces).copied());
        shows_any(&midway, &added, &self.without_effect)
            || shows_any(&longer.start, &longer.rolls(), &self.with_effect)
    }
}
