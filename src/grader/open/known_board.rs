//! Judging a game on the scenario's board, when its moves were read from the program's own wording.

use crate::game::{Game, Overshoot};
use crate::grader::mistakes::GameWithMistakes;
use crate::grader::reading::{Limits, ObservedMove};
use crate::grader::referee::fault::Expected;
use crate::grader::referee::variation::add_variation;
use crate::grader::referee::{Evidence, FairDie, Unreadable, Verdict, by_rolls, diagnosis};
use crate::rulebook::Requirement;

/// A program in its own words prints all its overshoots or none, and the same for its finishes. Each
/// of the four ways is tried for the whole game, and the one that gets the furthest is judged.
pub(super) fn judge_loosely(game: &Game, moves: &[ObservedMove], text: &str) -> Verdict {
    let last = Limits::of(game).last;
    let prints_finishes = moves.iter().any(|seen| seen.to >= Some(last));
    // A bounce moves the piece, so it has to be printed.
    let bounces = game.rules().overshoot() == Overshoot::Bounce;
    let mut illegal = Vec::new();
    for (overshoots, finishes) in [(false, false), (true, false), (false, true), (true, true)] {
        if (overshoots && bounces) || (finishes && prints_finishes) {
            continue;
        }
        let version = GameWithMistakes::silent_about(game, overshoots, finishes);
        let verdict = diagnosis::verdict(by_rolls::follow(version, None, moves), text);
        let Some(fault) = verdict.fault else { return Verdict { moves: moves.len(), ..verdict } };
        illegal.push((fault, verdict.evidence));
    }
    let furthest = illegal.into_iter().rev().max_by_key(|(it, _)| it.line.unwrap_or(usize::MAX));
    let (mut fault, evidence) = furthest.expect("a way was tried");
    add_variation(&mut fault, game, moves);
    fault.forget_weak_hints();
    Verdict::new(moves, Some(fault), evidence)
}

/// With no squares, a game is legal if its rolls end it at the very last. If they do not, nothing
/// shows where it went wrong.
pub(super) fn judge_rolls(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
) -> Result<Verdict, Unreadable> {
    let die = FairDie::new(game.rules());
    let impossible = moves.iter().find(|seen| die.possible(seen.value).is_none());
    // Where a throw has several rolls, the number that was read may be just one of them.
    let is_one_roll = game.rules().every_throw().iter().all(|throw| throw.faces().len() == 1);
    if let Some(seen) = impossible.filter(|_| is_one_roll) {
        let found = Expected::PossibleRoll { not: seen.value }.by(Requirement::FairDie);
        let fault = found.in_text(seen.line, text);
        return Ok(Verdict::new(moves, Some(fault), Evidence::default()));
    }
    let followed = by_rolls::follow(GameWithMistakes::right(game), None, moves);
    match followed.stop {
        None => Ok(diagnosis::verdict(followed, text)),
        Some(_) => Err(Unreadable(
            "No square could be read, and the rolls alone do not make a whole game.".into(),
        )),
    }
}
