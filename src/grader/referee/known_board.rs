//! Judging a game on the scenario's own board, from its move lines.

use super::by_rolls::{self, Followed, Mismatch};
use super::diagnosis;
use super::fault::{Actual, Expected};
use super::verdict::Verdict;
use crate::game::Game;
use crate::grader::mistakes::{GameWithMistakes, Mistake};
use crate::grader::reading::{ObservedMove, move_line, move_lines};
use crate::rulebook::Requirement;

/// Judges `text` as a whole game from the start of `game`. If `rolls` is given, the moves must use
/// those rolls, and must stop when the rolls run out.
pub(crate) fn judge(game: &Game, text: &str, rolls: Option<&[u8]>) -> Verdict {
    judge_moves(game, &move_lines(game, text), text, rolls)
}

/// Like [`judge`], but for `moves` that have already been parsed from `text`.
pub(crate) fn judge_moves(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
    rolls: Option<&[u8]>,
) -> Verdict {
    let followed = by_rolls::follow(GameWithMistakes::right(game), rolls, moves);
    let unread = if moves.is_empty() { None } else { unread_line(&followed, text) };
    let mut verdict = diagnosis::verdict(followed, text);
    let Some(fault) = &mut verdict.fault else { return verdict };
    fault.unread_line = unread;
    if moves.is_empty() {
        let actual = Actual::NoMoves(move_line::nearest(game, text));
        *fault = Expected::MoveLines.by(Requirement::OneLineAMove).at(None, actual);
    }
    verdict
}

/// Returns the number of the first line that a game with these mistakes and rolls would not have
/// printed. Returns `usize::MAX` if the lines stop too soon, and `None` if all the lines match that
/// game.
pub(crate) fn mismatch(
    game: &Game,
    mistakes: &[&Mistake],
    lines: &[ObservedMove],
    rolls: &[u8],
) -> Option<usize> {
    let Some(version) = GameWithMistakes::new(game, mistakes) else { return Some(0) };
    let stop = by_rolls::follow(version, Some(rolls), lines).stop?;
    Some(stop.seen.map_or(usize::MAX, |line| line.line))
}

/// Returns the number and text of a line that may be a move in wording that the referee cannot
/// parse. Such a line mentions a roll, and comes between the last legal move and the fault.
fn unread_line(followed: &Followed, text: &str) -> Option<(usize, String)> {
    let stop = followed.stop.as_ref()?;
    if !matches!(stop.mismatch, Mismatch::WrongPlayer | Mismatch::WrongFrom | Mismatch::StopsEarly)
    {
        return None;
    }
    let end = stop.seen.map_or(usize::MAX, |seen| seen.line);
    let gap = (1..end).zip(text.lines()).skip(followed.state.last_line());
    let (number, line) = gap.filter(|(_, line)| move_line::may_tell_a_roll(line)).last()?;
    Some((number, line.into()))
}
