//! Taking everything out of a test that it does not need.

use super::draft::Draft;
use super::scope::{Reach, Scope};
use crate::game::{Game, Player, Throw};
use crate::grader::mistakes::{Played, hold};
use crate::rulebook::{Rule, Topic};

/// Removes players, throws and other things from the draft for as long as `does_its_job` still
/// returns true. Returns the smaller game and its rolls.
pub(super) fn shrink(
    draft: Draft,
    scope: Scope,
    does_its_job: impl Fn(&Game, &[u8]) -> bool,
) -> (Game, Vec<u8>) {
    let rolls =
        |throws: &[Throw]| throws.iter().flat_map(Throw::faces).copied().collect::<Vec<u8>>();
    let (mut game, mut throws) = (draft.start, draft.throws);
    let met_before = Played::rules_met(&game, &rolls(&throws));
    let is_good = |(game, throws): &(Game, Vec<Throw>)| {
        let stays_in_its_topic =
            |rule: &Rule| (scope.allows(*rule) && scope.needs(*rule)) || met_before.contains(rule);
        let rolls = rolls(throws);
        !throws.is_empty()
            && does_its_job(game, &rolls)
            && Played::rules_met(game, &rolls).iter().all(stays_in_its_topic)
    };
    while let Some(smaller) = smaller(&game, &throws, scope).into_iter().find(is_good) {
        (game, throws) = smaller;
    }
    let rolls = rolls(&throws);
    (game, rolls)
}

/// Returns every version of the test with one thing removed: a player, a round of throws, one
/// throw, something on the board, or an item that a player holds.
fn smaller(game: &Game, throws: &[Throw], scope: Scope) -> Vec<(Game, Vec<Throw>)> {
    let with = |players: Vec<Player>| Game::new(game.rules(), game.board().clone(), players).ok();
    let mut played = game.clone();
    let mut movers = Vec::new();
    for &throw in throws {
        movers.push(played.turn());
        if !played.is_over() {
            played.move_by(throw);
        }
    }
    let mut all = Vec::new();

    // A game with only one player tests a separate rule, which belongs to the topics `Turns` and
    // `Finishing`. Tests of other topics, and the plainest tests, keep at least two players.
    let may_be_alone =
        matches!(scope.topic, Topic::Turns | Topic::Finishing) && scope.reach != Reach::Plainest;
    let fewest = if may_be_alone { 1 } else { 2 };
    for seat in (0..game.players().len()).filter(|_| game.players().len() > fewest) {
        let mut players = game.players().to_vec();
        players.remove(seat);
        let others = (0..throws.len()).filter(|&index| movers[index] != seat);
        all.extend(with(players).map(|game| (game, others.map(|index| throws[index]).collect())));
    }
    for length in [game.players().len(), 1] {
        for first in (0..throws.len()).rev() {
            let rest = throws.iter().take(first).chain(throws.iter().skip(first + length));
            all.push((game.clone(), rest.copied().collect()));
        }
    }
    for square in game.board().squares().filter(|&square| game.board().at(square).is_some()) {
        let mut emptier = game.clone();
        emptier.board_mut().clear(square);
        all.push((emptier, throws.to_vec()));
    }
    for (seat, player) in game.players().iter().enumerate() {
        let (biscuits, sticks) =
            (player.biscuits().checked_sub(1), player.big_sticks().checked_sub(1));
        for (biscuits, sticks) in [(biscuits, None), (None, sticks)] {
            if biscuits.or(sticks).is_some() {
                let mut poorer = game.clone();
                hold(poorer.player_mut(seat), biscuits, sticks);
                all.push((poorer, throws.to_vec()));
            }
        }
    }
    all
}
