//! `--match exact`: the first line at which a program's output leaves the transcript.

use super::captured::letters;
use crate::game::Game;
use crate::grader::reading;
use crate::grader::referee::Fault;
use crate::rulebook::{LineKind, Requirement, Rule};
use crate::support::text::compare::{first_difference, lines};

/// How many agreeing lines are kept from before the difference.
const CONTEXT: usize = 2;

/// The first line that differs.
#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// Its number, from 1.
    pub(crate) line: usize,
    pub(crate) before: Vec<String>,
    /// `None` is the end of the output.
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
    pub(crate) rule: Requirement,
    /// The referee's view of the same line, which can tell which earlier step was missed.
    pub(crate) fault: Option<Fault>,
    /// What kind of difference it is, if all the moves are right.
    pub(crate) remainder: Option<Remainder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remainder {
    Wording,
    /// The move line ends where the piece rests.
    EndOfTheWalk,
    OtherLines,
}

/// `transcript` is `game` played with `rolls`.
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

/// What is broken by printing `actual` in place of the transcript's line at `index`.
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
            // A line that this move has later on is not extra: the expected line before it is missing.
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
