//! The kinds of program that can be marked.

/// What a program is asked to do. It is chosen once, from the assignment or the flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// It is sent a board and rolls, so there is one right game.
    Scripted,
    /// With the argument `replay` it does the scripted task. With none, it plays a live game.
    Full,
    /// It is sent a board, and rolls its own dice. Any legal game is right.
    OwnDice,
    /// It rolls its own dice, and was written to another brief. It may also have its own board.
    Open {
        /// Whether it may tell of a move in its own words.
        any_wording: bool,
        /// Whether it asks questions at a terminal, and is not sent the scenario.
        asks_questions: bool,
    },
}

impl Task {
    /// The task of `--interactive`.
    pub(crate) const INTERACTIVE: Self = Self::Open { any_wording: true, asks_questions: true };

    pub(crate) fn has_own_dice(self) -> bool {
        matches!(self, Self::OwnDice | Self::Open { .. })
    }

    pub(crate) fn allows_any_wording(self) -> bool {
        matches!(self, Self::Open { any_wording: true, .. })
    }

    pub(crate) fn asks_questions(self) -> bool {
        matches!(self, Self::Open { asks_questions: true, .. })
    }
}
