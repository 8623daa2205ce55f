//! Finds a small set of tests that reveal the mistakes in the catalogue. It picks the best of many
//! short draft games, adds moves while that reveals more mistakes, and removes what is not needed.
//! Then it repeats these steps for the remaining mistakes.

use std::cmp::Reverse;

use super::case::Test;
use super::draft::{Chooser, Draft};
use super::scope::{Reach, Scope};
use super::selection::{Selection, judged_by};
use super::shrink::shrink;
use super::unmet::Unmet;
use super::whole_games;
use crate::game::Game;
use crate::grader::mistakes::{Mistake, Played, Shows};
use crate::rulebook::{Rule, Topic};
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
const PATIENCE: usize = 8000;
/// How many drafts are tried before giving up on a mistake that another test is known to reveal.
const PATIENCE_IF_KNOWN: usize = 30_000;
/// How many tests are made for a topic's plainest case, and how many drafts are tried for each.
const PLAINEST_CANDIDATES: usize = 10;
const DRAFTS_FOR_PLAINEST: usize = 40;

/// How good a draft is. A draft that reveals more of the wanted mistakes is better. If two drafts
/// reveal the same number, the one that leans on fewer other rules is better, and then the shorter.
#[derive(PartialEq, PartialOrd)]
struct Worth {
    goals_met: usize,
    independence: Reverse<usize>,
    shortness: Reverse<usize>,
}

pub(super) struct Search<'a> {
    bare: &'a Game,
    catalogue: &'a [Mistake],
    chooser: Chooser,
    most_moves: usize,
    pub(super) found: Selection<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(bare: &'a Game, catalogue: &'a [Mistake], seed: Option<u64>) -> Self {
        let most_moves = if seed.is_none() { MOST_MOVES } else { 2 * MOST_MOVES };
        let chooser = Chooser::new(bare, seed);
        Self { bare, catalogue, chooser, most_moves, found: Selection::new(catalogue) }
    }

    /// Finds the visible tests. They start from each topic's plainest case, and keep the topics apart:
    /// a mistake that shows only beside another topic's rule gets a test in `Together`.
    pub(super) fn find_visible(&mut self) {
        for topic in marked_by_moves().chain([Topic::Results]) {
            self.add_plainest_case(topic);
        }
        self.charge_in_own_topics(Reach::Topic, |_| true, PATIENCE_IN_A_TOPIC);
        let catalogue = self.catalogue;
        let is_about_moves = |index: usize| catalogue[index].rule.topic() != Topic::Results;
        self.catch_up(Shows::InMoves, is_about_moves, PATIENCE);
        self.catch_up(Shows::InClosing, |_| true, PATIENCE_IN_A_TOPIC);
        self.catch_up(Shows::InEvents, |_| true, 2 * PATIENCE);
    }

    /// Finds the hidden tests, in which each mistake fails a test of its own topic. They may use any
    /// rule, but keep only what their mistakes need.
    pub(super) fn find_hidden(&mut self) {
        self.charge_in_own_topics(Reach::AnyRule, |_| true, PATIENCE_IN_A_TOPIC);
        self.catch_up(Shows::InClosing, |_| true, PATIENCE_IN_A_TOPIC);
    }

    /// Searches for longer for each mistake that other tests are known to reveal. `other` is what
    /// `Selection::clearest` gives for those tests.
    pub(super) fn catch_up_with(&mut self, other: &[Shows]) {
        let is_possible = |index: usize| other[index] == Shows::InMoves;
        self.charge_in_own_topics(Reach::AnyRule, is_possible, PATIENCE_IF_KNOWN);
        for place in [Shows::InMoves, Shows::InClosing, Shows::InEvents] {
            self.catch_up(place, |index| other[index] == place, PATIENCE_IF_KNOWN);
        }
    }

    pub(super) fn add_whole_games(&mut self, count: usize) {
        for test in whole_games::find(self.bare, count, &mut self.chooser) {
            self.found.add(test, Reach::AnyRule);
        }
    }

    /// Adds a test that fails if the topic's main rules are left out, and for as few other reasons
    /// as possible.
    fn add_plainest_case(&mut self, topic: Topic) {
        let (scope, place) = (self.scope(topic, Reach::Plainest), judged_by(topic));
        let is_goal =
            |it: &&Mistake| it.is_omission && it.rule.topic() == topic && scope.allows(it.rule);
        let goals = Vec::from_iter(self.catalogue.iter().filter(is_goal));
        if goals.is_empty() {
            return;
        }
        let all = Vec::from_iter(self.catalogue);
        let candidates = (0..PLAINEST_CANDIDATES)
            .map_while(|_| self.test_for(scope, &mut goals.clone(), place, PATIENCE_IN_A_TOPIC));
        // A piece on the wrong square may show only by knocking another back. A program that lacks
        // knock-backs too would pass such a test.
        let no_knock_back =
            all.iter().copied().find(|it| it.is_omission && it.rule == Rule::KnockBack);
        let plainest = candidates.min_by_key(|Test { game, rolls, .. }| {
            let right = Played::right(game, rolls);
            let shows_anyway = |goal: &&&Mistake| {
                let others = no_knock_back.filter(|_| topic != Topic::KnockBacks);
                right.shows_as(
                    place,
                    game,
                    rolls,
                    &Vec::from_iter(others.into_iter().chain([**goal])),
                )
            };
            (
                Reverse(goals.iter().filter(shows_anyway).count()),
                count_met(game, rolls, &all, place),
            )
        });
        if let Some(test) = plainest {
            self.found.add(test, Reach::Plainest);
        }
    }

    /// Adds tests to each topic for the wanted mistakes that fail none of its tests yet, even if
    /// they fail a test of another topic. `is_wanted` takes the mistake's index in the catalogue.
    fn charge_in_own_topics(
        &mut self,
        reach: Reach,
        is_wanted: impl Fn(usize) -> bool,
        patience: usize,
    ) {
        for topic in marked_by_moves() {
            let goals = self.catalogue.iter().enumerate().filter(|&(index, mistake)| {
                mistake.rule.topic() == topic && is_wanted(index) && !self.found.charges(index)
            });
            let goals = goals.map(|(_, mistake)| mistake).collect();
            self.cover(self.scope(topic, reach), goals, Shows::InMoves, patience);
        }
    }

    /// Adds tests for each wanted mistake whose best `Shows` value so far is less than `place`.
    fn catch_up(&mut self, place: Shows, is_wanted: impl Fn(usize) -> bool, patience: usize) {
        let (catalogue, shown) = (self.catalogue, self.found.clearest());
        let lagging = (0..shown.len()).filter(|&index| is_wanted(index) && shown[index] < place);
        let scope = match place {
            // Only tests of the topic `Results` are marked on the closing lines of the output.
            Shows::InClosing => self.scope(Topic::Results, Reach::Topic),
            _ => self.scope(Topic::Together, Reach::AnyRule),
        };
        self.cover(scope, lagging.map(|index| &catalogue[index]).collect(), place, patience);
    }

    fn scope(&self, topic: Topic, reach: Reach) -> Scope {
        Scope { topic, rules: self.bare.rules(), reach }
    }

    /// Adds tests until every mistake in `goals` changes the part of the output that `place` names.
    /// Gives up if `patience` drafts in a row reveal none of the remaining mistakes.
    fn cover(&mut self, scope: Scope, mut goals: Vec<&Mistake>, place: Shows, patience: usize) {
        while !goals.is_empty()
            && let Some(test) = self.test_for(scope, &mut goals, place, patience)
        {
            self.found.add(test, scope.reach);
        }
    }

    /// Makes one test that reveals as many of `goals` as it can, and takes those out of `goals`.
    fn test_for(
        &mut self,
        scope: Scope,
        goals: &mut Vec<&Mistake>,
        place: Shows,
        patience: usize,
    ) -> Option<Test> {
        let draft = self.best_draft(scope, goals, place, patience)?;
        let is_met = |goal: &mut _| count_met(&draft.start, &draft.rolls(), &[*goal], place) == 1;
        let met: Vec<&Mistake> = goals.extract_if(.., is_met).collect();
        let (game, rolls) =
            shrink(draft, scope, |game, rolls| count_met(game, rolls, &met, place) == met.len());
        Some(Test::new(scope.topic, game, rolls))
    }

    fn best_draft(
        &mut self,
        scope: Scope,
        goals: &[&Mistake],
        place: Shows,
        patience: usize,
    ) -> Option<Draft> {
        let worth = |draft: &Draft| {
            let goals_met = count_met(&draft.start, &draft.rolls(), goals, place);
            let may_lean = goals_met > 0 && scope.reach == Reach::AnyRule;
            let met =
                if may_lean { Played::rules_met(&draft.start, &draft.rolls()) } else { Vec::new() };
            let independence = Reverse(met.into_iter().filter(|&rule| !scope.needs(rule)).count());
            Worth { goals_met, independence, shortness: Reverse(draft.throws.len()) }
        };
        let (drafts, extensions) = match scope.reach {
            Reach::Plainest => (DRAFTS_FOR_PLAINEST, DRAFTS_FOR_PLAINEST),
            Reach::Topic => (DRAFTS, EXTENSIONS_IN_A_TOPIC),
            Reach::AnyRule => (DRAFTS, EXTENSIONS),
        };
        let mut best: Option<(Draft, _)> = None;
        for tried in 0..patience {
            if tried >= drafts && best.is_some() {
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

/// The topics that are one group of a move's rules.
fn marked_by_moves() -> impl Iterator<Item = Topic> {
    Topic::all().filter(|&topic| topic < Topic::Together)
}

/// Counts the mistakes in `goals` that change the part of the output that `place` names.
fn count_met(game: &Game, rolls: &[u8], goals: &[&Mistake], place: Shows) -> usize {
    let right = Played::right(game, rolls);
    goals.iter().filter(|goal| right.shows_as(place, game, rolls, &[goal])).count()
}
