//! What the referee found wrong, as data. A report puts it into words.

use super::visit::{Placement, Visit};
use crate::game::{Event, Square};
use crate::grader::mistakes::Suspect;
use crate::grader::reading::move_line::NearestLine;
use crate::rulebook::Requirement;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The number of the wrong line, starting at 1. `None` if the fault is not in one particular line.
    pub(crate) line: Option<usize>,
    pub(crate) actual: Actual,
    pub(crate) expected: Expected,
    pub(crate) rule: Requirement,
    /// The number and text of a line before the fault that may be a move in words that we do not know.
    pub(crate) unread_line: Option<(usize, String)>,
    /// The earlier move that should have sent a piece back, if `expected` depends on that.
    pub(crate) knock_back: Option<Box<KnockBack>>,
    pub(crate) cause: Option<TriedCause>,
}

/// A move by seat `by` that stopped on `square`, where the piece of `seat` was.
#[derive(Clone, Debug)]
pub(crate) struct KnockBack {
    pub(crate) seat: usize,
    pub(crate) by: usize,
    pub(crate) square: i32,
    pub(crate) line: usize,
    /// What the program printed at `line`.
    pub(crate) text: String,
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
    EndOfRolls,
    EndOfGame {
        seat: usize,
        line: usize,
        events: Vec<Event>,
    },
    /// The game is over, but it is not known which move ended it.
    NoMoreMoves,
    MoreMoves,
    /// A move by the player in this seat, whose square the output may not have shown.
    TurnOf(usize),
    /// The player in this seat has finished.
    NoMoveBy(usize),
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
        /// The square that was read, if the move is in the program's own words. That square may not
        /// be on the line that is quoted.
        not: Option<i32>,
        events: Vec<Event>,
    },
    /// With no rolls in the output: a square that one turn can reach from `from`. `shown` is the
    /// last square that was printed for the player.
    Reachable {
        seat: usize,
        from: Square,
        shown: Option<i32>,
        not: i32,
    },
    SquareOnTheBoard {
        not: u64,
    },
    /// On an unknown board: a move from `square`.
    StartOn {
        seat: usize,
        square: i32,
        placement: Placement,
    },
    StartOnTheBoard {
        not: i32,
    },
    /// The move prints no start square, and its end square minus its roll is off the board.
    WalkFromTheBoard {
        not: i32,
    },
    /// On an unknown board: a move that no snake or ladder can change, because the piece stays or
    /// finishes.
    Walk {
        from: i32,
        to: i32,
    },
    EndOnTheBoard {
        not: i32,
        other_piece: Option<OtherPiece>,
    },
    /// The player's next move should start on `square`, because `line` tells of a climb to it.
    NextMoveFrom {
        square: i32,
        line: usize,
    },
    /// Moves that some board could explain.
    SomeBoard(Box<Contradiction>),
}

/// Moves that no board could explain.
#[derive(Clone, Debug)]
pub(crate) enum Contradiction {
    /// Two moves led to the same square, but ended on different squares.
    TwoEnds { visits: Vec<Visit>, other_piece: Option<OtherPiece> },
    /// The `visits` need more snakes (if `goes_down`) or ladders than the board may have.
    TooManyJumps { goes_down: bool, most: usize, needed: usize, visits: Vec<Visit> },
    /// Pieces stayed on squares from which other pieces went on.
    TooManyBiscuits(ItemsNeeded),
    /// Pieces went one big stick further than other pieces did from the same squares.
    TooManySticks(ItemsNeeded),
}

/// The moves that led to `squares` need more items than the game may have.
#[derive(Clone, Debug)]
pub(crate) struct ItemsNeeded {
    pub(crate) most: usize,
    pub(crate) needed: usize,
    pub(crate) squares: Vec<i32>,
}

/// The piece of `seat`, which was on `square` when the move at `line` landed there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OtherPiece {
    pub(crate) line: usize,
    pub(crate) seat: usize,
    pub(crate) square: i32,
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

impl OtherPiece {
    /// The piece that `visit` landed on, if there was one on `square`.
    pub(crate) fn met_by(visit: &Visit, square: i32) -> Option<Self> {
        let seat = visit.others.iter().position(|&other| other == Some(square))?;
        Some(Self { line: visit.line, seat, square })
    }
}

impl Contradiction {
    pub(crate) fn by(self, rule: impl Into<Requirement>) -> Diagnosis {
        Expected::SomeBoard(Box::new(self)).by(rule)
    }
}

impl Diagnosis {
    pub(crate) fn at(self, line: Option<usize>, actual: Actual) -> Fault {
        let Self { expected, rule } = self;
        Fault { line, actual, expected, rule, unread_line: None, knock_back: None, cause: None }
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
        // On an unknown board the events are not known, and the end of the game is less certain.
        let is_after_the_end =
            matches!(&self.expected, EndOfGame { events, .. } if !events.is_empty());
        self.rule == Requirement::FairDie
            || is_after_the_end
            || matches!(self.expected, PossibleRoll { .. } | To { .. })
    }

    /// Whether the fault is an impossible value for a whole throw that could still be a single roll
    /// of a die with this many `faces`.
    pub(crate) fn may_be_one_face(&self, faces: u8) -> bool {
        matches!(self.expected, Expected::PossibleRoll { not } if (1..=faces.into()).contains(&not))
    }

    /// Whether there is output, but no move line in it.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.actual, Actual::NoMoves(Some(_)))
    }
}
