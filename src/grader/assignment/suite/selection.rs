//! The tests that a search has found, what they reveal, and which of them to keep.

use super::case::Test;
use super::scope::Reach;
use super::whole_games;
use crate::grader::mistakes::{Mistake, Played, Shows};
use crate::rulebook::Topic;

/// A test with more rolls than this is a whole game, which is too long to follow by hand.
const MOST_ROLLS_BY_HAND: usize = 60;

pub(super) struct Selection<'a> {
    catalogue: &'a [Mistake],
    entries: Vec<Entry>,
}

struct Entry {
    test: Test,
    reach: Reach,
    /// For each mistake in the catalogue, where it changes the test's output in a way that loses marks.
    shows: Vec<Shows>,
}

/// What is lost if a test is removed. Each field matters more than all those after it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Loss {
    /// The test is a topic's plainest or last test, or one of the few whole games.
    is_required: bool,
    /// The number of mistakes that would cost nothing at all.
    uncaught: usize,
    /// The number of mistakes that must fail a test of their own topic, and would no longer do so.
    in_own_topic: usize,
    /// The number of mistakes that no other test reveals as clearly.
    anywhere: usize,
    /// Whole games also catch mistakes that are not in the catalogue.
    is_whole_game: bool,
    /// The number of mistakes that no other small test reveals as clearly.
    in_small_tests: usize,
    /// A test that leans on other topics is removed before one that does not.
    keeps_to_its_topic: bool,
}

impl Entry {
    fn is_whole_game(&self) -> bool {
        self.test.rolls.len() > MOST_ROLLS_BY_HAND
    }

    /// Whether this test is of the mistake's own topic, and fails with the mistake.
    fn charges(&self, index: usize, mistake: &Mistake) -> bool {
        self.test.topic == mistake.rule.topic() && self.shows[index] > Shows::InEvents
    }
}

impl<'a> Selection<'a> {
    pub(super) fn new(catalogue: &'a [Mistake]) -> Self {
        Self { catalogue, entries: Vec::new() }
    }

    pub(super) fn add(&mut self, test: Test, reach: Reach) {
        let right = Played::right(&test.game, &test.rolls);
        let shows = |mistake| {
            let is_shown =
                |&place: &Shows| right.shows_as(place, &test.game, &test.rolls, &[mistake]);
            let places = [judged_by(test.topic), Shows::InEvents];
            places.into_iter().find(is_shown).unwrap_or(Shows::Nowhere)
        };
        let shows = self.catalogue.iter().map(shows).collect();
        self.entries.push(Entry { test, reach, shows });
    }

    pub(super) fn count(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn tests(&self) -> Vec<Test> {
        self.entries.iter().map(|entry| entry.test.clone()).collect()
    }

    /// For each mistake in the catalogue, the most obvious way in which any test reveals it.
    pub(super) fn clearest(&self) -> Vec<Shows> {
        let best = |index: usize| {
            self.entries.iter().map(|entry| entry.shows[index]).max().unwrap_or(Shows::Nowhere)
        };
        (0..self.catalogue.len()).map(best).collect()
    }

    /// Whether the mistake at this index of the catalogue fails a test of its own topic.
    pub(super) fn charges(&self, index: usize) -> bool {
        self.entries.iter().any(|entry| entry.charges(index, &self.catalogue[index]))
    }

    /// Removes the least useful test until only `most` tests are left. If `visible` is given,
    /// these are the hidden tests, which must do whatever the visible tests do not.
    pub(super) fn cut_down_to(&mut self, most: usize, visible: Option<&Self>) {
        while self.count() > most {
            let least = (0..self.count()).min_by_key(|&index| self.loss(index, visible));
            self.entries.remove(least.unwrap_or_default());
        }
    }

    fn loss(&self, removed: usize, visible: Option<&Self>) -> Loss {
        let mut others = Vec::from_iter(&self.entries);
        let entry = others.remove(removed);
        let (whole, small): (Vec<&Entry>, _) = others.iter().partition(|it| it.is_whole_game());
        let lost_among = |kept: &[&Entry]| {
            let is_lost =
                |&index: &usize| kept.iter().all(|it| it.shows[index] < entry.shows[index]);
            (0..self.catalogue.len()).filter(is_lost).count()
        };
        let is_charged_only_here = |&(index, mistake): &(usize, &Mistake)| {
            entry.charges(index, mistake)
                && visible.is_some_and(|visible| !visible.charges(index))
                && !others.iter().any(|other| other.charges(index, mistake))
        };
        let is_caught_only_here = |&index: &usize| {
            let misses_it = |it: &Entry| it.shows[index] == Shows::Nowhere;
            !misses_it(entry)
                && others.iter().all(|other| misses_it(other))
                && visible.is_some_and(|visible| visible.entries.iter().all(misses_it))
        };
        Loss {
            uncaught: (0..self.catalogue.len()).filter(is_caught_only_here).count(),
            is_required: entry.reach == Reach::Plainest
                || others.iter().all(|other| other.test.topic != entry.test.topic)
                || (entry.is_whole_game() && whole.len() < whole_games::FEWEST),
            in_own_topic: self.catalogue.iter().enumerate().filter(is_charged_only_here).count(),
            anywhere: lost_among(&others),
            is_whole_game: entry.is_whole_game(),
            in_small_tests: lost_among(&small),
            keeps_to_its_topic: entry.reach != Reach::AnyRule,
        }
    }
}

/// The part of the output on which a test of this topic is marked.
pub(super) fn judged_by(topic: Topic) -> Shows {
    if topic == Topic::Results { Shows::InClosing } else { Shows::InMoves }
}
