//! Generates complete games with full boards, in which many pairs of rules are used close together.
//! These games catch mistakes that are not in the catalogue.

use std::collections::BTreeSet;

use super::case::Test;
use super::draft::{Chooser, Draft};
use super::scope::{Reach, Scope};
use crate::game::Game;
use crate::rulebook::{Rule, Topic};

/// The visible tests and the hidden tests each include at least this many whole games.
pub(super) const FEWEST: usize = 2;
const CANDIDATES: usize = 80;
const FEWEST_MOVES: usize = 80;
/// After `EVENTFUL_MOVES` moves, throws are chosen to end the game quickly. A game that has not
/// ended after `MOST_MOVES` moves is discarded.
const EVENTFUL_MOVES: usize = 110;
const MOST_MOVES: usize = 400;

/// Two rules that are used close together in a game.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Pair {
    InOneMove(Rule, Rule),
    /// The first rule is used in a player's move, and the second rule in that player's next move.
    InTwoMoves(Rule, Rule),
}

/// Picks up to `count` games. Each game is chosen to cover as many pairs of rules as possible that
/// the earlier games did not cover.
pub(super) fn find(bare: &Game, count: usize, chooser: &mut Chooser) -> Vec<Test> {
    let mut candidates: Vec<_> =
        (0..CANDIDATES).filter_map(|_| whole_game(bare, chooser)).collect();
    let (mut met, mut tests) = (BTreeSet::new(), Vec::new());
    for _ in 0..count.min(candidates.len()) {
        // A pair within one move counts for more, because programs get such pairs wrong more often.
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
    let scope = Scope { topic: Topic::Together, rules: bare.rules(), reach: Reach::AnyRule };
    let mut draft = Draft::new(bare, scope, true, chooser);
    let (mut pairs, mut latest) = (BTreeSet::new(), vec![Vec::new(); bare.players().len()]);
    while !draft.now.is_over() {
        let seat = draft.now.turn();
        let events = match draft.throws.len() {
            // If a player finished this early, the game would have too few players and moves. So a
            // move that finishes is retried, with up to four tries in all.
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
