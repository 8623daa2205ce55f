//! Finds a small set of tests that reveal the mistakes in the catalogue. It picks the best of many
//! short draft games, adds moves while that reveals more mistakes, and removes what is not needed.
//! Then it repeats these steps for the remaining mistakes.

use std::cmp::Reverse;

use super::case::Test;
use super::draft::{Chooser, Draft};
use super::scope::Scope;
use super::shrink::shrink;
use super::unmet::Unmet;
use super::whole_games;
use crate::game::Game;
use crate::grader::mistakes::{Mistake, Played, Shows};
use crate::rulebook::Topic;
use crate::support::text::Keyword;

/// A visible test has at most this many moves, so that a student can follow it by hand. A hidden
/// test may have twice as many moves.
const MOST_MOVES: usize = 14;
/// `DRAFTS` is how many draft games are tried for each test. `EXTENSIONS` is how many attempts are
/// made to improve the best draft by adding moves.
const DRAFTS: usize = 250;
const EXTENSIONS: usize = 900;
/// A test of one topic gets fewer attempts, because many of the topic's mistakes show only together
/// with another rule, and no number of attempts would reveal them.
const EXTENSIONS_IN_A_TOPIC: usize = 300;
/// How many moves a new draft may have, and how many one extension may add.
const MOST_MOVES_AT_FIRST: usize = 10;
const MOST_MOVES_ADDED: usize = 6;
/// How many drafts are tried before giving up on mistakes that no draft has revealed. The first
/// limit is for the tests of one topic, and the second is for tests that may use any rule.
const PATIENCE_IN_A_TOPIC: usize = 1000;
const PATIENCE: usize = 4000;
/// How many drafts are tried before giving up on a mistake that another test is known to reveal.
const PATIENCE_IF_KNOWN: usize = 30_000;

/// How good a draft is. A draft that reveals more of the wanted mistakes is better. If two drafts
/// reveal the same number, the shorter draft is better.
#[derive(PartialEq, PartialOrd)]
struct Worth {
    goals_met: usize,
    shortness: Reverse<usize>,
}

pub(super) struct Search<'a> {
    bare: &'a Game,
    catalogue: &'a [Mistake],
    chooser: Chooser,
    most_moves: usize,
    /// How many drafts to try before giving up on a mistake. This is larger for the visible tests,
    /// because they get no second search, as the hidden tests do in `catch_up_with`.
    patience: usize,
    /// Each test, with an entry for each mistake in the catalogue. The entry says where the mistake
    /// changes the test's output in a way that loses marks.
    tests: Vec<(Test, Vec<Shows>)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(bare: &'a Game, catalogue: &'a [Mistake], seed: Option<u64>) -> Self {
        let (most_moves, patience) =
            if seed.is_none() { (MOST_MOVES, 2 * PATIENCE) } else { (2 * MOST_MOVES, PATIENCE) };
        let chooser = Chooser::new(bare, seed);
        Self { bare, catalogue, chooser, most_moves, patience, tests: Vec::new() }
    }

    pub(super) fn cover_all(&mut self) {
        let catalogue = self.catalogue;
        for topic in Topic::all().filter(|&topic| topic < Topic::Together) {
            // Each topic gets tests for its own mistakes, even if the tests of another topic
            // already reveal those mistakes.
            let own = catalogue.iter().filter(|mistake| mistake.rule.topic() == topic);
            self.cover(topic, own.collect(), Shows::InMoves, PATIENCE_IN_A_TOPIC);
        }
        let is_about_moves = |index: usize| catalogue[index].rule.topic() != Topic::Results;
        self.catch_up(Shows::InMoves, is_about_moves, self.patience);
        self.catch_up(Shows::InClosing, |_| true, PATIENCE_IN_A_TOPIC);
        self.catch_up(Shows::InEvents, |_| true, PATIENCE / 2);
    }

    /// For each mistake in the catalogue, the most obvious way in which any test reveals it. That
    /// is the greatest `Shows` value among the tests.
    pub(super) fn plainest(&self) -> Vec<Shows> {
        let best = |index: usize| {
            self.tests.iter().map(|(_, shows)| shows[index]).max().unwrap_or(Shows::Nowhere)
        };
        (0..self.catalogue.len()).map(best).collect()
    }

    pub(super) fn catch_up_with(&mut self, other: &[Shows]) {
        for place in [Shows::InMoves, Shows::InClosing, Shows::InEvents] {
            self.catch_up(place, |index| other[index] == place, PATIENCE_IF_KNOWN);
        }
    }

    pub(super) fn count(&self) -> usize {
        self.tests.len()
    }

    pub(super) fn add_whole_games(&mut self, count: usize) {
        for test in whole_games::find(self.bare, count, &mut self.chooser) {
            self.add(test);
        }
    }

    /// Removes the least useful test until only `most` tests are left. The least useful test is
    /// usually a small test whose mistakes are also revealed by other tests.
    pub(super) fn cut_down_to(&mut self, most: usize) {
        while self.tests.len() > most {
            let loss = |index: usize| {
                let (test, shows) = &self.tests[index];
                let mut others: Vec<_> = self.tests.iter().collect();
                others.remove(index);
                let lost = |is_counted: &dyn Fn(&Test) -> bool| {
                    let is_kept = |m: &usize| {
                        others
                            .iter()
                            .any(|(other, theirs)| is_counted(other) && theirs[*m] >= shows[*m])
                    };
                    (0..shows.len()).filter(|m| !is_kept(m)).count()
                };
                let is_last = others.iter().all(|(other, _)| other.topic != test.topic);
                let is_small = |other: &Test| other.rolls.len() <= 3 * self.most_moves;
                (is_last, lost(&|_| true), !is_small(test), lost(&is_small))
            };
            let least = (0..self.tests.len()).min_by_key(|&index| loss(index));
            self.tests.remove(least.unwrap_or_default());
        }
    }

    pub(super) fn tests(&self) -> Vec<Test> {
        self.tests.iter().map(|(test, _)| test.clone()).collect()
    }

    /// Adds tests for each wanted mistake whose best `Shows` value so far is less than `place`.
    /// `is_wanted` takes the mistake's index in the catalogue.
    fn catch_up(&mut self, place: Shows, is_wanted: impl Fn(usize) -> bool, patience: usize) {
        let (catalogue, shown) = (self.catalogue, self.plainest());
        let lagging = (0..shown.len()).filter(|&index| is_wanted(index) && shown[index] < place);
        // Only tests of the topic `Results` are marked on the closing lines of the output.
        let topic = if place == Shows::InClosing { Topic::Results } else { Topic::Together };
        self.cover(topic, lagging.map(|index| &catalogue[index]).collect(), place, patience);
    }

    /// Adds tests until every mistake in `goals` changes the part of the output that `place` names.
    /// Gives up if `patience` drafts in a row reveal none of the remaining mistakes.
    fn cover(&mut self, topic: Topic, mut goals: Vec<&Mistake>, place: Shows, patience: usize) {
        let scope = Scope { topic, rules: self.bare.rules() };
        while !goals.is_empty() {
            let Some(draft) = self.best_draft(scope, &goals, place, patience) else { return };
            let is_met =
                |goal: &mut _| count_met(&draft.start, &draft.rolls(), &[*goal], place) == 1;
            let met: Vec<&Mistake> = goals.extract_if(.., is_met).collect();
            let (game, rolls) = shrink(draft, scope, |game, rolls| {
                count_met(game, rolls, &met, place) == met.len()
            });
            self.add(Test::new(topic, game, rolls));
        }
    }

    fn add(&mut self, test: Test) {
        let right = Played::right(&test.game, &test.rolls);
        let judged_by =
            if test.topic == Topic::Results { Shows::InClosing } else { Shows::InMoves };
        let shows = |mistake| {
            let is_shown =
                |&place: &Shows| right.shows_as(place, &test.game, &test.rolls, &[mistake]);
            [judged_by, Shows::InEvents].into_iter().find(is_shown).unwrap_or(Shows::Nowhere)
        };
        let shows = self.catalogue.iter().map(shows).collect();
        self.tests.push((test, shows));
    }

    fn best_draft(
        &mut self,
        scope: Scope,
        goals: &[&Mistake],
        place: Shows,
        patience: usize,
    ) -> Option<Draft> {
        let worth = |draft: &Draft| Worth {
            goals_met: count_met(&draft.start, &draft.rolls(), goals, place),
            shortness: Reverse(draft.throws.len()),
        };
        let mut best: Option<(Draft, _)> = None;
        for tried in 0..patience {
            if tried >= DRAFTS && best.is_some() {
                break;
            }
            let draft = Draft::new(self.bare, scope, false, &mut self.chooser);
            let draft = self.longer(draft, scope, MOST_MOVES_AT_FIRST);
            let worth = worth(&draft);
            if worth.goals_met > 0
                && !draft.throws.is_empty()
                && best.as_ref().is_none_or(|(_, best)| worth > *best)
            {
                best = Some((draft, worth));
            }
        }
        let (mut draft, mut most) = best?;
        let mut unmet = Unmet::by(&draft, goals, place);
        let extensions =
            if scope.topic == Topic::Together { EXTENSIONS } else { EXTENSIONS_IN_A_TOPIC };
        for _ in 0..extensions {
            if most.goals_met == goals.len()
                || draft.now.is_over()
                || draft.throws.len() >= self.most_moves
            {
                break;
            }
            let longer = self.longer(draft.clone(), scope, MOST_MOVES_ADDED);
            if unmet.may_be_met_by(&longer, place)
                && let worth = worth(&longer)
                && worth.goals_met > most.goals_met
            {
                (draft, most) = (longer, worth);
                unmet = Unmet::by(&draft, goals, place);
            }
        }
        Some(draft)
    }

    fn longer(&mut self, mut draft: Draft, scope: Scope, most: usize) -> Draft {
        for _ in 0..(1 + self.chooser.below(most)).min(self.most_moves - draft.throws.len()) {
            if draft.add_move(scope, &mut self.chooser).is_none() {
                break;
            }
        }
        draft
    }
}

/// Counts the mistakes in `goals` that change the part of the output that `place` names.
fn count_met(game: &Game, rolls: &[u8], goals: &[&Mistake], place: Shows) -> usize {
    let right = Played::right(game, rolls);
    goals.iter().filter(|goal| right.shows_as(place, game, rolls, &[goal])).count()
}
