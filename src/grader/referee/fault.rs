//! What the referee found wrong, as data. A report puts it into words.

use crate::game::{Event, RuleOption, Square};
use crate::grader::mistakes::Explanation;
use crate::grader::reading::move_line::NearestLine;
use crate::rulebook::{Requirement, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The number of the line at fault, from 1, unless no one line is.
    pub(crate) line: Option<usize>,
    pub(crate) actual: Actual,
    pub(crate) expected: Expected,
    pub(crate) rule: Requirement,
    pub(crate) hints: Vec<Hint>,
}

/// What the program printed.
#[derive(Clone, Debug)]
pub(crate) enum Actual {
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
pub(crate) enum Expected {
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
pub(crate) enum Hint {
    /// A fixed sentence.
    Advice(&'static str),
    /// The same, but only a guess at the program's code, so a short report leaves it out.
    Guess(&'static str),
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
pub(crate) struct Diagnosis {
    pub(crate) expected: Expected,
    pub(crate) rule: Requirement,
    pub(crate) hints: Vec<Hint>,
}

impl Expected {
    pub(crate) fn by(self, rule: impl Into<Requirement>) -> Diagnosis {
        Diagnosis { expected: self, rule: rule.into(), hints: Vec::new() }
    }
}

impl Diagnosis {
    pub(crate) fn fact(due: impl Into<String>, rule: impl Into<Requirement>) -> Self {
        Expected::Fact(due.into()).by(rule)
    }

    pub(crate) fn game_is_over() -> Self {
        Self::fact("no more moves, because the game is over", Rule::Ending)
    }

    pub(crate) fn hint(mut self, hint: Option<Hint>) -> Self {
        self.hints.extend(hint);
        self
    }

    pub(crate) fn advice(self, sentence: &'static str) -> Self {
        self.hint(Some(Hint::Advice(sentence)))
    }

    pub(crate) fn at(self, line: Option<usize>, actual: Actual) -> Fault {
        Fault { line, actual, expected: self.expected, rule: self.rule, hints: self.hints }
    }

    /// The fault at this line of the whole output.
    pub(crate) fn in_text(self, line: usize, text: &str) -> Fault {
        self.at(Some(line), Actual::Line(text.lines().nth(line - 1).unwrap_or_default().into()))
    }
}

impl Fault {
    /// For a program that need not print every move.
    pub(crate) fn forget_silent_moves(&mut self) {
        self.hints.retain(|hint| !matches!(hint, Hint::SilentMove { .. }));
    }

    /// For a reading that is too loose to build a guess on.
    pub(crate) fn forget_weak_hints(&mut self) {
        self.hints.retain(|hint| !matches!(hint, Hint::SilentMove { .. } | Hint::PartVariation(_)));
    }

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

    /// The same fault without the guesses, since its cause is known to be about `rule`.
    pub(crate) fn known_to_be(&self, rule: Requirement) -> Self {
        Self { rule, hints: Vec::new(), ..self.clone() }
    }

    /// Whether there is output, but no move line in it.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.actual, Actual::NoMoves(Some(_)))
    }
}
