//! What the referee found wrong, as data. A report puts it into words.

use crate::game::{Event, Square};
use crate::grader::mistakes::Suspect;
use crate::grader::reading::move_line::NearestLine;
use crate::rulebook::{Requirement, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The number of the line at fault, from 1, unless no one line is.
    pub(crate) line: Option<usize>,
    pub(crate) actual: Actual,
    pub(crate) expected: Expected,
    pub(crate) rule: Requirement,
    /// The number and text of a line before the fault that may be a move in words that we do not know.
    pub(crate) unread_line: Option<(usize, String)>,
    pub(crate) cause: Option<TriedCause>,
}

/// Something that was tried on all of a program's games, and made every one legal.
#[derive(Clone, Debug)]
pub(crate) enum TriedCause {
    Mistake(Box<Suspect>),
    OwnBoard,
}

/// What the program printed.
#[derive(Clone, Debug)]
pub(crate) enum Actual {
    Line(String),
    /// The moves stop after this line, or before the first if it is 0.
    End {
        after: usize,
    },
    /// There is no move line. This holds the line most like one, or `None` if the output is empty.
    NoMoves(Option<NearestLine>),
}

/// What should have come. Players are given by seat.
#[derive(Clone, Debug)]
pub(crate) enum Expected {
    MoveLines,
    /// What was expected, already in words. It is used for programs with their own board or wording.
    Fact(String),
    EndOfRolls,
    EndOfGame {
        seat: usize,
        line: usize,
        events: Vec<Event>,
    },
    MoveBy {
        seat: usize,
        from: Square,
    },
    /// The same, in place of a move by one who has finished.
    MoveByOther {
        seat: usize,
        finished: usize,
    },
    PossibleRoll {
        not: i32,
    },
    Roll(u8),
    /// `after` is the line of the move that put the piece there, and its events.
    From {
        seat: usize,
        square: Square,
        after: Option<(usize, Vec<Event>)>,
    },
    To {
        walked: Square,
        rested: Square,
        events: Vec<Event>,
    },
}

/// What was expected, and the rule that was missed. With its place, it becomes a [`Fault`].
pub(crate) struct Diagnosis {
    pub(crate) expected: Expected,
    pub(crate) rule: Requirement,
}

impl Expected {
    pub(crate) fn by(self, rule: impl Into<Requirement>) -> Diagnosis {
        Diagnosis { expected: self, rule: rule.into() }
    }
}

impl Diagnosis {
    pub(crate) fn fact(expected: impl Into<String>, rule: impl Into<Requirement>) -> Self {
        Expected::Fact(expected.into()).by(rule)
    }

    pub(crate) fn game_is_over() -> Self {
        Self::fact("no more moves, because the game is over", Rule::Ending)
    }

    pub(crate) fn at(self, line: Option<usize>, actual: Actual) -> Fault {
        Fault {
            line,
            actual,
            expected: self.expected,
            rule: self.rule,
            unread_line: None,
            cause: None,
        }
    }

    /// The fault at this line of the whole output.
    pub(crate) fn in_text(self, line: usize, text: &str) -> Fault {
        self.at(Some(line), Actual::Line(text.lines().nth(line - 1).unwrap_or_default().into()))
    }
}

impl Fault {
    /// Whether the line is wrong in itself, whoever moved first and whatever went unprinted.
    pub(crate) fn is_about_its_numbers(&self) -> bool {
        use Expected::{EndOfGame, PossibleRoll, To};
        self.rule == Requirement::FairDie
            || matches!(self.expected, PossibleRoll { .. } | To { .. } | EndOfGame { .. })
    }

    /// Whether it is a value that no throw has, but that one of a throw's rolls could be.
    pub(crate) fn may_be_one_face(&self, faces: u8) -> bool {
        matches!(self.expected, Expected::PossibleRoll { not } if (1..=faces.into()).contains(&not))
    }

    /// The same fault for a report that has already named its cause, which is about `rule`.
    pub(crate) fn known_to_be(&self, rule: Requirement) -> Self {
        Self { rule, unread_line: None, cause: None, ..self.clone() }
    }

    /// Whether there is output, but no move line in it.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.actual, Actual::NoMoves(Some(_)))
    }
}
