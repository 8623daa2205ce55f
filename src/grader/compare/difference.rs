//! Finding the first line where a program's output differs from the expected transcript. This
//! names no rule: a wrong line does not say why it is wrong.

use super::captured::letters;
use super::closing::facts;
use super::line_pair::LinePair;
use super::recognise::recognise;
use crate::game::{Action, Event, Game};
use crate::grader::mistakes::Played;
use crate::grader::reading::{self, ObservedMove};
use crate::grader::referee::Fault;
use crate::rulebook::{LineKind, TranscriptLine};
use crate::support::text::compare::{first_unequal, lines};

/// How many matching lines before the difference are kept, to show as context.
const CONTEXT: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Difference {
    pub(crate) first: LinePair,
    /// The lines just before `first`, if both texts have exactly these.
    pub(crate) before: Vec<String>,
    pub(crate) expected_kind: Option<LineKind>,
    pub(crate) actual_kind: Option<LineKind>,
    /// The first wrong move line, if it comes after `first`.
    pub(crate) wrong_move: Option<LinePair>,
    /// What kind of difference it is, if all the moves are right.
    pub(crate) remainder: Option<Remainder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remainder {
    Wording,
    /// The move line gives the piece's final square, instead of the square where the walk ended.
    EndOfTheWalk,
    /// The program printed a line that no transcript has.
    UnknownLine,
    OtherLines,
}

impl Difference {
    fn at(game: &Game, expected: Option<&TranscriptLine>, output: &str, number: usize) -> Self {
        let first = LinePair::new(expected, output, number);
        Self {
            expected_kind: expected.map(|line| line.kind),
            actual_kind: first.actual.as_deref().and_then(|line| recognise(game, line)),
            first,
            before: Vec::new(),
            wrong_move: None,
            remainder: None,
        }
    }
}

/// Returns the first line of `output` that is not exactly the line of the `right` game, if any.
pub(crate) fn difference(
    game: &Game,
    right: &Played,
    output: &str,
    has_right_moves: bool,
) -> Option<Difference> {
    let transcript = Vec::from_iter(right.transcript());
    let same = first_unequal(transcript.iter().map(|line| line.text.as_str()), lines(output))?;
    let before = transcript[same.saturating_sub(CONTEXT)..same].iter().map(|it| it.text.clone());
    let found = Difference::at(game, transcript.get(same), output, same + 1);
    let has_moves = right.events().next().is_some();
    let remainder = (has_right_moves && has_moves).then(|| remainder(game, &found));
    Some(Difference { before: before.collect(), remainder, ..found })
}

fn remainder(game: &Game, found: &Difference) -> Remainder {
    let LinePair { expected, actual, .. } = &found.first;
    let [wanted, said] = [expected, actual].map(|line| line.as_deref().unwrap_or_default());
    let has_same_faces = found.expected_kind == Some(LineKind::Faces)
        && found.actual_kind != Some(LineKind::Move)
        && facts(game, wanted) == facts(game, said);
    match [wanted, said].map(|line| reading::move_lines(game, line).pop()) {
        [Some(wanted), Some(said)] if wanted.to != said.to && said.to.is_some() => {
            Remainder::EndOfTheWalk
        }
        [Some(_), Some(_)] => Remainder::Wording,
        _ if has_same_faces || (letters(wanted) == letters(said) && !wanted.is_empty()) => {
            Remainder::Wording
        }
        [_, None] if found.actual_kind.is_none() && !said.is_empty() => Remainder::UnknownLine,
        _ => Remainder::OtherLines,
    }
}

/// For output whose `moves` have this `fault`, returns the first line that differs in more than
/// its wording. With `only_moves`, the other lines are ignored. Returns `None` if a pair of lines
/// would not show the fault, for example because no move could be read.
pub(crate) fn wrong_move(
    game: &Game,
    right: &Played,
    output: &str,
    moves: &[ObservedMove],
    fault: &Fault,
    only_moves: bool,
) -> Option<Difference> {
    if moves.is_empty() || fault.unread_line.is_some() || (only_moves && fault.line.is_none()) {
        return None;
    }
    let (transcript, events) = (Vec::from_iter(right.transcript()), Vec::from_iter(right.events()));
    let end = fault.line.unwrap_or(lines(output).count() + 1);
    // The index in `transcript` of each right move, and the line numbers of those that were made.
    let mut due = (0..events.len()).filter(|&index| events[index].is_move_line()).peekable();
    let made = moves.iter().take_while(|seen| seen.line < end);
    let made = made.filter(|seen| due.next_if(|&it| is_move(game, events[it], seen)).is_some());
    let made = Vec::from_iter(made.map(|seen| seen.line));
    let next = due.next().unwrap_or(events.len());

    let at_the_fault = Difference::at(game, transcript.get(next), output, end);
    let earlier =
        (!only_moves).then(|| first_wrong_fact(game, &transcript[..next], output, &made, end));
    Some(match earlier.flatten() {
        Some((index, number)) => Difference {
            wrong_move: (fault.line.is_some() && number < end).then_some(at_the_fault.first),
            ..Difference::at(game, transcript.get(index), output, number)
        },
        None => at_the_fault,
    })
}

fn is_move(game: &Game, event: &Event, seen: &ObservedMove) -> bool {
    let Action::Moved { value, from, .. } = *event.action() else { return false };
    game.players()[seen.seat].name() == event.player()
        && seen.value == i32::from(value)
        && seen.from.is_none_or(|said| said == i32::from(from.number()))
}

/// Compares the lines of `output` before line `end` with the `right` lines. `moves` has the numbers
/// of its right move lines. Lines that no transcript has, such as a title, are passed over. Returns
/// the index in `right` and the line number of the first difference.
fn first_wrong_fact(
    game: &Game,
    right: &[TranscriptLine],
    output: &str,
    moves: &[usize],
    end: usize,
) -> Option<(usize, usize)> {
    let mut index = 0;
    for (number, line) in (1..end).zip(lines(output)) {
        let (is_a_move, kind) = (moves.binary_search(&number).is_ok(), recognise(game, line));
        let is_right = right.get(index).is_some_and(|wanted| match kind {
            _ if is_a_move || wanted.kind == LineKind::Move => {
                is_a_move && wanted.kind == LineKind::Move
            }
            Some(_) => letters(line) == letters(&wanted.text),
            None => facts(game, line) == facts(game, &wanted.text),
        });
        if is_right {
            index += 1;
        } else if is_a_move || kind.is_some() {
            return Some((index, number));
        }
    }
    (index < right.len()).then_some((index, end))
}
