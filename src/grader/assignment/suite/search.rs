//! Covering the catalogue with few tests: take the best of many short drafts, make it longer for
//! as long as it shows more, shrink it, and go on with the mistakes that are left.

use super::draft::{Chooser, Draft};
use super::scope::Scope;
use super::shrink::shrink;
use std::cmp::Reverse;

use super::case::Test;
use super::whole_games;
use crate::game::Game;
use crate::grader::mistakes::{Mistake, Played, Shows};
use crate::rulebook::Topic;
use crate::support::text::Keyword;

/// A visible test has at most this many moves, so that it can be followed by hand. A hidden one
/// may have twice as many.
const MOST_MOVES: usize = 14;
/// How many drafts are tried for a test, and how many ways to make the best one longer.
const DRAFTS: usize = 250;
const EXTENSIONS: usize = 900;
/// How many moves a new draft may have, and how many one extension may add.
const MOST_MOVES_AT_FIRST: usize = 10;
const MOST_MOVES_ADDED: usize = 6;
/// A mistake that has not shown in this many drafts is taken not to show in a topic, or at all.
const PATIENCE_IN_A_TOPIC: usize = 1000;
const PATIENCE: usize = 4000;
/// The same, for a mistake that is known to show.
const PATIENCE_IF_KNOWN: usize = 30_000;

/// A mistake that some test must show, at least this plainly.
#[derive(Clone, Copy)]
struct Goal<'a> {
    mistake: &'a Mistake,
    shows: Shows,
}

/// How good a draft is. The goals count first.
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
    /// No later search backs up that for the visible tests, so it tries for longer.
    patience: usize,
    /// Each test, and how it shows each mistake in a way that costs marks.
    tests: Vec<(Test, Vec<Shows>)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(bare: &'a Game, catalogue: &'a [Mistake], seed: Option<u64>) -> Self {
        let (most_moves, patience) =
            if seed.is_none() { (MOST_MOVES, 2 * PATIENCE) } else { (2 * MOST_MOVES, PATIENCE) };
        Self {
            bare,
            catalogue,
            chooser: Chooser::new(bare, seed),
            most_moves,
            patience,
            tests: Vec::new(),
        }
    }

    pub(super) fn cover_all(&mut self) {
        for topic in Topic::all().filter(|&topic| topic < Topic::Together) {
            // Each topic gets tests for its own mistakes, even those that another's tests show.
            let own = self.catalogue.iter().filter(|mistake| mistake.rule.topic() == topic);
            self.cover(
                topic,
                own.map(|mistake| Goal { mistake, shows: Shows::InMoves }).collect(),
                PATIENCE_IN_A_TOPIC,
            );
        }
        self.catch_up(
            |mistake, _| {
                if mistake.rule.topic() == Topic::Results { Shows::Nowhere } else { Shows::InMoves }
            },
            self.patience,
        );
        self.catch_up(|_, _| Shows::InClosing, PATIENCE_IN_A_TOPIC);
        self.catch_up(|_, _| Shows::InEvents, PATIENCE / 2);
    }

    /// For each mistake, the plainest way in which any test shows it.
    pub(super) fn plainest(&self) -> Vec<Shows> {
        let best = |index: usize| {
            self.tests.iter().map(|(_, shows)| shows[index]).max().unwrap_or(Shows::Nowhere)
        };
        (0..self.catalogue.len()).map(best).collect()
    }

    pub(super) fn catch_up_with(&mut self, other: &[Shows]) {
        self.catch_up(|_, index| other[index], PATIENCE_IF_KNOWN);
    }

    pub(super) fn count(&self) -> usize {
        self.tests.len()
    }

    pub(super) fn add_whole_games(&mut self, count: usize) {
        whole_games::find(self.bare, count, &mut self.chooser)
            .into_iter()
            .for_each(|test| self.add(test));
    }

    /// While there are too many tests, drops the one that is missed least. That is a small
    /// one whose mistakes other tests show too.
    pub(super) fn cut_down_to(&mut self, most: usize) {
        while self.tests.len() > most {
            let loss = |index: usize| {
                let (test, shows) = &self.tests[index];
                let others = || {
                    self.tests
                        .iter()
                        .enumerate()
                        .filter(|(other, _)| *other != index)
                        .map(|(_, pair)| pair)
                };
                let lost = |is_counted: &dyn Fn(&Test) -> bool| {
                    let is_kept = |m: &usize| {
                        others().any(|(other, theirs)| is_counted(other) && theirs[*m] >= shows[*m])
                    };
                    (0..shows.len()).filter(|m| !is_kept(m)).count()
                };
                let is_last = others().all(|(other, _)| other.topic != test.topic);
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

    /// Looks for tests of the mistakes that show less plainly than is `wanted`.
    fn catch_up(&mut self, wanted: impl Fn(&Mistake, usize) -> Shows, patience: usize) {
        for shows in [Shows::InMoves, Shows::InClosing, Shows::InEvents] {
            let shown = self.plainest();
            let lags = |(index, mistake): &(usize, &Mistake)| {
                wanted(mistake, *index) == shows && shown[*index] < shows
            };
            let goals = self
                .catalogue
                .iter()
                .enumerate()
                .filter(lags)
                .map(|(_, mistake)| Goal { mistake, shows });
            // Only the tests of the results are judged by their closing lines.
            let topic = if shows == Shows::InClosing { Topic::Results } else { Topic::Together };
            self.cover(topic, goals.collect(), patience);
        }
    }

    fn cover(&mut self, topic: Topic, mut goals: Vec<Goal>, patience: usize) {
        let scope = Scope { topic, rules: self.bare.rules() };
        while !goals.is_empty() {
            let Some(draft) = self.best_draft(scope, &goals, patience) else { return };
            let (met, rest): (Vec<Goal>, _) = goals
                .iter()
                .partition(|goal| count_met(&draft.start, &draft.rolls(), &[**goal]) == 1);
            let (game, rolls) =
                shrink(draft, scope, |game, rolls| count_met(game, rolls, &met) == met.len());
            self.add(Test::new(topic, game, rolls));
            goals = rest;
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

    fn best_draft(&mut self, scope: Scope, goals: &[Goal], patience: usize) -> Option<Draft> {
        let worth = |draft: &Draft| Worth {
            goals_met: count_met(&draft.start, &draft.rolls(), goals),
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
        for _ in 0..EXTENSIONS {
            if most.goals_met == goals.len()
                || draft.now.is_over()
                || draft.throws.len() >= self.most_moves
            {
                break;
            }
            let longer = self.longer(draft.clone(), scope, MOST_MOVES_ADDED);
            if let worth = worth(&longer)
                && worth.goals_met > most.goals_met
            {
                (draft, most) = (longer, worth);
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

fn count_met(game: &Game, rolls: &[u8], goals: &[Goal]) -> usize {
    let right = Played::right(game, rolls);
    goals.iter().filter(|goal| right.shows_as(goal.shows, game, rolls, &[goal.mistake])).count()
}
