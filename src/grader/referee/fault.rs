//! What the referee found wrong, as data. A report puts it into words.

use crate::game::{Event, RuleOption, Square};
use crate::grader::mistakes::Explanation;
use crate::grader::reading::move_line::NearestLine;
use crate::rulebook::{Requirement, Rule};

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
    /// There is no move line. Only empty output has no line that is nearest to one.
    NoMoves(Option<NearestLine>),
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

/// What was due, the rule that was missed, and guesses at the cause: a fault without its place.
pub(super) struct Diagnosis {
    pub(super) expected: Expected,
    pub(super) rule: Requirement,
    pub(super) hints: Vec<Hint>,
}

impl Expected {
    pub(super) fn by(self, rule: impl Into<Requirement>) -> Diagnosis {
        Diagnosis { expected: self, rule: rule.into(), hints: Vec::new() }
    }
}

impl Diagnosis {
    pub(super) fn fact(due: impl Into<String>, rule: impl Into<Requirement>) -> Self {
        Expected::Fact(due.into()).by(rule)
    }

    pub(super) fn game_is_over() -> Self {
        Self::fact("no more moves, because the game is over", Rule::Ending)
    }

    pub(super) fn hint(mut self, hint: Option<Hint>) -> Self {
        self.hints.extend(hint);
        self
    }

    pub(super) fn advice(self, sentence: &'static str) -> Self {
        self.hint(Some(Hint::Advice(sentence)))
    }

    pub(super) fn at(self, line: Option<usize>, actual: Actual) -> Fault {
        Fault { line, actual, expected: self.expected, rule: self.rule, hints: self.hints }
    }

    /// The fault at this line of the whole output.
    pub(super) fn in_text(self, line: usize, text: &str) -> Fault {
        self.at(Some(line), Actual::Line(text.lines().nth(line - 1).unwrap_or_default().into()))
    }
}

impl Fault {
    /// For a program that need not print every move.
    pub(super) fn forget_silent_moves(&mut self) {
        self.hints.retain(|hint| !matches!(hint, Hint::SilentMove { .. }));
    }

    /// For a reading that is too loose to build a guess on.
    pub(super) fn forget_weak_hints(&mut self) {
        self.hints.retain(|hint| !matches!(hint, Hint::SilentMove { .. } | Hint::PartVariation(_)));
    }

    /// Whether the line is wrong in itself, whoever moved first and whatever went unprinted.
    pub(super) fn is_about_its_numbers(&self) -> bool {
        use Expected::{EndOfGame, PossibleRoll, To};
        self.rule == Requirement::FairDie
            || matches!(self.expected, PossibleRoll { .. } | To { .. } | EndOfGame { .. })
    }

    /// Whether it is a value that no throw has, but that one of a throw's rolls could be.
    pub(super) fn may_be_one_face(&self, faces: u8) -> bool {
        matches!(self.expected, Expected::PossibleRoll { not } if (1..=faces.into()).contains(&not))
    }

    /// The same fault without the guesses, since its cause is known to be about `rule`.
    pub(crate) fn known_to_be(&self, rule: Requirement) -> Self {
        Self { rule, hints: Vec::new(), ..self.clone() }
    }

    /// Whether there is output, but no move line in it.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.actual, Actual::NoMoves(Some(_)))
    }
}
