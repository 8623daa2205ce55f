//! Judging a game on the scenario's own board, from its move lines.

use super::by_rolls::{self, Followed, Mismatch};
use super::diagnosis;
use super::fault::{Actual, Expected};
use super::verdict::Verdict;
use crate::game::Game;
use crate::grader::mistakes::{GameWithMistakes, Mistake};
use crate::grader::reading::{ObservedMove, move_line, move_lines};
use crate::rulebook::Requirement;

/// Judges `text` as a whole game from the start of `game`. With `rolls`, the moves must use
/// those, and end when they do.
pub(crate) fn judge(game: &Game, text: &str, rolls: Option<&[u8]>) -> Verdict {
    judge_moves(game, &move_lines(game, text), text, rolls)
}

/// The same, for `moves` that have been read from `text` already.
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

/// The number of the first line that a game with these mistakes and rolls would not have printed. It is
/// `usize::MAX` if the lines stop too soon, and `None` if they are just that game.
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

/// A move in words that the referee does not know shows up as a gap before the fault.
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
