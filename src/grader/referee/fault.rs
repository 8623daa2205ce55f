//! What the referee found wrong, as data. A report puts it into words.

use crate::game::{Event, RuleOption, Square};
use crate::grader::mistakes::Explanation;
use crate::rulebook::Requirement;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The number of the line at fault, from 1, unless no one line is.
    pub(crate) line: Option<usize>,
    pub(super) actual: Actual,
    pub(super) expected: Expected,
    pub(crate) rule: Requirement,
    pub(super) hints: Vec<Hint>,
}

/// What the program printed.
#[derive(Clone, Debug)]
pub(super) enum Actual {
    Line(String),
    /// The moves stop after this line, or before the first if it is 0.
    End {
        after: usize,
    },
    /// The line that is most like a move line: its number, its text, and whether it has a name.
    NoMoves {
        nearest: Option<(usize, String, bool)>,
    },
}

/// What was due. Players are given by seat.
#[derive(Clone, Debug)]
pub(super) enum Expected {
    MoveLines,
    /// What a game on an unknown board had to do.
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

/// A guess at the cause.
#[derive(Clone, Debug)]
pub(super) enum Hint {
    /// A fixed sentence.
    Advice(&'static str),
    /// This player's line is missing, and could have been for this kind of move.
    SilentMove {
        seat: usize,
        square: Square,
        kind: &'static str,
    },
    SharedPosition {
        with: usize,
    },
    SeveralNumbers {
        first: i32,
    },
    Unread(usize, String),
    /// The whole game is legal with these options.
    Variation(Vec<RuleOption>),
    /// This option gets further, but not to the end.
    PartVariation(RuleOption),
    Mistakes(Explanation),
}

impl Fault {
    pub(super) fn at(line: usize, text: &str, expected: Expected, rule: Requirement) -> Self {
        Self {
            line: Some(line),
            actual: Actual::Line(text.into()),
            expected,
            rule,
            hints: Vec::new(),
        }
    }

    pub(super) fn at_end(after: usize, expected: Expected, rule: Requirement) -> Self {
        Self { line: None, actual: Actual::End { after }, expected, rule, hints: Vec::new() }
    }

    /// For a program that need not print every move.
    pub(super) fn without_silent_moves(mut self) -> Self {
        self.hints.retain(|hint| !matches!(hint, Hint::SilentMove { .. }));
        self
    }

    /// Whether the line is wrong in itself, whoever moved first and whatever went unprinted.
    pub(super) fn is_about_its_numbers(&self) -> bool {
        self.rule == Requirement::FairDie
            || matches!(
                self.expected,
                Expected::PossibleRoll { .. } | Expected::To { .. } | Expected::EndOfGame { .. }
            )
    }

    /// The same fault without the guesses, since its cause is known to be about `rule`.
    pub(crate) fn known_to_be(&self, rule: Requirement) -> Self {
        Self { rule, hints: Vec::new(), ..self.clone() }
    }

    /// Whether there is output, but no move line in it.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.actual, Actual::NoMoves { nearest: Some(_) })
    }
}
