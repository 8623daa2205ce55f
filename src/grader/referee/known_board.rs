//! Judging a game on the scenario's own board, from its move lines or from a looser reading.

use super::by_rolls::{self, Followed, Slip};
use super::diagnosis;
use super::fairness::FairDie;
use super::fault::{Actual, Expected, Hint};
use super::variation::add_variation;
use super::verdict::{Evidence, Unreadable, Verdict};
use crate::game::{Game, Overshoot};
use crate::grader::mistakes::Version;
use crate::grader::reading::{Limits, ObservedMove, move_line, move_lines};
use crate::rulebook::Requirement;

/// Judges `text` as a whole game from the start of `game`. With `rolls`, the moves must use
/// those, and end when they do.
pub(crate) fn judge(game: &Game, text: &str, rolls: Option<&[u8]>) -> Verdict {
    let moves = move_lines(game, text);
    let followed = by_rolls::follow(Version::right(game), rolls, &moves);
    let unread = if moves.is_empty() { None } else { unread_line(&followed, text) };
    let mut verdict = diagnosis::verdict(followed, text);
    let Some(fault) = &mut verdict.fault else { return verdict };
    fault.hints.extend(unread);
    if moves.is_empty() {
        let actual = Actual::NoMoves(move_line::nearest(game, text));
        *fault = Expected::MoveLines.by(Requirement::OneLineAMove).at(None, actual);
    } else if rolls.is_none() {
        add_variation(fault, game, &moves);
    }
    verdict
}

/// A move in words that the referee does not know shows up as a gap before the fault.
fn unread_line(followed: &Followed, text: &str) -> Option<Hint> {
    let stop = followed.stop.as_ref()?;
    if !matches!(stop.slip, Slip::WrongPlayer | Slip::WrongFrom | Slip::StopsEarly) {
        return None;
    }
    let end = stop.seen.map_or(usize::MAX, |seen| seen.line);
    let gap = (1..end).zip(text.lines()).skip(followed.state.last_line());
    let (number, line) = gap.filter(|(_, line)| move_line::may_tell_a_roll(line)).last()?;
    Some(Hint::Unread(number, line.into()))
}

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
        let version = Version::silent_about(game, overshoots, finishes);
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
    let followed = by_rolls::follow(Version::right(game), None, moves);
    match followed.stop {
        None => Ok(diagnosis::verdict(followed, text)),
        Some(_) => Err(Unreadable(
            "No square could be read, and the rolls alone do not make a whole game.".into(),
        )),
    }
}
