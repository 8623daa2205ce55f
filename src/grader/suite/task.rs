//! The kinds of program that can be marked.

/// What a program is asked to do. The task is chosen once, from the assignment or the flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// The program is sent a board and rolls, so there is only one correct game.
    Scripted,
    /// With the argument `replay`, the program does the scripted task. With no argument, it plays a
    /// live game.
    Full,
    /// The program is sent a board, and rolls its own dice. Any game that follows the rules is correct.
    OwnDice,
    /// The program rolls its own dice, and was written for a different assignment's instructions.
    /// It may also make its own board.
    Open {
        /// Whether the program may describe a move in its own words.
        any_wording: bool,
        /// Whether the program asks questions at a terminal, instead of being sent the scenario.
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
