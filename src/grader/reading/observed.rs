//! One move as a program printed it, in any words and over any number of lines.

use crate::game::Throw;

/// What the output says a player did. The numbers are as printed, so they may be anything.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObservedMove {
    /// The number of the line with the roll, from 1.
    pub(crate) line: usize,
    pub(crate) seat: usize,
    /// The roll, or 0 in output that has no rolls.
    pub(crate) value: i32,
    /// The numbers listed straight after the value, as in `rolled 6, 6, 2`.
    pub(crate) also: [Option<i32>; 3],
    /// The square that the move starts on. `None` for a line such as `Jane rolled a 5 and cannot move`.
    pub(crate) from: Option<i32>,
    /// The first square that the output says the piece reached. In a standard move line, `None`
    /// means that the piece did not move.
    pub(crate) to: Option<i32>,
    /// True if the move was parsed from the program's own wording. A missing square then means
    /// "unknown", and `to` may be any square that the piece landed on during the move.
    pub(crate) is_loose: bool,
    /// The numbers that were printed about the player in this move. Empty if the parser did not
    /// collect them.
    pub(crate) mentions: Vec<Mention>,
}

/// A number that was printed with a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    pub(crate) line: usize,
    pub(crate) value: i32,
    pub(crate) is_surely_a_square: bool,
}

impl ObservedMove {
    /// Creates a move that was parsed from the program's own wording, with a roll but no squares.
    pub(crate) fn loose(line: usize, value: i32) -> Self {
        Self { line, value, is_loose: true, ..Self::default() }
    }

    pub(crate) fn has_mention(&self, value: i32) -> bool {
        self.mentions.iter().any(|mention| mention.value == value)
    }

    pub(crate) fn has_value_of(&self, throw: Throw) -> bool {
        self.value == i32::from(throw.value())
    }

    /// Whether `throw` has several rolls and the line lists all of them, perhaps followed by their
    /// total.
    pub(crate) fn lists(&self, throw: Throw) -> bool {
        let said = || [self.value].into_iter().chain(self.also.into_iter().flatten());
        let faces = || throw.faces().iter().map(|face| i32::from(*face));
        throw.faces().len() > 1
            && (said().eq(faces()) || said().eq(faces().chain([throw.value().into()])))
    }
}
