//! Crowded whole games in which the rules meet in pairs, for the mistakes that nobody has listed.

use std::collections::BTreeSet;

use super::case::Test;
use super::draft::{Chooser, Draft};
use super::scope::Scope;
use crate::game::Game;
use crate::rulebook::{Rule, Topic};

/// Each suite has at least this many.
pub(super) const FEWEST: usize = 2;
const CANDIDATES: usize = 80;
const FEWEST_MOVES: usize = 80;
/// After this many moves the players hurry to the end, and after the second a game is given up.
const EVENTFUL_MOVES: usize = 110;
const MOST_MOVES: usize = 400;

/// Two rules that a game meets close together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Pair {
    InOneMove(Rule, Rule),
    /// In a player's move, and then in their next.
    InTwoMoves(Rule, Rule),
}

/// Games that each add as many pairs as they can to those of the games before.
pub(super) fn find(bare: &Game, count: usize, chooser: &mut Chooser) -> Vec<Test> {
    let mut candidates: Vec<_> =
        (0..CANDIDATES).filter_map(|_| whole_game(bare, chooser)).collect();
    let (mut met, mut tests) = (BTreeSet::new(), Vec::new());
    for _ in 0..count.min(candidates.len()) {
        // Rules that meet in one move are the likelier to be got wrong together.
        let weight = |pair: &Pair| if matches!(pair, Pair::InOneMove(..)) { 3 } else { 1 };
        let worth = |pairs: &BTreeSet<Pair>| pairs.difference(&met).map(weight).sum::<usize>();
        candidates.sort_by_cached_key(|(_, pairs)| (worth(pairs), pairs.len()));
        if let Some((draft, pairs)) = candidates.pop() {
            met.extend(pairs);
            tests.push(Test::new(Topic::Together, draft.start.clone(), draft.rolls()));
        }
    }
    tests
}

fn whole_game(bare: &Game, chooser: &mut Chooser) -> Option<(Draft, BTreeSet<Pair>)> {
    let scope = Scope { topic: Topic::Together, rules: bare.rules() };
    let mut draft = Draft::new(bare, scope, true, chooser);
    let (mut pairs, mut latest) = (BTreeSet::new(), vec![Vec::new(); bare.players().len()]);
    while !draft.now.is_over() {
        let seat = draft.now.turn();
        let events = match draft.throws.len() {
            // An early finish would leave too few players and moves, so it is tried again.
            ..FEWEST_MOVES => {
                let tries = (0..4).filter_map(|_| {
                    let mut next = draft.clone();
                    Some((next.add_move(scope, chooser)?, next))
                });
                let (events, next) = tries
                    .enumerate()
                    .find(|(tried, (_, next))| *tried == 3 || !next.now.has_finished(seat))?
                    .1;
                draft = next;
                events
            }
            FEWEST_MOVES..EVENTFUL_MOVES => draft.add_move(scope, chooser)?,
            EVENTFUL_MOVES..MOST_MOVES => draft.add_quick_move(chooser)?,
            _ => return None,
        };
        let met = Rule::met_in(&events, &draft.now);
        for &later in &met {
            let up_to_it = met.iter().filter(|&&other| other <= later);
            pairs.extend(up_to_it.map(|&other| Pair::InOneMove(other, later)));
            pairs.extend(latest[seat].iter().map(|&earlier| Pair::InTwoMoves(earlier, later)));
        }
        latest[seat] = met;
    }
    Some((draft, pairs))
}
