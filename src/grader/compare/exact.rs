//! `--match exact`: finding the first line where a program's output differs from the expected
//! transcript.

use super::captured::letters;
use crate::game::Game;
use crate::grader::reading;
use crate::grader::referee::Fault;
use crate::rulebook::{LineKind, Requirement, Rule};
use crate::support::text::compare::{first_difference, lines};

/// How many matching lines before the difference are kept, to show as context.
const CONTEXT: usize = 2;

/// The first line that differs.
#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// The line number, starting at 1.
    pub(crate) line: usize,
    pub(crate) before: Vec<String>,
    /// The expected line and the actual line. `None` means that the text ended before this line.
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
    pub(crate) rule: Requirement,
    /// The fault that the referee found on the same line, if any. It can show which earlier step
    /// was missed.
    pub(crate) fault: Option<Fault>,
    /// What kind of difference it is, if all the moves are right.
    pub(crate) remainder: Option<Remainder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remainder {
    Wording,
    /// The move line gives the piece's final square, instead of the square where the walk ended.
    EndOfTheWalk,
    OtherLines,
}

/// Returns the first difference between `output` and `transcript`, if any. `transcript` is the
/// correct output for `game` played with `rolls`.
pub(crate) fn difference(
    game: &Game,
    rolls: &[u8],
    transcript: &str,
    output: &str,
    fault: Option<Fault>,
) -> Option<Difference> {
    let same = first_difference(transcript, output)?;
    let (expected, actual) = (lines(transcript).nth(same), lines(output).nth(same));
    let (wanted, said) = (expected.unwrap_or_default(), actual.unwrap_or_default());
    let moves = [wanted, said].map(|line| reading::move_lines(game, line).pop());

    let faces = |line: &str| {
        (LineKind::of(line) == Some(LineKind::Faces))
            .then(|| letters(line).replace(char::is_alphabetic, ""))
    };
    let is_wording = (letters(wanted) == letters(said) && !wanted.is_empty())
        || (faces(wanted).is_some() && faces(wanted) == faces(said));
    let remainder = match &moves {
        _ if fault.is_some() || rolls.is_empty() => None,
        [Some(wanted), Some(said)] if wanted.to != said.to && said.to.is_some() => {
            Some(Remainder::EndOfTheWalk)
        }
        [Some(_), Some(_)] => Some(Remainder::Wording),
        _ if is_wording => Some(Remainder::Wording),
        _ => Some(Remainder::OtherLines),
    };
    let are_moves = moves.iter().all(Option::is_some);
    let fault = fault.filter(|fault| are_moves && fault.line == Some(same + 1));
    let rule = match &fault {
        Some(fault) => fault.rule,
        None if are_moves || is_wording => Requirement::ExactLines,
        None => rule_at(game, rolls, same, said),
    };
    Some(Difference {
        line: same + 1,
        before: lines(transcript)
            .take(same)
            .skip(same.saturating_sub(CONTEXT))
            .map(String::from)
            .collect(),
        expected: expected.map(String::from),
        actual: actual.map(|line| line.chars().take(1000).collect()),
        rule,
        fault,
        remainder,
    })
}

/// Returns the requirement that a program breaks by printing `actual` instead of the transcript's
/// line at `index`.
fn rule_at(start: &Game, rolls: &[u8], index: usize, actual: &str) -> Requirement {
    let kind = LineKind::of(actual);
    if kind.is_none() && !actual.is_empty() && reading::move_lines(start, actual).is_empty() {
        return Requirement::ExactLines;
    }
    let (mut game, mut dice) = (start.clone(), crate::game::Dice::listed(rolls.iter().copied()));
    let mut lines_before = 0;
    while let Ok(events) = game.make_move(&mut dice) {
        let within = index - lines_before;
        if let Some(wanted) = events.get(within..).filter(|wanted| !wanted.is_empty()) {
            // If `actual` is expected later in this move, it is not an extra line. Instead, the
            // expected line before it is missing.
            let is_wanted = |event: &crate::game::Event| match within {
                0 => event.to_string() == actual,
                _ => LineKind::of(&event.to_string()) == kind,
            };
            return match kind {
                Some(LineKind::Event(extra)) if !wanted.iter().any(is_wanted) => extra.into(),
                Some(LineKind::GameOver) => Rule::Ending.into(),
                _ if wanted[0].is_move_line() => Requirement::OneLineAMove,
                _ => Rule::behind(&events, within, game.rules()).into(),
            };
        }
        lines_before += events.len();
    }
    let wanted = game.closing().into_iter().nth(index - lines_before).unwrap_or_default();
    let before_points =
        |line: &str| letters(line.split(", extra points").next().unwrap_or_default());
    match kind {
        Some(LineKind::Event(extra)) => extra.into(),
        _ if !game.is_over() => Requirement::PausedLines,
        Some(LineKind::Place) if before_points(&wanted) == before_points(actual) => {
            Rule::Points.into()
        }
        Some(LineKind::Move | LineKind::Paused) => Rule::Ending.into(),
        _ => Rule::Places.into(),
    }
}
