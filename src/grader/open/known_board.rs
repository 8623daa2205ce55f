//! Judging a game on the scenario's board, when its moves were read from the program's own wording.

use crate::game::{Game, Overshoot};
use crate::grader::mistakes::GameWithMistakes;
use crate::grader::reading::{Limits, ObservedMove};
use crate::grader::referee::by_rolls::Followed;
use crate::grader::referee::fault::{Expected, Fault};
use crate::grader::referee::{Evidence, FairDie, Unreadable, Verdict, by_rolls, diagnosis};
use crate::rulebook::Requirement;

/// A program with its own wording may print no line for moves that overshoot the last square, or for
/// moves that finish. This follows `moves` once for each possible combination of these two cases.
pub(super) fn follow_loosely<'a>(
    version: &GameWithMistakes,
    moves: &'a [ObservedMove],
) -> impl Iterator<Item = Followed<'a>> {
    let game = version.game();
    let (last, bounces) = (Limits::of(game).last, game.rules().overshoot() == Overshoot::Bounce);
    let prints_finishes = moves.iter().any(|seen| seen.to >= Some(last));
    let ways = [(false, false), (true, false), (false, true), (true, true)].into_iter();
    // Skip the impossible cases. A bounce moves the piece, so it must be printed. A program that
    // printed one finishing move is expected to print all finishing moves.
    let ways = ways.filter(move |&(overshoots, finishes)| {
        !(overshoots && bounces || finishes && prints_finishes)
    });
    ways.map(|(overshoots, finishes)| {
        by_rolls::follow(version.silent_about(overshoots, finishes), None, moves)
    })
}

/// Judges `moves` in each way that `follow_loosely` tries. Returns the first legal verdict, or else
/// the verdict whose fault comes latest in the output.
pub(super) fn judge_loosely(game: &Game, moves: &[ObservedMove], text: &str) -> Verdict {
    let mut illegal = Vec::new();
    for followed in follow_loosely(&GameWithMistakes::right(game), moves) {
        let verdict = diagnosis::verdict(followed, text);
        let Some(fault) = verdict.fault else { return Verdict { moves: moves.len(), ..verdict } };
        illegal.push((fault, verdict.evidence));
    }
    let furthest = illegal.into_iter().rev().max_by_key(|(it, _)| it.line.unwrap_or(usize::MAX));
    let (fault, evidence) = furthest.expect("a way was tried");
    Verdict::new(moves, Some(fault), evidence)
}

/// Judges output that has rolls but no squares. The game is legal if it ends exactly at the last roll.
/// Otherwise the output usually counts as unreadable, because nothing shows which move was wrong.
pub(super) fn judge_rolls(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
) -> Result<Verdict, Unreadable> {
    let die = FairDie::new(game.rules());
    let impossible = moves.iter().find(|seen| die.possible(seen.value).is_none());
    // Where a throw has several rolls, the number that was read may be just one of them.
    if let Some(seen) = impossible.filter(|_| !game.rules().adds_up_rolls()) {
        let found = Expected::PossibleRoll { not: seen.value }.by(Requirement::FairDie);
        let fault = found.in_text(seen.line, text);
        return Ok(Verdict::new(moves, Some(fault), Evidence::default()));
    }
    let followed = by_rolls::follow(GameWithMistakes::right(game), None, moves);
    match followed.stop {
        None => Ok(diagnosis::verdict(followed, text)),
        Some(_) => Err(Unreadable::RollsMakeNoGame),
    }
}

/// Finds a game that never ends because a piece is stuck far past the last square. That square is
/// not the old square plus a roll, so the parser did not see it as a square. Instead, this looks
/// for the same large number in every move of the first player.
pub(super) fn stuck_off_the_board(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
) -> Option<Fault> {
    /// Real games are shorter than this.
    const ENDLESS_GAME: usize = 2000;
    let (limits, lines) = (Limits::of(game), Vec::from_iter(text.lines()));
    let mut own_moves = moves.get(..ENDLESS_GAME)?.windows(2).filter(|pair| pair[0].seat == 0);
    let numbered_lines =
        |pair: &[ObservedMove]| (pair[0].line..pair[1].line).map(|at| (at, lines[at - 1]));
    let is_far_off = |word: &&str| {
        word.parse::<u64>().is_ok_and(|it| it > (limits.last + limits.highest_throw) as u64)
    };
    let (line, square) = numbered_lines(own_moves.next()?).find_map(|(at, line)| {
        Some((at, line.split(|c: char| !c.is_ascii_digit()).find(is_far_off)?))
    })?;
    let found = Expected::SquareOnTheBoard { not: square.parse().ok()? }.by(Requirement::OwnSquare);
    own_moves
        .all(|pair| numbered_lines(pair).any(|it| it.1.contains(square)))
        .then(|| found.in_text(line, text))
}
