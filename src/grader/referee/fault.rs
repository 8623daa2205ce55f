//! What the referee found wrong, as data. A report puts it into words.

use crate::game::{Event, Square};
use crate::grader::mistakes::Suspect;
use crate::grader::reading::move_line::NearestLine;
use crate::rulebook::{Requirement, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The number of the wrong line, starting at 1. `None` if the fault is not in one particular line.
    pub(crate) line: Option<usize>,
    pub(crate) actual: Actual,
    pub(crate) expected: Expected,
    pub(crate) rule: Requirement,
    /// The number and text of a line before the fault that may be a move in words that we do not know.
    pub(crate) unread_line: Option<(usize, String)>,
    pub(crate) cause: Option<TriedCause>,
}

/// A cause of a program's faults. When its games were judged again assuming this cause, all were legal.
#[derive(Clone, Debug)]
pub(crate) enum TriedCause {
    Mistake(Box<Suspect>),
    OwnBoard,
}

/// What the program printed.
#[derive(Clone, Debug)]
pub(crate) enum Actual {
    Line(String),
    /// The moves stop too early. `after` is the line number of the last move, or 0 if there was no
    /// move.
    End {
        after: usize,
    },
    /// The output has no move line. Holds the line that looks most like a move line, or `None` if
    /// the output is empty.
    NoMoves(Option<NearestLine>),
}

/// What the program should have printed. Players are identified by their seat numbers.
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
    /// A move by `seat` was expected, but the player in seat `finished` moved, who has already
    /// finished.
    MoveByOther {
        seat: usize,
        finished: usize,
    },
    PossibleRoll {
        not: i32,
    },
    Roll(u8),
    /// A move from `square` was expected. `after` holds the line number and the events of the move
    /// that put the piece on that square.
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

/// What was expected, and the rule that was broken. Adding the line number and the actual output
/// turns it into a [`Fault`].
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
        let Self { expected, rule } = self;
        Fault { line, actual, expected, rule, unread_line: None, cause: None }
    }

    /// Creates a fault at line number `line` of `text`, which is the program's whole output.
    pub(crate) fn in_text(self, line: usize, text: &str) -> Fault {
        self.at(Some(line), Actual::Line(text.lines().nth(line - 1).unwrap_or_default().into()))
    }
}

impl Fault {
    /// Whether the line itself is wrong, so that a different first player or an unprinted move
    /// could not explain the fault.
    pub(crate) fn is_about_its_numbers(&self) -> bool {
        use Expected::{EndOfGame, PossibleRoll, To};
        self.rule == Requirement::FairDie
            || matches!(self.expected, PossibleRoll { .. } | To { .. } | EndOfGame { .. })
    }

    /// Whether the fault is an impossible value for a whole throw that could still be a single roll
    /// of a die with this many `faces`.
    pub(crate) fn may_be_one_face(&self, faces: u8) -> bool {
        matches!(self.expected, Expected::PossibleRoll { not } if (1..=faces.into()).contains(&not))
    }

    /// Returns a copy of this fault that blames `rule` and has no guesses about the cause. It is
    /// for a report that has already named the cause.
    pub(crate) fn known_to_be(&self, rule: Requirement) -> Self {
        Self { rule, unread_line: None, cause: None, ..self.clone() }
    }

    /// Whether there is output, but no move line in it.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.actual, Actual::NoMoves(Some(_)))
    }
}
